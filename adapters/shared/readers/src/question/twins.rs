//! A problem with twins, as one question for each.

use checkmate_documents::problem::Problem;
use checkmate_domain::solver::{Goal, Stipulation};
use checkmate_domain::{Setup, Square};

use super::change::{Change, Diagram};
use super::solutions::split_count;
use super::{Board, FenField, Question, Task, twin_text};
use crate::lines::quoted;

/// One for each letter.
const MOST_TWINS: usize = 26;

/// A twin as it was read. If the first is labelled `a`, the diagram itself is no problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twin {
    label: String,
    /// Or why they cannot be read, which spoils only this twin.
    changes: Result<Vec<Change>, String>,
}

/// `text` before its label `b)`, and from there.
pub(super) fn split_twins(text: &str) -> (&str, &str) {
    let is_label = |&at: &usize| {
        text[..at].trim_end_matches('(').chars().next_back().is_none_or(char::is_whitespace)
    };
    let is_gap = |it: char| it.is_whitespace() || ",;(".contains(it);
    let at = text.match_indices("b)").map(|it| it.0).find(is_label);
    at.map_or((text, ""), |at| (text[..at].trim_end_matches(is_gap), &text[at..]))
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
        twins.push(Twin { label, changes: twin_text::read(changes, language) });
        Ok(())
    }

    /// Adds those of a text such as `b) move a1 a2 c) h#3`. One with no label is one twin.
    pub(super) fn add_written_twins(&mut self, text: &str) -> Result<(), String> {
        let mut twins: Vec<(Option<&str>, String)> = Vec::new();
        for word in text.split_whitespace() {
            let bare = word.trim_start_matches(['+', '&']);
            let (bare, is_continued) = (bare.trim_start_matches('('), bare != word);
            match (bare.split_once(')').filter(|it| it.0.len() == 1), twins.last_mut()) {
                (Some((label, rest)), _) => twins.push((
                    Some(label),
                    format!("{} {rest}", if is_continued { "continued" } else { "" }),
                )),
                (None, Some((_, changes))) => changes.extend([" ", word]),
                (None, None) => twins.push((None, word.to_owned())),
            }
        }
        twins.into_iter().try_for_each(|(label, changes)| self.add_twin(label, &changes, 0))
    }

    /// What is left of a remark without any twins at its end, as in `h#2 b) wRa1->b1`.
    pub(super) fn take_twins_of_remark<'a>(&mut self, remark: &'a str) -> &'a str {
        let ((before, twins), mut read) = (split_twins(remark), Self::default());
        if twins.is_empty() || self.has_twins() || read.add_written_twins(twins).is_err() {
            return remark;
        }
        let twins = std::mem::take(&mut read.task_mut().twins);
        if twins.iter().any(|it| it.changes.is_ok()) {
            self.task_mut().twins = twins;
            return before;
        }
        remark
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
            let before = all
                .last()
                .filter(|_| twin.changes.as_ref().is_ok_and(|it| it.contains(&Change::Continued)));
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
        let (before, changes): (Diagram, _) =
            (Square::ALL.map(|it| setup.placement().piece_at(it)), twin.changes.clone()?);
        let mut board = before;
        changes.iter().try_for_each(|change| change.apply(&mut board))?;
        let stated = |it: &Self| it.task.as_ref()?.stipulation().ok()?;
        let (turn, first) = (self.turn.or_else(|| setup.turn()), stated(&self));

        let task = self.task_mut();
        // The author's keys are those of the diagram.
        (task.twin, task.keys) = (Some(twin.label.clone()), Vec::new());
        match changes.iter().rev().find_map(Change::stipulation) {
            Some(text) => task.restate(text),
            None if board == before => return Err("It changes nothing.".to_owned()),
            None => {}
        }
        let other_side_begins = first
            .zip(stated(&self))
            .is_some_and(|(then, now)| then.usual_turn() != now.usual_turn());
        if board != before || other_side_begins {
            let mut changed = Setup::default();
            for (square, piece) in Square::ALL.into_iter().zip(board) {
                piece.into_iter().for_each(|piece| changed.place(piece, square));
            }
            // A right that the new board contradicts is dropped with a warning.
            let rights = [FenField::Castling, FenField::EnPassant]
                .into_iter()
                .zip(self.written_fen().skip(2).map(str::to_owned));
            let rights = Vec::from_iter(rights);
            self.beside.extend(rights);
            self.beside.retain(|(field, _)| *field == FenField::Castling || !other_side_begins);
            self.board = Some(Board::Pieces(changed));
            self.turn = turn.map(|turn| if other_side_begins { !turn } else { turn });
        }
        Ok(self)
    }
}

impl Task {
    /// Takes a twin's own stipulation. A number of solutions goes on only from one helpmate to another.
    fn restate(&mut self, text: &str) {
        let (text, count) = split_count(text);
        let mut stipulation = text.parse::<Stipulation>().ok();
        let are_helped = stipulation.is_some_and(Stipulation::is_helped)
            && self.stipulation().is_ok_and(|it| it.is_some_and(Stipulation::is_helped));
        self.solutions = count.or(self.intended_solutions().filter(|_| are_helped));
        if let Some(it) =
            stipulation.as_mut().filter(|it| self.is_shortened && it.goal == Goal::Helpmate)
        {
            it.goal = Goal::HalfHelpmate;
        }
        let text = stipulation.map_or(text.to_owned(), |it| it.to_string());
        (self.stipulations, self.lengths, self.remarked_solutions) = (vec![text], Vec::new(), None);
    }
}
