//! `checkmate detect --json` as a whole process, beside a plain serde_json and shakmaty program,
//! on one core each.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use checkmate_domain::{Bitboard, Position};
use serde_json::Value;

use crate::{Outcome, boards};

const DISTINCT: usize = 12_000;
const BOARDS: usize = 5 * DISTINCT;

pub fn compare(checkmate: &Path) -> Outcome {
    let folder = tempfile::tempdir()?;
    let file = |name| folder.path().join(name);
    let lines: String = boards::mixed(DISTINCT).iter().map(document).collect();
    write_repeated(&file("one.json"), lines.lines().next().ok_or("no board")?, 1)?;
    write_repeated(&file("small.jsonl"), &lines, BOARDS / DISTINCT)?;
    write_repeated(&file("large.jsonl"), &lines, 10 * BOARDS / DISTINCT)?;

    let peer = std::env::current_exe()?.with_file_name("plain-detector");
    let (ours, flags) = (checkmate, &["detect", "--json"][..]);
    assert_eq!(
        answers(ours, flags, &file("small.jsonl"))?,
        answers(&peer, &[], &file("small.jsonl"))?
    );

    println!("`detect --json` on JSON Lines of {} bytes a board\n", lines.len() / DISTINCT);
    println!(
        "| boards | checkmate, µs a board | peer | ratio | on every core | peak memory |\n|--:|--:|--:|--:|--:|--:|"
    );
    for (name, count) in [("small.jsonl", BOARDS), ("large.jsonl", 10 * BOARDS)] {
        let each = |program, flags: &[&str]| -> Outcome<f64> {
            Ok(times(1, program, flags, &file(name))?[0] * 1e6 / count as f64)
        };
        let (own, theirs) = (ours.to_string_lossy(), peer.to_string_lossy());
        let (taskset, mut best) = (Path::new("taskset"), [f64::INFINITY; 3]);
        // They take turns, so that a slow spell of the machine falls on all alike.
        for _ in 0..5 {
            best[0] = best[0].min(each(taskset, &[&["-c", "0", &own], flags].concat())?);
            best[1] = best[1].min(each(taskset, &["-c", "0", &theirs])?);
            best[2] = best[2].min(each(ours, flags)?);
        }
        let [own, theirs, spread] = best;
        println!(
            "| {count} | {own:.2} | {theirs:.2} | {:.2} | {spread:.2} | {:.1} MB |",
            theirs / own,
            peak_megabytes(ours, flags, &file(name))?
        );
    }
    let starts = times(201, ours, &["detect"], &file("one.json"))?;
    println!("\nStart to verdict for one file: median {:.1} ms of 201 runs", starts[100] * 1e3);
    Ok(())
}

fn document(position: &Position) -> String {
    let pieces = position.placement().pieces_on(Bitboard::ALL).map(|piece| {
        let (role, color, square) = (piece.role.name(), piece.color.name(), piece.square);
        format!(r#"{{"type": "{role}", "position": {{"row": {}, "column": "{}"}}, "color": "{color}"}}"#, square.rank_char(), square.file_char())
    });
    format!("{{\"pieces\": [{}]}}\n", pieces.collect::<Vec<_>>().join(", "))
}

fn write_repeated(path: &Path, text: &str, times: usize) -> Outcome {
    let mut file = BufWriter::new(File::create(path)?);
    (0..times).try_for_each(|_| file.write_all(text.as_bytes()))?;
    Ok(file.into_inner()?.sync_all()?)
}

fn answers(program: &Path, flags: &[&str], input: &Path) -> Outcome<Vec<[Value; 3]>> {
    let output = Command::new(program).args(flags).arg(input).output()?.stdout;
    let answer = |line: std::io::Result<String>| -> Outcome<_> {
        let verdict: Value = serde_json::from_str(&line?)?;
        Ok(["winner", "status", "fen"].map(|key| verdict[key].clone()))
    };
    let answers: Vec<_> =
        BufReader::new(&output[..]).lines().map(answer).collect::<Outcome<_>>()?;
    assert_eq!(answers.len(), BOARDS);
    Ok(answers)
}

/// The seconds of each run, shortest first.
fn times(runs: usize, program: &Path, flags: &[&str], input: &Path) -> Outcome<Vec<f64>> {
    let mut seconds = Vec::new();
    for _ in 0..runs {
        let started = Instant::now();
        let status = Command::new(program)
            .args(flags)
            .arg(input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()?;
        seconds.push(started.elapsed().as_secs_f64());
        assert!(status.success(), "{} failed", program.display());
    }
    seconds.sort_by(f64::total_cmp);
    Ok(seconds)
}

fn peak_megabytes(program: &Path, flags: &[&str], input: &Path) -> Outcome<f64> {
    let output = Command::new("/usr/bin/time")
        .args(["-f", "%M"])
        .arg(program)
        .args(flags)
        .arg(input)
        .stdout(Stdio::null())
        .output()?;
    let kilobytes: f64 =
        String::from_utf8(output.stderr)?.lines().last().ok_or("GNU time said nothing")?.parse()?;
    Ok(kilobytes / 1024.0)
}
