//! Perft in each variant beside shakmaty, on one thread, with the leaves counted.

use checkmate_domain::variants::{Antichess, Atomic, Crazyhouse, Horde, RacingKings, ThreeCheck};
use checkmate_domain::{Position, Variant};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, FromSetup, variant};

use crate::Outcome;
use crate::timing::race;

const ROUNDS: usize = 7;

const MIDDLEGAME: &str = "r1bqk2r/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R w KQkq -";

pub fn compare() -> Outcome {
    println!("Perft in the variants, in million nodes a second\n");
    println!("| variant | position, depth | checkmate | shakmaty | ratio |\n|---|---|--:|--:|--:|");
    rows::<Antichess, variant::Antichess>(6, ("rn2kbnr/p1p2ppp/8/8/8/8/P1P2PPP/RN2KBNR w - -", 6))?;
    rows::<Atomic, variant::Atomic>(5, (MIDDLEGAME, 4))?;
    rows::<Crazyhouse, variant::Crazyhouse>(
        5,
        ("r1bqk2r/ppp2ppp/2n5/2b1p3/2B5/2NP4/PPP2PPP/R1BQK2R[NPnp] w KQkq -", 4),
    )?;
    rows::<Horde, variant::Horde>(
        7,
        ("r2qk2r/1p1n1pb1/2P1p2p/PP1P2P1/PPP1PP1P/P1PPPPPP/PPP2PPP/1P3PP1 b kq -", 5),
    )?;
    rows::<RacingKings, variant::RacingKings>(5, ("8/8/8/8/1k4K1/2n2N2/1rb2BR1/qrb2BRQ w - -", 4))?;
    rows::<ThreeCheck, variant::ThreeCheck>(5, (MIDDLEGAME, 4))
}

/// `Theirs` is shakmaty's own type for the variant, which is quicker than its enum of them all.
fn rows<Ours: Variant, Theirs: shakmaty::Position + FromSetup + Clone>(
    start_depth: u32,
    later: (&str, u32),
) -> Outcome {
    for (name, (fen, depth)) in [("start", (Ours::START, start_depth)), ("middlegame", later)] {
        let ours: Position<Ours> = fen.parse()?;
        let theirs: Theirs = (fen.parse::<Fen>()?.into_position(CastlingMode::Standard))
            .map_err(|error| error.to_string())?;
        let (times, leaves) = race(
            ROUNDS,
            &[
                ("checkmate", &|| ours.perft(depth)),
                ("shakmaty", &|| shakmaty::perft(&theirs, depth)),
            ],
        );
        let (own, peer) = (times[0].1, times[1].1);
        let rate = |seconds: f64| (leaves as f64 / seconds / 1e6).round();
        let title = Ours::TITLE;
        println!(
            "| {title} | {name}, {depth} | {} | {} | {:.2} |",
            rate(own),
            rate(peer),
            peer / own
        );
    }
    Ok(())
}
