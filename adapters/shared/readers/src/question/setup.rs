//! From a question to the detector's board.

use checkmate_documents::notes::Notes;
use checkmate_documents::problem::{Fault, Problem};
use checkmate_domain::variants::{Chess960, Standard, Variants, goes_by};
use checkmate_domain::{Color, Setup, Warning};

use super::{Board, FenField, Question};
use crate::lines::quoted;

impl Question {
    /// What the detector takes: the board after the moves. The detector and its statistics are of
    /// standard chess, so every variant is refused but Chess960, whose mates are the same.
    #[inline]
    pub fn into_setup(self) -> Result<(Setup, Notes), Problem> {
        // Most boards come alone, and need no FEN put together and no game.
        let is_alone = self.variant.is_none()
            && self.moves.is_empty()
            && self.beside.is_empty()
            && (self.task.is_none() || !(self.lacks_turn() || self.has_twins()));
        match (self.board, self.turn) {
            (Some(Board::Pieces(mut setup)), turn) if is_alone => {
                turn.inspect(|&turn| setup.set_turn(turn));
                Ok((setup, self.notes))
            }
            (Some(Board::Fen(fen)), None) if is_alone => read_or_shuffled(fen, self.notes),
            (Some(Board::Position(position)), None) if is_alone => {
                Ok((position.into(), self.notes))
            }
            (board, _) => Self { board, ..self }.with_position()?.without_twins()?.into_any_setup(),
        }
    }

    fn into_any_setup(mut self) -> Result<(Setup, Notes), Problem> {
        self.variant.take_if(|name| goes_by::<Standard>(name));
        if let Some(name) = self.variant.as_deref().filter(|name| !goes_by::<Chess960>(name)) {
            return Err(self.refuse(format!(
                "This position is of the variant {}, and the detector judges standard chess and \
                 Chess960. The referee takes every variant.",
                quoted(name)
            )));
        }
        let stipulation = self.stipulation();
        // White is assumed anyway, with a warning where that matters.
        if self.moves.is_empty() && stipulation.is_some_and(|it| it.usual_turn() == Color::Black) {
            self.suggest_turn(Color::Black);
        }
        let has_castling =
            self.given(FenField::Castling).is_some() || self.written_fen().nth(2).is_some();
        let needs_game = !self.moves.is_empty() || (self.variant.is_some() && has_castling);
        match &self.board {
            _ if needs_game => self.into_played_setup(),
            Some(Board::Pieces(_)) if self.beside.is_empty() => {
                Self { variant: None, task: None, ..self }.into_setup()
            }
            _ => match self.fen(None).map_err(|problem| self.notes.blame(problem))? {
                Some(fen) => read_or_shuffled(fen, self.notes),
                None => self.into_played_setup(),
            },
        }
    }

    fn into_played_setup(self) -> Result<(Setup, Notes), Problem> {
        let (start, mut notes) = self.into_start()?;
        let started = start.game(&Variants::built_in());
        let (game, warnings) = started.map_err(|error| notes.blame(error.into()))?;
        // The verdict has its own warnings about the pieces.
        let is_about_fen = |warning: &Warning| {
            use Warning::{CastlingRightDropped, EnPassantDropped, TurnAssumed};
            matches!(warning, TurnAssumed(_) | CastlingRightDropped(_) | EnPassantDropped(_))
        };
        notes.warnings.extend(warnings.into_iter().filter(is_about_fen).map(Into::into));
        if let Some(game) = game.downcast::<Standard>() {
            return Ok(((*game.position()).into(), notes));
        }
        // Castling is no way out of check, so the board is judged without Chess960's rights.
        let fen = game.fen();
        let without =
            fen.split(' ').enumerate().map(|(at, field)| if at == 2 { "-" } else { field });
        let (setup, notes) = read(&Vec::from_iter(without).join(" "), notes)?;
        let is_stuck = setup.clone().into_position().is_ok_and(|(it, _)| !it.has_legal_move());
        if is_stuck && !game.legal_moves().is_empty() {
            let cause = "The only move is to castle as in Chess960, which the detector does not \
                         play. The referee does.";
            return Err(notes.blame(Problem::malformed_request(cause)));
        }
        Ok((setup, Notes { fen: Some(fen), ..notes }))
    }
}

/// A FEN may show Chess960 by nothing but its castling rights.
#[inline]
fn read_or_shuffled(fen: String, notes: Notes) -> Result<(Setup, Notes), Problem> {
    let is_shuffled = |fen: &str| {
        let variants = Variants::built_in();
        variants.by_castling_rights(variants.standard(), fen).is_shuffled()
    };
    match read(&fen, notes) {
        Ok((setup, notes)) if setup.has_omissions() && is_shuffled(&fen) => {
            Question { board: Some(Board::Fen(fen)), notes, ..Question::default() }
                .into_played_setup()
        }
        read => read,
    }
}

#[inline]
fn read(fen: &str, notes: Notes) -> Result<(Setup, Notes), Problem> {
    match Setup::from_fen(fen) {
        Ok(setup) => Ok((setup, notes)),
        Err(error) => {
            let fault = Fault::new("malformed_request", error.to_string(), "/fen");
            Err(notes.blame(Problem::malformed_request(error.to_string()).with_errors([fault])))
        }
    }
}
