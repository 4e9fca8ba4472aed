//! Times finding and rewriting games beside pgn-extract, and `puzzles` beside `solve`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::measure::{pgn_extract, race};
use crate::peer::{self, final_positions};
use crate::{Result, games};

const GAMES: usize = 100_000;
const PUZZLE_GAMES: usize = 500;

/// Puzzles are sought in `played`, or else in seeded games.
pub fn compare(checkmate: &str, played: Option<&Path>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let seeded = |name, count| games::file(folder.path().join(name), count);
    println!(
        "| job | games | ours, s | peer, s | our games/s | ratio |\n|---|--:|--:|--:|--:|--:|"
    );
    rewrite(checkmate, &seeded("many.pgn", GAMES)?, folder.path())?;
    puzzles(checkmate, played.unwrap_or(&seeded("few.pgn", PUZZLE_GAMES)?), folder.path())
}

fn rewrite(checkmate: &str, input: &Path, folder: &Path) -> Result<()> {
    let [our_file, their_file] = ["ours.pgn", "theirs.pgn"].map(|name| folder.join(name));
    for (job, our_flags, their_flags) in
        [("write the mates", &["--mate"][..], &["-M"][..]), ("write every game", &[], &[])]
    {
        let (mut ours, mut theirs) = (Command::new(checkmate), Command::new(pgn_extract()));
        ours.args(["pgn", "--quiet"]).args(our_flags).arg("--out").args([&our_file, input]);
        theirs.arg("-s").args(their_flags).arg("-o").args([&their_file, input]);
        race(job, GAMES, [ours, theirs])?;
        let written = final_positions(&our_file)?;
        if written.is_empty() || written != final_positions(&their_file)? {
            return Err("checkmate and pgn-extract have written different games".into());
        }
    }
    Ok(())
}

fn puzzles(checkmate: &str, input: &Path, folder: &Path) -> Result<()> {
    let (positions, games) = (folder.join("positions.fen"), final_positions(input)?.len());
    fs::write(&positions, peer::every_position(input)?.join("\n"))?;
    for length in ["2", "3"] {
        let [mut ours, mut theirs] =
            [("puzzles", input), ("solve", &positions)].map(|(name, path)| {
                let mut command = Command::new(checkmate);
                command.args([name, "--json", "--max-moves", length]).arg(path);
                command
            });
        let has_one_key = |solved: &Value| {
            let keys = solved["keys"].as_array().into_iter().flatten();
            keys.filter(|key| key["mate_in"] == solved["mate_in"]).count() == 1
        };
        let mate = |it: Value| (it["fen"].to_string(), it["mate_in"].as_u64());
        let solved: HashSet<_> =
            answers(&mut theirs)?.into_iter().filter(has_one_key).map(mate).collect();
        let found: HashSet<_> = answers(&mut ours)?.into_iter().map(mate).collect();
        // The solver also has the repeats and the later steps.
        if found.is_empty() || !found.is_subset(&solved) {
            return Err("`solve` does not bear out the puzzles".into());
        }
        race(&format!("puzzles up to {length}"), games, [ours, theirs])?;
    }
    Ok(())
}

fn answers(command: &mut Command) -> Result<Vec<Value>> {
    let lines = String::from_utf8(command.output()?.stdout)?;
    lines.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}
