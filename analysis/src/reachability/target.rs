//! The position that is asked about, and what is plainly wrong with it.

use std::str::FromStr;

use checkmate_domain::{Bitboard, Color, Fault, FenError, Game, Position, Role, Setup, Warning};

use super::Reason;
use super::audit::Auditor;
use super::past::{EnPassant, Past};

/// A board with as much as is said of its turn and rights. What is not said may be anything. It
/// parses from a FEN, of which the move counters play no part.
#[derive(Clone, Debug)]
pub struct Target {
    setup: Setup,
    states_castling: bool,
    states_en_passant: bool,
}

impl FromStr for Target {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        let fields = fen
            .split(|it: char| it.is_whitespace() || it == '_')
            .filter(|it| !it.is_empty())
            .count();
        Ok(Self {
            setup: Setup::from_fen(fen)?,
            states_castling: fields > 2,
            states_en_passant: fields > 3,
        })
    }
}

impl Target {
    /// The board and the turn of a problem, and the rights that it has. It may have others too.
    pub fn of_problem(position: &Position) -> Self {
        Self { setup: (*position).into(), states_castling: false, states_en_passant: false }
    }

    /// Its FEN, with the fields that were given.
    pub fn fen(&self) -> String {
        let fields =
            [true, self.setup.turn().is_some(), self.states_castling, self.states_en_passant];
        let fen = self.setup.fen();
        Vec::from_iter(
            fen.split(' ').zip(fields).filter_map(|(field, is_given)| is_given.then_some(field)),
        )
        .join(" ")
    }

    /// One for each side that may be to move, unless a look at so many positions refutes it.
    pub(super) fn pasts(
        &self,
        auditor: &mut Auditor,
        look: usize,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Past>, Reason> {
        let turns = Color::ALL
            .into_iter()
            .filter(|&turn| self.setup.turn().is_none_or(|given| given == turn));
        let (mut pasts, mut reasons) = (Vec::new(), Vec::new());
        for turn in turns {
            let refute =
                |past: Past| past.refutation(auditor, look, should_stop).map_or(Ok(past), Err);
            match self.past(turn).and_then(refute) {
                Ok(past) => pasts.push(past),
                Err(reason) => reasons.push(reason),
            }
        }
        match (pasts.is_empty(), reasons.pop(), reasons.pop()) {
            (true, Some(black), Some(white)) => Err(Reason::of_either_turn(white, black)),
            (true, Some(reason), None) => Err(reason),
            _ => Ok(pasts),
        }
    }

    fn past(&self, turn: Color) -> Result<Past, Reason> {
        let (mut setup, placement) = (self.setup.clone(), self.setup.placement());
        setup.set_turn(turn);
        let (position, warnings) = setup.into_position().map_err(|invalid| {
            let (fault, kings) = (&invalid.faults()[0], placement.by_role(Role::KING));
            let Fault::WaitingSideInCheck(king) = fault else {
                return Reason::new(fault.code(), fault, kings);
            };
            let checkers = |side: Color| {
                placement.attackers(placement.king(side), !side, placement.occupied())
            };
            match checkers(turn) {
                Bitboard::EMPTY => Reason::new(fault.code(), fault, checkers(!turn) | king.square),
                own => Reason::new(
                    Warning::BothKingsAttacked.code(),
                    Warning::BothKingsAttacked,
                    own | checkers(!turn) | kings,
                ),
            }
        })?;
        for warning in warnings {
            match warning {
                Warning::PawnOnBackRank(squares) => {
                    return Err(Reason::new(warning.code(), warning, squares));
                }
                Warning::CastlingRightDropped(right) => {
                    return Err(Reason::stray_castling_right(right));
                }
                Warning::EnPassantDropped(square) => {
                    let message = format!("No pawn can just have passed over {square}.");
                    return Err(Reason::new("en_passant_right", message, square.into()));
                }
                _ => {}
            }
        }
        let unstated = if self.states_en_passant { EnPassant::None } else { EnPassant::Unknown };
        Ok(Past::of(
            &position,
            self.states_castling,
            position.en_passant().map_or(unstated, EnPassant::At),
        ))
    }

    /// Whether `game`, which the rules have played, ends here and no sooner.
    pub(super) fn is_end_of(&self, game: &Game) -> bool {
        let (end, mut setup) = (game.position(), self.setup.clone());
        setup.set_turn(self.setup.turn().unwrap_or(end.turn()));
        let is_same = |wanted: Position| {
            (wanted.placement(), wanted.turn()) == (end.placement(), end.turn())
                && (wanted.castling_rooks() == end.castling_rooks()
                    || !self.states_castling
                        && (wanted.castling_rooks() & !end.castling_rooks()).is_empty())
                && (wanted.en_passant() == end.en_passant()
                    || !self.states_en_passant && wanted.en_passant().is_none())
        };
        setup.into_position().is_ok_and(|(wanted, _)| is_same(wanted))
            && game.first_automatic_draw().is_none_or(|(ply, _)| ply == game.ply())
    }
}

/// `position` without each castling right that its past disproves. One that has no past at all keeps them.
pub fn without_lost_rights(position: Position) -> Position {
    let with = |rooks: Bitboard| {
        let mut setup = Setup::from(position);
        setup.set_castling_rooks(rooks);
        setup.into_position().map_or(position, |(changed, _)| changed)
    };
    let has_past = |rooks| Target::of_problem(&with(rooks)).refutation().is_none();
    let kept: Bitboard =
        position.castling_rooks().into_iter().filter(|&rook| has_past(rook.into())).collect();
    if kept != position.castling_rooks() && has_past(Bitboard::EMPTY) {
        with(kept)
    } else {
        position
    }
}
