//! What may make a crosstable wrong, and only a person can settle.

use std::fmt;

const MOST_CASES: usize = 5;

/// One kind of doubt about an event. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// What is in doubt.
    pub kind: DoubtKind,
    /// How many times it arose.
    pub count: usize,
    /// The first few cases, in words.
    cases: Vec<String>,
}

/// What a [`Doubt`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubtKind {
    /// Other games have the event's name, and another site or season.
    SharedEventName,
    /// A game does not name two different players.
    NoOpponent,
    /// Two names may be of one player.
    SimilarNames,
    /// A name is several players', and a game does not say whose.
    Namesakes,
    /// A player has different opponents in one round, and so may be two people.
    TwoOpponents,
    /// A game is there twice.
    Duplicate,
    /// A game is there twice, with different results.
    DuplicateDisagrees,
    /// Two players have different games with the same colours in one round.
    SecondGameInRound,
    /// A game's tag and its moves give different results.
    ResultsDisagree,
    /// A `Result` tag cannot be read.
    UnreadResult,
    /// A game has no result.
    Unfinished,
}

impl DoubtKind {
    /// A stable name in snake case.
    pub const fn code(self) -> &'static str {
        match self {
            Self::SharedEventName => "shared_event_name",
            Self::NoOpponent => "no_opponent",
            Self::SimilarNames => "similar_names",
            Self::Namesakes => "namesakes",
            Self::TwoOpponents => "two_opponents",
            Self::Duplicate => "duplicate",
            Self::DuplicateDisagrees => "duplicate_disagrees",
            Self::SecondGameInRound => "second_game_in_round",
            Self::ResultsDisagree => "results_disagree",
            Self::UnreadResult => "unread_result",
            Self::Unfinished => "unfinished",
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = match self.kind {
            DoubtKind::SharedEventName => {
                "is also the name of games at another site or time, which have their own table"
            }
            DoubtKind::NoOpponent => "does not name two different players, and is left out",
            DoubtKind::SimilarNames => "may be one player, but have a line each",
            DoubtKind::Duplicate => "is there more than once, and counts once",
            DoubtKind::DuplicateDisagrees => {
                "is there with different results, and the last one counts"
            }
            DoubtKind::SecondGameInRound => "is there as different games, and each counts",
            DoubtKind::ResultsDisagree => {
                "ends with another result than its tag, and the tag counts"
            }
            DoubtKind::Namesakes => {
                "is the name of several FIDE ids, and the games that give none have a line of their own"
            }
            DoubtKind::TwoOpponents => {
                "has two opponents, and may be two people who need different names"
            }
            DoubtKind::UnreadResult => {
                "is no result such as 1-0, 1/2-1/2 or +/-, and gives no points"
            }
            DoubtKind::Unfinished => "has no result",
        };
        write!(f, "{} {rest}.", self.cases[0])?;
        let unnamed = self.count - self.cases.len();
        let unnamed = (unnamed > 0).then(|| format!("and {unnamed} more"));
        match Vec::from_iter(self.cases[1..].iter().cloned().chain(unnamed)).join("; ") {
            others if others.is_empty() => Ok(()),
            others => write!(f, " The same goes for {others}."),
        }
    }
}

/// The doubts so far.
#[derive(Debug, Default)]
pub(super) struct Doubts(Vec<Doubt>);

impl Doubts {
    pub fn add(&mut self, kind: DoubtKind, case: impl fmt::Display) {
        let Some(doubt) = self.0.iter_mut().find(|doubt| doubt.kind == kind) else {
            return self.0.push(Doubt { kind, count: 1, cases: vec![case.to_string()] });
        };
        doubt.count += 1;
        doubt.cases.extend((doubt.count <= MOST_CASES).then(|| case.to_string()));
    }
}

impl From<Doubts> for Vec<Doubt> {
    fn from(doubts: Doubts) -> Self {
        doubts.0
    }
}
