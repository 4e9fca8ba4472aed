//! Finds the player who has two lines, because a name was written in two ways.

use std::collections::BTreeSet;

use super::doubt::{DoubtKind, Doubts};
use super::report::Entrant;
use crate::names::words;
use crate::standings::Standing;

/// In a larger field like names are usual, and there are too many pairs to compare.
const MOST_COMPARED: usize = 100;
/// No person has more words, and in a shorter name one letter makes another name.
const MOST_WORDS: usize = 8;
const FEWEST_LETTERS: usize = 6;

/// Doubts each two players with like names who never met, and never played in the same round.
pub(super) fn doubt_similar_names(
    players: &[Entrant],
    standings: &[Standing],
    has_given_rounds: bool,
    doubts: &mut Doubts,
) {
    if players.len() > MOST_COMPARED {
        return;
    }
    let spellings = Vec::from_iter(players.iter().map(|player| Spelling::of(&player.name)));
    for (place, one) in standings.iter().enumerate() {
        let rounds = BTreeSet::from_iter(one.encounters.iter().map(|it| it.round));
        for other in &standings[place + 1..] {
            let [first, second] = [one, other].map(|line| &players[line.player]);
            let pair = spellings[one.player].as_ref().zip(spellings[other.player].as_ref());
            let are_two = || {
                let mut games = other.encounters.iter();
                first.fide_id.is_some() && second.fide_id.is_some()
                    || games.any(|it| {
                        it.opponent == one.player || has_given_rounds && rounds.contains(&it.round)
                    })
            };
            if pair.is_some_and(|(one, other)| one.is_like(other)) && !are_two() {
                doubts.add(
                    DoubtKind::SimilarNames,
                    format_args!("{} and {}", first.name, second.name),
                );
            }
        }
    }
}

struct Spelling {
    /// In the order of the alphabet.
    words: Vec<String>,
    letters: Vec<char>,
}

impl Spelling {
    /// Of a person's name. `Engine 1` and `Engine 2` are two.
    fn of(name: &str) -> Option<Self> {
        let mut words = words(name);
        words.sort_unstable();
        let letters = words.concat().chars().collect();
        (words.len() <= MOST_WORDS && !name.contains(char::is_numeric))
            .then_some(Self { words, letters })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.is_short_for(other) || other.is_short_for(self) || self.is_slip_for(other)
    }

    fn is_short_for(&self, whole: &Self) -> bool {
        self.words.iter().any(|word| whole.words.contains(word))
            && self.words.iter().all(|word| whole.words.iter().any(|it| it.starts_with(word)))
    }

    /// Whether they differ in at most two letters side by side.
    fn is_slip_for(&self, other: &Self) -> bool {
        let (own, others) = (self.letters.iter(), other.letters.iter());
        let start = own.clone().zip(others.clone()).take_while(|(a, b)| a == b).count();
        let end = own.rev().zip(others.rev()).take_while(|(a, b)| a == b).count();
        let [shorter, longer] =
            [usize::min, usize::max].map(|it| it(self.letters.len(), other.letters.len()));
        shorter >= FEWEST_LETTERS && (start + end).min(shorter) + 2 >= longer
    }
}
