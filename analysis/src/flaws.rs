//! Whether a chess problem is sound: its solution, held against what its author intends.

use checkmate_domain::solver::{Answer, Goal, Question};
use checkmate_domain::{AnyGame, Language};

/// What a problem's author states about its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Intention {
    /// How many moves it takes.
    pub length: Option<u32>,
    /// Its first moves, as they were written.
    pub keys: Vec<String>,
    /// How many solutions it has, if that is stated.
    pub solutions: Option<usize>,
    /// The language of their piece letters.
    pub language: Language,
}

/// One way in which a problem is not, or not provably, of its stated length with one key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// There is no length to hold the solution against.
    NoStatedLength,
    /// There is no solution within the stated length.
    NoSolution,
    /// This many moves will do, which is fewer than stated.
    ShorterMate(u32),
    /// This many first moves solve it within the stated length.
    SeveralKeys(usize),
    /// This move is stated as a key, and is proven to be none.
    WrongKey(String),
    /// The search did not go as far as the stated length.
    SearchTooShort,
    /// Any mate would do, and the one found takes this many moves, which is more than stated.
    LongerProof(u32),
    /// Time ran out before every first move was tried.
    OutOfTime,
}

impl Flaw {
    /// Its stable name.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoStatedLength => "no_stated_length",
            Self::NoSolution => "no_solution",
            Self::ShorterMate(_) => "shorter_mate",
            Self::SeveralKeys(_) => "several_keys",
            Self::WrongKey(_) => "wrong_key",
            Self::SearchTooShort | Self::LongerProof(_) | Self::OutOfTime => "unproven",
        }
    }
}

impl Intention {
    /// How the `answer` to `question` about the position of `start` falls short of it.
    pub fn flaws(&self, start: &dyn AnyGame, question: Question, answer: &Answer) -> Vec<Flaw> {
        let mut flaws = match self.length {
            Some(stated) => flaws_of_length(stated, question, answer),
            None => vec![Flaw::NoStatedLength],
        };
        flaws.retain(|flaw| self.solutions.is_none_or(|stated| *flaw != Flaw::SeveralKeys(stated)));
        flaws.extend(self.wrong_key(start, answer));
        flaws
    }

    fn wrong_key(&self, start: &dyn AnyGame, answer: &Answer) -> Option<Flaw> {
        let is_key = |text: &str| {
            let played = self.language.to_english(text).and_then(|text| start.read_move(&text));
            played.is_ok_and(|m| answer.keys.iter().any(|key| key.first_move == m))
        };
        let is_proven = answer.keys_complete && !answer.keys.is_empty();
        self.keys.iter().find(|text| is_proven && !is_key(text)).cloned().map(Flaw::WrongKey)
    }
}

fn flaws_of_length(stated: u32, question: Question, answer: &Answer) -> Vec<Flaw> {
    if answer.bounds.no_mate_within >= stated {
        return vec![Flaw::NoSolution];
    }
    let shorter = answer.mate_in.or(answer.bounds.mate_within).filter(|&length| length < stated);
    let mut flaws = Vec::from_iter(shorter.map(Flaw::ShorterMate));
    let keys = answer.keys.iter().filter(|key| key.mate_in <= stated).count();
    // A helpmate is often meant to have several solutions.
    if keys > 1 && matches!(question.stipulation().goal, Goal::Mate | Goal::Selfmate) {
        flaws.push(Flaw::SeveralKeys(keys));
    }
    if flaws.is_empty() {
        flaws.extend(unproven(stated, question, answer));
    }
    flaws
}

fn unproven(stated: u32, question: Question, answer: &Answer) -> Option<Flaw> {
    match answer.mate_in {
        _ if question.stipulation().moves < stated => Some(Flaw::SearchTooShort),
        Some(found) if question.takes_any() => (found > stated).then_some(Flaw::LongerProof(found)),
        _ => (!answer.keys_complete).then_some(Flaw::OutOfTime),
    }
}
