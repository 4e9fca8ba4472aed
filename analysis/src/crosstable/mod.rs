//! The crosstables of a file of games, worked out from its tags and results.
//!
//! ```
//! use checkmate_analysis::crosstable::{GameReport, Grouping, crosstables};
//! use checkmate_domain::{pgn::Reader, variants::Variants};
//!
//! let (text, variants) = (b"[White \"Ada\"] [Black \"Ben\"] 1. e4 0-1", Variants::built_in());
//! let report = GameReport::of(&Reader::new(text, &variants).next_scoresheet().unwrap());
//! let table = &crosstables(vec![report], Grouping::ByEvent, &Default::default())[0];
//! assert_eq!(table.players[table.standings[0].player].name, "Ben");
//! ```

mod copies;
mod doubt;
mod events;
mod players;
mod report;
mod rounds;
mod spellings;

use std::collections::BTreeSet;

use self::doubt::Doubts;
pub use self::doubt::{Doubt, DoubtKind};
pub use self::events::{Event, Grouping};
pub use self::report::{Entrant, GameReport};
use crate::standings::{Standing, Tiebreaks, standings};

/// An event's players, with all their results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crosstable {
    /// Where and when it was played.
    pub event: Event,
    /// By their numbers, the highest rating first.
    pub players: Vec<Entrant>,
    /// What orders those who have the same score.
    pub tiebreaks: Tiebreaks,
    /// The first place first.
    pub standings: Vec<Standing>,
    /// Whether the rounds are those of the games' tags. If not, they are counted in the order of play.
    pub has_given_rounds: bool,
    /// What a person should look at.
    pub doubts: Vec<Doubt>,
}

impl Crosstable {
    /// How many games it has, with the forfeits and the unfinished ones.
    pub fn games(&self) -> usize {
        self.standings.iter().map(|line| line.encounters.len()).sum::<usize>() / 2
    }

    /// The number of its last round.
    pub fn rounds(&self) -> u32 {
        let last = self.standings.iter().filter_map(|line| line.encounters.last());
        last.map(|encounter| encounter.round).max().unwrap_or(0)
    }

    /// Whether everybody is paired with everybody else.
    pub fn is_round_robin(&self) -> bool {
        self.standings.iter().all(|line| {
            let met = BTreeSet::from_iter(line.encounters.iter().map(|it| it.opponent));
            met.len() + 1 == self.players.len()
        })
    }

    /// For each player's number, where their line stands, counted from 1.
    pub fn line_numbers(&self) -> Vec<usize> {
        let mut numbers = vec![0; self.players.len()];
        self.standings.iter().zip(1..).for_each(|(line, number)| numbers[line.player] = number);
        numbers
    }
}

/// A table for each event, in the order in which their names first appear.
pub fn crosstables(
    reports: Vec<GameReport>,
    grouping: Grouping,
    tiebreaks: &Tiebreaks,
) -> Vec<Crosstable> {
    let tabulate = |(reports, mut doubts): (Vec<GameReport>, Doubts)| {
        let event = Event::of(&reports);
        let (players, games) = players::identify(reports, &mut doubts);
        let games = copies::without_copies(games, &mut doubts);
        rounds::doubt_games(&games, &players, &mut doubts);
        let (pairings, has_given_rounds) = rounds::pairings(games, players.len());
        let standings = standings(players.len(), &pairings, tiebreaks);
        spellings::doubt_similar_names(&players, &standings, has_given_rounds, &mut doubts);
        let (tiebreaks, doubts) = (tiebreaks.clone(), doubts.into());
        Crosstable { event, players, tiebreaks, standings, has_given_rounds, doubts }
    };
    events::group(reports, grouping).into_iter().map(tabulate).collect()
}
