//! Times the mate solver against its targets, and beside Stockfish's `go mate`.
//!
//! Usage: `checkmate-bench-solver [BINARY [PUZZLES_OF_EACH_LENGTH]]`. It exits with 1 if a target is
//! missed. The two programs have different jobs: checkmate proves the shortest mate and every key,
//! and its time includes starting the process; Stockfish is running already, and stops at one mate.

mod stockfish;

use std::error::Error;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serde_json::Value;
use stockfish::Stockfish;

const PUZZLES: &str = include_str!("../puzzles.epd");

/// For each length: the seconds allowed, and the share in percent that must be solved in them.
const TARGETS: [(u64, u64, usize); 3] = [(3, 1, 100), (4, 10, 90), (5, 10, 90)];

/// Keeps the run short. A puzzle that Stockfish does not solve counts as this long, which favours it.
const STOCKFISH_LIMIT: Duration = Duration::from_millis(1500);

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let binary = args.next().unwrap_or_else(|| "target/release/checkmate".to_owned());
    let most = args.next().map_or(Ok(usize::MAX), |count| count.parse())?.max(1);
    let mut stockfish = Stockfish::start()?;

    println!(
        "checkmate finds every key; {} finds one mate, in at most {STOCKFISH_LIMIT:?}.\n",
        stockfish.name
    );
    println!(
        "| mate in | target | solved within it | median | slowest | Stockfish solved | its median | our time / its time: median | total |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut all_met = true;
    for (length, seconds, percent) in TARGETS {
        let operation = format!(" dm {length};");
        let fens = PUZZLES.lines().filter_map(|line| Some(line.split_once(&operation)?.0));
        let (mut ours, mut theirs, mut solved, mut solved_by_them) = (vec![], vec![], 0, 0);
        for fen in fens.take(most) {
            let (time, is_complete) = solve(&binary, fen, length, seconds)?;
            solved += usize::from(is_complete && time <= seconds as f64);
            ours.push(time);
            let time = stockfish.time_to_mate(fen, length, STOCKFISH_LIMIT)?;
            solved_by_them += usize::from(time.is_some());
            theirs.push(time.unwrap_or(STOCKFISH_LIMIT).as_secs_f64());
        }
        let count = ours.len();
        let ratios: Vec<f64> =
            ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect();
        println!(
            "| {length} | {percent}% in {seconds} s | {solved} of {count} | {:.1} ms | {:.0} ms | {solved_by_them} of {count} | {:.1} ms | {:.2} | {:.2} |",
            1e3 * median(&ours),
            1e3 * ours.iter().copied().fold(0.0, f64::max),
            1e3 * median(&theirs),
            median(&ratios),
            ours.iter().sum::<f64>() / theirs.iter().sum::<f64>(),
        );
        all_met &= 100 * solved >= percent * count;
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The seconds taken, and whether every key was found. A wrong answer is an error.
fn solve(
    binary: &str,
    fen: &str,
    length: u64,
    seconds: u64,
) -> Result<(f64, bool), Box<dyn Error>> {
    let mut command = Command::new(binary);
    command.args(["solve", "--json", "--fen", fen]);
    command.args([format!("--max-moves={length}"), format!("--seconds={seconds}")]);
    let started = Instant::now();
    let output = command.output().map_err(|error| format!("cannot run {binary}: {error}"))?;
    let time = started.elapsed().as_secs_f64();
    let solution: Value = serde_json::from_slice(&output.stdout)?;
    if solution["result"] != "undecided" && solution["mate_in"] != length {
        return Err(format!("{fen} is a mate in {length}, but the answer was {solution}").into());
    }
    Ok((time, solution["keys_complete"] == true))
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
