//! `checkmate winnability`.

use std::io::{self, Write};
use std::time::Duration;

use checkmate_documents::verdict::invalid_board;
use checkmate_documents::winnability::WinnabilityDocument;
use checkmate_domain::{Epd, Position, Setup};
use checkmate_ports::inbound::referee::{Referee, Start};
use checkmate_ports::inbound::winnability::WinnabilityJudge;
use checkmate_readers::board::GamePosition;

use crate::boards::Origin;
use crate::each_board::{self, Inputs};
use crate::output::{self, Exit, Outcome, Palette};
use crate::terminal::printable;

const EXAMPLES: &str = "Examples:
  checkmate winnability --fen '8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/1K6/8 w - -'
  checkmate winnability --json examples/puzzles.epd";

/// Say whether each side can still mate, or the position is dead
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The boards.
    #[command(flatten)]
    pub inputs: Inputs,

    /// How long to search for each side of each position
    #[arg(long, value_name = "S", default_value = "10", value_parser = each_board::seconds)]
    pub seconds: Duration,
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee, judge: &dyn WinnabilityJudge) -> Outcome {
    let palette = Palette::for_stdout();
    let refused = args.inputs.for_each(
        GamePosition::End,
        |setup: Setup, epd, _| {
            let (start, warnings) = setup.into_position().map_err(|board| invalid_board(&board))?;
            let (game, _) = referee.start(Start::new(None, Some(&start.to_string())))?;
            // Nobody else is being served, so waiting for a free thread is better than refusing.
            let chances = loop {
                if let Ok(chances) = judge.judge(&*game, &|| false) {
                    break WinnabilityDocument::new(chances, warnings);
                }
            };
            Ok((start, chances, epd.and_then(|epd| Epd::new(epd).id())))
        },
        |out, origin, (start, chances, id)| match args.inputs.json {
            true => output::write_json(out, &origin.cite(&chances).with_id(id)),
            false => write_text(out, origin, &start, &chances, &palette),
        },
    )?;
    Ok(Exit::faulty_if(refused > 0))
}

fn write_text(
    out: &mut impl Write,
    origin: &Origin,
    start: &Position,
    chances: &WinnabilityDocument,
    palette: &Palette,
) -> io::Result<()> {
    let summary = match (chances.white.can_mate, chances.black.can_mate) {
        (Some(false), Some(false)) => "dead position",
        (Some(true), Some(true)) => "both sides can mate",
        (Some(true), Some(false)) => "only White can mate",
        (Some(false), Some(true)) => "only Black can mate",
        (None, None) => "undecided",
        (None, _) | (_, None) => "partly undecided",
    };
    let strong = palette.strong;
    writeln!(out, "{}: {strong}{summary}{strong:#}", printable(&origin.to_string()))?;
    for (side, chance) in [("White", &chances.white), ("Black", &chances.black)] {
        match chance.can_mate {
            Some(true) if chance.line.is_empty() => writeln!(out, "  {side} has mated")?,
            Some(true) => {
                writeln!(out, "  {side} can: {}", each_board::numbered(start, &chance.line))?
            }
            Some(false) => writeln!(out, "  {side} cannot mate")?,
            None => writeln!(out, "  {side} is undecided")?,
        }
    }
    each_board::write_warnings(out, &chances.warnings, palette)
}
