//! The two examples. Their counts are Fairy-Stockfish's; tests/outside/variants asks it again.

use checkmate_domain::{Color, Status};

use crate::bughouse::{self, A, B};
use crate::{compound_pieces, start};

#[test]
fn an_added_piece_gives_mate() {
    let game = compound_pieces::short_game().unwrap();
    assert_eq!(game.status(), Status::Checkmate { winner: Color::White });
    let (before, last) = game.history(6).next().unwrap();
    assert_eq!(before.san(last), "Axf7#");
}

#[test]
fn a_pawn_taken_on_one_bughouse_board_mates_on_the_other() {
    let game = bughouse::short_match().unwrap();
    assert_eq!(game.winner(), Some(Color::White));
    assert!(game.boards.iter().all(|board| board.to_string().contains("[] ")), "{game:?}");
}

#[test]
fn a_bughouse_player_waits_for_a_blocker_and_gets_a_promoted_piece_as_a_pawn() {
    let boards =
        ["k5r1/8/8/8/8/8/5P1P/5RKR w", "1k5r/8/8/8/8/8/K7/7Q~ b"].map(|fen| fen.parse().unwrap());
    let mut game = bughouse::Match { boards };
    assert_eq!((game.boards[A].count_moves(), game.winner()), (0, None));
    game.play(B, "Rxh1").unwrap();
    assert_eq!(game.boards[A].to_string(), "k5r1/8/8/8/8/8/5P1P/5RKR[P] w - - 0 1");
    game.play(A, "@g2").unwrap();
}

#[test]
fn perft_equals_fairy_stockfish() {
    let cases = include_str!("../../../tests/cases/variants.perft");
    for case in cases.lines().filter(|line| !line.starts_with('#')) {
        let [variant, depth, leaves, fen] = case.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        assert_eq!(start(variant, fen).perft(depth.parse().unwrap()).to_string(), leaves, "{case}");
    }
}

#[test]
fn a_letter_that_is_both_a_file_and_a_piece_is_told_by_its_case() {
    let game = start("compound", "7k/8/8/1b1b4/P1P5/2C5/4A3/6K1 w");
    for (text, uci) in [
        ("cxd5", "c4d5"),
        ("Cxd5", "c3d5"),
        ("c3d5", "c3d5"),
        ("axb5", "a4b5"),
        ("Cxb5", "c3b5"),
        ("c5", "c4c5"),
        ("A5", "a4a5"),
        ("Af4", "e2f4"),
        ("af4", "e2f4"),
        ("cc2", "c3c2"),
    ] {
        assert_eq!(game.read_move(text).map(|m| m.to_string()), Ok(uci.into()), "{text}");
    }
    assert_eq!(game.read_move("CXD5").unwrap_err().code(), "ambiguous");
    let refusal = game.read_move("Cc6").unwrap_err().to_string();
    assert!(refusal.starts_with("The chancellor on c3 cannot reach c6: it is blocked at c4"));
    assert_eq!(game.read_move("Nd5").unwrap_err().code(), "unreadable");
}

#[test]
fn a_promotion_that_names_no_piece_is_to_the_variant_s_first() {
    let game = start("almost", "8/P7/8/8/8/7k/8/7K w");
    assert_eq!(game.san(game.read_move("a8").unwrap()), "a8=C");
    assert_eq!(game.read_move("a8=Q").unwrap_err().code(), "invalid_promotion");
}
