//! The first line is a FEN, and each other line a move: legal and written back, or refused in words.
#![no_main]

use checkmate_domain::variants::Variants;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, moves) = text.split_once('\n').unwrap_or(("", text));
    for rules in Variants::built_in().iter() {
        let (mut game, _) = rules.start(Some(fen)).or_else(|_| rules.start(None)).unwrap();
        for text in moves.lines() {
            match game.read_move(text) {
                // A sentence with a gap has failed to name a piece or a square.
                Err(refusal) => assert!(
                    refusal.code() == "unreadable" || !refusal.to_string().contains(" ."),
                    "{refusal}"
                ),
                Ok(m) => {
                    assert_eq!(game.read_move(&game.san(m)), Ok(m));
                    assert_eq!(game.read_move(&m.to_string()), Ok(m));
                    game.play(m).expect("a move that was read is legal");
                }
            }
        }
    }
});
