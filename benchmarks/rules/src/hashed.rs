//! Perft with the Zobrist hash kept at every node, as an engine would, beside cozy-chess, which
//! always keeps its own.

use std::hint::black_box;

use checkmate_domain::cpu::Cpu;
use checkmate_domain::{HashedPosition, Selection, with_cpu};

use crate::Outcome;
use crate::perft::{POSITIONS, ROUNDS, cozy_counted, cozy_played, leaf};
use crate::timing::{Entrant, race};

pub fn compare() -> Outcome {
    println!(
        "Perft with the hash kept, in million leaves a second: checkmate, cozy-chess, ratio\n"
    );
    println!(
        "| position | leaves counted | leaves played | played from lists |\n|---|--:|--:|--:|"
    );
    for (name, fen, depth) in POSITIONS {
        let ours: HashedPosition = HashedPosition::new(fen.parse()?);
        let cozy: cozy_chess::Board = fen.parse().map_err(|error| format!("{error}"))?;
        let cells = [
            cell(&|| with_cpu!(|cpu| counted(cpu, &ours, depth)), &|| cozy_counted(&cozy, depth)),
            cell(&|| with_cpu!(|cpu| played(cpu, &ours, depth - 1)), &|| {
                cozy_played(&cozy, depth - 1)
            }),
            cell(&|| listed(&ours, depth - 1), &|| cozy_played(&cozy, depth - 1)),
        ];
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}

fn cell(ours: &dyn Fn() -> u64, cozy: &dyn Fn() -> u64) -> String {
    let entrants: [Entrant; 2] = [("checkmate", ours), ("cozy-chess", cozy)];
    let (times, leaves) = race(ROUNDS, &entrants);
    let [own, peer] = [times[0].1, times[1].1].map(|seconds| leaves as f64 / seconds / 1e6);
    format!("{own:.0}, {peer:.0}, {:.2}", own / peer)
}

fn counted(cpu: impl Cpu, position: &HashedPosition, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            // Otherwise the compiler would see that nothing reads the hash.
            black_box(position.zobrist());
            if depth == 1 {
                return position.count_moves_with(cpu) as u64;
            }
            let mut leaves = 0;
            position.for_each_move_with(
                cpu,
                #[inline(always)]
                |m| leaves += counted(cpu, &position.play(m), depth - 1),
            );
            leaves
        },
    )
}

fn played(cpu: impl Cpu, position: &HashedPosition, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            let mut leaves = 0;
            position.for_each_move_with(
                cpu,
                #[inline(always)]
                |m| {
                    let next = position.play(m);
                    leaves += if depth == 1 { leaf(&next) } else { played(cpu, &next, depth - 1) };
                },
            );
            leaves
        },
    )
}

/// The plain way: a move list at each node, and no macro.
fn listed(position: &HashedPosition, depth: u32) -> u64 {
    let after = |&m| {
        let next = position.play(m);
        if depth == 1 { leaf(&next) } else { listed(&next, depth - 1) }
    };
    position.move_list(Selection::All).iter().map(after).sum()
}
