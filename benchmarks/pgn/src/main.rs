//! Times `checkmate pgn` beside pgn-reader and pgn-extract, each as a whole process on one core.
//!
//! ```text
//! checkmate-bench-pgn CHECKMATE [GAMES]
//! checkmate-bench-pgn --played CHECKMATE FILE.pgn...
//! checkmate-bench-pgn --archives CHECKMATE [PLAYED.pgn]
//! checkmate-bench-pgn --filters CHECKMATE [PLAYED.pgn]
//! ```
//!
//! It fails if the answers differ. Peak memory is read from `/proc`, so it needs Linux.

mod archives;
mod filters;
mod games;
mod measure;
mod peer;

use std::env;
use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use shakmaty::EnPassantMode;
use shakmaty::fen::Fen;

use self::measure::{on_one_core, peak_megabytes, pgn_extract, race, seconds};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 9;
const SCALE: usize = 10;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--peer", path] => Ok(peer::play(Path::new(path), |last| _ = black_box(last))?),
        ["--archives", checkmate] => archives::compare(checkmate, None),
        ["--archives", checkmate, played] => archives::compare(checkmate, Some(Path::new(played))),
        ["--filters", checkmate, played @ ..] => {
            filters::compare(Path::new(checkmate), played.first().map(Path::new))
        }
        ["--played", checkmate, files @ ..] => compare_on(Path::new(checkmate), files),
        [checkmate] => compare(checkmate, 100_000),
        [checkmate, games] => compare(checkmate, games.parse()?),
        _ => Err("usage: checkmate-bench-pgn CHECKMATE [GAMES]".into()),
    }
}

fn compare(checkmate: &str, count: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let small = games::file(folder.path().join("games.pgn"), count)?;
    let large = folder.path().join("more.pgn");
    let mut out = File::create(&large)?;
    for _ in 0..SCALE {
        io::copy(&mut File::open(&small)?, &mut out)?;
    }
    out.sync_all()?;

    let ours = |flags, input| on_one_core(Path::new(checkmate), flags, input);
    let mut on_every_core = Command::new(checkmate);
    on_every_core.arg("pgn").arg(&small);
    let extract = pgn_extract();
    check_final_positions(ours(&["pgn", "--json"], &small), &small, count)?;
    check_all_accepted(on_one_core(extract, &["-r"], &small), count)?;

    let mut rows = [
        ("pgn-reader", count, RUNS, on_one_core(&env::current_exe()?, &["--peer"], &small)),
        ("pgn-extract", count, 1, on_one_core(extract, &["-r", "-s"], &small)),
        ("checkmate pgn", count, RUNS, ours(&["pgn"], &small)),
        ("checkmate pgn --json", count, RUNS, ours(&["pgn", "--json"], &small)),
        ("checkmate pgn --json", SCALE * count, 3, ours(&["pgn", "--json"], &large)),
        ("checkmate pgn, on every core", count, RUNS, on_every_core),
    ];
    let megabytes = fs::metadata(&small)?.len() as f64 / 1e6;
    println!("{count} games, {megabytes:.1} MB; the answers agree\n");
    println!("| program | games | seconds | games/s | to pgn-reader | peak MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut results = Vec::new();
    for (.., command) in &mut rows {
        command.stdout(Stdio::null()).stderr(Stdio::null());
        results.push((peak_megabytes(command)?, f64::INFINITY));
    }
    // They take turns, so that a slow spell of the machine falls on all alike.
    for round in 0..RUNS {
        for ((_, _, runs, command), (_, best)) in rows.iter_mut().zip(&mut results) {
            if round % (RUNS / *runs) == 0 {
                *best = best.min(seconds(command)?);
            }
        }
    }
    let mut peer_rate = None;
    for ((name, games, ..), (peak, seconds)) in rows.into_iter().zip(results) {
        let rate = games as f64 / seconds;
        let ratio = rate / *peer_rate.get_or_insert(rate);
        println!("| {name} | {games} | {seconds:.3} | {rate:.0} | {ratio:.2}x | {peak:.1} |");
    }
    Ok(())
}

/// Each file is repeated until it has 50 MB.
fn compare_on(checkmate: &Path, files: &[&str]) -> Result<()> {
    let repeated = tempfile::NamedTempFile::new()?;
    println!("| file | games | ours, s | pgn-reader, s | our games/s | ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for file in files {
        let text = [&fs::read(file)?[..], b"\n\n"].concat();
        fs::write(&repeated, text.repeat(50_000_000_usize.div_ceil(text.len())))?;
        let commands = [
            on_one_core(checkmate, &["pgn", "-q"], repeated.path()),
            on_one_core(&env::current_exe()?, &["--peer"], repeated.path()),
        ];
        race(file, peer::final_positions(repeated.path())?.len(), commands)?;
    }
    Ok(())
}

fn check_final_positions(mut ours: Command, input: &Path, count: usize) -> Result<()> {
    let mut theirs = Vec::new();
    peer::play(input, |last| {
        theirs.push(Fen::from_position(&last, EnPassantMode::Legal).to_string())
    })?;
    let mut child = ours.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut fens = Vec::new();
    for line in BufReader::new(child.stdout.take().ok_or("no pipe")?).lines() {
        let game: serde_json::Value = serde_json::from_str(&line?)?;
        fens.push(game["fen"].as_str().unwrap_or_default().to_owned());
    }
    if child.wait()?.success() && fens == theirs && fens.len() == count {
        Ok(())
    } else {
        Err("checkmate and pgn-reader end on different positions".into())
    }
}

fn check_all_accepted(mut extract: Command, count: usize) -> Result<()> {
    let log =
        extract.output().map_err(|error| format!("pgn-extract does not run: {error}"))?.stderr;
    let log = String::from_utf8_lossy(&log);
    if log.contains(&format!("{count} games matched out of {count}")) {
        Ok(())
    } else {
        Err(format!("pgn-extract says: {}", log.lines().last().unwrap_or_default()).into())
    }
}
