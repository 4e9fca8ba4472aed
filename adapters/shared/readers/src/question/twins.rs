//! A problem with twins, as one question for each.

use checkmate_documents::problem::Problem;
use checkmate_domain::solver::Stipulation;
use checkmate_domain::{Setup, Square};

use super::change::{self, Change, Diagram};
use super::solutions::stated_count;
use super::{Board, FenField, Question};
use crate::lines::quoted;

/// One for each letter.
const MOST_TWINS: usize = 26;

/// A twin as it was read. If the first is labelled `a`, the diagram itself is no problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twin {
    label: String,
    changes: Vec<Change>,
}

impl Question {
    /// Adds a twin, with the next letter unless it has a `label`.
    pub(crate) fn add_twin(
        &mut self,
        label: Option<&str>,
        changes: &str,
        language: usize,
    ) -> Result<(), String> {
        let twins = &mut self.task_mut().twins;
        let next = twins
            .last()
            .and_then(|it| it.label.bytes().last())
            .map_or('b', |it| char::from(it.wrapping_add(1)));
        let label = label.map_or(next.to_string(), |it| it.trim_end_matches(')').to_lowercase());
        // Olive may list the diagram among the twins.
        if label == "a" && ["", "diagram"].contains(&&*changes.trim().to_lowercase()) {
            return Ok(());
        }
        if twins.len() == MOST_TWINS || !matches!(label.as_bytes(), [b'a'..=b'z']) {
            return Err(format!(
                "Twins are labelled a to z, and {} is no such label.",
                quoted(&label)
            ));
        }
        if twins.last().is_some_and(|last| last.label >= label) {
            return Err(format!("The twin {label} is given twice, or out of order."));
        }
        twins.push(Twin { label, changes: change::read(changes, language)? });
        Ok(())
    }

    /// Adds those of a text such as `b) move a1 a2 c) h#3`. One with no label is one twin.
    pub(super) fn add_written_twins(&mut self, text: &str) -> Result<(), String> {
        let mut twins: Vec<(Option<&str>, String)> = Vec::new();
        for word in text.split_whitespace() {
            let bare = word.trim_start_matches(['+', '&']);
            match (bare.split_once(')').filter(|it| it.0.len() == 1), twins.last_mut()) {
                (Some((label, rest)), _) => twins.push((
                    Some(label),
                    format!("{} {rest}", if bare == word { "" } else { "continued" }),
                )),
                (None, Some((_, changes))) => changes.extend([" ", word]),
                (None, None) => twins.push((None, word.to_owned())),
            }
        }
        twins.into_iter().try_for_each(|(label, changes)| self.add_twin(label, &changes, 0))
    }

    #[inline]
    pub(crate) fn has_twins(&self) -> bool {
        self.task.as_ref().is_some_and(|task| !task.twins.is_empty())
    }

    /// Refuses a problem with twins, for a use case that answers one position.
    pub(super) fn without_twins(self) -> Result<Self, Problem> {
        match self.has_twins() {
            true => Err(self.refuse(
                "It has twins, which only the solver takes. Give each as a position of its own.",
            )),
            false => Ok(self),
        }
    }

    /// One for each twin, or else just this one.
    pub fn into_twins(mut self) -> Vec<Result<Self, Problem>> {
        if !self.has_twins() {
            return vec![Ok(self)];
        }
        let twins = std::mem::take(&mut self.task_mut().twins);
        let has_diagram = twins[0].label != "a";
        let mut all = Vec::from_iter(has_diagram.then(|| {
            let mut first = self.clone();
            first.task_mut().twin = Some("a".to_owned());
            Ok(first)
        }));
        for twin in twins {
            let before = all.last().filter(|_| twin.changes.contains(&Change::Continued));
            let made = match before.map_or(Ok(&self), Result::as_ref) {
                Ok(before) => before.clone().changed(&twin),
                Err(_) => Err("It continues a twin that has a fault.".to_owned()),
            };
            all.push(made.map_err(|cause| self.refuse(format!("Twin {}: {cause}", twin.label))));
        }
        all
    }

    fn changed(mut self, twin: &Twin) -> Result<Self, String> {
        let setup = match &self.board {
            _ if !self.moves.is_empty() => {
                return Err("A problem cannot have both twins and moves.".to_owned());
            }
            Some(Board::Pieces(setup)) => setup.clone(),
            Some(Board::Fen(fen)) => <Setup>::from_fen(fen).map_err(|error| error.to_string())?,
            Some(Board::Position(position)) => (*position).into(),
            Some(Board::Start) | None => return Err("It has no diagram to change.".to_owned()),
        };
        let before: Diagram = Square::ALL.map(|square| setup.placement().piece_at(square));
        let mut board = before;
        twin.changes.iter().try_for_each(|change| change.apply(&mut board))?;
        let stipulation = twin
            .changes
            .iter()
            .rev()
            .find_map(|it| if let Change::Stipulation(text) = it { Some(text) } else { None });
        let usual_turn =
            |it: &Self| it.task.as_ref()?.stipulation().ok()?.map(Stipulation::usual_turn);
        let (turn, began) = (self.turn.or_else(|| setup.turn()), usual_turn(&self));
        let castling =
            self.written_fen().nth(2).map(|rights| (FenField::Castling, rights.to_owned()));

        let task = self.task_mut();
        // The author's keys are those of the diagram.
        (task.twin, task.keys) = (Some(twin.label.clone()), Vec::new());
        if let Some(text) = stipulation {
            task.solutions = stated_count(text).or(task.intended_solutions());
            (task.stipulations, task.lengths) = (vec![text.clone()], Vec::new());
        }
        let other_side_begins = began.zip(usual_turn(&self)).is_some_and(|(then, now)| then != now);
        if board != before || other_side_begins {
            let mut changed = Setup::default();
            for (square, piece) in Square::ALL.into_iter().zip(board) {
                piece.into_iter().for_each(|piece| changed.place(piece, square));
            }
            self.beside.retain(|(field, _)| *field == FenField::Castling);
            self.beside.extend(castling);
            self.board = Some(Board::Pieces(changed));
            self.turn = turn.map(|turn| if other_side_begins { !turn } else { turn });
        }
        Ok(self)
    }
}
