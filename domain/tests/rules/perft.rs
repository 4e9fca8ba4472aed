//! Published counts, from the Chess Programming Wiki's perft pages, on both processor paths.

use checkmate_domain::cpu::Portable;
use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{Position, Variant};

fn assert_perft<V: Variant>(fen: &str, depth: u32, leaves: u64) {
    let position: Position<V> = fen.parse().unwrap();
    assert_eq!(position.perft(depth), leaves, "{fen}");
    assert_eq!(position.perft_with(Portable, depth), leaves, "{fen}, portable");
}

#[test]
fn the_six_usual_positions() {
    for (fen, depth, leaves) in [
        (Standard::START, 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
    ] {
        assert_perft::<Standard>(fen, depth, leaves);
        assert_perft::<Chess960>(fen, depth, leaves);
    }
}

#[test]
fn a_shuffled_back_rank() {
    assert_perft::<Chess960>(
        "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
        5,
        8_146_062,
    );
}
