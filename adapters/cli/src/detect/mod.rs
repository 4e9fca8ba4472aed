//! `checkmate detect`.

mod batch;
mod counting;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;
use std::{iter, mem};

use checkmate_documents::notes::Notes;
use checkmate_documents::verdict::{VerdictDocument, judge_in_place};
use checkmate_domain::detector::Board;
use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::inbound::detector::{Counting, Detector, Receipt};
use checkmate_readers::{Entry, GamePosition, Question};

use self::batch::JudgedBatch;
use crate::boards::{self, BoardInputs, Origin};
use crate::out_file::{self, Contents, Inputs, OutFile};
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::parallel::{HandOver, PIECE_BYTES, map_in_pieces};
use crate::reading::QuestionArgs;
use crate::store::StoreArgs;

const EXAMPLES: &str = "Examples:
  checkmate detect examples/scholars-mate.json
  checkmate detect --explain --fen '6rk/5Npp/8/8/8/8/8/6K1 b'
  checkmate detect --json boards.jsonl puzzles/ > verdicts.jsonl
  checkmate detect --svg mate.svg examples/scholars-mate.json
  checkmate detect --store sqlite://checkmate.db boards.jsonl";

const BATCH_BOARDS: usize = 512;

/// Judge boards: is it checkmate, who wins, and by which pieces
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files or folders of JSON boards, FEN or EPD lines, tables, PGN games, or Popeye's or Olive's problems; - is standard input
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

    /// Let --svg replace a file that is no SVG, though never an input or a store
    #[arg(long)]
    pub force: bool,

    #[command(flatten)]
    pub(crate) reading: QuestionArgs,

    /// Where to count the boards.
    #[command(flatten)]
    pub store: StoreArgs,
}

/// Runs the command. A board is counted before its answer is printed.
pub fn run(args: &Args, detector: &dyn Detector) -> Outcome {
    // A count that is only held is not lost: it is stored before the program ends.
    let count =
        |tally: &Tally| futures_executor::block_on(detector.count(tally, Counting::EachTime));
    let mut inputs = BoardInputs::new(
        &args.paths,
        args.fen.as_deref(),
        args.reading.reading(GamePosition::End),
    )?;
    let progress = inputs.progress();
    let read = Inputs { sources: inputs.sources(), settings: args.store.config.as_deref() };
    let picture = args.svg.as_ref().map(|it| OutFile::create(it, &out_file::SVG, read, args.force));
    let picture = picture.transpose()?;

    let mut first = Vec::from_iter(inputs.next());
    if picture.is_some() && (first.is_empty() || inputs.next().is_some()) {
        return Err(Failure::usage(
            "--svg draws one board, and the input does not hold exactly one",
        ));
    }
    // It is counted at once, since a pipe may keep the next one waiting for ever.
    let questions = first.iter().filter_map(|(_, entry)| entry.question.as_ref().ok().cloned());
    let setups = questions.filter_map(|question| Some(question.into_setup().ok()?.0));
    let (verdicts, counted) = detector.judge_all(&Vec::from_iter(setups));
    if let (Some(mut file), [Ok(board)]) = (picture, &verdicts[..]) {
        file.write_all(checkmate_diagrams::judged(board).as_bytes())?;
        file.finish(Contents::Whole)?;
    }
    let is_counting = count(&counted) != Receipt::NotCounted;
    // A lone board is drawn. JSON needs no such look ahead, so a pipe gets each answer at once.
    if !args.json {
        first.extend(inputs.next());
    }
    let judge = BatchJudge {
        args,
        detector,
        alone: first.len() == 1,
        palettes: [Palette::for_stdout(), Palette::for_stderr()],
    };
    let batches = iter::once(first).chain(iter::from_fn(|| inputs.next_batch(BATCH_BOARDS)));

    let (started, mut totals, mut unreadable) = (Instant::now(), Tally::default(), 0);
    let judge_all = |deliver: &mut dyn FnMut(JudgedBatch) -> io::Result<()>| {
        map_in_pieces(
            batches,
            |batch, hand_over| judge.batch(batch, hand_over),
            |report| {
                let report = report?;
                totals += report.tally;
                unreadable += report.unreadable;
                deliver(report)
            },
        )
    };
    let print = |report: JudgedBatch| progress.suspend(|| report.print());
    let printed = match is_counting {
        true => counting::count_then_print(judge_all, counted, |it| _ = count(it), print),
        false => judge_all(&mut |report| print(report)),
    };
    progress.finish_and_clear();
    printed?;

    if totals.boards() + unreadable > 1 {
        let took = started.elapsed();
        let told = text::write_summary(&mut io::stderr(), &totals, unreadable, took);
        output::ignore_closed_pipe(told)?;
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

impl BatchJudge<'_> {
    fn batch(
        &self,
        batch: Vec<(Origin, Entry)>,
        hand_over: HandOver<'_, io::Result<JudgedBatch>>,
    ) -> io::Result<JudgedBatch> {
        let mut report = JudgedBatch {
            is_full: batch.len() == BATCH_BOARDS,
            answers: Vec::with_capacity(batch.len() * 256),
            ..JudgedBatch::default()
        };
        let mut places = Vec::with_capacity(batch.len());
        let mut boards = batch.into_iter().map(|(origin, entry)| {
            let board = entry.question.and_then(Question::into_setup);
            report.unreadable += u64::from(board.is_err());
            places.push((origin, entry.excerpt));
            board
        });
        let (judged, tally) = judge_in_place(&mut boards, self.detector);
        report.tally = tally;
        for (board, (origin, excerpt)) in judged.zip(places) {
            match board.map_err(|problem| origin.blame(problem)) {
                Ok((board, notes)) => {
                    self.write_verdict(&mut report.answers, &origin, &board, notes)?
                }
                Err(problem) if self.args.json => {
                    output::write_json(&mut report.answers, &problem)?
                }
                Err(problem) => {
                    let (complaints, palette) = (&mut report.complaints, &self.palettes[1]);
                    boards::write_problem(complaints, &problem, excerpt.as_deref(), palette)?;
                    report.end_complaint();
                }
            }
            if report.bytes() >= PIECE_BYTES {
                hand_over(Ok(mem::take(&mut report)))?;
            }
        }
        Ok(report)
    }

    fn write_verdict(
        &self,
        out: &mut Vec<u8>,
        origin: &Origin,
        board: &Board,
        notes: Notes,
    ) -> io::Result<()> {
        let (explain, palette) = (self.args.explain, &self.palettes[0]);
        match (self.args.json, self.alone) {
            (true, _) => {
                output::write_json(out, &origin.cite(&VerdictDocument::new(board, explain, notes)))
            }
            (false, true) => text::write_drawn(out, board, &notes, explain, palette),
            (false, false) => text::write_line(out, origin, board, &notes, explain, palette),
        }
    }
}
