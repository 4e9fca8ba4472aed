//! From a question to a position of any variant.

use checkmate_analysis::reachability::{has_exclusive_rights, without_lost_rights};
use checkmate_documents::notes::{Notes, WarningDocument};
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::invalid_board;
use checkmate_domain::solver::with_rights_by_convention;
use checkmate_domain::variants::{Standard, goes_by};
use checkmate_domain::{Color, Position, Setup, Square, Warning};
use checkmate_ports::inbound::referee::Start;

use super::{Board, FenField, Question};
use crate::lines::quoted;

const EXCLUSIVE: &str = "A game can have kept each of these castling rights, but not all of them. \
    To solve the problem in parts, give each part's rights in its FEN.";

impl Question {
    /// What the referee takes. A diagram with a stipulation is completed as composers read one.
    pub fn into_start(mut self) -> Result<(Start, Notes), Problem> {
        self = self.without_twins()?;
        let fen = match self.stipulation() {
            Some(stipulation) => self.diagram(stipulation.usual_turn()),
            None => self.fen(None),
        };
        let fen = fen.map_err(|problem| self.notes.blame(problem))?;
        // Every part is named, so that a new one cannot be left out unnoticed.
        let Self {
            variant,
            moves,
            language,
            notes,
            board: _,
            turn: _,
            beside: _,
            moved: _,
            task: _,
            unknown_key: _,
        } = self;
        Ok((Start { variant, fen, moves, language }, notes))
    }

    /// The board with the turn and the rights that stand beside it, as one FEN. Fields that nobody
    /// gave are left out, but for a turn that is `assumed`. `None` for the variant's start.
    pub fn fen(&self, assumed: Option<Color>) -> Result<Option<String>, Problem> {
        let malformed = |cause: String| Err(Problem::malformed_request(cause));
        let has_rights =
            self.beside.iter().any(|(it, text)| *it <= FenField::EnPassant && text != "-");
        let mut fields: Vec<String> = match &self.board {
            Some(Board::Fen(text)) if self.turn.or(assumed).is_none() && self.beside.is_empty() => {
                return Ok(Some(text.clone()));
            }
            Some(Board::Fen(_)) => self.written_fen().map(str::to_owned).collect(),
            Some(Board::Position(position)) => {
                position.to_string().split(' ').map(str::to_owned).collect()
            }
            Some(Board::Pieces(setup)) => vec![placement(setup)?],
            _ if self.turn == Some(Color::Black) || has_rights => {
                return malformed(
                    "A turn or a right is given, but no board that it belongs to.".into(),
                );
            }
            Some(Board::Start) | None => return Ok(None),
        };
        if fields.len() == 1 {
            let passed = self.given(FenField::EnPassant).and_then(Square::from_name);
            let capturer = passed.map(|it| if it.rank() < 4 { Color::Black } else { Color::White });
            match self.turn.or(capturer).or(assumed) {
                Some(turn) => fields.push(turn.choose("w", "b").to_owned()),
                None if has_rights => return malformed("Its rights need a side to move.".into()),
                None => return Ok(fields.pop()),
            }
        }
        for (field, given) in &self.beside {
            let (place, shown) = (*field as usize, quoted(given));
            let name =
                ["castling", "en passant", "the halfmove clock", "the move number"][place - 2];
            match fields.get(place) {
                Some(own) if own == given => {}
                Some(own) => {
                    return malformed(format!(
                        "It gives both {shown} and {} for {name}.",
                        quoted(own)
                    ));
                }
                None if given.contains(char::is_whitespace) => {
                    return malformed(format!("{shown} is not a FEN's field for {name}."));
                }
                None => {
                    fields.resize(place, "-".to_owned());
                    fields.push(given.clone());
                }
            }
        }
        Ok(Some(fields.join(" ")))
    }

    /// As [`fen`](Self::fen), for a board that may be invalid. A piece that has no square of its own
    /// is left out.
    pub fn diagram_as_given(&self) -> Option<String> {
        let board = match self.board.as_ref()? {
            Board::Pieces(setup) => Board::Fen(setup.placement().to_string()),
            board => board.clone(),
        };
        let (turn, beside) = (self.turn, self.beside.clone());
        Self { board: Some(board), turn, beside, ..Self::default() }.fen(None).ok()?
    }

    /// Whether `field` is given, in the board or beside it.
    pub(super) fn says(&self, field: FenField) -> bool {
        matches!(self.board, Some(Board::Position(_)))
            || self.given(field).is_some()
            || self.fen_fields() > field as usize
    }

    /// The FEN of a problem in which `usual` begins, unless the turn is given.
    pub(super) fn fen_of_problem(&self, usual: Color) -> Result<Option<String>, Problem> {
        let first = if self.moves.len().is_multiple_of(2) { usual } else { !usual };
        // A side that is in check moves first, whatever is usual.
        let is_invalid =
            |fen: &String| <Setup>::from_fen(fen).is_ok_and(|setup| setup.into_position().is_err());
        match self.fen(Some(first))? {
            Some(fen) if is_invalid(&fen) => self.fen(None),
            fen => Ok(fen),
        }
    }

    /// The same, with the rights that the Codex gives it.
    fn diagram(&mut self, usual: Color) -> Result<Option<String>, Problem> {
        let (fen, is_bare) = (self.fen_of_problem(usual)?, !self.says(FenField::Castling));
        let is_standard = self.variant.as_deref().is_none_or(goes_by::<Standard>);
        let read = fen.as_deref().filter(|_| is_bare && is_standard).map(<Position>::from_fen);
        let Some(Ok((position, mut warnings))) = read else { return Ok(fen) };

        let completed = without_lost_rights(with_rights_by_convention(&position, self.moved));
        let rooks = completed.castling_rooks();
        // The new FEN has no trace of what these are about.
        warnings.retain(|it| matches!(it, Warning::TurnAssumed(_) | Warning::EnPassantDropped(_)));
        warnings.extend(rooks.any().then_some(Warning::CastlingAssumed(rooks)));
        self.notes.warnings.extend(warnings.into_iter().map(Into::into));
        if has_exclusive_rights(&completed) {
            self.notes.warnings.push(WarningDocument::new("exclusive_castling", EXCLUSIVE));
        }
        Ok(Some(completed.to_string()))
    }
}

/// A FEN's first field, unless a piece has no square of its own.
fn placement(setup: &Setup) -> Result<String, Problem> {
    match setup.has_omissions().then(|| setup.clone().into_position()) {
        Some(Err(invalid)) => Err(invalid_board(&invalid)),
        _ => Ok(setup.placement().to_string()),
    }
}
