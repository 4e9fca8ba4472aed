//! Counts the positions that `checkmate reachability` decides in a time, and fails on a wrong answer.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Positions whose answer is known.
struct Set {
    name: &'static str,
    file: &'static str,
    /// What follows the FEN on each of the set's lines.
    label: &'static str,
    result: &'static str,
    seconds: f64,
}

const SETS: [Set; 4] = [
    Set {
        name: "ends of real games",
        file: "ends-of-games.fen",
        label: "",
        result: "reachable",
        seconds: 1.0,
    },
    Set {
        name: "Tromp's simple illegal positions",
        file: "tromp-simple.txt",
        label: "",
        result: "unreachable",
        seconds: 0.001,
    },
    Set {
        name: "Tromp's hard illegal positions",
        file: "tromp-hard.txt",
        label: " illegal:",
        result: "unreachable",
        seconds: 2.0,
    },
    Set {
        name: "Tromp's legal positions",
        file: "tromp-hard.txt",
        label: " legal:",
        result: "reachable",
        seconds: 10.0,
    },
];

/// Takes every `step`th of the legal positions, since most of them use up their time.
pub fn count(binary: &str, folder: &Path, step: usize) -> Result<(), Box<dyn Error>> {
    println!("| set | positions | time for each | proven | share | mean time |");
    println!("|---|--:|--:|--:|--:|--:|");
    for set in SETS {
        let path = folder.join(set.file);
        let text =
            std::fs::read_to_string(&path).map_err(|it| format!("{}: {it}", path.display()))?;
        let lines = text.lines().filter(|line| line.contains(set.label));
        let lines: Vec<_> = lines.step_by(if set.label == " legal:" { step } else { 1 }).collect();
        let (proven, time) = prove(binary, &set, &lines)?;
        let (all, Set { name, seconds, .. }) = (lines.len() as f64, set);
        let (share, mean) = (100.0 * f64::from(proven) / all, 1000.0 * time.as_secs_f64() / all);
        println!("| {name} | {all} | {seconds} s | {proven} | {share:.1}% | {mean:.2} ms |");
    }
    Ok(())
}

fn prove(binary: &str, set: &Set, lines: &[&str]) -> Result<(u32, Duration), Box<dyn Error>> {
    let fen = |line: &&str| line.split_whitespace().take(6).collect::<Vec<_>>().join(" ") + "\n";
    let (input, started) = (lines.iter().map(fen).collect::<String>(), Instant::now());
    let mut child = Command::new(binary)
        .args(["reachability", "--json", &format!("--seconds={}", set.seconds)])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut stdin = child.stdin.take().ok_or("no pipe")?;
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let mut answers = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();
    let mut proven = 0;
    for line in lines {
        let answer: Value = serde_json::from_str(&answers.next().ok_or("an answer is missing")??)?;
        match answer["result"].as_str() {
            Some("undecided") => {}
            Some(result) if result == set.result => proven += 1,
            _ => {
                return Err(format!("{line} is {}, but the answer was {answer}", set.result).into());
            }
        }
    }
    child.wait()?;
    Ok((proven, started.elapsed()))
}
