//! What the solver proved.

use checkmate_domain::solver::{Aim, Goal, Key};
use checkmate_domain::{AnyGame, Status};
use checkmate_ports::inbound::solver::{ChessProblem, Solution, Solver};
use serde::Serialize;

use super::flaws::{FlawDocument, OptionNames};
use super::notes::ProblemNotes;
use super::tree::{BranchDocument, Namer};
use crate::notes::WarningDocument;
use crate::position::MoveDocument;
use crate::problem::Problem;

/// What the solver proved about a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Solution", example))]
pub struct SolutionDocument {
    /// Whether the side to move can force mate.
    pub result: SolutionResult,
    /// The length of the shortest forced mate, or with `any` of the proof; null if none was found.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub mate_in: Option<u32>,
    /// Every first move that forces mate within `max_moves`, shortest first.
    pub keys: Vec<KeyDocument>,
    /// False if time ran out before every first move was tried.
    pub keys_complete: bool,
    /// A shortest mate against the longest defence. It begins with the first key, and has only that if
    /// time ran out before the rest could be written.
    pub line: Vec<MoveDocument>,
    /// It is proven that there is no forced mate in this many moves or fewer.
    pub no_mate_within: u32,
    /// The longest mate that was looked for.
    pub max_moves: u32,
    /// The position that was solved.
    pub fen: String,
    /// What is odd about the board.
    pub warnings: Vec<WarningDocument>,
    /// What was solved, such as `h#2`, unless it is a direct mate.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub stipulation: Option<String>,
    /// With `any`: whether it is proven that there is no solution shorter than `mate_in`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub shortest: Option<bool>,
    /// If it is `undecided`: the length of a mate that is proven, but not to be the shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub mate_within: Option<u32>,
    /// A helpmate's solutions, shortest first, and at most 2,500.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub solutions: Option<Vec<Vec<MoveDocument>>>,
    /// With `tree`: each key with all the play after it, or with `any` the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub tree: Option<Vec<BranchDocument>>,
    /// With `tree`: the first moves that just one defence refutes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub tries: Option<Vec<BranchDocument>>,
    /// With `tree`: the moves that would lose if the other side had to begin.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub set_play: Option<Vec<BranchDocument>>,
    /// With `tree`: false if it was cut short, at 100,000 moves or when time ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub tree_complete: Option<bool>,
    /// The length that the `stipulation` states.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub stated_mate_in: Option<u32>,
    /// With a `stipulation`: how the problem falls short of it. A sound problem has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub flaws: Option<Vec<FlawDocument>>,
    /// The `id` that the question was given, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub id: Option<String>,
    /// Of a problem with twins: which one this is, as `a` or `b`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub twin: Option<String>,
    /// In the answer to a request with twins, which is that of the first: those of the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub twins: Option<Vec<SolutionDocument>>,
}

/// `mate` and `no_mate` are proven. `undecided` means that time ran out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Enum),
    oai(rename = "SolutionResult", rename_all = "snake_case")
)]
#[serde(rename_all = "snake_case")]
pub enum SolutionResult {
    /// There is a forced mate, or whatever else the stipulation asks.
    Mate,
    /// There is none within `max_moves`.
    NoMate,
    /// Time ran out.
    Undecided,
    /// The side to move is mated whatever it plays, as `#-N` asked.
    Mated,
}

/// A first move that forces mate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Key"))]
pub struct KeyDocument {
    /// The move.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub first_move: MoveDocument,
    /// The length of the shortest forced mate that begins with it.
    pub mate_in: u32,
}

impl SolutionDocument {
    /// The `solution` of `problem`.
    pub fn new(
        problem: &ChessProblem,
        solution: &Solution,
        ProblemNotes { notes, twin, has_springer }: ProblemNotes,
        names: OptionNames,
    ) -> Self {
        let (Solution { game, answer, flaws, .. }, question) = (solution, problem.question);
        let stated_mate_in = problem.intention.as_ref().and_then(|intention| intention.length);
        let flaw = |flaw| {
            FlawDocument::new(flaw, stated_mate_in.unwrap_or(0), question.stipulation().aim, names)
        };
        let (stipulation, bounds) = (question.stipulation(), answer.bounds);
        let namer = Namer::new(game.clone(), has_springer);
        let result = match answer.mate_in {
            Some(_) if stipulation.goal == Goal::Mated => SolutionResult::Mated,
            Some(_) => SolutionResult::Mate,
            None if answer.keys_complete => SolutionResult::NoMate,
            None => SolutionResult::Undecided,
        };
        let key = |key: &Key| KeyDocument {
            first_move: namer.name(key.first_move),
            mate_in: key.mate_in,
        };
        let keys = answer.keys.iter().map(key).collect();
        let is_shortest = |length| length <= bounds.no_mate_within + 1;
        let tree = answer.tree.as_ref();
        let phases = tree.filter(|_| !question.takes_any());
        let warnings = solution.warnings.iter().copied().map(WarningDocument::from);
        let warnings = warnings.chain(ended_already(problem, &**game));
        Self {
            result,
            mate_in: answer.mate_in,
            keys,
            keys_complete: answer.keys_complete,
            line: namer.line(&answer.line),
            no_mate_within: bounds.no_mate_within,
            max_moves: stipulation.moves,
            fen: game.fen(),
            warnings: notes.warnings.into_iter().chain(warnings).collect(),
            stipulation: ((stipulation.goal, stipulation.aim) != (Goal::Mate, Aim::Mate))
                .then(|| stipulation.to_string()),
            shortest: answer.mate_in.filter(|_| question.takes_any()).map(is_shortest),
            mate_within: bounds.mate_within.filter(|_| answer.mate_in.is_none()),
            solutions: stipulation
                .is_helped()
                .then(|| answer.solutions.iter().map(|line| namer.line(line)).collect()),
            tree: tree.map(|tree| namer.branches(&tree.solution)),
            tries: phases.map(|tree| namer.branches(&tree.tries)),
            set_play: phases.map(|tree| namer.after_a_pass(&tree.set_play)),
            tree_complete: tree.map(|tree| tree.is_complete),
            stated_mate_in,
            flaws: flaws.as_ref().map(|flaws| flaws.iter().map(flaw).collect()),
            id: notes.id,
            twin,
            twins: None,
        }
    }

    /// Solves the twins of one request, which share its time, as one document.
    pub fn of_twins(
        solver: &dyn Solver,
        twins: Vec<(ChessProblem, ProblemNotes)>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, Problem> {
        let solve = |(problem, notes): (ChessProblem, ProblemNotes)| {
            let solution = solver
                .solve(&problem, is_cancelled, &|_| ())
                .map_err(|error| notes.blame(error.into()))?;
            Ok(Self::new(&problem, &solution, notes, OptionNames::JsonKeys))
        };
        let mut all = twins.into_iter().map(solve).collect::<Result<Vec<_>, Problem>>()?;
        let first = all.remove(0);
        Ok(Self { twins: Some(all).filter(|it| !it.is_empty()), ..first })
    }
}

/// "No mate" would mislead about a position in which nobody can move.
fn ended_already(problem: &ChessProblem, game: &dyn AnyGame) -> Option<WarningDocument> {
    let side = game.turn();
    let (code, message) = match game.status() {
        _ if !game.legal_moves().is_empty() => return None,
        _ if !problem.start.moves.is_empty() => (
            "moves_end_game",
            "The `moves` were played first, and end the game. If they are the solution, give them \
             another name."
                .to_owned(),
        ),
        _ if problem.question.stipulation().goal == Goal::Mated => return None,
        Status::Checkmate { .. } => ("already_checkmate", format!("{side} is checkmated already.")),
        _ => ("no_legal_move", format!("{side} has no legal move.")),
    };
    Some(WarningDocument::new(code, message))
}
