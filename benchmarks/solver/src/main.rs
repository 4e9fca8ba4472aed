//! Counts the long mates that the solver proves, beside Stockfish's `go mate` in the same time.
//! With `--composed BINARY POPEYE PROBLEMS.epd...` it times helpmates and selfmates beside Popeye, and
//! with `--reachability BINARY FOLDER STEP` it counts the positions that are proven legal or illegal.
//!
//! Usage: `checkmate-bench-solver BINARY PROBLEMS.epd [STEP]`, for every STEPth problem of 8 moves
//! or more. Run it under `taskset -c 0`, or checkmate takes every core and Stockfish one. checkmate's
//! time includes starting the process, and Stockfish is running already.

mod composed;
mod reachability;
mod stockfish;

use std::error::Error;
use std::ops::RangeInclusive;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use stockfish::Stockfish;

const TIME: Duration = Duration::from_millis(1500);
const LENGTHS: [RangeInclusive<u64>; 5] = [8..=8, 9..=10, 11..=13, 14..=20, 21..=100];

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, binary, popeye, paths @ ..] = &args[..]
        && flag == "--composed"
    {
        return composed::compare(binary, popeye, paths);
    }
    if let [flag, binary, folder, step] = &args[..]
        && flag == "--reachability"
    {
        return reachability::count(binary, folder.as_ref(), step.parse::<usize>()?.max(1));
    }
    let [binary, path, rest @ ..] = &args[..] else {
        return Err("give the binary, and a file of problems with `bm #N`".into());
    };
    let step = rest.first().map_or(Ok(1), |step| step.parse())?.max(1);
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let is_long = |length| LENGTHS.iter().any(|range| range.contains(&length));
    let problems = text.lines().filter_map(problem).filter(|&(_, length)| is_long(length));
    let problems: Vec<_> = problems.step_by(step).collect();
    let mut stockfish = Stockfish::start()?;

    println!("| mate in | problems | `--any` | {} | ratio | the shortest |", stockfish.name);
    println!("|---|--:|--:|--:|--:|--:|");
    let mut totals = [0; 4];
    for range in LENGTHS {
        let mut counts = [0; 4];
        for &(fen, length) in problems.iter().filter(|(_, length)| range.contains(length)) {
            let solved = [
                true,
                solves(binary, fen, length, &["--any"])?,
                stockfish.time_to_mate(fen, length, TIME)?.is_some(),
                solves(binary, fen, length, &[])?,
            ];
            for (index, is_solved) in solved.into_iter().enumerate() {
                counts[index] += u32::from(is_solved);
                totals[index] += u32::from(is_solved);
            }
        }
        print_row(&format!("{} to {}", range.start(), range.end()), counts);
    }
    print_row("all", totals);
    Ok(())
}

fn problem(line: &str) -> Option<(&str, u64)> {
    let (fen, rest) = line.split_once(" bm #")?;
    Some((fen, rest.split(';').next()?.parse().ok()?))
}

fn print_row(lengths: &str, [problems, any, theirs, shortest]: [u32; 4]) {
    let ratio = f64::from(any) / f64::from(theirs);
    println!("| {lengths} | {problems} | {any} | {theirs} | {ratio:.1} | {shortest} |");
}

/// To deny a mate that is known to exist is an error.
fn solves(binary: &str, fen: &str, length: u64, flags: &[&str]) -> Result<bool, Box<dyn Error>> {
    let mut command = Command::new(binary);
    command.args(["solve", "--json", "--fen", fen]).args(flags);
    command.args([format!("--max-moves={length}"), format!("--seconds={}", TIME.as_secs_f64())]);
    let output = command.output().map_err(|error| format!("cannot run {binary}: {error}"))?;
    let solution: Value = serde_json::from_slice(&output.stdout)?;
    match solution["result"].as_str() {
        Some("mate") => Ok(true),
        Some("undecided") => Ok(false),
        _ => Err(format!("{fen} is a mate in {length}, but the answer was {solution}").into()),
    }
}
