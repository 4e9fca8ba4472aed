//! `checkmate winnability`.

use std::io::{self, Write};
use std::time::Duration;

use checkmate_documents::winnability::WinnabilityDocument;
use checkmate_domain::AnyGame;
use checkmate_ports::inbound::referee::Referee;
use checkmate_ports::inbound::winnability::WinnabilityJudge;
use checkmate_readers::{GamePosition, search_time};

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
    #[arg(long, value_name = "S", default_value = "10", value_parser = search_time)]
    pub seconds: Duration,
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee, judge: &dyn WinnabilityJudge) -> Outcome {
    let palette = Palette::for_stdout();
    let refused = args.inputs.for_each(
        args.inputs.reading(GamePosition::End),
        |entry| vec![entry],
        |question, _| {
            let (start, notes) = question.with_position()?.into_start()?;
            let (game, warnings) = referee.start(&start).map_err(|it| notes.blame(it.into()))?;
            // Nobody else is being served, so waiting for a free thread is better than refusing.
            let chances = loop {
                if let Ok(chances) = judge.judge(&*game, &|| false) {
                    break WinnabilityDocument::new(chances, warnings, notes);
                }
            };
            Ok((game, chances))
        },
        |out, origin, (game, chances)| match args.inputs.json {
            true => output::write_json(out, &origin.cite(&chances)),
            false => write_text(out, origin, &*game, &chances, &palette),
        },
    )?;
    Ok(Exit::faulty_if(refused > 0))
}

fn write_text(
    out: &mut impl Write,
    origin: &Origin,
    start: &dyn AnyGame,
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
