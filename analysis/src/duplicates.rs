//! Finds the copies of a game in an archive of any size.
//!
//! Two records are copies if they have the same variant, start and main line. Short games are often
//! played again, so for those the players, the date and the round must not tell them apart either.
//! Only a hash and a place are kept of each game.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use checkmate_domain::Move;
use checkmate_domain::pgn::{GameResult, RecordedGame};

use crate::date::Date;
use crate::names::{is_abbreviation, words};

/// A game with a winner is short below so many moves, and any other below the second number.
pub const SHORT_MOVES: (usize, usize) = (20, 30);

/// A short game is held against so many others with its moves, beside those with its very tags.
const MOST_COMPARED: usize = 256;

/// Where a game begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The number of its file or stream.
    pub input: u32,
    /// Its line there.
    pub line: u32,
    /// How many games begin earlier on that line.
    pub on_line: u16,
}

/// The copy of a game that is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept {
    /// Where it is.
    pub place: Place,
    /// How much it is annotated, as [`weight`] gives it.
    pub weight: u16,
}

/// How much a game is annotated. Any comment outweighs the readings of a clock.
pub fn weight(record: &RecordedGame<'_>) -> u16 {
    let (written, commands) = record.annotation_bytes();
    // Past 16 KiB, only hundreds of bytes count.
    let written = written.min(16 << 10) + written.saturating_sub(16 << 10) / 512;
    u16::try_from(2 * written + usize::from(commands > 0)).unwrap_or(u16::MAX)
}

/// What makes a game the one that it is.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// In two halves, so that an entry of the map needs no padding.
    moves: [u32; 2],
    /// Of a game that is short, or would be as a draw.
    occasion: Option<Occasion>,
    is_short: bool,
}

impl Identity {
    /// Of `record`.
    pub fn of(record: &RecordedGame<'_>) -> Self {
        let game = record.game();
        let spelled = |m: Move| {
            [
                m.from().index() as u8,
                m.to().index() as u8,
                m.arriving().map_or(0, |it| it.letter() as u8),
            ]
        };
        let (moves, start) =
            (Vec::from_iter(game.played().into_iter().flat_map(spelled)), game.start_fen());
        // The move counters are not a part of the start.
        let start = start.rsplitn(3, ' ').last();
        let hash = hash_of((game.variant_name(), start, moves));
        let (length, is_won) =
            (game.ply().div_ceil(2), matches!(record.result(), GameResult::Win(_)));
        Self {
            moves: [(hash >> 32) as u32, hash as u32],
            occasion: (length < SHORT_MOVES.1).then(|| Occasion::of(record)),
            is_short: length < if is_won { SHORT_MOVES.0 } else { SHORT_MOVES.1 },
        }
    }
}

/// Who played a game and when, as far as its tags say. What is not known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Occasion {
    /// A fuller spelling of a name has every bit of a shorter one.
    players: [[u32; 2]; 2],
    /// The year, month, day, round and time of day.
    when: [u16; 5],
}

impl Occasion {
    fn of(record: &RecordedGame<'_>) -> Self {
        let players = ["White", "Black"].map(|side| {
            let words = words(record.tag(side).unwrap_or_default());
            words
                .iter()
                .filter(|word| word.starts_with(char::is_alphanumeric))
                .fold([0; 2], add_word)
        });
        let Date(year, month, day) = Date::of(record.tags()).unwrap_or(Date(0, 0, 0));
        let round = record.tag("Round").and_then(|it| it.split('.').next()?.trim().parse().ok());
        let time = record.tag("UTCTime").map_or(0, |it| hash_of(it) as u16 | 1);
        Self { players, when: [year, month.into(), day.into(), round.unwrap_or(0), time] }
    }

    fn may_be(&self, other: &Self) -> bool {
        let is_within =
            |name: [u32; 2], fuller: [u32; 2]| (name[0] & !fuller[0]) | (name[1] & !fuller[1]) == 0;
        let mut names = self.players.into_iter().zip(other.players);
        let mut times = self.when.into_iter().zip(other.when);
        names.all(|(one, other)| is_within(one, other) || is_within(other, one))
            && times.all(|(one, other)| one == other || one == 0 || other == 0)
    }

    fn completed_by(mut self, other: &Self) -> Self {
        if self.may_be(other) {
            let names =
                self.players.as_flattened_mut().iter_mut().zip(other.players.as_flattened());
            names.for_each(|(own, added)| *own |= added);
            self.when.iter_mut().zip(other.when).for_each(|(own, added)| *own |= added);
        }
        self
    }
}

/// Sets a bit for a word's initial, and three for the whole of it unless it is an abbreviation.
fn add_word([initials, wholes]: [u32; 2], word: &String) -> [u32; 2] {
    let initial = word.chars().next().map_or(0, u32::from);
    let hash = if is_abbreviation(word) { None } else { Some(hash_of(word)) };
    let bits =
        hash.map_or(0, |hash| (0..3).fold(0, |bits, at| bits | 1 << (hash >> (8 * at) & 31)));
    [initials | 1 << (initial % 32), wholes | bits]
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The games that have been met, each with its copy that is kept.
#[derive(Debug, Default)]
pub struct Duplicates {
    // Trees grow a little at a time, where a hash table would need thrice its size to grow.
    long: BTreeMap<[u32; 2], Kept>,
    short: BTreeMap<([u32; 2], Occasion), Kept>,
}

impl Duplicates {
    /// Notes a game. It takes the place of a copy that has less weight, if `may_replace`.
    pub fn add(&mut self, game: &Identity, copy: Kept, may_replace: bool) {
        let kept = match game.occasion {
            None => self.long.entry(game.moves).or_insert(copy),
            Some(own) => {
                // All that the copies say is kept, or a game with no names would join any two others.
                let (found, kept) = self.copies(game, own).next().unwrap_or((own, copy));
                self.short.remove(&(game.moves, found));
                self.short.entry((game.moves, found.completed_by(&own))).or_insert(kept)
            }
        };
        if may_replace && copy.weight > kept.weight {
            *kept = copy;
        }
    }

    /// The copy that is kept in place of the game at `place`, unless that is kept itself.
    pub fn kept_instead(&self, game: &Identity, place: Place) -> Option<Kept> {
        let kept = match game.occasion {
            None => *self.long.get(&game.moves)?,
            Some(own) => self
                .copies(game, own)
                .map(|(_, kept)| kept)
                .min_by_key(|it| (it.place != place, it.place))?,
        };
        (kept.place != place).then_some(kept)
    }

    fn copies(&self, game: &Identity, own: Occasion) -> impl Iterator<Item = (Occasion, Kept)> {
        let alike = self.short.range((game.moves, Occasion::default())..);
        let alike = alike.take_while(|((moves, _), _)| *moves == game.moves).take(MOST_COMPARED);
        let found = self.short.get_key_value(&(game.moves, own)).into_iter().chain(alike);
        found
            .map(|(&(_, occasion), &kept)| (occasion, kept))
            .filter(move |(it, _)| !game.is_short || it.may_be(&own))
    }
}
