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
#[non_exhaustive]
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

#[cfg(test)]
mod tests {
    use checkmate_domain::tally::Counter::{
        BlackWins, InvalidBoards, MissingKing, Rook, WhiteWins,
    };

    use super::*;

    #[test]
    fn each_bar_is_a_share_of_its_table() {
        let mut totals = Tally::default();
        for (counter, count) in
            [(WhiteWins, 999), (BlackWins, 1), (Rook, 7), (InvalidBoards, 4), (MissingKing, 2)]
        {
            totals[counter] = count;
        }
        let mut text = Vec::new();
        write_tables(&mut text, &totals, "redis", &Palette::default()).unwrap();
        let text = String::from_utf8(text).unwrap();
        let row = |name| {
            let line = text.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap();
            line.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert!(text.starts_with("1004 boards in the redis store\n"));
        assert_eq!(row("black"), "1 0.1% █");
        assert_eq!(row("queen"), "0");
        assert_eq!(row("rook"), format!("7 100.0% {}", "█".repeat(30)));
        assert_eq!(row("missing king"), format!("2 50.0% {}", "█".repeat(15)));
    }
}
