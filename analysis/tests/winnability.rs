//! The quick search for a helpmate.

use checkmate_analysis::winnability::has_easy_helpmate;
use checkmate_domain::Color::{Black, White};
use checkmate_domain::{Game, Position};

#[test]
fn aimless_play_finds_a_mate_in_ordinary_endings_and_none_where_there_is_none() {
    for (fen, expected) in [
        ("7k/8/8/8/8/8/8/R3K3 w", [true, false]),
        ("7k/8/8/8/8/8/P7/4K3 b", [true, false]),
        ("4k3/5ppp/8/8/8/8/5PPP/4K3 w", [true, true]),
        ("8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/1K6/8 w", [false, false]),
        // The only move takes the last piece.
        ("7k/6Q1/8/8/8/8/8/K7 b", [false, false]),
    ] {
        let position: Position = fen.parse().unwrap();
        assert_eq!(
            [White, Black].map(|side| has_easy_helpmate(&position, side)),
            expected,
            "{fen}"
        );
    }
}

#[test]
fn the_first_forty_moves_of_a_game_never_need_the_full_search() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..60 {
        let mut game: Game = Game::default();
        for _ in 0..random.usize(..80) {
            let moves = game.position().legal_moves().into_iter();
            let goes_on: Vec<_> =
                moves.filter(|&m| game.position().play(m).count_moves() > 5).collect();
            random.choice(goes_on).into_iter().for_each(|m| game.play(m).unwrap());
        }
        for side in [White, Black] {
            assert!(has_easy_helpmate(game.position(), side), "{side} in {}", game.position());
        }
    }
}
