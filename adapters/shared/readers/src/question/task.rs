//! What a question asks of the solver.

use checkmate_documents::problem::Problem;
use checkmate_domain::solver::{Goal, MAX_MOVES, Stipulation};

use super::remark::stated;
use super::solutions::{remarked_count, split_count};
use super::twins::Twin;
use crate::advice::Mishap;
use crate::lines::{number, quoted};

/// What the solver is asked, as it was written. It is read only when it is needed, so the detector
/// judges the board of a problem that the solver would refuse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Task {
    /// Each statement of the stipulation. They must agree.
    pub stipulations: Vec<String>,
    /// Each statement of its length. Alone, that is of a direct mate.
    pub lengths: Vec<String>,
    /// The first moves that its author intends.
    pub keys: Vec<String>,
    /// How many solutions its author intends.
    pub solutions: Option<usize>,
    /// A remark that may say so, as `2.1.1.1`.
    pub remarked_solutions: Option<String>,
    /// Whether Popeye's `WhiteToPlay` takes half a move off each helpmate.
    pub is_shortened: bool,
    /// The twins that are still to be made of it.
    pub twins: Vec<Twin>,
    /// Its label, once it is one of them.
    pub twin: Option<String>,
    /// The knight's letter in the answer.
    pub knight: Option<String>,
    /// How far to search, whatever length is stated.
    pub max_moves: Option<String>,
    /// How long to search.
    pub seconds: Option<String>,
    /// Whether one solution will do.
    pub any: Option<String>,
    /// Whether the whole solution is wanted.
    pub tree: Option<String>,
}

impl Task {
    /// Takes each part that the caller's own `options` give, in place of the input's.
    pub fn overrule(&mut self, options: &Self) {
        if !options.stipulations.is_empty() {
            let solutions = self.intended_solutions();
            self.stipulations.clone_from(&options.stipulations);
            self.lengths.clear();
            self.solutions = options.intended_solutions().or(solutions);
        }
        self.solutions = options.solutions.or(self.solutions);
        for (own, given) in [
            (&mut self.max_moves, &options.max_moves),
            (&mut self.seconds, &options.seconds),
            (&mut self.knight, &options.knight),
            (&mut self.any, &options.any),
            (&mut self.tree, &options.tree),
        ] {
            *own = given.clone().or(own.take());
        }
    }

    /// How many solutions its author intends, which a stipulation may say too.
    pub fn intended_solutions(&self) -> Option<usize> {
        let stated = || self.stipulations.iter().find_map(|text| split_count(text).1);
        let remarked =
            || remarked_count(self.remarked_solutions.as_ref()?, self.stipulation().ok()?);
        self.solutions.or_else(stated).or_else(remarked)
    }

    /// How far to search, if that is given.
    pub fn max_moves(&self) -> Result<Option<u32>, Problem> {
        let whole = |text: &String| number(text).filter(|it| it.fract() == 0.0);
        let read = self.max_moves.as_ref().map(|text| whole(text).ok_or_else(bad_length));
        Ok(read.transpose()?.map(|moves| moves as u32))
    }

    /// The stipulation, if one is stated.
    pub fn stipulation(&self) -> Result<Option<Stipulation>, Problem> {
        let refuse = |cause: String| Problem::bad_field("stipulation", cause);
        let read = |text: &str, signs: &str| match signs.parse::<Stipulation>() {
            Ok(read) => Ok(read),
            Err(_) if text.contains('\u{fffd}') => {
                let cause =
                    format!("{} has bytes that are not UTF-8: name their encoding", quoted(text));
                Err(refuse(cause).with_reason(Mishap::NotUtf8.name()))
            }
            Err(why) => Err(refuse(format!("it states {}, but {why}", quoted(text)))),
        };
        let mut known: Option<Stipulation> = None;
        let both = |one, other| Err(refuse(format!("it states both {one} and {other}")));
        for text in self.stipulations.iter().map(|text| split_count(text).0) {
            let next = read(text, text).or_else(|why| read(text, &stated(text).ok_or(why)?))?;
            if let Some(other) = known.replace(next).filter(|&other| other != next) {
                return both(other, next);
            }
        }
        for text in &self.lengths {
            let Some(signs) = length_in_signs(text) else { continue };
            let next = read(text, &signs)?;
            let other = *known.get_or_insert(next);
            if other.moves != next.moves || ![Goal::Mate, other.goal].contains(&next.goal) {
                return both(other, next);
            }
        }
        Ok(known)
    }
}

/// `4`, `4,0`, `M4`, `four` or a whole stipulation. Tables have a 0, or a word, where there is no mate.
fn length_in_signs(text: &str) -> Option<String> {
    let bare = text.replace(['M', 'm', '#', '+'], "").replace(',', ".");
    match number(&bare) {
        Some(0.0) => None,
        Some(length) if length.fract() == 0.0 => Some(format!("#{}", length as i64)),
        _ => stated(text)
            .or_else(|| stated(&format!("mate in {text}")))
            .or_else(|| text.contains(|c: char| c.is_ascii_digit()).then(|| text.to_owned())),
    }
}

pub(super) fn bad_length() -> Problem {
    let cause = format!("give the longest mate to look for, a whole number from 1 to {MAX_MOVES}");
    Problem::bad_field("max_moves", cause)
}
