//! `checkmate claim`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use checkmate_documents::claim::{RulingDocument, claimant};
use checkmate_documents::position::written_moves;
use checkmate_documents::problem::Problem;
use checkmate_domain::{Color, MoveNumber};
use checkmate_ports::inbound::claim::{Claim, ClaimJudge};
use checkmate_readers::{GamePosition, Question};

use crate::each_board::{self, Inputs};
use crate::output::{self, Exit, Failure, Outcome, Palette};
use crate::position::{StartArgs, report_problem};
use crate::reading::QuestionArgs;
use crate::terminal::printable;

const EXAMPLES: &str = "Examples:
  checkmate claim board7.pgn
  checkmate claim board7.pgn --at 52... --by black --intends Kg8
  checkmate claim Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 --intends Ng8
  checkmate claim --fen '8/8/4k3/8/8/4K3/8/R7 w - - 99 120' --intends Ra2

A ruling is an answer, so the exit status is 0 for a wrong claim too.";

/// Rule on a claim of a draw by threefold repetition or fifty moves
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PGN file, each of whose games gets a ruling; - for standard input; or the game's moves
    #[arg(value_name = "PATH | MOVE")]
    game: Vec<String>,

    /// The move that is due: 52. for White's, 52... for Black's [default: after the last move]
    #[arg(long, value_name = "MOVE NUMBER")]
    at: Option<MoveNumber>,

    /// The player who claims, white or black [default: the one to move]
    #[arg(long, value_name = "COLOR", value_parser = claimant)]
    by: Option<Color>,

    /// The move that the player has written down and intends to make
    #[arg(long, value_name = "MOVE")]
    intends: Option<String>,

    #[command(flatten)]
    start: StartArgs,

    /// Print what POST /positions/claim answers
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: QuestionArgs,
}

/// Runs the command.
pub fn run(args: &Args, judge: &dyn ClaimJudge) -> Outcome {
    let rule = |question: Question| -> Result<_, Problem> {
        let (mut game, notes) = question.with_known_keys()?.into_start()?;
        // A game from PGN has its moves in UCI, which is the same in every language.
        game.language = args.reading.files.moves.language;
        let claim = Claim { game, at: args.at, by: args.by, intends: args.intends.clone() };
        RulingDocument::new(judge.rule(&claim), notes)
    };
    let is_piped = args.game.is_empty() && args.start.fen.is_none();
    if is_piped && io::stdin().is_terminal() {
        return Err(Failure::usage("name a PGN file, or give the moves; see --help"));
    }
    if is_piped || args.game.first().is_some_and(|word| is_path(word)) {
        return run_on_files(args, rule);
    }
    if args.game.first().is_some_and(|word| word.matches('/').count() >= 7) {
        return Err(Failure::usage("this is a position and not a move: give it after --fen"));
    }
    let question = args.start.question(args.reading.reading(GamePosition::Played));
    let moves = args.game.iter().flat_map(|score| written_moves(score)).map(str::to_owned);
    let with_moves = |mut question: Question| {
        question.moves.extend(moves);
        question
    };
    let ruling = match question.map(with_moves).and_then(rule) {
        Ok(ruling) => ruling,
        Err(problem) => return report_problem(&problem, args.json),
    };
    let mut out = output::stdout();
    match args.json {
        true => output::write_json(&mut out, &ruling)?,
        false => write_text(&mut out, &ruling, &Palette::for_stdout())?,
    }
    out.flush()?;
    Ok(Exit::Answered)
}

/// A file that is missing is not taken for a move.
fn is_path(word: &str) -> bool {
    word == "-" || Path::new(word).exists() || word.to_lowercase().contains(".pgn")
}

fn run_on_files(
    args: &Args,
    rule: impl Fn(Question) -> Result<RulingDocument, Problem> + Sync,
) -> Outcome {
    if args.start.fen.is_some() {
        return Err(Failure::usage("a file gives its own start, so leave out --fen"));
    }
    let inputs = Inputs {
        paths: args.game.iter().map(PathBuf::from).collect(),
        fen: None,
        variant: args.start.variant.clone(),
        json: args.json,
        reading: args.reading,
    };
    let palette = Palette::for_stdout();
    let refused = inputs.for_each(
        inputs.reading(GamePosition::Written),
        |entry| vec![entry],
        |question, _| rule(question),
        |out, origin, ruling| {
            if args.json {
                return output::write_json(out, &origin.cite(&ruling));
            }
            write!(out, "{}: ", printable(&origin.to_string()))?;
            write_text(out, &ruling, &palette)
        },
    )?;
    Ok(Exit::faulty_if(refused > 0))
}

fn write_text(out: &mut impl Write, ruling: &RulingDocument, palette: &Palette) -> io::Result<()> {
    let (verdict, style) = match ruling {
        RulingDocument { valid: true, .. } => ("draw", palette.good),
        RulingDocument { drawn_already: Some(_), .. } => ("drawn already", palette.good),
        _ => ("no draw", palette.bad),
    };
    let intended = ruling.intended.as_ref().map(|it| format!(" {}", it.san)).unwrap_or_default();
    writeln!(out, "{style}{verdict}{style:#} at {}{intended}", ruling.at)?;
    // A sentence ends with a word or a square, where a move number has only digits before its dot.
    let mut line = String::from(" ");
    for word in ruling.message.split(' ') {
        line = format!("{line} {word}");
        if word.ends_with('.') && word.contains(|c: char| c.is_alphabetic() || c == ')') {
            writeln!(out, "{}", std::mem::replace(&mut line, String::from(" ")))?;
        }
    }
    each_board::write_warnings(out, &ruling.warnings, palette)
}
