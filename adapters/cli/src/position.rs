//! `checkmate position`.

use std::io::{self, Write};

use checkmate_documents::position::PositionDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::{GameResult, ScoreWarning};
use checkmate_domain::{Bitboard, Color, PlacedPiece, Position, Status};
use checkmate_ports::inbound::referee::{NamedMove, PositionReport, Referee, RefereeError, Start};

use crate::board_drawing;
use crate::output::{self, Exit, Failure, Outcome, Palette};

const EXAMPLES: &str = "Examples:
  checkmate position e4 e5 Nf3
  checkmate position '1. f3 e5 2. g4 Qh4#'
  checkmate position --json --fen '7k/8/6K1/8/8/8/8/R7 w' a1a8
  checkmate position --variant king_of_the_hill e4 e6 Ke2";

const LINE_WIDTH: usize = 72;

/// Play moves, and show the position, its status and its legal moves
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[non_exhaustive]
pub struct Args {
    /// Moves in SAN, UCI or long algebraic; move numbers are passed over
    #[arg(value_name = "MOVE")]
    pub moves: Vec<String>,

    /// Where play starts.
    #[command(flatten)]
    pub start: StartArgs,

    /// Print what POST /positions answers
    #[arg(long)]
    pub json: bool,
}

/// Where play starts.
#[derive(Debug, clap::Args)]
#[non_exhaustive]
pub struct StartArgs {
    /// Start from this position [default: the starting position]
    #[arg(long)]
    pub fen: Option<String>,

    /// standard, chess960 or king_of_the_hill [default: standard]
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
    let words = args.moves.iter().flat_map(|text| text.split_whitespace());
    let moves: Vec<String> = words.filter(|word| !is_filler(word)).map(str::to_owned).collect();
    let report = match referee.replay(args.start.start(), &moves) {
        Ok(report) => report,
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

/// What stands between the moves of a pasted score.
fn is_filler(word: &str) -> bool {
    let is_number = word.trim_start_matches(|c: char| c.is_ascii_digit()).chars().all(|c| c == '.');
    (is_number && !word.starts_with('0'))
        || word.starts_with("e.p")
        || ["check", "mate", "checkmate"].contains(&word)
        || GameResult::from_text(word).is_some()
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
    let mut out = output::stdout();
    output::report_problem(&mut out, &problem, json)?;
    out.flush()?;
    Ok(Exit::Faulty)
}

/// How a position stands, in a few words.
pub(crate) fn describe(status: Status, turn: Color) -> String {
    let words = |name: &str| name.replace('_', " ");
    match (status, status.winner()) {
        (Status::Active, _) => format!("{turn} to move"),
        (Status::Check, _) => format!("{turn} to move, in check"),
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
    let (standing, strong) = (&report.standing, palette.strong);
    let last_move =
        report.moves.last().map(|last| Bitboard::of(last.value.from()) | last.value.to());
    let board =
        board_drawing::draw(&pieces(&standing.fen), last_move.unwrap_or_default(), Color::White);
    writeln!(out, "{board}")?;
    writeln!(out, "Status:     {strong}{}{strong:#}", describe(standing.status, standing.turn))?;
    writeln!(out, "FEN:        {}", standing.fen)?;
    let sans = |moves: &[NamedMove]| moves.iter().map(|m| m.san.clone()).collect::<Vec<_>>();
    let claims = standing.claimable.iter().map(|draw| draw.name().to_owned()).collect();
    write_list(out, "Played:", sans(&report.moves))?;
    write_list(out, "Claimable:", claims)?;
    write_list(
        out,
        &format!("Legal ({}):", standing.legal_moves.len()),
        sans(&standing.legal_moves),
    )?;
    write_warnings(out, &standing.warnings, palette)
}

/// The three variants share their pieces, so the placement alone reads as standard chess.
fn pieces(fen: &str) -> Vec<PlacedPiece> {
    let position = fen.split(' ').next().and_then(|placement| placement.parse().ok());
    position.map_or_else(Vec::new, |at: Position| at.placement().pieces_on(Bitboard::ALL).collect())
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
