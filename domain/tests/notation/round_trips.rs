//! What is written reads back the same, and what is undone is redone the same.

use std::time::Duration;

use checkmate_domain::pgn::{Export, GameResult, Reader, Token};
use checkmate_domain::variants::Chess960;
use checkmate_domain::{AnyGame, Color, DrawReason, Epd, Position};
use fastrand::Rng;

use crate::{start, variants};

/// Random games of every variant, some from a position with Black to move.
fn random_games() -> impl Iterator<Item = Box<dyn AnyGame>> {
    let mut rng = Rng::with_seed(7);
    let names: Vec<_> = variants().iter().map(|rules| rules.name()).collect();
    names.repeat(2).into_iter().map(move |name| {
        let fen = match name {
            "chess960" => Chess960::start(rng.u32(..960)).unwrap().to_string(),
            "standard" => "r3k2r/pPpp1ppp/8/8/4Pp2/8/P1PP2pP/R3K2R b KQkq e3 0 17".to_owned(),
            _ => String::new(),
        };
        let mut game = start(name, &fen);
        while let Some(m) = rng.choice(game.legal_moves()).filter(|_| game.ply() < 200) {
            game.play(m).unwrap();
        }
        game
    })
}

#[test]
fn every_legal_move_and_every_fen_reads_back() {
    for mut game in random_games() {
        while game.undo().is_some() {
            let fen = game.fen();
            assert_eq!(start(game.variant_name(), &fen).fen(), fen);
            for m in game.legal_moves() {
                let (letter, sign) = (m.role().letter(), m.captured().map_or('-', |_| 'x'));
                let promotion = m.promotion().map(|role| format!("={}", role.letter()));
                let long = format!("{}{}{sign}{}", letter.to_ascii_uppercase(), m.from(), m.to());
                let long = (m.from() != m.to()).then(|| long + &promotion.unwrap_or_default());
                for text in [game.san(m), m.to_string()].into_iter().chain(long) {
                    assert_eq!(game.read_move(&text), Ok(m), "{text} in {fen}");
                }
            }
        }
    }
}

#[test]
fn shredder_fen_and_epd_read_back() {
    for game in random_games() {
        for (position, _) in game.downcast::<Chess960>().into_iter().flat_map(|g| g.history(0)) {
            let epd = format!("{} bm e4; id \"x\";", position.epd());
            for text in [position.shredder_fen(), Epd::new(&epd).fen().into_owned()] {
                assert_eq!(text.parse::<Position<Chess960>>(), Ok(position));
            }
        }
    }
}

#[test]
fn undo_then_redo_restores_everything() {
    let state = |game: &dyn AnyGame| {
        let draws = (game.claimable_draws(), game.first_automatic_draw());
        (game.fen(), game.status(), draws, game.captured(), game.legal_moves())
    };
    let mut repetitive = start("standard", "");
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(40) {
        repetitive.play_text(text).unwrap();
    }
    assert_eq!(repetitive.first_automatic_draw(), Some((16, DrawReason::FivefoldRepetition)));
    for finished in random_games().chain([repetitive]) {
        let mut game = start(finished.variant_name(), &finished.start_fen());
        let mut states = vec![state(&*game)];
        for (m, _) in finished.moves_from(0) {
            game.play(m).unwrap();
            states.push(state(&*game));
        }
        for earlier in states.iter().rev().skip(1) {
            assert_eq!(game.undo().map(|_| state(&*game)).as_ref(), Some(earlier));
        }
        assert_eq!(game.undo(), None);
        for later in &states[1..] {
            assert_eq!(game.redo().map(|_| state(&*game)).as_ref(), Some(later));
        }
        assert_eq!(game.redo(), None);
    }
}

#[test]
fn a_new_move_forgets_what_could_be_redone() {
    let mut game = start("standard", "");
    game.play_text("e4").unwrap();
    game.undo();
    game.play_text("d4").unwrap();
    assert_eq!((game.redo(), game.ply()), (None, 1));
}

#[test]
fn a_draw_is_claimed_with_an_intended_move_unless_it_mates() {
    let mut game = start("standard", "");
    for text in &["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2)[..7] {
        game.play_text(text).unwrap();
    }
    let with = |game: &dyn AnyGame, text| game.claimable_draws_with(game.read_move(text).unwrap());
    assert_eq!(with(&*game, "Ng8"), [DrawReason::ThreefoldRepetition]);
    assert_eq!(with(&*game, "Nh5"), []);
    let game = start("standard", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 120");
    assert_eq!(with(&*game, "Rc1"), [DrawReason::FiftyMoves]);
    assert_eq!((with(&*game, "a3"), with(&*game, "Rb8")), (vec![], vec![]));
}

#[test]
fn exported_games_read_back() {
    let variants = variants();
    for game in random_games() {
        let clocks = (0..).map(|ply| Some(Duration::from_millis(ply * 1_250))).take(game.ply() / 2);
        let text = Export::new(&*game).clocks(clocks).to_string();
        assert!(text.lines().all(|line| line.len() < 80 || line.starts_with("[FEN")), "{text}");
        let record = Reader::new(text.as_bytes(), &variants).next().unwrap().unwrap();
        let again = record.game();
        assert_eq!((again.fen(), again.moves_from(0)), (game.fen(), game.moves_from(0)));
        assert_eq!(record.result(), game.status().into());
        let comments = record.tokens().filter(|token| matches!(token, Token::Comment(_)));
        assert_eq!(comments.count(), game.ply() / 2);
    }
}

#[test]
fn export_format_is_exact_and_a_tag_cannot_forge_another() {
    let mut game = start("standard", "4k3/8/8/8/8/8/8/R3K3 b Q - 3 40");
    for text in ["Kf7", "0-0-0", "Ke6"] {
        game.play_text(text).unwrap();
    }
    let text = Export::new(&*game)
        .tag("White", "a\\\"]\n[Black \"é")
        .tag("Time Control]", "60")
        .tag("fen", "8/8")
        .clocks([None, Some(Duration::from_millis(3_725_400))])
        .result(GameResult::Win(Color::White))
        .to_string();
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "a\\\"] [Black \"é"]
[Black "?"]
[Result "1-0"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 3 40"]
[SetUp "1"]
[TimeControl "60"]

40... Kf7 41. O-O-O { [%clk 1:02:05.4] } 41... Ke6 1-0

"#;
    assert_eq!(text, expected);
    let variants = variants();
    let record = Reader::new(text.as_bytes(), &variants).next().unwrap().unwrap();
    assert_eq!(record.tag("White"), Some("a\\\"] [Black \"é"));
}
