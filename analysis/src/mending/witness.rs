//! The opponent's scoresheet, and how its moves line up with those of the first.

use std::cmp::Reverse;

use checkmate_domain::pgn::{GameResult, Scoresheet};

use super::language;
use super::sheet::{Cell, Second, Sheet};
use super::writing::Writing;

/// How far the two sheets may drift apart, in plies.
const DRIFT: usize = 12;
/// Sheets that share none of so many last moves have only their opening in common.
const ENDING: usize = 3;

/// A second record of a game, which may have slips of its own.
#[derive(Clone, Debug)]
pub struct Witness {
    /// The words of each player's name.
    players: [Vec<String>; 2],
    /// Without the board's number, as in `3.12`.
    round: Option<u32>,
    result: GameResult,
    variant: &'static str,
    moves: Vec<Writing>,
}

impl Witness {
    /// There is none if the tags of `sheet` give no start.
    pub fn new(sheet: &Scoresheet<'_>) -> Option<Self> {
        let start = sheet.start()?;
        let language = language::of(sheet.entries(), sheet.language(), start);
        let cells = Sheet::new(sheet, start, language).cells.into_iter();
        let moves = cells.filter(|cell| !cell.is_idle).map(|cell| cell.writing).collect();
        let round = sheet.tag("Round").and_then(|it| it.split('.').next()?.trim().parse().ok());
        let (result, variant) = (sheet.result(), start.variant_name());
        Some(Self { players: players(sheet), round, result, variant, moves })
    }

    pub(super) fn plies(&self) -> usize {
        self.moves.len()
    }

    /// Its result, if both are known and they differ.
    pub(super) fn contradicts(&self, result: GameResult) -> Option<GameResult> {
        let are_known = ![result, self.result].contains(&GameResult::Unknown);
        (are_known && result != self.result).then_some(self.result)
    }

    /// Whether nothing in the tags says that `other` is another game.
    fn may_be(&self, other: &Self) -> bool {
        let is_within = |name: &[String], fuller: &[String]| {
            name.iter().all(|word| fuller.iter().any(|it| is_same_word(word, it)))
        };
        let mut names = self.players.iter().zip(&other.players);
        self.variant == other.variant
            && self.round.zip(other.round).is_none_or(|(ours, theirs)| ours == theirs)
            && names.all(|(ours, theirs)| is_within(ours, theirs) || is_within(theirs, ours))
    }

    /// Whether both name both players, or else the shorter ends with moves that the other has too.
    fn stays_with(&self, other: &Self) -> bool {
        let is_named = self.players.iter().chain(&other.players).all(|name| !name.is_empty());
        let mut both = [&self.moves, &other.moves];
        both.sort_by_key(|moves| moves.len());
        let [shorter, longer] = both;
        let near = &longer[shorter.len().saturating_sub(DRIFT)..];
        let mut ending = shorter.iter().rev().filter(|it| !it.is_blank()).take(ENDING);
        is_named || ending.any(|ours| near.iter().take(2 * DRIFT).any(|it| it.agrees_with(ours)))
    }

    /// The one among `others` that is most like this, if it may be the same game and has at least
    /// half of the same moves.
    pub(super) fn partner<'a>(&self, others: &'a [Self]) -> Option<&'a Self> {
        let with_likeness = |other: &'a Self| {
            let is_near = |(index, ours): &(usize, &Writing)| {
                other
                    .moves
                    .iter()
                    .skip(index.saturating_sub(3))
                    .take(7)
                    .any(|it| it.agrees_with(ours))
            };
            let shared = self.moves.iter().enumerate().filter(is_near).count();
            let shorter = self.moves.len().min(other.moves.len());
            (shared > 0 && 2 * shared >= shorter)
                .then_some(((shared, Reverse(other.moves.len())), other))
        };
        let alike = others.iter().rev().filter(|it| self.may_be(it) && self.stays_with(it));
        let alike = alike.filter_map(with_likeness);
        alike.max_by_key(|&(likeness, _)| likeness).map(|(_, other)| other)
    }

    /// Adds what it has to the `cells` of the first sheet, in cells of its own where that has none.
    pub(super) fn merged_into(&self, cells: Vec<Cell>) -> Vec<Cell> {
        let moves =
            Vec::from_iter(cells.iter().filter(|cell| !cell.is_idle).map(|cell| &cell.writing));
        let pairs = self.beside(&moves);
        let last = pairs.iter().rposition(|(_, theirs)| theirs.is_some()).unwrap_or(0);
        let (mut merged, mut cells) = (Vec::new(), cells.into_iter().peekable());
        for (place, (ours, theirs)) in pairs.into_iter().enumerate() {
            let second = match theirs {
                Some(writing) if !writing.is_blank() => Second::Wrote(writing.clone()),
                None if place < last => Second::Lacking,
                _ => Second::Silent,
            };
            merged.extend(std::iter::from_fn(|| cells.next_if(|cell| cell.is_idle)));
            match ours.and_then(|_| cells.next()) {
                Some(cell) => merged.push(Cell { second, ..cell }),
                None if matches!(second, Second::Silent) => {}
                None => {
                    let writing = Writing::blank();
                    merged.push(Cell {
                        entry: None,
                        writing,
                        is_idle: false,
                        number: None,
                        second,
                    });
                }
            }
        }
        merged.extend(cells);
        merged
    }

    /// Each of `ours`, by its index, and each of its own moves, side by side with the fewest
    /// differences. Either sheet may stop early.
    fn beside(&self, ours: &[&Writing]) -> Vec<(Option<usize>, Option<&Writing>)> {
        const FAR: u32 = u32::MAX / 2;
        const GAP: u32 = 4;
        let theirs = &self.moves;
        let differs = |i: usize, j: usize| match (ours[i], &theirs[j]) {
            (one, other) if one.agrees_with(other) => 0,
            (one, other) if one.is_blank() || other.is_blank() => 1,
            _ => 5,
        };
        // The cost of the rest from each pair of places, in a band round the diagonal.
        let mut table = vec![[FAR; 2 * DRIFT + 1]; ours.len() + 1];
        let cell = |i: usize, j: usize| (j + DRIFT).checked_sub(i).filter(|&it| it <= 2 * DRIFT);
        let steps = |table: &[[u32; 2 * DRIFT + 1]], i: usize, j: usize| {
            let rest = |i: usize, j: usize| cell(i, j).map_or(FAR, |cell| table[i][cell]);
            let ways = [(differs(i, j), 1, 1), (GAP, 1, 0), (GAP, 0, 1)];
            let totals = ways.map(|(cost, di, dj)| (cost + rest(i + di, j + dj), di, dj));
            totals.into_iter().min_by_key(|way| way.0).unwrap_or_default()
        };
        for i in (0..=ours.len()).rev() {
            for j in (i.saturating_sub(DRIFT)..=theirs.len().min(i + DRIFT)).rev() {
                let left_over = (ours.len() - i + theirs.len() - j).min(DRIFT) as u32;
                let is_end = i == ours.len() || j == theirs.len();
                table[i][j + DRIFT - i] = if is_end { left_over } else { steps(&table, i, j).0 };
            }
        }
        let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
        while i < ours.len() && j < theirs.len() {
            let (_, di, dj) = steps(&table, i, j);
            pairs.push(((di == 1).then_some(i), (dj == 1).then(|| &theirs[j])));
            (i, j) = (i + di, j + dj);
        }
        pairs.extend((i..ours.len()).map(|i| (Some(i), None)));
        pairs.extend(theirs[j..].iter().map(|writing| (None, Some(writing))));
        pairs
    }
}

fn players(sheet: &Scoresheet<'_>) -> [Vec<String>; 2] {
    ["White", "Black"].map(|side| {
        let mut name = sheet.tag(side).unwrap_or_default().to_lowercase();
        name.retain(|it| !matches!(it, '\u{300}'..='\u{36f}'));
        let words = name.split(|c: char| !c.is_alphabetic());
        let words = words.filter(|word| word.chars().nth(1).is_some());
        words.map(str::to_owned).collect()
    })
}

/// A letter with an accent passes for any plain one, so long as most letters are the same. The moves
/// must agree too, and so the tables of Unicode would add nothing but their size.
fn is_same_word(one: &str, other: &str) -> bool {
    let (length, letters) = (one.chars().count(), || one.chars().zip(other.chars()));
    length == other.chars().count()
        && letters().all(|(one, other)| one == other || one.is_ascii() != other.is_ascii())
        && 2 * letters().filter(|(one, other)| one == other).count() >= length
}
