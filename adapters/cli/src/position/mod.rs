//! `checkmate position`.

mod lines;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use checkmate_documents::notes::Notes;
use checkmate_documents::position::{PositionDocument, written_moves};
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::ScoreWarning;
use checkmate_domain::{Bitboard, Color, DrawReason, Status};
use checkmate_ports::inbound::referee::{NamedMove, PositionReport, Referee, RefereeError, Start};
use checkmate_readers::{GamePosition, Question, Reading, read_one};

use crate::board_drawing;
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::reading::QuestionArgs;
use crate::terminal::printable;

const EXAMPLES: &str = "Examples:
  checkmate position e4 e5 Nf3
  checkmate position '1. f3 e5 2. g4 Qh4#'
  checkmate position --json - < positions.fen
  checkmate position --json --fen '7k/8/6K1/8/8/8/8/R7 w' a1a8
  checkmate position --variant king_of_the_hill e4 e6 Ke2
  checkmate position --variant crazyhouse e4 d5 exd5 Qxd5 P@e4";

const LINE_WIDTH: usize = 72;

/// Play moves, and show the position, its status and its legal moves
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Moves in SAN, UCI or long algebraic; move numbers are passed over. Or - for the
    /// positions on standard input, in any format that `detect` reads
    #[arg(value_name = "MOVE")]
    pub moves: Vec<String>,

    /// Where play starts.
    #[command(flatten)]
    pub start: StartArgs,

    /// Print what POST /positions answers
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    reading: QuestionArgs,
}

/// Where play starts.
#[derive(Debug, clap::Args)]
pub struct StartArgs {
    /// Start from this position [default: the starting position]
    #[arg(long)]
    pub fen: Option<String>,

    /// The variant of a position that names none: standard, chess960, king_of_the_hill, antichess,
    /// atomic, crazyhouse, horde, racing_kings, three_check, giveaway, suicide, or a shuffled one
    /// such as atomic960 [default: standard]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

impl StartArgs {
    /// All that `--fen` says, such as moves after the FEN.
    pub(crate) fn question(&self, reading: Reading) -> Result<Question, Problem> {
        let reading =
            Reading { format: None, encoding: None, position: GamePosition::Played, ..reading };
        let reading = reading.with_variant(self.variant.as_deref());
        let given = self.fen.as_ref().map(|text| read_one(text.as_bytes(), &reading));
        let start = Question { language: reading.language, ..Question::default() };
        Ok(self.complete(given.unwrap_or(Ok(start))?))
    }

    fn complete(&self, question: Question) -> Question {
        Question { variant: question.variant.or_else(|| self.variant.clone()), ..question }
    }
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee) -> Outcome {
    if args.moves == ["-"] {
        return run_on_input(args, referee);
    }
    let read = args.start.question(args.reading.reading(GamePosition::Played));
    let (mut start, notes) = match read.and_then(Question::into_start) {
        Ok(started) => started,
        Err(problem) => return report_problem(&problem, args.json),
    };
    start.moves.extend(args.moves.iter().flat_map(|score| written_moves(score)).map(str::to_owned));
    let report = match referee.replay(&start) {
        Ok(report) => report,
        Err(RefereeError::Move { index: 0, text, cause })
            if let Some(advice) = other_command(&text) =>
        {
            let mut problem = Problem::from(RefereeError::Move { index: 0, text, cause });
            problem.detail = advice.to_owned();
            return report_problem(&problem, args.json);
        }
        Err(error) => return refuse(error, args.json),
    };
    let mut out = output::stdout();
    if args.json {
        output::write_json(&mut out, &PositionDocument::new(&report, notes))?;
    } else {
        write_report(&mut out, &report, &notes, &Palette::for_stdout())?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn run_on_input(args: &Args, referee: &dyn Referee) -> Outcome {
    if args.start.fen.is_some() {
        return Err(Failure::usage("with -, each line gives its own FEN, so leave out --fen"));
    }
    if let Err(error) =
        referee.start(&Start { variant: args.start.variant.clone(), ..Start::default() })
    {
        return refuse(error, args.json);
    }
    lines::run(args, |question| {
        let (start, notes) = args.start.complete(question.with_known_keys()?).into_start()?;
        Ok((referee.replay(&start).map_err(|error| notes.blame(error.into()))?, notes))
    })
}

/// The command that somebody wants who gave a file or a FEN in place of the first move.
fn other_command(first: &str) -> Option<&'static str> {
    if Path::new(first).is_file() {
        Some(
            "This is a file and not a move. Games go to `checkmate pgn`, and boards to `checkmate detect`.",
        )
    } else {
        (first.matches('/').count() >= 7)
            .then_some("This is a position and not a move. Give it after --fen, in quotes.")
    }
}

/// Reports why the referee gave no answer.
pub(crate) fn refuse(error: RefereeError, json: bool) -> Outcome {
    let problem = match &error {
        RefereeError::Variant(unknown) => return Err(Failure::usage(unknown)),
        RefereeError::Move { index, .. } if !json => {
            let (place, problem) = (index + 1, Problem::from(error));
            let source =
                format!("{} (ply {place})", problem.move_text.as_deref().unwrap_or_default());
            problem.with_source(source)
        }
        _ => error.into(),
    };
    report_problem(&problem, json)
}

pub(crate) fn report_problem(problem: &Problem, json: bool) -> Outcome {
    let mut out = output::stdout();
    output::report_problem(&mut out, problem, json)?;
    out.flush()?;
    Ok(Exit::Faulty)
}

/// How a position stands, in a few words.
pub(crate) fn describe(status: Status, turn: Color) -> String {
    let words = |name: &str| name.replace('_', " ");
    match (status, status.winner()) {
        (Status::Active, _) => format!("{turn} to move"),
        (Status::Check, _) => format!("{turn} to move, in check"),
        (Status::Draw(DrawReason::VariantEnd), _) => "draw by the variant's own rule".to_owned(),
        (Status::Draw(reason), _) => format!("draw by {reason}"),
        (_, Some(winner)) => format!("{}, {winner} wins", words(status.name())),
        (_, None) => words(status.name()),
    }
}

pub(crate) fn write_warnings(
    out: &mut impl Write,
    warnings: &[impl Display],
    palette: &Palette,
) -> io::Result<()> {
    let style = palette.warning;
    warnings.iter().try_for_each(|warning| writeln!(out, "{style}warning:{style:#} {warning}"))
}

/// Writes what was odd in reading the question, and then `warnings`.
pub(crate) fn write_all_warnings(
    out: &mut impl Write,
    notes: &Notes,
    warnings: &[ScoreWarning],
    palette: &Palette,
) -> io::Result<()> {
    let of_reading = Vec::from_iter(notes.warnings.iter().map(|it| printable(&it.message)));
    write_warnings(out, &of_reading, palette)?;
    write_warnings(out, warnings, palette)
}

fn write_report(
    out: &mut impl Write,
    report: &PositionReport,
    notes: &Notes,
    palette: &Palette,
) -> io::Result<()> {
    let (summary, strong) = (&report.summary, palette.strong);
    let last_move =
        report.moves.last().map(|last| Bitboard::of(last.value.from()) | last.value.to());
    let board = board_drawing::draw(&summary.pieces, last_move.unwrap_or_default(), Color::White);
    writeln!(out, "{board}{}", board_drawing::state(summary.pockets, summary.checks_left))?;
    writeln!(out, "Status:     {strong}{}{strong:#}", describe(summary.status, summary.turn))?;
    writeln!(out, "FEN:        {}", summary.fen)?;
    let sans = |moves: &[NamedMove]| moves.iter().map(|m| m.san.clone()).collect::<Vec<_>>();
    let claims = summary.claimable.iter().map(|draw| draw.name().to_owned()).collect();
    write_list(out, "Played:", sans(&report.moves))?;
    write_list(out, "Claimable:", claims)?;
    write_list(
        out,
        &format!("Legal ({}):", summary.legal_moves.len()),
        sans(&summary.legal_moves),
    )?;
    write_all_warnings(out, notes, &summary.warnings, palette)
}

/// Writes nothing for an empty list.
fn write_list(out: &mut impl Write, label: &str, items: Vec<String>) -> io::Result<()> {
    let mut line = format!("{label:<11}");
    for (index, item) in items.iter().enumerate() {
        line = format!("{line} {item}");
        if line.len() > LINE_WIDTH || index + 1 == items.len() {
            writeln!(out, "{}", std::mem::replace(&mut line, " ".repeat(11)))?;
        }
    }
    Ok(())
}
