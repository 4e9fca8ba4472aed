//! Popeye's options, which Olive and YACPDB have too.

use checkmate_domain::solver::{Goal, Stipulation};
use checkmate_domain::{Bitboard, Square};

use super::remark::is_condition;
use super::{FenField, Question};
use crate::lines::{list_items, may_be_move, quoted};

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    /// It only says what Popeye prints, or how it searches.
    None,
    NoCastling,
    EnPassant,
    /// The helpmate is half a move shorter, so White begins.
    WhiteToPlay,
    /// The other side begins.
    HalfDuplex,
}

/// Their names in English, French and German.
const OPTIONS: [(Effect, &str); 5] = [
    (
        Effect::None,
        "Beep Defence Intelligent KeepMatingPiece MaxFlightsquares MaxSolutions MaxTime MoveNumbers \
         NoBoard NonTrivial NoShortVariations NoThreat SetPlay StartMoveNumber StopOnShortSolutions \
         Threat Try UpToMoveNumber Variations \
         Apparent Bip Defense Enroute Essais MaxCasesFuites MaxTemps Menace SansEchiquier \
         SansMenace SansVariantesCourtes Trace Variantes \
         Drohung MaxFluchtFelder MaxLoesungen MaxZeit NichtTrivial OhneBrett OhneDrohung \
         OhneKurzVarianten Pieps Satzspiel StartZugnummer Varianten Verfuehrung Widerlegung Zugnummern",
    ),
    (Effect::NoCastling, "NoCastling SansRoquer KeineRochade"),
    (Effect::EnPassant, "EnPassant"),
    (Effect::WhiteToPlay, "WhiteToPlay ApparentSeul WeissBeginnt"),
    (Effect::HalfDuplex, "HalfDuplex DemiDuplex HalbDuplex"),
];

/// The effect of the option that `word` is, or is short for.
fn effect(word: &str) -> Option<Effect> {
    let names = || OPTIONS.iter().flat_map(|&(it, names)| names.split(' ').map(move |n| (it, n)));
    let is_short =
        |name: &str| name.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let exact = names().find(|(_, name)| name.eq_ignore_ascii_case(word));
    let mut longer = names().filter(|(_, name)| word.len() >= 3 && is_short(name));
    let only = || longer.next().filter(|first| longer.all(|other| other.0 == first.0));
    exact.or_else(only).map(|(effect, _)| effect)
}

/// The squares of a word such as `a1h1`.
fn squares(word: &str) -> Option<Bitboard> {
    (0..word.len()).step_by(2).map(|at| Square::from_name(word.get(at..at + 2)?)).collect()
}

/// The words of a list, which a cell may hold in brackets and quotes.
fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(['[', ']', '"', '\'']).flat_map(list_items)
}

impl Question {
    /// Honours a list of options, each followed by any numbers or squares of its own.
    pub(super) fn set_options(&mut self, list: &str) -> Result<(), String> {
        let mut last = Effect::None;
        let mut words = words(list).peekable();
        while let Some(word) = words.next() {
            match (last, squares(word)) {
                (Effect::NoCastling, Some(squares)) => self.moved |= squares,
                // It names the pawn's whole path, or just the square that it passed.
                (Effect::EnPassant, Some(path)) => {
                    let passed = (path & (Bitboard::rank(2) | Bitboard::rank(5))).into_iter();
                    self.beside.extend(passed.map(|it| (FenField::EnPassant, it.to_string())));
                }
                _ if word.parse::<u32>().is_ok() => {}
                _ => {
                    last = effect(word).ok_or_else(|| {
                        let name = quoted(word);
                        format!("It has the condition or option {name}, which is not played.")
                    })?;
                    self.begin_otherwise(last, word)?;
                    if last == Effect::NoCastling
                        && words.peek().and_then(|it| squares(it)).is_none()
                    {
                        self.moved = Bitboard::ALL;
                    }
                }
            }
        }
        let rights = self.given(FenField::Castling).or(self.written_fen().nth(2)).unwrap_or("-");
        let has_moved = |pair| squares(pair).is_some_and(|it| (it & self.moved).any());
        let pairs = [('K', "e1h1"), ('Q', "e1a1"), ('k', "e8h8"), ('q', "e8a8")];
        if pairs.into_iter().any(|(right, pair)| rights.contains(right) && has_moved(pair)) {
            return Err(format!("NoCastling contradicts the castling rights {}.", quoted(rights)));
        }
        Ok(())
    }

    /// Honours a list that is plainly Popeye's. Moves to choose from are no part of the question.
    pub(super) fn set_other_options(&mut self, list: &str) -> Result<(), String> {
        let is_weighty = |word: &str| {
            is_condition(word)
                || word.len() > 5 && effect(word).is_some_and(|it| it != Effect::None)
        };
        let is_name = |word: &str| {
            word.starts_with(char::is_uppercase) && !may_be_move(word) && effect(word).is_none()
        };
        if words(list).any(is_weighty) {
            return self.set_options(list);
        } else if words(list).any(is_name) {
            self.warn_unread(list, "a fairy condition", "conditions");
        }
        Ok(())
    }

    fn begin_otherwise(&mut self, effect: Effect, name: &str) -> Result<(), String> {
        let stated = self.stipulation();
        match (effect, stated) {
            (Effect::HalfDuplex, Some(stated)) => self.turn = Some(!stated.usual_turn()),
            (Effect::WhiteToPlay, Some(stated @ Stipulation { goal: Goal::Helpmate, .. })) => {
                let mut shorter = stated;
                shorter.goal = Goal::HalfHelpmate;
                self.task_mut().is_shortened = true;
                self.task_mut().solutions = self.task_mut().intended_solutions();
                self.task_mut().stipulations = vec![shorter.to_string()];
                self.task_mut().lengths.clear();
                // Under HalfDuplex, the other side now begins.
                self.turn = self.turn.map(|turn| !turn);
            }
            // White begins anyway.
            (Effect::WhiteToPlay, Some(_)) => {}
            (Effect::HalfDuplex | Effect::WhiteToPlay, None) => {
                return Err(format!("{} needs a stipulation that the solver knows.", quoted(name)));
            }
            (Effect::None | Effect::NoCastling | Effect::EnPassant, _) => {}
        }
        Ok(())
    }
}
