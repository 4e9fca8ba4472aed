//! `checkmate position`.

mod lines;

use std::io::{self, Write};
use std::path::Path;

use checkmate_documents::position::{PositionDocument, written_moves};
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::ScoreWarning;
use checkmate_domain::{Bitboard, Color, DrawReason, Status};
use checkmate_ports::inbound::referee::{NamedMove, PositionReport, Referee, RefereeError, Start};

use crate::board_drawing;
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::reading::LanguageArgs;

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
    /// Moves in SAN, UCI or long algebraic; move numbers are passed over. Or - for a FEN on each
    /// line of standard input
    #[arg(value_name = "MOVE")]
    pub moves: Vec<String>,

    /// Where play starts.
    #[command(flatten)]
    pub start: StartArgs,

    /// Print what POST /positions answers
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    reading: LanguageArgs,
}

/// Where play starts.
#[derive(Debug, clap::Args)]
pub struct StartArgs {
    /// Start from this position [default: the starting position]
    #[arg(long)]
    pub fen: Option<String>,

    /// standard, chess960, king_of_the_hill, antichess, atomic, crazyhouse, horde, racing_kings or
    /// three_check [default: standard]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

impl StartArgs {
    pub(crate) fn start(&self) -> Start<'_> {
        Start::new(self.variant.as_deref(), self.fen.as_deref())
    }
}

/// Runs the command.
pub fn run(args: &Args, referee: &dyn Referee) -> Outcome {
    if args.moves == ["-"] {
        return run_on_lines(args, referee);
    }
    let report = match replay(args.start.start(), &args.moves, args.reading, referee) {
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
        output::write_json(&mut out, &PositionDocument::from(&report))?;
    } else {
        write_report(&mut out, &report, &Palette::for_stdout())?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn run_on_lines(args: &Args, referee: &dyn Referee) -> Outcome {
    if args.start.fen.is_some() {
        return Err(Failure::usage("with -, each line gives its own FEN, so leave out --fen"));
    }
    if let Err(error) = referee.replay(args.start.start(), &[]) {
        return refuse(error, args.json);
    }
    lines::run(args.json, |request| {
        let (mut start, moves) = (request.start(), request.moves.as_deref().unwrap_or_default());
        start.variant = start.variant.or(args.start.variant.as_deref());
        Ok(replay(start, moves, args.reading, referee)?)
    })
}

/// Plays any moves that follow the FEN as in UCI, and then `moves`.
fn replay(
    mut start: Start<'_>,
    moves: &[String],
    reading: LanguageArgs,
    referee: &dyn Referee,
) -> Result<PositionReport, RefereeError> {
    let parts = start.fen.and_then(|fen| fen.split_once(" moves "));
    start.fen = parts.map(|(fen, _)| fen).or(start.fen);
    let scores = parts.map(|(_, moves)| moves).into_iter().chain(moves.iter().map(String::as_str));
    let written: Vec<&str> = scores.flat_map(written_moves).collect();

    let refusal =
        |index: usize, cause| RefereeError::Move { index, text: written[index].to_owned(), cause };
    let in_english = written.iter().enumerate().map(|(index, text)| {
        reading.language.to_english(text).map_err(|cause| refusal(index, cause))
    });
    referee.replay(start, &in_english.collect::<Result<Vec<_>, _>>()?).map_err(
        |error| match error {
            RefereeError::Move { index, cause, .. } => refusal(index, cause),
            other => other,
        },
    )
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

fn report_problem(problem: &Problem, json: bool) -> Outcome {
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
        (Status::Draw(reason), _) => format!("draw by {}", words(reason.name())),
        (_, Some(winner)) => format!("{}, {winner} wins", words(status.name())),
        (_, None) => words(status.name()),
    }
}

pub(crate) fn write_warnings(
    out: &mut impl Write,
    warnings: &[ScoreWarning],
    palette: &Palette,
) -> io::Result<()> {
    let style = palette.warning;
    warnings.iter().try_for_each(|warning| writeln!(out, "{style}warning:{style:#} {warning}"))
}

fn write_report(
    out: &mut impl Write,
    report: &PositionReport,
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
    write_warnings(out, &summary.warnings, palette)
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
