//! `checkmate stats`.

use std::io::{self, Write};

use checkmate_documents::statistics::StatisticsDocument;
use checkmate_domain::tally::Tally;
use checkmate_ports::inbound::statistics::Statistics;

use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::store::StoreArgs;

const EXAMPLES: &str = "Examples:
  checkmate stats --store sqlite://checkmate.db
  checkmate stats --store redis://localhost --json";

const BAR_WIDTH: u128 = 30;

/// Show the statistics that a store holds
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The store to read.
    #[command(flatten)]
    pub store: StoreArgs,

    /// Print what GET /checkmate/stats answers
    #[arg(long)]
    pub json: bool,
}

/// Prints the totals.
pub async fn run(args: &Args, statistics: &dyn Statistics) -> Outcome {
    let store = statistics.store_name();
    let totals = statistics.totals().await;
    let totals = totals
        .map_err(|error| Failure::error(format!("cannot read the {store} store: {error}")))?;
    let mut out = output::stdout();
    if args.json {
        output::write_json(&mut out, &StatisticsDocument::new(&totals, store))?;
    } else {
        write_tables(&mut out, &totals, store, &Palette::for_stdout())?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn write_tables(
    out: &mut impl Write,
    totals: &Tally,
    store: &str,
    palette: &Palette,
) -> io::Result<()> {
    let rows = |metric: &str| -> Vec<(&str, u64)> {
        let counts = totals.iter().filter(|(counter, _)| counter.metric() == metric);
        counts.map(|(counter, count)| (counter.key(), count)).collect()
    };
    let sum = |rows: &[(&str, u64)]| rows.iter().map(|(_, count)| count).sum();
    let (wins, pieces) = (rows("win_distribution"), rows("conquering_pieces"));
    let mut faults = rows("invalid_reasons");
    faults.retain(|&(_, count)| count > 0);

    let boards = totals.boards();
    writeln!(out, "{boards} board{} in the {store} store", if boards == 1 { "" } else { "s" })?;
    write_table(out, "Win distribution", sum(&wins), &wins, palette)?;
    write_table(out, "Conquering pieces", sum(&pieces), &pieces, palette)?;
    // One board can have several faults, so these shares need not add up.
    write_table(out, "Invalid boards", sum(&rows("invalid_boards")), &faults, palette)
}

fn write_table(
    out: &mut impl Write,
    title: &str,
    total: u64,
    rows: &[(&str, u64)],
    palette: &Palette,
) -> io::Result<()> {
    let Palette { strong, good, .. } = palette;
    writeln!(out, "\n{strong}{title:<24}{total:>10}{strong:#}")?;
    for &(key, count) in rows {
        write!(out, "  {:<22}{count:>10}", key.replace('_', " "))?;
        if count > 0 {
            let total = total.max(count);
            let share = 100.0 * count as f64 / total as f64;
            let bar = "█".repeat((u128::from(count) * BAR_WIDTH).div_ceil(total.into()) as usize);
            write!(out, " {share:>5.1}%  {good}{bar}{good:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
