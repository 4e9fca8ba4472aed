//! `checkmate games`.

use std::io::{self, Write};

use checkmate_documents::game::{GameSummaryDocument, pgn, player_name};
use checkmate_domain::Color;
use checkmate_ports::inbound::finder::{GameFilter, GameFinder, MAX_PAGE};
use checkmate_ports::inbound::games::{GameError, GameView};

use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::store::StoreArgs;
use crate::terminal::{Escaping, printable};

const EXAMPLES: &str = "Examples:
  checkmate games --store sqlite://checkmate.db --status playing
  checkmate games --store sqlite://checkmate.db --event 'Club night' --pgn > club-night.pgn";

/// List the hosted games that a store holds, newest first, the private ones too
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The store to read.
    #[command(flatten)]
    pub store: StoreArgs,

    /// Only the games in play, or only those that are over
    #[arg(long, value_parser = ["playing", "over"])]
    status: Option<String>,

    /// Only the games of this player: the whole name, in any letter case and with or without accents
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only the games with this Event tag, likewise
    #[arg(long, value_name = "NAME")]
    event: Option<String>,

    /// Stop after this many games
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// Print each game's summary as a line of JSON
    #[arg(long, conflicts_with = "pgn")]
    json: bool,

    /// Print the games as PGN
    #[arg(long)]
    pgn: bool,
}

/// Prints every match, a page at a time.
pub async fn run(args: &Args, finder: &dyn GameFinder) -> Outcome {
    let filter = GameFilter {
        is_over: args.status.as_deref().map(|status| status == "over"),
        player: args.player.clone(),
        event: args.event.clone(),
        includes_private: true,
    };
    let (mut out, palette) = (output::stdout(), Palette::for_stdout());
    let (most, mut shown, mut has_faults, mut cursor) =
        (args.limit.unwrap_or(usize::MAX), 0, false, None);
    while shown < most {
        let page = finder.find(&filter, cursor.as_deref(), MAX_PAGE.min(most - shown)).await;
        let page = page.map_err(|error| match error {
            GameError::BadRequest(_) => Failure::usage(error),
            _ => Failure::error(format!("cannot read the store: {error}")),
        })?;
        for view in &page.games {
            match args {
                Args { json: true, .. } => {
                    output::write_json(&mut out, &GameSummaryDocument::from(view))?
                }
                Args { pgn: true, .. } => {
                    Escaping::for_stdout(&mut out).write_all(pgn(view).as_bytes())?
                }
                _ => write_row(&mut out, view, &palette)?,
            }
        }
        out.flush()?;
        for (id, error) in &page.unreadable {
            writeln!(io::stderr(), "{}", printable(&format!("{id}: {error}")))?;
        }
        (shown, cursor) = (shown + page.games.len(), page.next);
        has_faults |= !page.unreadable.is_empty();
        if cursor.is_none() {
            break;
        }
    }
    if shown == 0 && !args.json && !args.pgn {
        writeln!(io::stderr(), "No game was found.")?;
    }
    Ok(Exit::faulty_if(has_faults))
}

fn write_row(out: &mut impl Write, view: &GameView, palette: &Palette) -> io::Result<()> {
    let Palette { strong, dim, .. } = palette;
    let GameSummaryDocument { id, result, ply, created_at, tags, .. } = view.into();
    let [white, black] =
        Color::ALL.map(|side| player_name(view.game.terms().seat(side)).unwrap_or("?".into()));
    let created = created_at.get(..16).unwrap_or_default().replace('T', " ");
    let event = tags.get("Event").map(|event| format!("  ({event})")).unwrap_or_default();
    let players = format!("{white} - {black}{event}");
    let (id, status) = (printable(&id), view.game.status().name().replace('_', " "));
    write!(out, "{id}  {dim}{created}{dim:#}  {strong}{result:<7}{strong:#} {status:<11}")?;
    writeln!(out, " {:>3} moves  {}", ply.div_ceil(2), printable(&players))
}
