//! A game, and what a player's games add up to.

use checkmate_domain::pgn::Score;
use checkmate_domain::{ByColor, Color};

use super::points::Points;
use super::tiebreak::Tiebreak;

/// A game of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// Its round, counted from 1.
    pub round: u32,
    /// Its players' numbers, counted from 0.
    pub players: ByColor<usize>,
    /// Its result so far.
    pub score: Score,
}

impl Pairing {
    pub(super) fn encounter_of(self, color: Color) -> Encounter {
        Encounter { round: self.round, opponent: self.players[!color], color, score: self.score }
    }
}

/// A game as one of its players had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    /// Its round.
    pub round: u32,
    /// The other player's number.
    pub opponent: usize,
    /// The player's own colour.
    pub color: Color,
    /// Its result so far.
    pub score: Score,
}

impl Encounter {
    /// What the player got, once the game has a result.
    pub fn points(self) -> Option<Points> {
        self.score.half_points(self.color).map(|halves| Points::from_halves(halves.into()))
    }

    /// Whether the game was not played.
    pub fn is_forfeit(self) -> bool {
        matches!(self.score, Score::Forfeit(_))
    }
}

/// A player's line of the standings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The player's number.
    pub player: usize,
    /// The place, counted from 1. Players whom no tie-break splits share the best of theirs.
    pub rank: usize,
    /// The score.
    pub points: Points,
    /// How many games have a result, with the forfeits.
    pub games: u32,
    /// The place among those who were still level, if their games with each other split them.
    pub direct_encounter: Option<usize>,
    /// See [`Tiebreak::Wins`].
    pub wins: u32,
    /// See [`Tiebreak::GamesWon`].
    pub games_won: u32,
    /// See [`Tiebreak::SonnebornBerger`].
    pub sonneborn_berger: Points,
    /// See [`Tiebreak::Koya`].
    pub koya: Points,
    /// Every game, by its round.
    pub encounters: Vec<Encounter>,
}

impl Standing {
    pub(super) fn new(player: usize) -> Self {
        Self { player, ..Self::default() }
    }

    pub(super) fn add(&mut self, encounter: Encounter) {
        self.encounters.push(encounter);
        let Some(points) = encounter.points() else { return };
        self.points += points;
        self.games += 1;
        self.wins += u32::from(points == Points::ONE);
        self.games_won += u32::from(points == Points::ONE && !encounter.is_forfeit());
    }

    /// The value of which more is better. Direct encounter has none, but only a place.
    pub fn tiebreak(&self, tiebreak: Tiebreak) -> Option<Points> {
        Some(match tiebreak {
            Tiebreak::DirectEncounter => return None,
            Tiebreak::Wins => Points::from_halves(2 * self.wins),
            Tiebreak::GamesWon => Points::from_halves(2 * self.games_won),
            Tiebreak::SonnebornBerger => self.sonneborn_berger,
            Tiebreak::Koya => self.koya,
        })
    }
}
