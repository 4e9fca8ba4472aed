//! `checkmate detect`.

mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, iter};

use checkmate_documents::verdict::{VerdictDocument, judge_in_place};
use checkmate_domain::Epd;
use checkmate_domain::detector::Board;
use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::inbound::detector::Detector;
use checkmate_readers::board::{GamePosition, InputBoard};

use crate::boards::{self, BoardInputs, Origin};
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::parallel::map_in_order;
use crate::reading::ReadingArgs;
use crate::store::StoreArgs;

const EXAMPLES: &str = "Examples:
  checkmate detect examples/scholars-mate.json
  checkmate detect --explain --fen '6rk/5Npp/8/8/8/8/8/6K1 b'
  checkmate detect --json boards.jsonl puzzles/ > verdicts.jsonl
  checkmate detect --svg mate.svg examples/scholars-mate.json
  checkmate detect --store sqlite://checkmate.db boards.jsonl";

const BATCH_BOARDS: usize = 512;

/// How often a long run hands its counts over, and so the most that an interruption loses.
const COUNT_EVERY: Duration = Duration::from_secs(1);

/// Judge boards: is it checkmate, who wins, and by which pieces
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files or folders of JSON boards, FEN or EPD lines, PGN games, or CSV tables; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Judge this position
    #[arg(long)]
    pub fen: Option<String>,

    /// Say why each flight, capture and block fails, or list the ways out of check
    #[arg(long)]
    pub explain: bool,

    /// Print one JSON object a line, as the API does
    #[arg(long)]
    pub json: bool,

    /// Draw the one board given, with the explanation's arrows, into this SVG file
    #[arg(long, value_name = "PATH")]
    pub svg: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: ReadingArgs,

    /// Where to count the boards.
    #[command(flatten)]
    pub store: StoreArgs,
}

/// Runs the command. What it judges is counted, also if it stops early.
pub fn run(args: &Args, detector: &dyn Detector) -> Outcome {
    // A count that is only held is not lost: it is stored before the program ends.
    let count = |tally: &Tally| futures_executor::block_on(detector.count(tally));
    let mut inputs =
        BoardInputs::new(&args.paths, args.fen.as_deref(), args.reading, GamePosition::End)?;
    let progress = inputs.progress();
    // A lone board is drawn. JSON needs no such look ahead, so a pipe gets each answer at once.
    let first: Vec<_> =
        inputs.by_ref().take(if args.json && args.svg.is_none() { 0 } else { 2 }).collect();
    if args.svg.is_some() && first.len() != 1 {
        return Err(Failure::usage(
            "--svg draws one board, and the input does not hold exactly one",
        ));
    }
    let judge = BatchJudge {
        args,
        detector,
        alone: first.len() == 1,
        palettes: [Palette::for_stdout(), Palette::for_stderr()],
    };
    let batches = iter::once(first).chain(iter::from_fn(|| inputs.next_batch(BATCH_BOARDS)));

    let (started, mut totals, mut unreadable) = (Instant::now(), Tally::default(), 0);
    let (mut counted, mut counted_at) = (totals, started);
    let printed = map_in_order(
        batches,
        |batch| judge.batch(batch),
        |report| {
            let report = report?;
            totals += report.tally;
            unreadable += report.unreadable;
            if counted_at.elapsed() >= COUNT_EVERY {
                count(&totals.since(&counted));
                (counted, counted_at) = (totals, Instant::now());
            }
            progress.suspend(|| report.print())
        },
    );
    progress.finish_and_clear();
    count(&totals.since(&counted));
    printed?;

    if totals.boards() + unreadable > 1 {
        text::write_summary(&mut io::stderr(), &totals, unreadable, started.elapsed())?;
    }
    Ok(Exit::faulty_if(totals[Counter::InvalidBoards] + unreadable > 0))
}

struct BatchJudge<'a> {
    args: &'a Args,
    detector: &'a dyn Detector,
    alone: bool,
    /// For standard output, and for standard error.
    palettes: [Palette; 2],
}

/// One batch, judged and ready to print.
#[derive(Default)]
struct JudgedBatch {
    tally: Tally,
    unreadable: u64,
    answers: Vec<u8>,
    /// What goes to standard error, each with how many bytes of `answers` come before it.
    complaints: Vec<(usize, Vec<u8>)>,
}

impl BatchJudge<'_> {
    fn batch(&self, batch: Vec<(Origin, InputBoard)>) -> io::Result<JudgedBatch> {
        let mut report = JudgedBatch {
            answers: Vec::with_capacity(batch.len() * 256),
            ..JudgedBatch::default()
        };
        let mut places = Vec::with_capacity(batch.len());
        let mut boards = batch.into_iter().map(|(origin, entry)| {
            report.unreadable += u64::from(entry.board.is_err());
            places.push((origin, entry.epd, entry.excerpt));
            entry.board
        });
        let (judged, tally) = judge_in_place(&mut boards, self.detector);
        for (board, (origin, epd, excerpt)) in judged.zip(places) {
            match board.map_err(|problem| origin.blame(problem)) {
                Ok(board) => self.write_verdict(&mut report.answers, &origin, epd, &board)?,
                Err(problem) if self.args.json => {
                    output::write_json(&mut report.answers, &problem)?
                }
                Err(problem) => {
                    let mut complaint = Vec::new();
                    boards::write_problem(
                        &mut complaint,
                        &problem,
                        excerpt.as_ref(),
                        &self.palettes[1],
                    )?;
                    report.complaints.push((report.answers.len(), complaint));
                }
            }
        }
        Ok(JudgedBatch { tally, ..report })
    }

    fn write_verdict(
        &self,
        out: &mut Vec<u8>,
        origin: &Origin,
        epd: Option<String>,
        board: &Board,
    ) -> io::Result<()> {
        if let Some(path) = &self.args.svg {
            write_picture(path, board)?;
        }
        match (self.args.json, self.alone) {
            (true, _) => {
                let verdict = VerdictDocument::new(board, self.args.explain);
                let id = epd.and_then(|epd| Epd::new(&epd).id());
                output::write_json(out, &origin.cite(&verdict).with_id(id))
            }
            (false, true) => text::write_drawn(out, board, self.args.explain, &self.palettes[0]),
            (false, false) => {
                text::write_line(out, origin, board, self.args.explain, &self.palettes[0])
            }
        }
    }
}

fn write_picture(path: &Path, board: &Board) -> io::Result<()> {
    fs::write(path, checkmate_diagrams::judged(board))
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}

impl JudgedBatch {
    fn print(&self) -> io::Result<()> {
        let (mut out, mut printed) = (io::stdout().lock(), 0);
        for (before, complaint) in &self.complaints {
            out.write_all(&self.answers[printed..*before])?;
            io::stderr().write_all(complaint)?;
            printed = *before;
        }
        out.write_all(&self.answers[printed..])?;
        out.flush()
    }
}
