//! An event's standings, with each player's results.

pub mod trf;

use checkmate_analysis::crosstable::{Crosstable, Doubt, Entrant};
use checkmate_analysis::date::Date;
use checkmate_analysis::standings::{Encounter, Standing};
use serde::Serialize;

use crate::notes::WarningDocument;

/// The crosstable of one event.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CrosstableDocument {
    /// Its name, with its section.
    pub event: Option<String>,
    /// Where it was played.
    pub site: Option<String>,
    /// The day of its first game, as `2002-02-23`, or as much of that as is known.
    pub first_date: Option<String>,
    /// The day of its last game.
    pub last_date: Option<String>,
    /// The tie-breaks that order the standings, the first one first.
    pub tiebreaks: Vec<String>,
    /// A line for each player, the first place first.
    pub standings: Vec<StandingDocument>,
    /// What a person should look at.
    pub warnings: Vec<WarningDocument>,
}

impl From<&Crosstable> for CrosstableDocument {
    fn from(table: &Crosstable) -> Self {
        let day = |date: Date| date.to_string().replace('.', "-");
        let (first_date, last_date) = table.event.dates.unzip();
        Self {
            event: table.event.name.clone(),
            site: table.event.site.clone(),
            first_date: first_date.map(day),
            last_date: last_date.map(day),
            tiebreaks: table.tiebreaks.in_order().iter().map(|it| it.name().to_owned()).collect(),
            standings: table.standings.iter().map(|it| StandingDocument::new(it, table)).collect(),
            warnings: table.doubts.iter().map(Into::into).collect(),
        }
    }
}

/// A player's line of the standings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StandingDocument {
    /// The place. Players whom no tie-break splits share the best of theirs.
    pub rank: usize,
    /// The player's own number in the event, from 1.
    pub number: usize,
    /// The player's name.
    pub name: String,
    /// The player's rating.
    pub rating: Option<u16>,
    /// Three capitals, such as `NOR`.
    pub federation: Option<String>,
    /// The player's number at FIDE.
    pub fide_id: Option<u32>,
    /// The score.
    pub points: f64,
    /// How many games have a result, with the forfeits.
    pub games: u32,
    /// The place among those who were level, if their games with each other split them.
    pub direct_encounter: Option<usize>,
    /// The number of wins, with those by forfeit.
    pub wins: u32,
    /// The number of wins at the board.
    pub games_won: u32,
    /// The sum of each game's points times that opponent's score.
    pub sonneborn_berger: f64,
    /// The points against those who have half the greatest possible score, or more.
    pub koya: f64,
    /// Every game, in the order of play.
    pub results: Vec<EncounterDocument>,
}

impl StandingDocument {
    fn new(line: &Standing, table: &Crosstable) -> Self {
        let Entrant { name, rating, federation, fide_id } = table.players[line.player].clone();
        Self {
            rank: line.rank,
            number: line.player + 1,
            name,
            rating,
            federation,
            fide_id,
            points: line.points.into(),
            games: line.games,
            direct_encounter: line.direct_encounter,
            wins: line.wins,
            games_won: line.games_won,
            sonneborn_berger: line.sonneborn_berger.into(),
            koya: line.koya.into(),
            results: line.encounters.iter().map(|&it| EncounterDocument::new(it, table)).collect(),
        }
    }
}

/// A game as one of its players had it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EncounterDocument {
    /// Its round, if the event's rounds are known.
    pub round: Option<u32>,
    /// The other player's name.
    pub opponent: String,
    /// The other player's `number`.
    pub opponent_number: usize,
    /// The player's own colour.
    pub color: String,
    /// As on the scoresheet, with White first: `1-0`, `1/2-0`, `-/+` or `*`, for example.
    pub result: String,
    /// What the player got, once there is a result.
    pub points: Option<f64>,
    /// Whether the game was not played.
    pub forfeit: bool,
}

impl EncounterDocument {
    fn new(encounter: Encounter, table: &Crosstable) -> Self {
        Self {
            round: table.has_given_rounds.then_some(encounter.round),
            opponent: table.players[encounter.opponent].name.clone(),
            opponent_number: encounter.opponent + 1,
            color: encounter.color.name().to_owned(),
            result: encounter.score.as_str().to_owned(),
            points: encounter.points().map(Into::into),
            forfeit: encounter.is_forfeit(),
        }
    }
}

impl From<&Doubt> for WarningDocument {
    fn from(doubt: &Doubt) -> Self {
        Self::new(doubt.kind.code(), doubt.to_string())
    }
}
