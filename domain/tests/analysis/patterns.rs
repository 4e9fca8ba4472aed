use std::array::from_fn;

use checkmate_domain::detector::Board;
use checkmate_domain::patterns::Pattern::{self, *};
use checkmate_domain::{Position, Setup};

use crate::diagrams::{self, Grid};

fn board(fen: &str) -> Board {
    Board::judge(Setup::from_fen(fen).unwrap()).unwrap()
}

#[track_caller]
fn patterns_of_mate(fen: &str) -> Vec<Pattern> {
    assert!(board(fen).status().winner().is_some(), "{fen} is not mate");
    Pattern::of(&board(fen))
}

/// The grid itself, its mirror image, and both with the colours swapped.
fn images(grid: Grid) -> [Grid; 4] {
    let mirrored = |grid: Grid| from_fn(|row| from_fn(|file| grid[row][7 - file]));
    let recoloured =
        |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    let swapped: Grid = from_fn(|row| grid[7 - row].map(recoloured));
    [grid, mirrored(grid), swapped, mirrored(swapped)]
}

#[test]
fn each_rule_fits_its_diagram_and_not_its_near_miss_for_both_colours_on_both_wings() {
    assert_eq!(Pattern::ALL.len(), 23);
    for &pattern in Pattern::ALL {
        for (grid, fits) in diagrams::grids(pattern).into_iter().zip([true, false]) {
            for fen in images(grid).iter().map(diagrams::fen) {
                assert_eq!(patterns_of_mate(&fen).contains(&pattern), fits, "{pattern} in {fen}");
            }
        }
    }
}

#[test]
fn no_classical_diagram_shows_a_second_classical_shape() {
    let is_shape = |pattern: &Pattern| ![Pure, Model, Ideal, DoubleCheck].contains(pattern);
    for pattern in Pattern::ALL.iter().copied().filter(is_shape) {
        let mut found = patterns_of_mate(&diagrams::fen(&diagrams::grids(pattern)[0]));
        found.retain(is_shape);
        assert_eq!(found, [pattern]);
    }
}

#[test]
fn shapes_hold_on_any_edge_but_a_back_rank_is_a_rank() {
    assert!(patterns_of_mate("R3k3/4r3/8/4N3/8/8/8/6K1").contains(&Anastasia));
    assert!(patterns_of_mate("6R1/8/8/7k/8/8/8/K6R").contains(&Ladder));
    assert!(!patterns_of_mate("8/8/6p1/6pk/6p1/8/8/K6R").contains(&BackRank));
}

#[test]
fn famous_finishes_get_their_names() {
    for (fen, pattern) in [
        // Morphy against the Duke of Brunswick and Count Isouard, 1858.
        ("1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5 b k", Opera),
        // Schulder against Boden, 1853.
        ("2k1r2r/ppp3pp/2n5/3B1b2/5P2/b1P1BQ2/P2N1P1P/2KR3R w", Boden),
        // Legal's mate.
        ("rn1q1bnr/ppp1kB1p/3p2p1/3NN3/4P3/8/PPPP1PPP/R1BbK2R b KQ", Pure),
        // The Caro-Kann trap, 6.Nd6.
        ("r1bqkb1r/pp1npppp/2pN1n2/8/3P4/8/PPP1QPPP/R1B1KBNR b KQkq", Smothered),
    ] {
        assert!(patterns_of_mate(fen).contains(&pattern), "{pattern} in {fen}");
    }
}

#[test]
fn a_pin_keeps_a_mate_pure_only_if_the_mate_needs_it() {
    // The rook on g7 could block on g8; a pawn there could not.
    assert!(patterns_of_mate("3R3k/6rp/8/8/8/8/1B6/K7").contains(&Model));
    assert!(!patterns_of_mate("3R3k/6pp/8/8/8/8/1B6/K7").contains(&Pure));
}

#[test]
fn a_double_check_keeps_a_mate_pure_only_if_it_needs_both_checks() {
    // With the queen, Black could meet either check alone.
    assert!(patterns_of_mate("2rk4/2p5/8/6B1/6q1/8/8/K2RR3").contains(&DoubleCheck));
    assert!(patterns_of_mate("2rkr3/2p5/8/6B1/6q1/8/8/K2R4").contains(&Pure));
    assert!(!patterns_of_mate("2rkr3/2p5/8/6B1/8/8/8/K2R4").contains(&Pure));
}

#[test]
fn only_a_mate_has_patterns() {
    for fen in ["3R2k1/5pp1/8/8/8/8/8/6K1", "7k/5Q2/8/8/8/8/8/K7 b", "k7/8/8/8/8/8/8/K7"] {
        assert_eq!(Pattern::of(&board(fen)), []);
    }
}

#[test]
fn mates_from_random_games_keep_their_names_in_every_image() {
    let (mut random, mut named) = (fastrand::Rng::with_seed(6), 0);
    for position in (0..150).flat_map(|_| crate::solver::random_game(&mut random)) {
        let mates = position.legal_moves().into_iter().map(|m| position.play(m));
        for mate in mates.filter(Position::is_checkmate) {
            let mut grid = [['.'; 8]; 8];
            for piece in mate.placement().pieces_on(mate.placement().occupied()) {
                let (rank, file) = (piece.square.rank(), piece.square.file());
                grid[7 - usize::from(rank)][usize::from(file)] =
                    piece.role.of(piece.color).letter();
            }
            let names = images(grid).map(|image| patterns_of_mate(&diagrams::fen(&image)));
            assert!(names.iter().all(|other| *other == names[0]), "{mate}: {names:?}");
            named += usize::from(!names[0].is_empty());
        }
    }
    assert!(named > 20, "only {named} mates had a name");
}

const INTRODUCTION: &str = "# Mate patterns

`checkmate detect --explain` and `POST /checkmate/detector?explain=true` list a mate's names in
`explanation.patterns`. In Rust, call `checkmate_domain::patterns::Pattern::of`.

The names come from the final position alone, and one mate may have several. Each rule holds for both
colours, in either mirror image, and on any edge of the board unless it names a rank. Books differ
on the details of most patterns; these are the definitions that checkmate uses.

A *flight* is a square next to the mated king that none of its own pieces fills. In the diagrams White
has the capital letters and has mated. The left board fits the rule, and the right one just misses.

This page is made from the rules' comments in `domain/src/patterns/`. After changing one, run
`UPDATE_DOCS=1 cargo test -p checkmate-domain --test analysis`.
";

#[test]
fn the_manual_shows_the_rules_as_they_are() {
    let section = |&pattern: &Pattern| {
        let fen = diagrams::fen(&diagrams::grids(pattern)[0]);
        let comment = diagrams::comment(pattern).join("\n");
        format!(
            "\n## `{pattern}`\n\n{comment}\n\nTry it: `checkmate detect --explain --fen {fen}`\n"
        )
    };
    let page = INTRODUCTION.to_owned() + &Pattern::ALL.iter().map(section).collect::<String>();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/mate-patterns.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "{path} is stale: set UPDATE_DOCS=1");
}
