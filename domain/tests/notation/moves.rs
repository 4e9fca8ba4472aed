//! Moves as people type them, and the reason for each that is refused.

use std::collections::HashSet;

use checkmate_domain::{Bitboard, Game, IllegalReason, MAX_PLIES};

use crate::start;

const BUSY: &str = "r3k2r/2P5/8/3pP3/8/2p5/1P1B4/R3K1NR w KQkq d6";

#[test]
fn each_spelling_names_its_move() {
    let spellings: [(&str, &[&str]); 10] = [
        (
            "Nf3",
            &["nf3", "NF3", "g1f3", "G1F3", "Ng1-f3", "Ng1–f3", "g1 f3", "♘f3", "♞f3", " Nf3!? "],
        ),
        (
            "Nf3",
            &["12.Nf3", "12... Nf3", "Ngf3", "N1f3", "Nf3+", "Nf3 +-", "Nf3±", "Nf3(=)", "Nf3,"],
        ),
        ("b4", &["b2b4", "b2-b4", "B4", "B2B4", "Pb4", "♙b4"]),
        ("bxc3", &["bc3", "b2xc3", "b:c3", "b×c3", "Pxc3", "xc3"]),
        ("Bxc3", &["Bc3", "d2c3", "Bd2xc3", "♗xc3", "bdxc3"]),
        ("Be3", &["be3", "BE3"]),
        ("exd6", &["exd6 e.p.", "exd6e.p.", "exd6ep", "exd6 e.p.+", "ed6", "e5d6", "Exd6"]),
        ("c8=Q+", &["c8", "c8Q", "c8q", "c8=q", "c7c8", "c7c8q", "c8(Q)", "c8/Q", "c7-c8=♕ check"]),
        ("c8=B", &["c8b", "c7c8b", "c8=B"]),
        ("O-O-O", &["0-0-0", "o-o-o", "OOO", "000", "O–O–O", "e1c1", "e1a1", "Ke1-c1", "0-0-0!"]),
    ];
    let game = start("standard", BUSY);
    for (san, texts) in spellings {
        for text in texts {
            assert_eq!(game.read_move(text).map(|m| game.san(m)), Ok(san.into()), "{text}");
        }
    }
}

#[test]
fn chess960_tells_a_king_s_step_from_castling() {
    let game = start("chess960", "4k3/8/8/8/8/8/8/R4K1R w KQ");
    for (text, san) in [("f1g1", "Kg1"), ("f1h1", "O-O"), ("f1c1", "O-O-O"), ("f1a1", "O-O-O")] {
        assert_eq!(game.san(game.read_move(text).unwrap()), san);
    }
}

/// The position, the move, the code, and a part of the sentence.
const REFUSALS: &[(&str, &str, &str, &str)] = &[
    ("", "", "unreadable", "is not a move"),
    ("", "e9", "unreadable", "\"e9\" is not a move"),
    ("", "Sf3", "unreadable", "piece letters K, N, B, R and Q"),
    ("", "0000", "null_move", "may not pass"),
    ("", "e4e5", "no_such_piece", "no piece on e4"),
    ("", "Ne2e4", "no_such_piece", "no knight on e2, but a white pawn"),
    (BUSY, "Qd4", "no_such_piece", "White has no queen."),
    (BUSY, "c3", "does_not_move_that_way", "Did you mean bxc3?"),
    (BUSY, "b1c3", "no_such_piece", "no piece on b1"),
    ("", "e7e5", "not_your_piece", "pawn on e7 is Black's, and it is White's move"),
    ("", "g1g3", "does_not_move_that_way", "It can go to f3 or h3."),
    ("", "e5", "does_not_move_that_way", "pawn on e2"),
    ("", "e2xe4", "does_not_move_that_way", "cannot take on e4"),
    (BUSY, "Kc1", "does_not_move_that_way", "Did you mean O-O-O?"),
    ("", "Qd4", "blocked", "blocked at d2 by a white pawn"),
    ("4k3/8/8/8/8/4n3/4P3/4K3 w", "e4", "blocked", "blocked at e3 by a black knight"),
    ("4k3/8/8/4p3/4P3/8/8/4K3 w", "e5", "blocked", "takes only diagonally"),
    ("", "Nd2", "own_piece_on_target", "knight on b1 cannot move onto White's own pawn on d2"),
    ("", "exd3", "nothing_to_capture", "nothing on d3"),
    ("4k3/8/8/3pP3/8/8/8/4K3 w", "exd6", "no_en_passant_right", "pawn on d5"),
    (BUSY, "c8=K", "invalid_promotion", "queen (Q), rook (R), bishop (B) or knight (N)"),
    ("", "e2e4q", "invalid_promotion", "Leave out the letter after e4"),
    ("4k3/8/8/8/1b6/2N5/8/4K3 w", "Nd5", "pinned", "by the bishop on b4"),
    ("1r2k3/8/8/8/8/2p5/1P1B4/1K6 w", "bxc3", "pinned", "pawn on b2 is pinned"),
    ("8/8/8/KPp4r/8/8/8/7k w - c6", "bxc6", "pinned", "expose White's king to the rook on h5"),
    ("4k3/p7/8/7Q/8/8/8/4K3 b", "a6", "still_in_check", "still be in check from the queen on h5"),
    ("4k3/8/8/8/8/8/8/r3K3 w", "Kf1", "still_in_check", "the rook on a1"),
    ("3rk3/8/8/8/8/8/8/4K3 w", "Kd1", "moves_into_check", "on d1 from the rook on d8"),
    ("8/8/8/8/8/4k3/8/4K3 w", "Ke2", "moves_into_check", "the king on e3"),
    ("4k3/8/8/8/8/8/8/R3K2R w Q", "O-O", "castling_right_lost", "White cannot castle kingside"),
    ("4k3/8/8/8/8/8/8/R3K2R w Q", "e1g1", "castling_right_lost", "kingside"),
    ("", "O-O-O", "castling_blocked", "the queen on d1 is in the way"),
    ("4r1k1/8/8/8/8/8/8/4K2R w K", "O-O", "castling_out_of_check", "the rook on e8"),
    ("5rk1/8/8/8/8/8/8/4K2R w K", "O-O", "castling_through_attack", "on f1 by the rook on f8"),
    ("k5r1/8/8/8/8/8/8/4K2R w K", "O-O", "castling_into_check", "on g1 from the rook on g8"),
    ("4k3/8/8/8/8/5N2/8/1N2K3 w", "Nd2", "ambiguous", "between Nbd2 and Nfd2"),
    (BUSY, "BXC3", "ambiguous", "between Bxc3 and bxc3"),
    ("R5k1/5ppp/8/8/8/8/8/6K1 b", "h6", "game_over", "Black is checkmated"),
    ("k7/2Q5/8/8/8/8/8/7K b", "Kb8", "game_over", "Black is stalemated"),
];

#[test]
fn each_refusal_says_why_and_changes_nothing() {
    for &(fen, text, code, words) in REFUSALS {
        let mut game = start("standard", fen);
        let before = game.fen();
        let refusal = game.play_text(text).unwrap_err();
        assert_eq!(refusal.code(), code, "{text}: {refusal}");
        assert!(refusal.to_string().contains(words), "{text}: {refusal}");
        assert_eq!((game.fen(), game.ply()), (before, 0));
    }
}

#[test]
fn every_reason_has_a_case_and_is_in_the_manual() {
    let mut tested: HashSet<&str> = REFUSALS.iter().map(|case| case.2).collect();
    tested.extend(crate::variants::REFUSALS.iter().map(|case| case.3));
    tested.extend(["wrong_position", "game_too_long"]);
    let manual = include_str!("../../../docs/positions.md");
    for code in IllegalReason::ALL.iter().map(|reason| reason.code()) {
        assert!(tested.contains(code) && manual.contains(&format!("`{code}`")), "{code}");
    }
}

#[test]
fn a_rook_that_shields_the_king_s_target_cannot_castle_away() {
    let refusal = start("chess960", "4k3/8/8/8/8/8/8/rR2K3 w B").read_move("O-O-O").unwrap_err();
    assert!(refusal.to_string().ends_with("in check on c1 from the rook on a1."), "{refusal}");
}

#[test]
fn a_move_of_another_position_is_refused() {
    let capture = start("standard", "4k3/8/8/8/8/5p2/8/4K1N1 w").read_move("Nxf3").unwrap();
    assert_eq!(start("standard", "").play(capture).unwrap_err().code(), "wrong_position");
}

#[test]
fn a_game_ends_at_its_limit() {
    let mut game: Game = Game::default();
    let mut shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle();
    let refusal = shuffle.find_map(|text| game.play_text(text).err()).unwrap();
    assert_eq!((refusal.code(), game.ply()), ("game_too_long", MAX_PLIES));
}

/// A refusal falls back on `invalid_promotion` when it finds no other obstacle, so that code on a
/// move without a promotion would mean that it and the generator disagree.
#[test]
fn every_pair_of_squares_is_a_legal_move_or_meets_an_obstacle() {
    let mut rng = fastrand::Rng::with_seed(9);
    for variant in ["standard", "compound"] {
        let mut game = start(variant, "");
        while let Some(next) = rng.choice(game.legal_moves()).filter(|_| game.ply() < 120) {
            let legal = game.legal_moves();
            for from in game.pieces().into_iter().filter(|piece| piece.color == game.turn()) {
                for text in Bitboard::ALL.into_iter().map(|to| format!("{}{to}", from.square)) {
                    match game.read_move(&text) {
                        Ok(m) => assert!(legal.contains(&m), "{text} in {}", game.fen()),
                        Err(why) => {
                            assert_ne!(why.code(), "invalid_promotion", "{text} in {}", game.fen())
                        }
                    }
                }
            }
            game.play(next).unwrap();
        }
    }
}
