//! Times helpmates and selfmates beside Popeye, and fails if their solutions differ.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const SECONDS: f64 = 3.0;

/// Each solution of a helpmate, or key of a selfmate, as the squares that its moves leave and reach.
type Solutions = BTreeSet<String>;

/// None if it was not decided in time.
type Timed = Option<(Solutions, f64)>;

pub fn compare(binary: &str, popeye: &str, paths: &[String]) -> Result<(), Box<dyn Error>> {
    let texts = paths.iter().map(std::fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    println!(
        "| kind | problems | decided | by Popeye | by Popeye alone | seconds for those of both | Popeye | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, kind, modes) in
        [("helpmates", "h#", &["intelligent", ""][..]), ("selfmates", "s#", &[""])]
    {
        let (mut counts, mut seconds) = ([0; 4], [0.0; 2]);
        for (fen, rest) in
            texts.iter().flat_map(|it| it.lines()).filter_map(|it| it.split_once(" bm "))
        {
            let Some((stipulation, _)) = rest.split_once(';').filter(|it| it.0.starts_with(kind))
            else {
                continue;
            };
            let ours = solve(binary, fen, stipulation)?;
            let runs = modes.iter().map(|mode| run_popeye(popeye, fen, stipulation, mode));
            let theirs = runs
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .flatten()
                .min_by(|a, b| a.1.total_cmp(&b.1));
            let marks =
                [true, ours.is_some(), theirs.is_some(), theirs.is_some() && ours.is_none()];
            counts.iter_mut().zip(marks).for_each(|(count, mark)| *count += u32::from(mark));
            if let Some((ours, theirs)) = ours.zip(theirs) {
                if ours.0 != theirs.0 {
                    return Err(format!(
                        "{fen} {stipulation}: {:?}, but Popeye has {:?}",
                        ours.0, theirs.0
                    )
                    .into());
                }
                seconds = [seconds[0] + ours.1, seconds[1] + theirs.1];
            }
        }
        let ([problems, ours, theirs, alone], [own, other]) = (counts, seconds);
        println!(
            "| {name} | {problems} | {ours} | {theirs} | {alone} | {own:.2} | {other:.2} | {:.1} |",
            other / own
        );
    }
    Ok(())
}

fn solve(binary: &str, fen: &str, stipulation: &str) -> Result<Timed, Box<dyn Error>> {
    let (mut command, started) = (Command::new(binary), Instant::now());
    command.args(["solve", "--json", "--fen", fen, "--stipulation", stipulation]);
    let output = command.arg(format!("--seconds={SECONDS}")).output()?;
    let (seconds, answer) =
        (started.elapsed().as_secs_f64(), serde_json::from_slice::<Value>(&output.stdout)?);
    let squares =
        |m: &Value| ["from", "to"].map(|end| m[end].as_str().unwrap_or_default()).concat();
    let solutions = match answer["solutions"].as_array() {
        Some(lines) => lines
            .iter()
            .map(|it| it.as_array().into_iter().flatten().map(squares).collect())
            .collect(),
        None => answer["keys"].as_array().into_iter().flatten().map(squares).collect(),
    };
    Ok((answer["keys_complete"] == true).then_some((solutions, seconds)))
}

fn run_popeye(
    popeye: &str,
    fen: &str,
    stipulation: &str,
    mode: &str,
) -> Result<Timed, Box<dyn Error>> {
    let (mut command, started) = (Command::new(popeye), Instant::now());
    let mut child =
        command.args(["-maxmem", "128M"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let diagram = fen.split(' ').next().unwrap_or(fen).replace('N', "S").replace('n', "s");
    let options = format!("NoBoard NoCastling a1h1a8h8 MaxTime {SECONDS} {mode}");
    let input = format!(
        "BeginProblem Forsyth {diagram} Stipulation {stipulation} Option {options} EndProblem\n"
    );
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    let text = String::from_utf8(child.wait_with_output()?.stdout)?;
    let seconds = started.elapsed().as_secs_f64();
    let squares = |line: &str| {
        let is_square = |it: &&[u8]| matches!(it, [b'a'..=b'h', b'1'..=b'8']);
        line.as_bytes().windows(2).filter(is_square).flatten().map(|&it| char::from(it)).collect()
    };
    let lines =
        text.lines().map(str::trim).filter(|it| it.starts_with("1.") && !it.starts_with("1.."));
    Ok((text.contains("solution finished") && seconds <= SECONDS)
        .then(|| (lines.map(squares).collect(), seconds)))
}
