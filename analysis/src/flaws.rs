//! Whether a chess problem is sound: its solution, held against what its author intends.

use checkmate_domain::solver::{Answer, Goal, Question};
use checkmate_domain::variants::Standard;
use checkmate_domain::{AnyGame, Bitboard, Language};

use crate::reachability::{Reason, Target};

/// What a problem's author states about its solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Intention {
    /// How many moves it takes.
    pub length: Option<u32>,
    /// Its first moves, as they were written.
    pub keys: Vec<String>,
    /// How many solutions it has, if that is stated.
    pub solutions: Option<usize>,
    /// Whether it is to be held against the rules too, by which a game must reach it.
    pub must_be_reachable: bool,
    /// Whether its castling rights are a convention's. No game need have those.
    pub assumes_castling: bool,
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
    /// It has another number of solutions than is stated.
    WrongSolutionCount {
        /// How many it has, or at least has if that is more.
        found: usize,
        /// How many are stated.
        stated: usize,
    },
    /// This move is stated as a key, and is proven to be none.
    WrongKey(String),
    /// No game reaches it.
    Unreachable(Reason),
    /// The search did not go as far as the stated length.
    SearchTooShort,
    /// Any mate would do, and the one found takes this many moves, which is more than stated.
    LongerProof(u32),
    /// Any solution would do, so they were not counted.
    NotCounted,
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
            Self::WrongSolutionCount { .. } => "wrong_solution_count",
            Self::WrongKey(_) => "wrong_key",
            Self::Unreachable(_) => "unreachable",
            Self::SearchTooShort | Self::LongerProof(_) | Self::NotCounted | Self::OutOfTime => {
                "unproven"
            }
        }
    }
}

/// What a problem's flaws come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Soundness {
    /// It has just what its author intends.
    Sound,
    /// Nothing is proven against it, but not all is proven for it.
    Undecided,
    /// No game reaches it.
    Illegal,
    /// It has a solution that is not intended.
    Cooked,
    /// It lacks an intended solution.
    Unsolved,
}

impl Soundness {
    /// That of a problem with these flaws.
    pub fn of(flaws: &[Flaw]) -> Self {
        let each = flaws.iter().map(|flaw| match flaw {
            Flaw::NoSolution => Self::Unsolved,
            Flaw::Unreachable(_) => Self::Illegal,
            Flaw::WrongSolutionCount { found, stated } if found < stated => Self::Unsolved,
            Flaw::ShorterMate(_)
            | Flaw::SeveralKeys(_)
            | Flaw::WrongSolutionCount { .. }
            | Flaw::WrongKey(_) => Self::Cooked,
            Flaw::NoStatedLength
            | Flaw::SearchTooShort
            | Flaw::LongerProof(_)
            | Flaw::NotCounted
            | Flaw::OutOfTime => Self::Undecided,
        });
        each.max().unwrap_or(Self::Sound)
    }
}

impl Intention {
    /// How the `answer` to `question` about the position of `start` falls short of it.
    pub fn flaws(&self, start: &dyn AnyGame, question: Question, answer: &Answer) -> Vec<Flaw> {
        let mut flaws = match self.length {
            Some(stated) => flaws_of_length(stated, self.solutions, question, answer),
            None => vec![Flaw::NoStatedLength],
        };
        flaws.extend(self.wrong_key(start, answer));
        let standard = start.downcast::<Standard>().filter(|_| self.must_be_reachable);
        let reason = standard.map(|it| it.position()).and_then(|it| {
            let rooks = if self.assumes_castling { Bitboard::EMPTY } else { it.castling_rooks() };
            Target::of_problem(it, rooks).refutation()
        });
        flaws.extend(reason.map(Flaw::Unreachable));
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

fn flaws_of_length(
    stated: u32,
    solutions: Option<usize>,
    question: Question,
    answer: &Answer,
) -> Vec<Flaw> {
    if answer.bounds.no_mate_within >= stated {
        return vec![Flaw::NoSolution];
    }
    let shorter = answer.mate_in.or(answer.bounds.mate_within).filter(|&length| length < stated);
    let mut flaws = Vec::from_iter(shorter.map(Flaw::ShorterMate));
    let is_helpmate = question.stipulation().is_helped();
    let found = match is_helpmate {
        true => {
            answer.solutions.iter().filter(|it| it.len().div_ceil(2) <= stated as usize).count()
        }
        false => answer.keys.iter().filter(|key| key.mate_in <= stated).count(),
    };
    let has_all = answer.keys_complete && question.stipulation().moves >= stated;
    match solutions.filter(|&count| is_helpmate || count > 1) {
        _ if question.stipulation().goal == Goal::Mated => {}
        Some(stated) if found > stated || (found < stated && has_all) => {
            flaws.push(Flaw::WrongSolutionCount { found, stated })
        }
        Some(_) if question.takes_any() && found > 0 => flaws.push(Flaw::NotCounted),
        // A helpmate is often meant to have several solutions, and does not always say so.
        None if found > 1 && !is_helpmate => flaws.push(Flaw::SeveralKeys(found)),
        _ => {}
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
