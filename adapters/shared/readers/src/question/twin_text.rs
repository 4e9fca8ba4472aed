//! Reads a twin's changes: Popeye's commands in its three languages, or the signs of printed problems.

use checkmate_domain::solver::Stipulation;
use checkmate_domain::{Bitboard, Color, Role, Setup, Square};

use super::change::Change;
use super::solutions::split_count;
use crate::algebraic::{Letters, color, is_short_for, pieces};
use crate::lines::{list_items, quoted};

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);

/// What arrows are made of.
const ARROWS: [char; 9] = ['-', '=', '<', '>', '→', '↔', '⇒', '−', '–'];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Continued,
    Move,
    Exchange,
    Remove,
    Add,
    Substitute,
    Rotate,
    Mirror,
    Shift,
    Recolour,
    Stipulation,
    Condition,
}

const VERBS: [(Verb, [&str; 3]); 12] = [
    (Verb::Continued, ["continued", "enplus", "ferner"]),
    (Verb::Move, ["move", "deplacement", "versetze"]),
    (Verb::Exchange, ["exchange", "echange", "tausche"]),
    (Verb::Remove, ["remove", "ote", "entferne"]),
    (Verb::Add, ["add", "ajoute", "hinzufuegen"]),
    (Verb::Substitute, ["substitute", "remplace", "ersetze"]),
    (Verb::Rotate, ["rotate", "rotation", "Drehung"]),
    (Verb::Mirror, ["mirror", "miroir", "Spiegelung"]),
    (Verb::Shift, ["shift", "translation", "Verschiebung"]),
    (Verb::Recolour, ["PolishType", "CouleurEchange", "Farbwechsel"]),
    (Verb::Stipulation, ["stipulation", "enonce", "Forderung"]),
    (Verb::Condition, ["condition", "condition", "Bedingung"]),
];

const HOW: &str = "A twin is written as in \"move a1 a2\", and may also add, remove, exchange, substitute, \
                   rotate, mirror, shift or give another stipulation.";

/// The changes of one twin, in the `language` that Popeye's reader has found.
pub(super) fn read(text: &str, language: usize) -> Result<Vec<Change>, String> {
    let words = Vec::from_iter(list_items(text));
    let mut reader = Reader { words: &words, language, changes: Vec::new() };
    while let [word, ..] = *reader.words {
        let rest = reader.words.join(" ");
        reader.change(word)?.ok_or_else(|| format!("{} is not read. {HOW}", quoted(&rest)))?;
    }
    Ok(reader.changes)
}

struct Reader<'a> {
    words: &'a [&'a str],
    language: usize,
    changes: Vec<Change>,
}

/// A square, with any colour and piece that are written before it, as in `wRa1`.
type Man = (Option<Color>, Option<Role>, Square);

impl<'a> Reader<'a> {
    fn verb(&self, word: &str) -> Option<Verb> {
        VERBS.iter().find(|it| is_short_for(word, it.1[self.language], 2)).map(|it| it.0)
    }

    /// The next words that `fit`.
    fn take(&mut self, most: usize, fit: impl Fn(&Self, &str) -> bool) -> &'a [&'a str] {
        let count = self.words.iter().take(most).take_while(|word| fit(self, word)).count();
        self.words.split_off(..count).unwrap_or_default()
    }

    /// Reads the change that begins with `word`, if there is one.
    fn change(&mut self, word: &str) -> Result<Option<()>, String> {
        let Some(verb) = self.verb(word) else { return Ok(self.sign(word)) };
        self.take(1, |_, _| true);
        let operands = match verb {
            Verb::Add => self.take(usize::MAX, |it, word| {
                it.verb(word).is_none() && word.chars().all(char::is_alphanumeric)
            }),
            Verb::Substitute => self.take(2, |_, _| true),
            Verb::Rotate | Verb::Condition => self.take(1, |_, _| true),
            _ => &[],
        };
        let role = |name| Letters::ALL[self.language].role(name, name);
        let change = match (verb, operands) {
            (Verb::Continued, _) => Some(Change::Continued),
            (Verb::Recolour, _) => Some(Change::Recolour),
            (Verb::Move, _) => self.pair().map(|(from, _, to)| Change::Move(from.2, to.2)),
            (Verb::Exchange, _) => {
                self.pair().map(|(one, _, other)| Change::Exchange(one.2, other.2))
            }
            (Verb::Shift, _) => self.pair().map(|(from, _, to)| Change::Shift(from.2, to.2)),
            (Verb::Mirror, _) => {
                let corners = self.pair().map(|(one, _, other)| (one.2, other.2));
                corners
                    .filter(|&(one, other)| (CORNERS & (Bitboard::of(one) | other)).many())
                    .map(|(one, other)| Change::Mirror(one, other))
            }
            (Verb::Remove, _) => return Ok(self.removals("")),
            (Verb::Stipulation, _) => return Ok(self.stipulation()),
            (Verb::Add, [_, _, ..]) => {
                let mut added = Setup::default();
                pieces(&operands.join(" "), self.language, &mut added)?;
                self.changes.extend(added.placement().pieces_on(Bitboard::ALL).map(Change::Add));
                return Ok(Some(()));
            }
            (Verb::Substitute, [old, new]) => Some(Change::Substitute(role(old)?, role(new)?)),
            (Verb::Rotate, [angle]) => (1..4)
                .find(|turns| angle.trim_end_matches('°') == (90 * u16::from(*turns)).to_string())
                .map(Change::Rotate),
            (Verb::Condition, [name]) => {
                return Err(format!(
                    "It has the fairy condition {}, which is not played.",
                    quoted(name)
                ));
            }
            _ => None,
        };
        Ok(change.map(|change| self.changes.push(change)))
    }

    /// `wRa1->a2`, `wRa1->wQa1`, `a1<->h1`, `a1=>a2` for a shift, `-bPe5`, `+wSg5` or `h#3`.
    fn sign(&mut self, word: &str) -> Option<()> {
        if ["+", "&", "and"].contains(&word) {
            // At the start it continues the twin before, and elsewhere it only joins two changes.
            self.changes.extend(self.changes.is_empty().then_some(Change::Continued));
            self.take(1, |_, _| true);
        } else if let Some(added) = word.strip_prefix('+') {
            let (color, role, square) = self.man(added)?;
            self.changes.push(Change::Add(role?.of(color?).on(square)));
            self.take(1, |_, _| true);
        } else if word.starts_with(['-', '−', '–']) {
            self.take(1, |_, _| true);
            self.removals(word.trim_start_matches(['-', '−', '–']))?;
        } else if Stipulation::is_written(word) {
            self.stipulation()?;
        } else {
            let (from, arrow, (color, role, to)) = self.pair()?;
            match role {
                _ if arrow.contains(['<', '↔']) => {
                    self.changes.push(Change::Exchange(from.2, to))
                }
                Some(role) => self.changes.extend([
                    Change::Remove(from.2),
                    Change::Add(role.of(color.or(from.0)?).on(to)),
                ]),
                None if arrow.contains(['=', '⇒']) => {
                    self.changes.push(Change::Shift(from.2, to))
                }
                None => self.changes.push((!arrow.is_empty()).then_some(Change::Move(from.2, to))?),
            }
        }
        Some(())
    }

    /// With any number of solutions after it.
    fn stipulation(&mut self) -> Option<()> {
        let text = |count: usize| self.words.get(..count).map(|words| words.join(" "));
        let count = (2..=3)
            .find(|&count| text(count).is_some_and(|it| split_count(&it).1.is_some()))
            .unwrap_or(1);
        self.changes.push(Change::Stipulation(text(count)?));
        self.take(count, |_, _| true);
        Some(())
    }

    /// The men of `first`, and of each next word that is nothing but men.
    fn removals(&mut self, first: &str) -> Option<()> {
        let others = self.take(usize::MAX, |it, word| it.men(word).is_some());
        let words = [first].into_iter().filter(|it| !it.is_empty()).chain(others.iter().copied());
        let men = words.map(|word| self.men(word)).collect::<Option<Vec<_>>>()?.concat();
        for man in &men {
            self.expect(*man);
            self.changes.push(Change::Remove(man.2));
        }
        (!men.is_empty()).then_some(())
    }

    /// Two men and any arrow between them, in one word or in up to three.
    fn pair(&mut self) -> Option<(Man, String, Man)> {
        let read = |count: usize| {
            let text = self.words.get(..count)?.concat();
            let (first, rest) = text.split_at(text.find(|it: char| it.is_ascii_digit())? + 1);
            let second = rest.trim_start_matches(ARROWS);
            Some((
                count,
                self.man(first)?,
                rest[..rest.len() - second.len()].to_owned(),
                self.man(second)?,
            ))
        };
        let (count, first, arrow, second) = (1..=3).find_map(read)?;
        self.take(count, |_, _| true);
        self.expect(first);
        Some((first, arrow, second))
    }

    fn expect(&mut self, (color, role, square): Man) {
        self.changes.extend(role.map(|role| Change::Expect(square, color, role)));
    }

    /// `a1`, `a1b1` or `wRa1`.
    fn men(&self, word: &str) -> Option<Vec<Man>> {
        word.split_inclusive(|it: char| it.is_ascii_digit()).map(|it| self.man(it)).collect()
    }

    fn man(&self, word: &str) -> Option<Man> {
        let (name, square) = word.split_at_checked(word.len().checked_sub(2)?)?;
        let (side, letter) = name.split_at_checked(name.len().saturating_sub(1))?;
        let side = if side.is_empty() { None } else { Some(color(side, self.language)??) };
        let role = if letter.is_empty() {
            None
        } else {
            Some(Letters::ALL[self.language].role(letter, word).ok()?)
        };
        Some((side, role, Square::from_name(square)?))
    }
}
