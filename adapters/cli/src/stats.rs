//! `checkmate stats`.

use std::io::{self, Write};

use checkmate_documents::statistics::{StatisticsDocument, to_csv};
use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::inbound::statistics::Statistics;
use checkmate_ports::{Day, DayRange};

use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::store::StoreArgs;

const EXAMPLES: &str = "Examples:
  checkmate stats --store sqlite://checkmate.db
  checkmate stats --store sqlite://checkmate.db --from 2026-12-01 --to 2026-12-31 --by day
  checkmate stats --by day --csv > days.csv
  checkmate stats --store redis://localhost --json";

const BAR_WIDTH: u128 = 30;

/// Show the statistics that a store holds
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The store to read.
    #[command(flatten)]
    pub store: StoreArgs,

    /// Only from this day on, in UTC, such as 2026-12-01
    #[arg(long, value_name = "DAY")]
    pub from: Option<Day>,

    /// Only up to this day, which counts too
    #[arg(long, value_name = "DAY")]
    pub to: Option<Day>,

    /// Show each day on which a board was judged
    #[arg(long, value_name = "UNIT", value_parser = ["day"])]
    by: Option<String>,

    /// Print what GET /checkmate/stats answers
    #[arg(long)]
    pub json: bool,

    /// Print a header row, and one row for the totals or for each day
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

/// Prints the totals.
pub async fn run(args: &Args, statistics: &dyn Statistics) -> Outcome {
    let store = statistics.store_name();
    let range = args.from.or(args.to).map(|_| DayRange::new(args.from, args.to));
    let report = statistics.report(range.transpose().map_err(Failure::usage)?, args.by.is_some());
    let report = (report.await)
        .map_err(|error| Failure::error(format!("cannot read the {store} store: {error}")))?;
    let (mut out, palette) = (output::stdout(), Palette::for_stdout());
    if args.json {
        output::write_json(&mut out, &StatisticsDocument::of_report(&report, store))?;
    } else if args.csv {
        out.write_all(&to_csv(&report))?;
    } else {
        let end =
            |word, day: Option<Day>| day.map(|day| format!(" {word} {day}")).unwrap_or_default();
        let source = format!("the {store} store{}{}", end("from", args.from), end("to", args.to));
        write_tables(&mut out, &report.totals, &source, &palette)?;
        write_days(&mut out, report.days.as_deref().unwrap_or_default(), &palette)?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn write_tables(
    out: &mut impl Write,
    totals: &Tally,
    source: &str,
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
    writeln!(out, "{boards} board{} in {source}", if boards == 1 { "" } else { "s" })?;
    write_table(out, "Win distribution", sum(&wins), &wins, palette)?;
    write_table(out, "Conquering pieces", sum(&pieces), &pieces, palette)?;
    // One board can have several faults, so these shares need not add up.
    write_table(out, "Invalid boards", sum(&rows("invalid_boards")), &faults, palette)
}

fn write_days(out: &mut impl Write, days: &[(Day, Tally)], palette: &Palette) -> io::Result<()> {
    const COLUMNS: [(&str, Counter); 9] = [
        ("white", Counter::WhiteWins),
        ("black", Counter::BlackWins),
        ("no mate", Counter::NoCheckmate),
        ("invalid", Counter::InvalidBoards),
        ("queen", Counter::Queen),
        ("rook", Counter::Rook),
        ("bishop", Counter::Bishop),
        ("knight", Counter::Knight),
        ("pawn", Counter::Pawn),
    ];
    let strong = palette.strong;
    let Some(most) = days.iter().map(|(_, day)| day.boards()).max() else { return Ok(()) };
    let width = most.to_string().len().max("no mate".len());
    let heads = COLUMNS.map(|(head, _)| format!("{head:>width$}"));
    writeln!(out, "\n{strong}{:<10} {}{strong:#}", "Day", heads.join(" "))?;
    days.iter().try_for_each(|(day, tally)| {
        let counts = COLUMNS.map(|(_, counter)| format!("{:>width$}", tally[counter]));
        writeln!(out, "{day} {}", counts.join(" "))
    })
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
        write_tables(&mut text, &totals, "the redis store", &Palette::default()).unwrap();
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
