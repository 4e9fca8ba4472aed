//! A reader says what is wrong. What to do about it depends on the way in, so the adapter adds that.

use checkmate_documents::notes::Notes;
use checkmate_documents::problem::Problem;

/// A fault whose remedy is a flag, a parameter or another route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// The text has lost its line ends or its zero bytes on the way.
    Stripped,
    /// The bytes are in another encoding.
    NotUtf8,
    /// The text is in no format that its content shows.
    UnknownFormat,
    /// There are several questions where one is taken.
    SeveralQuestions,
    /// There are boards or a table where games are taken.
    NotGames,
}

const NAMES: [(Mishap, &str); 5] = [
    (Mishap::Stripped, "stripped"),
    (Mishap::NotUtf8, "not_utf8"),
    (Mishap::UnknownFormat, "unknown_format"),
    (Mishap::SeveralQuestions, "several_questions"),
    (Mishap::NotGames, "not_games"),
];

impl Mishap {
    /// A problem's `reason`, or a warning's `code`.
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub(crate) fn problem(self, cause: impl Into<String>) -> Problem {
        Problem::malformed_request(cause).with_reason(self.name())
    }
}

/// An adapter's sentence for each [`Mishap`] that it has a remedy for.
#[derive(Clone, Copy, Debug)]
pub struct Advice(pub fn(Mishap) -> Option<&'static str>);

impl Advice {
    /// None at all.
    pub const NONE: Self = Self(|_| None);

    /// `problem`, with the remedy after its cause.
    pub fn on(self, problem: Problem) -> Problem {
        let remedy = problem.reason.as_deref().and_then(|reason| self.remedy(reason));
        remedy.into_iter().fold(problem, Problem::with_advice)
    }

    pub(crate) fn on_notes(self, notes: &mut Notes) {
        for warning in &mut notes.warnings {
            warning.message.extend(self.remedy(&warning.code).into_iter().flat_map(|it| [" ", it]));
        }
    }

    fn remedy(self, name: &str) -> Option<&'static str> {
        let &(mishap, _) = NAMES.iter().find(|(_, known)| *known == name)?;
        (self.0)(mishap)
    }
}
