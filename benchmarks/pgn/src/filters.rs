//! Times choosing games on one core: by tags beside checking them all, and by moves beside pgn-extract.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use shakmaty::{Chess, Position};

use crate::measure::{on_one_core, peak_megabytes, pgn_extract, race, seconds};
use crate::peer::{chosen_games, final_positions};
use crate::{Result, games};

const GAMES: usize = 100_000;

/// The games are those of `played`, or else seeded ones.
pub fn compare(checkmate: &Path, played: Option<&Path>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let seeded = |name, count| games::file(path(name), count);
    let input = played.map_or_else(|| seeded("games.pgn", GAMES), |it| Ok(it.to_owned()))?;
    let count = final_positions(&input)?.len();
    let ours = |flags: &[&str], input: &Path| {
        let mut command = on_one_core(checkmate, flags, input);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    };

    println!("| job | games | ours, s | peer, s | our games/s | ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for filter in [["--white", "Anand, V"], ["--tag", "Event=Linares"], ["--elo", "2590..2600"]] {
        let commands =
            [ours(&["pgn", "-q", filter[0], filter[1]], &input), ours(&["pgn", "-q"], &input)];
        race(&format!("{}, beside no filter", filter[0]), count, commands)?;
    }

    let after_e4_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w";
    let [wanted, our_file, their_file] = ["wanted", "ours.pgn", "theirs.pgn"].map(path);
    let mut chosen = String::new();
    for (filter, their_flag, their_text) in [
        (["--reaches", after_e4_e5], "-x", "1. e4 e5 *\n"),
        (["--material", "KRRPPPvKRRPPP"], "-z", "0 r2p3 r2p3\n"),
    ] {
        fs::write(&wanted, their_text)?;
        let mut ours = ours(&["pgn", "-q", "--force", filter[0], filter[1]], &input);
        ours.arg("--out").arg(&our_file);
        let flags =
            ["-s", their_flag, &wanted.to_string_lossy(), "-o", &their_file.to_string_lossy()];
        let theirs = on_one_core(pgn_extract(), &flags, &input);
        race(&format!("{}, beside pgn-extract {their_flag}", filter[0]), count, [ours, theirs])?;
        let (ours, theirs) = (final_positions(&our_file)?, final_positions(&their_file)?);
        // `-z` overlooks a game's last position and miscounts after a promotion, so shakmaty judges.
        let right = if their_flag == "-z" { &chosen_games(&input, has_rooks)? } else { &theirs };
        if ours.is_empty() || ours != *right {
            return Err(format!("{} has chosen the wrong games", filter[0]).into());
        }
        chosen += &format!(
            "{} chose {} games, and {their_flag} {}, of which {} are right.\n",
            filter[0],
            ours.len(),
            theirs.len(),
            theirs.iter().filter(|it| right.contains(it)).count()
        );
    }
    print!("\n{chosen}");

    // All different, so that `--unique` must remember each.
    let inputs = [seeded("games.pgn", GAMES)?, seeded("more.pgn", 10 * GAMES)?];
    println!("\n| command | games/s | peak MB | at ten times the games |\n|---|--:|--:|--:|");
    for flags in [
        &["pgn", "-q"][..],
        &["pgn", "-q", "--ending", "rook"],
        &["pgn", "-q", "--opening", "sicilian"],
        &["pgn", "-q", "--unique"],
        &["explore", "--depth", "2"],
    ] {
        let [mut small, mut large] = inputs.each_ref().map(|input| ours(flags, input));
        let peaks = (peak_megabytes(&mut small)?, peak_megabytes(&mut large)?);
        let rate = GAMES as f64 / seconds(&mut small)?;
        println!("| {} | {rate:.0} | {:.1} | {:.1} |", flags.join(" "), peaks.0, peaks.1);
    }
    Ok(())
}

/// Whether each side has two rooks and three pawns, and nothing else.
fn has_rooks(position: &Chess) -> bool {
    let board = position.board();
    board.occupied().count() == 12
        && board.material().into_iter().all(|side| (side.rook, side.pawn) == (2, 3))
}
