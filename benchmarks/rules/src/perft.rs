//! Perft on one thread with no hash table, each library in its quickest idiom.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use checkmate_domain::cpu::{Cpu, Portable};
use checkmate_domain::{Position, with_cpu};
use shakmaty::Position as _;

use crate::Outcome;
use crate::timing::{Entrant, fastest, race};

pub const ROUNDS: usize = 7;

pub const POSITIONS: [(&str, &str, u32); 6] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("position 4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 6),
    ("position 5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 5),
    ("position 6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];

pub fn compare(native_build: &Path, stockfish: &Path) -> Outcome {
    println!("Perft with leaves counted, in million nodes a second\n");
    println!(
        "| position, depth | checkmate | portable path | best default peer | ratio | best native peer | ratio | Stockfish | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, fen, depth) in POSITIONS {
        let ours: Position = fen.parse()?;
        let (times, leaves) = race_peers(
            fen,
            depth,
            &[
                ("checkmate", &|| ours.perft(depth)),
                ("portable", &|| ours.perft_with(Portable, depth)),
            ],
        )?;
        let (native_name, native) = time_native(native_build, fen, depth, leaves)?;
        let stockfish = time_stockfish(stockfish, fen, depth, leaves)?;
        let (own, portable, (peer_name, peer)) = (times[0].1, times[1].1, fastest(&times[2..]));
        let rate = |seconds: f64| (leaves as f64 / seconds / 1e6).round();
        println!(
            "| {name}, {depth} | {} | {} | {} {peer_name} | {:.2} | {} {native_name} | {:.2} | {} | {:.1} |",
            rate(own),
            rate(portable),
            rate(peer),
            peer / own,
            rate(native),
            native / own,
            rate(stockfish),
            stockfish / own,
        );
    }

    println!("\nPerft with every leaf played, default builds\n");
    println!("| position, depth | checkmate | best peer | ratio |\n|---|--:|--:|--:|");
    for (name, fen, depth) in POSITIONS.map(|(name, fen, depth)| (name, fen, depth - 1)) {
        let (ours, Peers { giga, cozy, shak }) = (fen.parse::<Position>()?, Peers::new(fen)?);
        let (times, leaves) = race(
            ROUNDS,
            &[
                ("checkmate", &|| with_cpu!(|cpu| our_played(cpu, &ours, depth))),
                ("gigachess", &|| giga_played(&mut { giga }, depth)),
                ("cozy-chess", &|| cozy_played(&cozy, depth)),
                ("shakmaty", &|| shak_played(&shak, depth)),
            ],
        );
        let (own, (peer_name, peer)) = (times[0].1, fastest(&times[1..]));
        let rate = |seconds: f64| (leaves as f64 / seconds / 1e6).round();
        println!(
            "| {name}, {depth} | {} | {} {peer_name} | {:.2} |",
            rate(own),
            rate(peer),
            peer / own
        );
    }
    Ok(())
}

/// What the native build prints for [`time_native`].
pub fn print_peers(fen: &str, depth: u32) -> Outcome {
    let (times, leaves) = race_peers(fen, depth, &[])?;
    let (name, seconds) = fastest(&times);
    println!("{name} {seconds} {leaves}");
    Ok(())
}

struct Peers {
    giga: gigachess::Board,
    cozy: cozy_chess::Board,
    shak: shakmaty::Chess,
}

impl Peers {
    fn new(fen: &str) -> Outcome<Self> {
        Ok(Self {
            giga: gigachess::fen::parse_fen(fen).map_err(|error| error.0)?,
            cozy: fen.parse().map_err(|error| format!("{error}"))?,
            shak: fen
                .parse::<shakmaty::fen::Fen>()?
                .into_position(shakmaty::CastlingMode::Standard)?,
        })
    }
}

fn race_peers(fen: &str, depth: u32, ours: &[Entrant]) -> Outcome<(Vec<(&'static str, f64)>, u64)> {
    let Peers { giga, cozy, shak } = Peers::new(fen)?;
    let peers: [Entrant; 4] = [
        ("gigachess", &|| giga.perft(depth)),
        ("gigachess", &|| giga.perft_visitor(depth)),
        ("cozy-chess", &|| cozy_counted(&cozy, depth)),
        ("shakmaty", &|| shakmaty::perft(&shak, depth)),
    ];
    Ok(race(ROUNDS, &[ours, &peers].concat()))
}

fn time_native(build: &Path, fen: &str, depth: u32, leaves: u64) -> Outcome<(String, f64)> {
    let output = String::from_utf8(
        Command::new(build).args(["time-peers", fen, &depth.to_string()]).output()?.stdout,
    )?;
    match output.split_whitespace().collect::<Vec<_>>()[..] {
        [name, seconds, found] if found == leaves.to_string() => {
            Ok((name.into(), seconds.parse()?))
        }
        _ => Err(format!("the native build answered {output:?}").into()),
    }
}

fn time_stockfish(program: &Path, fen: &str, depth: u32, leaves: u64) -> Outcome<f64> {
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().ok_or("no pipe")?;
    let mut lines =
        BufReader::new(child.stdout.take().ok_or("no pipe")?).lines().map_while(Result::ok);
    writeln!(input, "position fen {fen}\nisready")?;
    lines.find(|line| line == "readyok");
    let started = Instant::now();
    writeln!(input, "go perft {depth}")?;
    let total = lines.find(|line| line.starts_with("Nodes searched"));
    let seconds = started.elapsed().as_secs_f64();
    drop(input);
    child.wait()?;
    assert_eq!(total, Some(format!("Nodes searched: {leaves}")), "Stockfish disagrees");
    Ok(seconds)
}

pub fn cozy_counted(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for m in moves {
                let mut next = board.clone();
                next.play_unchecked(m);
                leaves += cozy_counted(&next, depth - 1);
            }
        }
        false
    });
    leaves
}

/// Makes the compiler build the whole position.
pub fn leaf<T>(position: &T) -> u64 {
    black_box(position);
    1
}

fn our_played(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            let mut leaves = 0;
            position.for_each_move_with(
                cpu,
                #[inline(always)]
                |m| {
                    let next = position.play(m);
                    leaves +=
                        if depth == 1 { leaf(&next) } else { our_played(cpu, &next, depth - 1) };
                },
            );
            leaves
        },
    )
}

fn giga_played(board: &mut gigachess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    for m in board.legal_moves() {
        let undo = board.make_move_perft(m);
        leaves += if depth == 1 { leaf(board) } else { giga_played(board, depth - 1) };
        board.unmake_move_perft(m, undo);
    }
    leaves
}

pub fn cozy_played(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        for m in moves {
            let mut next = board.clone();
            next.play_unchecked(m);
            leaves += if depth == 1 { leaf(&next) } else { cozy_played(&next, depth - 1) };
        }
        false
    });
    leaves
}

fn shak_played(position: &shakmaty::Chess, depth: u32) -> u64 {
    let after = |&m| {
        let mut next = position.clone();
        next.play_unchecked(m);
        if depth == 1 { leaf(&next) } else { shak_played(&next, depth - 1) }
    };
    position.legal_moves().iter().map(after).sum()
}
