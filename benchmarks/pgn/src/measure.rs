//! The time and the memory of whole processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::Result;

const RUNS: usize = 5;

pub fn on_one_core(program: &Path, flags: &[&str], input: &Path) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", "0"]).arg(program).args(flags).arg(input);
    command
}

/// Debian keeps it in a folder that is not on every PATH.
pub fn pgn_extract() -> &'static Path {
    let debian = Path::new("/usr/games/pgn-extract");
    if debian.exists() { debian } else { Path::new("pgn-extract") }
}

/// They take turns, so that a slow spell of the machine falls on both alike.
pub fn race(job: &str, games: usize, mut commands: [Command; 2]) -> Result<()> {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..RUNS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            *best = best.min(seconds(command.stdout(Stdio::null()).stderr(Stdio::null()))?);
        }
    }
    let ([ours, theirs], rate) = (best, games as f64 / best[0]);
    println!("| {job} | {games} | {ours:.3} | {theirs:.3} | {rate:.0} | {:.2}x |", theirs / ours);
    Ok(())
}

pub fn seconds(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    if !command.status()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(started.elapsed().as_secs_f64())
}

/// A run of its own, which also warms the caches: watching would disturb a timed one.
pub fn peak_megabytes(command: &mut Command) -> Result<f64> {
    let (mut child, mut kibibytes) = (command.spawn()?, 0.0);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kibibytes = peak.map_or(Ok(kibibytes), |peak| peak.trim().parse())?;
        thread::sleep(Duration::from_millis(2));
    }
    Ok(kibibytes * 1024.0 / 1e6)
}
