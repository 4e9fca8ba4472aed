//! From a question to one of reachability.

use checkmate_analysis::reachability::Target;
use checkmate_documents::notes::Notes;
use checkmate_documents::problem::Problem;
use checkmate_domain::Color;
use checkmate_domain::variants::{Standard, Variant, Variants, goes_by};
use checkmate_ports::inbound::reachability::ReachabilityQuestion;

use super::{Board, FenField, Question, search_time};
use crate::lines::quoted;

impl Question {
    /// The board after the moves. Unless it has some, it may be invalid, which is an answer too.
    pub fn into_reachability(self) -> Result<(ReachabilityQuestion, Notes), Problem> {
        let mut question = self.with_position()?.without_twins()?;
        if let Some(name) = question.variant.as_deref().filter(|name| !goes_by::<Standard>(name)) {
            let cause = format!(
                "This position is of the variant {}, and only standard chess is traced to its start.",
                quoted(name)
            );
            return Err(question.refuse(cause));
        }
        let seconds = question.task_mut().seconds.as_deref().map(search_time).transpose();
        let time =
            seconds.map_err(|cause| question.notes.blame(Problem::bad_field("seconds", cause)))?;
        let (fen, notes) = if question.moves.is_empty() {
            let fen = question.fen_as_said().map_err(|problem| question.notes.blame(problem))?;
            (fen.unwrap_or_else(|| Standard::START.to_owned()), question.notes)
        } else {
            let (start, notes) = question.into_start()?;
            let (game, _) =
                start.game(&Variants::built_in()).map_err(|error| notes.blame(error.into()))?;
            (game.fen(), notes)
        };
        let target = fen.parse().map_err(|error| notes.blame(Problem::bad_field("fen", error)))?;
        Ok((ReachabilityQuestion { target, time }, notes))
    }

    /// Its FEN, with each field open that is not said. A stipulation says whose turn it is.
    fn fen_as_said(&self) -> Result<Option<String>, Problem> {
        if let None | Some(Board::Start) = self.board {
            return self.fen(None);
        }
        let said = match self.stipulation() {
            Some(stipulation) => self.fen_of_problem(stipulation.usual_turn()),
            None => self.fen(None),
        };
        if self.beside.is_empty() {
            return said;
        }
        let with_turn = said.ok().flatten().filter(|fen| fen.contains(' '));
        let has_turn = with_turn.is_some();
        let fen = if has_turn { with_turn } else { self.fen(Some(Color::White))? };
        let Some(fen) = fen else { return Ok(None) };
        let is_said =
            [true, has_turn, self.says(FenField::Castling), self.says(FenField::EnPassant)];
        let fields = fen.split(' ').zip(is_said);
        let fields = fields.map(|(field, is_said)| if is_said { field } else { Target::OPEN });
        Ok(Some(Vec::from_iter(fields).join(" ")))
    }
}
