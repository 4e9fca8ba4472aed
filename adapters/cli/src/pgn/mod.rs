//! `checkmate pgn`.

mod expansion;
mod mending;
mod statistics;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fmt, mem};

use checkmate_analysis::mending::Evidence;
use checkmate_documents::position::RecordedGameDocument;
use checkmate_documents::repair::RepairDocument;
use checkmate_domain::pgn::Batch;
use checkmate_ports::inbound::mending::{MendOptions, Mended, Mender};
use checkmate_ports::inbound::referee::{CheckedGame, Referee};
use checkmate_ports::inbound::selection::{Choice, GameSelector, SelectionSummary, Sifted};
use checkmate_sources::{Part, Sources};

use self::mending::{MendArgs, MendTotals};
use self::statistics::ArchiveTotals;
use crate::out_file::{self, Contents, Inputs, OutFile};
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::parallel::{HandOver, PIECE_BYTES, map_in_pieces};
use crate::position::{describe, write_warnings};
use crate::printer::{PartOutput, Printer};
use crate::reading::ReadingArgs;
use crate::repairs;
use crate::selection::{ArchiveInputs, FilterArgs, Sifter, players};
use crate::terminal::{Escaping, printable};

const EXAMPLES: &str = "Examples:
  checkmate pgn games.pgn
  checkmate pgn --quiet collection/
  checkmate pgn --pattern smothered --out smothered.pgn collection/
  checkmate pgn --black 'Anand, V' --opening B20-B99 --name-openings collection/
  checkmate pgn --material KRPvKR --lasting 10 collection/
  checkmate pgn --unique --out merged.pgn one.pgn other.pgn
  checkmate pgn --mend --out mended.pgn round3.pgn
  checkmate pgn --json games.pgn.zst > games.jsonl
  checkmate pgn --encoding windows-1251 --language ru games.zip";

/// A search for repairs may take as long as reading this much does many times over.
const MENDED_PIECE_BYTES: usize = 4 << 10;

/// Check PGN games move by move, mend them, find games and mates among them, and write those out
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, compressed or not, or folders of them; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Print one JSON object a line: a game, or a problem
    #[arg(long)]
    pub json: bool,

    /// Print only the games that have a problem or a warning
    #[arg(long, short)]
    pub quiet: bool,

    /// Write the chosen games as PGN, with their comments and variations; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Let --out replace a file that it would keep, though never an input or a store
    #[arg(long)]
    force: bool,

    /// Name each game's opening. --out then writes its ECO and Opening tags
    #[arg(long)]
    name_openings: bool,

    #[command(flatten)]
    pub(crate) reading: ReadingArgs,

    #[command(flatten)]
    filters: FilterArgs,

    #[command(flatten)]
    mending: MendArgs,
}

/// Runs the command.
pub fn run(
    args: &Args,
    referee: &dyn Referee,
    selector: &dyn GameSelector,
    mender: &dyn Mender,
) -> Outcome {
    let prints_pgn = args.out.as_ref().is_some_and(|path| path.as_os_str() == "-");
    if prints_pgn && args.json {
        return Err(Failure::usage("--json and `--out -` both need standard output; name a file"));
    }
    let filter = args.filters.filter(&[])?;
    if args.mending.mend && args.name_openings {
        return Err(Failure::usage("mend the games first, and then name their openings"));
    }
    if args.mending.mend && filter.chooses() {
        return Err(Failure::usage("--mend leaves no game out: mend first, and then choose games"));
    }
    let evidence = args.mending.evidence(args.reading, mender)?;
    let inputs = ArchiveInputs::open(&args.paths, args.reading)?;
    let out = args.out.as_ref().filter(|_| !prints_pgn);
    let mut out = out.map(|path| create_out(path, args, &inputs.sources, referee)).transpose()?;
    let started = Instant::now();
    let mending = evidence.as_ref().map(|evidence| (mender, evidence));
    let (sifter, progress) =
        (Sifter::new(selector.begin(filter, args.name_openings)), inputs.progress.clone());
    let checker = Checker {
        args,
        referee,
        sifter: &sifter,
        mending,
        prints_pgn,
        palette: Palette::for_stdout(),
    };
    let (mut printer, mut statistics, mut warned) =
        (Printer::new(args.json), ArchiveTotals::default(), 0);
    let (mut mended, mut selection) = (MendTotals::default(), SelectionSummary::default());
    let printed = map_in_pieces(
        sifter.parts(inputs).flat_map(|part| match args.mending.mend {
            true => part.pieces(MENDED_PIECE_BYTES),
            false => vec![part],
        }),
        |part, hand_over| checker.check(&part, hand_over),
        |checked| {
            let checked = checked?;
            statistics += checked.statistics;
            warned += checked.warned;
            mended += checked.mended;
            selection += checked.selection;
            out.iter_mut().try_for_each(|file| file.write_all(&checked.pgn))?;
            let printed = progress.suspend(|| printer.print(checked.report));
            if out.is_some() { output::ignore_closed_pipe(printed) } else { printed }
        },
    );
    progress.finish_and_clear();
    printed?;
    let written = out.map_or(Ok(()), |file| {
        file.finish(match printer.has_faults() {
            _ if mended.real > 0 && printer.bad_inputs + mended.cut == 0 => Contents::Whole,
            true => Contents::Faulty("some of the input is invalid or unreadable"),
            false if selection.chosen + mended.real == 0 => Contents::Empty("no game was chosen"),
            false => Contents::Whole,
        })
    });

    let invalid = printer.bad_games;
    let clean = (printer.games - invalid).saturating_sub(warned + selection.not_replayed);
    let mut counts = format!("{clean} clean, {warned} with warnings, {invalid} invalid");
    counts += &sifter.counts(&selection);
    if args.mending.mend {
        counts += &mended.to_string();
    }
    let mut summary = Vec::new();
    printer.write_summary(&mut summary, started.elapsed(), &counts)?;
    sifter.write_summary(&mut summary, &selection, printer.games)?;
    if printer.games > 1 && selection.chosen + invalid + mended.real > 0 {
        statistics.write(&mut summary)?;
    }
    let told = output::ignore_closed_pipe(io::stderr().write_all(&summary));
    written?;
    told?;
    Ok(Exit::faulty_if(printer.has_faults()))
}

fn create_out(
    path: &Path,
    args: &Args,
    sources: &Sources,
    referee: &dyn Referee,
) -> Result<OutFile, Failure> {
    let inputs = Inputs { sources: Some(sources), settings: None };
    if let Some(other) = &args.mending.against {
        let sources = Sources::new(std::slice::from_ref(other), &["pgn"]);
        out_file::spare(path, &out_file::PGN, Inputs { sources: Some(&sources), settings: None })?;
    }
    let file = OutFile::create(path, &out_file::PGN, inputs, args.force)?;
    if let Some(old) = file.old_start().filter(|_| !args.force)
        && expansion::may_have_given(path, old, referee)
    {
        let name = path.display();
        return Err(Failure::usage(format!(
            "{name} looks like the first file of a pattern after --out, and is kept as it was. \
             Name a new file after --out, or write --out={name} to replace this one"
        )));
    }
    Ok(file)
}

/// A part of an input, or a piece of one, checked.
struct CheckedPart {
    report: PartOutput,
    /// Its chosen games, for the file of `--out`.
    pgn: Vec<u8>,
    statistics: ArchiveTotals,
    warned: usize,
    mended: MendTotals,
    selection: SelectionSummary,
}

impl CheckedPart {
    fn take_piece(&mut self) -> Self {
        Self {
            report: self.report.take_piece(),
            pgn: mem::take(&mut self.pgn),
            statistics: mem::take(&mut self.statistics),
            warned: mem::take(&mut self.warned),
            mended: mem::take(&mut self.mended),
            selection: mem::take(&mut self.selection),
        }
    }
}

struct Checker<'a> {
    args: &'a Args,
    referee: &'a dyn Referee,
    sifter: &'a Sifter,
    mending: Option<(&'a dyn Mender, &'a Evidence)>,
    prints_pgn: bool,
    palette: Palette,
}

impl Checker<'_> {
    fn check(
        &self,
        part: &Part,
        hand_over: HandOver<'_, io::Result<CheckedPart>>,
    ) -> io::Result<CheckedPart> {
        let (report, statistics) = (PartOutput::new(part), ArchiveTotals::default());
        let (mended, selection) = (MendTotals::default(), SelectionSummary::default());
        let mut done =
            CheckedPart { report, pgn: Vec::new(), statistics, warned: 0, mended, selection };
        if let Some(mending) = self.mending {
            for game in part.games.iter().flat_map(|batch| batch.pieces(0)) {
                self.mend(&mut done, &part.name, &game, mending)?;
            }
            return Ok(done);
        }
        for sifted in self.sifter.sift(part) {
            let sifted = sifted.inspect_err(|error| done.statistics.add_error(error));
            if let Some(game) = done.report.add(sifted) {
                self.add_game(&mut done, &part.name, game)?;
            }
            if done.report.bytes() + done.pgn.len() >= PIECE_BYTES {
                hand_over(Ok(done.take_piece()))?;
            }
        }
        Ok(done)
    }

    /// `text` holds one game at most.
    fn mend(
        &self,
        done: &mut CheckedPart,
        name: &str,
        text: &Batch,
        (mender, evidence): (&dyn Mender, &Evidence),
    ) -> io::Result<()> {
        let Some(checked) = self.referee.check_games(text).next() else { return Ok(()) };
        let Some(sheet) = mender.scoresheets(text).next() else {
            done.report.add(checked);
            return Ok(());
        };
        let options = MendOptions { evidence, searches: true, writes_repairs: false };
        let mended = mender.mend(&sheet, checked.as_ref(), options);
        done.mended.add(&sheet, &mended, evidence);
        match done.report.add(checked.inspect_err(|error| done.statistics.add_error(error))) {
            Some(game) => {
                done.warned += usize::from(!game.warnings.is_empty() || mended.objection.is_some());
                done.statistics.add_game(&game);
                if !self.prints_pgn {
                    self.write_game(
                        &mut done.report.answers,
                        name,
                        &game,
                        Choice::default(),
                        Some(&mended),
                    )?;
                }
            }
            None => done.report.add_repairs(RepairDocument::all(&mended)),
        }
        self.write_pgn(done, &mended.pgn)
    }

    fn write_pgn(&self, done: &mut CheckedPart, pgn: &dyn fmt::Display) -> io::Result<()> {
        match self.args.out {
            Some(_) if self.prints_pgn => {
                write!(Escaping::for_stdout(&mut done.report.answers), "{pgn}")
            }
            Some(_) => write!(done.pgn, "{pgn}"),
            None => Ok(()),
        }
    }

    fn add_game(&self, done: &mut CheckedPart, name: &str, sifted: Sifted<'_>) -> io::Result<()> {
        self.sifter.account(&sifted, &mut done.report, &mut done.selection)?;
        let (record, choice) = match sifted {
            Sifted::NotReplayed => return Ok(()),
            Sifted::Unchosen(record) | Sifted::Duplicate(record, _) => (record, None),
            Sifted::Chosen(record, choice) => (record, Some(choice)),
        };
        let game = self.referee.check(record);
        done.warned += usize::from(!game.warnings.is_empty());
        let Some(choice) = choice else { return Ok(()) };
        done.statistics.add_game(&game);
        match choice
            .opening
            .flatten()
            .filter(|_| self.args.name_openings && self.args.out.is_some())
        {
            Some(opening) => {
                // The JSON keeps the tags as they were read.
                let mut named = game.record.clone();
                named.set_tag("ECO", opening.eco);
                named.set_tag("Opening", opening.name);
                self.write_pgn(done, &named.pgn())?;
            }
            None => self.write_pgn(done, &game.record.pgn())?,
        }
        if self.prints_pgn {
            Ok(())
        } else {
            self.write_game(&mut done.report.answers, name, &game, choice, None)
        }
    }

    fn write_game(
        &self,
        out: &mut Vec<u8>,
        name: &str,
        checked: &CheckedGame,
        choice: Choice,
        mended: Option<&Mended>,
    ) -> io::Result<()> {
        let CheckedGame { record, status, warnings, .. } = checked;
        let objection = mended.and_then(|mended| mended.objection);
        if self.args.quiet && warnings.is_empty() && objection.is_none() {
            return Ok(());
        }
        if self.args.json {
            let source = fmt::from_fn(|f| write!(f, "{name}:{}", record.line()));
            return output::write_json(
                out,
                &RecordedGameDocument::new(checked, &source, choice, mended),
            );
        }
        let (game, strong) = (record.game(), self.palette.strong);
        write!(
            out,
            "{}:{}: {}  {strong}{}{strong:#}  {} {}, {}",
            printable(name),
            record.line(),
            players(record),
            record.result_text(),
            game.ply(),
            if game.ply() == 1 { "ply" } else { "plies" },
            describe(*status, game.turn())
        )?;
        if let Some(ply) = choice.found.ply {
            write!(out, "; matched at ply {ply} (move {})", game.number_at(ply.max(1) - 1).number)?;
        }
        match choice.opening.flatten() {
            Some(opening) => writeln!(out, "; {opening}")?,
            None => writeln!(out)?,
        }
        write_warnings(out, warnings, &self.palette)?;
        write_warnings(out, objection.as_slice(), &self.palette)?;
        let found = mended.and_then(RepairDocument::all);
        found.map_or(Ok(()), |found| repairs::write(out, &found, &self.palette))
    }
}
