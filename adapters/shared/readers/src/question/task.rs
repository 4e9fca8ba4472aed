//! What a question asks of the solver.

use checkmate_documents::problem::Problem;
use checkmate_domain::solver::{MAX_MOVES, Stipulation};

use crate::lines::{number, quoted};

/// What the solver is asked, as it was written. It is read only when it is needed, so the detector
/// judges the board of a problem that the solver would refuse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Task {
    /// Each statement of the stipulation. They must agree.
    pub stipulations: Vec<String>,
    /// The length of a direct mate, which stands in for a stipulation.
    pub mate_in: Option<String>,
    /// The first moves that its author intends.
    pub keys: Vec<String>,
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
            self.stipulations.clone_from(&options.stipulations);
        }
        for (own, given) in [
            (&mut self.max_moves, &options.max_moves),
            (&mut self.seconds, &options.seconds),
            (&mut self.any, &options.any),
            (&mut self.tree, &options.tree),
        ] {
            *own = given.clone().or(own.take());
        }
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
        let mut stated = None;
        for text in &self.stipulations {
            let read = text.parse::<Stipulation>();
            let read =
                read.map_err(|why| refuse(format!("it states {}, but {why}", quoted(text))))?;
            if let Some(other) = stated.replace(read).filter(|&other| other != read) {
                return Err(refuse(format!("it states both {other} and {read}")));
            }
        }
        // Tables have a 0, or a word, for a position with no mate.
        let direct = |length: &str| format!("#{}", length.trim_end_matches(".0")).parse().ok();
        Ok(stated.or_else(|| direct(self.mate_in.as_deref()?)))
    }
}

pub(super) fn bad_length() -> Problem {
    let cause = format!("give the longest mate to look for, a whole number from 1 to {MAX_MOVES}");
    Problem::bad_field("max_moves", cause)
}
