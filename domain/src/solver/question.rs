//! What the solver may be asked.

use std::fmt;
use std::str::FromStr;

use super::MAX_MOVES;
use crate::Color;

/// The signs for mate: the usual one, and those of printed books.
const MATE_SIGNS: [char; 3] = ['#', '‡', '≠'];

/// What a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `#3`: the side to move forces mate.
    Mate,
    /// `#-3`: the side to move is mated, whatever it plays.
    Mated,
    /// `h#3`: both sides play so that the side to move is mated.
    Helpmate,
    /// `h#2.5`: the same, but the side that mates begins. Its half move counts as a move.
    HalfHelpmate,
    /// `s#3`: the side to move forces its opponent to mate it.
    Selfmate,
}

/// How a problem's play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// `#`.
    Mate,
    /// `=`, which stands for the mate of a [`Goal`].
    Stalemate,
}

impl Aim {
    /// `mate` or `stalemate`.
    pub fn name(self) -> &'static str {
        if self == Self::Mate { "mate" } else { "stalemate" }
    }
}

/// A goal within a number of moves. It is read and displayed as problemists write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stipulation {
    /// What is asked for.
    pub goal: Goal,
    /// Whether it ends in mate or in stalemate.
    pub aim: Aim,
    /// In at most how many moves.
    pub moves: u32,
}

impl Stipulation {
    /// `goal` within `moves`.
    pub fn new(goal: Goal, moves: u32) -> Self {
        Self { goal, aim: Aim::Mate, moves }
    }

    /// The same, with another length.
    #[must_use]
    pub fn within(self, moves: u32) -> Self {
        Self { moves, ..self }
    }

    /// Whether both sides play for the aim.
    pub fn is_helped(self) -> bool {
        matches!(self.goal, Goal::Helpmate | Goal::HalfHelpmate)
    }

    /// The side that begins when a diagram names none. In a problem it is White that mates, except
    /// in a selfmate.
    pub fn usual_turn(self) -> Color {
        if matches!(self.goal, Goal::Helpmate | Goal::Mated) { Color::Black } else { Color::White }
    }

    /// Whether `word` has the form of a stipulation, known to the solver or not: `#2`, `2#`,
    /// `ser-h=5`. The move `h8#` has not.
    pub fn is_written(word: &str) -> bool {
        let is_sign = |c: char| c == '=' || MATE_SIGNS.contains(&c);
        let Some((kind, length)) = word.split_once(is_sign) else { return false };
        let is_length = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-.*v".contains(c));
        let length = length.trim_start_matches(is_sign).trim_start();
        if kind.starts_with(|c: char| c.is_ascii_digit()) {
            return is_length(kind) && length.chars().all(|c| "*v".contains(c));
        }
        let kind = kind.rsplit('-').next().unwrap_or(kind).to_ascii_lowercase();
        ["", "h", "s", "r", "hs", "hr"].contains(&kind.trim_start_matches("ser"))
            && is_length(length)
            && word.chars().count() > 1
    }
}

impl FromStr for Stipulation {
    type Err = Unsolvable;

    fn from_str(text: &str) -> Result<Self, Unsolvable> {
        let text = text
            .to_ascii_lowercase()
            .replace("stalemate in", "=")
            .replace("mate in", "#")
            .replace(',', ".");
        let aim = if text.contains(MATE_SIGNS) { Aim::Mate } else { Aim::Stalemate };
        let text = if aim == Aim::Mate { text } else { text.replacen('=', "#", 1) };
        let (before, after) = text.split_once(MATE_SIGNS).ok_or(Unsolvable::Stipulation)?;
        let is_length = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
        let (before, after) = (before.trim(), after.trim_start());
        // The length stands on either side of the sign: `#2` or `2#`.
        let (kind, length, remarks) =
            match before.split_at(before.trim_end_matches(is_length).len()) {
                (kind, "") => {
                    let remarks = after.trim_start_matches(is_length);
                    (kind, &after[..after.len() - remarks.len()], remarks)
                }
                _ if after.starts_with(is_length) => return Err(Unsolvable::Stipulation),
                (kind, length) => (kind.trim_end(), length, after),
            };
        let (goal, digits) = match (kind, length.strip_prefix('-'), length.strip_suffix(".5")) {
            _ if !remarks.split_whitespace().all(is_remark) => return Err(Unsolvable::Stipulation),
            ("", Some(digits), _) if aim == Aim::Mate => (Goal::Mated, digits),
            ("", ..) => (Goal::Mate, length),
            ("h" | "help", _, Some(digits)) => (Goal::HalfHelpmate, digits),
            ("h" | "help", ..) => (Goal::Helpmate, length),
            ("s" | "self", ..) => (Goal::Selfmate, length),
            _ => return Err(Unsolvable::Stipulation),
        };
        let whole = digits.parse::<u32>().ok();
        let moves = whole.and_then(|whole| whole.checked_add((goal == Goal::HalfHelpmate).into()));
        Ok(Self {
            goal,
            aim,
            moves: moves.filter(|&moves| moves > 0).ok_or(Unsolvable::Stipulation)?,
        })
    }
}

/// What problemists print beside a stipulation that leaves it as it is: the marks for set play and
/// tries, and the counts of solutions and pieces. `0.1.1` is none: it says that White begins.
fn is_remark(word: &str) -> bool {
    let is_mark = |c: char| c.is_ascii_digit() || "*v√.;+()".contains(c);
    (word.chars().all(is_mark) && !word.starts_with('0'))
        || ["solution", "solutions", "moves", "c+"].contains(&word)
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, sign) = (self.moves, if self.aim == Aim::Mate { '#' } else { '=' });
        match self.goal {
            Goal::Mate => write!(f, "{sign}{moves}"),
            Goal::Mated => write!(f, "{sign}-{moves}"),
            Goal::Helpmate => write!(f, "h{sign}{moves}"),
            Goal::HalfHelpmate => write!(f, "h{sign}{}.5", moves.saturating_sub(1)),
            Goal::Selfmate => write!(f, "s{sign}{moves}"),
        }
    }
}

/// A stipulation, and how much of an answer is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    stipulation: Stipulation,
    any: bool,
    tree: bool,
}

impl Question {
    /// Asks for the shortest solution and every key, within at most [`MAX_MOVES`].
    pub fn exact(stipulation: Stipulation) -> Result<Self, Unsolvable> {
        Self { stipulation, any: false, tree: false }.checked()
    }

    /// Asks for one solution.
    pub fn any(stipulation: Stipulation) -> Result<Self, Unsolvable> {
        Self { stipulation, any: true, tree: false }.checked()
    }

    fn checked(self) -> Result<Self, Unsolvable> {
        (1..=MAX_MOVES).contains(&self.stipulation.moves).then_some(self).ok_or(Unsolvable::Length)
    }

    /// Also asks for the whole solution, or with [`any`](Self::any) for the proof.
    #[must_use]
    pub fn with_tree(self, tree: bool) -> Self {
        Self { tree, ..self }
    }

    /// What is to be solved.
    pub fn stipulation(self) -> Stipulation {
        self.stipulation
    }

    /// Whether one solution will do.
    pub fn takes_any(self) -> bool {
        self.any
    }

    /// Whether the tree is wanted.
    pub fn wants_tree(self) -> bool {
        self.tree
    }

    pub(super) fn moves(self) -> u8 {
        self.stipulation.moves as u8
    }

    pub(super) fn is_direct(self) -> bool {
        matches!(self.stipulation.goal, Goal::Mate | Goal::Mated)
            && self.stipulation.aim == Aim::Mate
    }

    pub(super) fn attacker_begins(self) -> bool {
        self.stipulation.goal != Goal::Mated
    }
}

/// Why the solver does not take a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolvable {
    /// The text is not a stipulation that it knows.
    Stipulation,
    /// The number of moves is out of range.
    Length,
    /// The variant of this name is not [won by mate alone](crate::Variant::WON_BY_MATE_ALONE).
    Variant(&'static str),
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stipulation => {
                f.write_str("the solver knows the stipulations #N, #-N, h#N, h#N.5 and s#N, and =N, h=N and s=N")
            }
            Self::Length => write!(f, "the solver looks for solutions of 1 to {MAX_MOVES} moves"),
            Self::Variant(name) => write!(
                f,
                "the solver does not play {name}: it needs a variant without drops that is won \
                 by mate alone"
            ),
        }
    }
}

impl std::error::Error for Unsolvable {}
