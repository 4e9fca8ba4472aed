//! The position that is asked about, and what is plainly wrong with it.

use std::str::FromStr;

use checkmate_domain::variants::Standard;
use checkmate_domain::{
    Bitboard, Color, Fault, FenError, Game, Position, Role, Setup, Square, Warning, bare_fen,
};

use super::Reason;
use super::audit::Auditor;
use super::past::{EnPassant, Past};

/// A board with as much as is said of its turn and rights. What is not said may be anything.
///
/// It parses from a FEN, of which the move counters play no part. A field that is [`OPEN`](Self::OPEN)
/// or missing is not said.
#[derive(Clone, Debug)]
pub struct Target {
    setup: Setup,
    turn: Option<Color>,
    /// As they were written, since the setup drops a right that the board contradicts.
    castling: Option<String>,
    en_passant: Option<String>,
}

impl FromStr for Target {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        let fen = bare_fen::<Standard>(fen)?;
        let mut fields = Vec::from_iter(
            fen.split(|it: char| it.is_whitespace() || it == '_').filter(|it| !it.is_empty()),
        );
        let passed = fields.get(3).and_then(|it| Square::from_name(it));
        let capturer = if passed.is_some_and(|it| it.rank() < 4) { "b" } else { "w" };
        let [turn, castling, en_passant] = [(1, capturer), (2, "-"), (3, "-")].map(|(at, any)| {
            let field = fields.get_mut(at)?;
            let said = (*field != Self::OPEN).then(|| field.to_string());
            *field = if said.is_some() { field } else { any };
            said
        });
        let setup = Setup::from_fen(&fields.join(" "))?;
        let turn = setup.turn().filter(|_| turn.is_some() || passed.is_some());
        Ok(Self { setup, turn, castling, en_passant })
    }
}

impl Target {
    /// Stands for a field that is not said, before one that is.
    pub const OPEN: &str = "?";

    /// The board and the turn of a problem, which may castle with the rooks on `rooks` at least.
    pub fn of_problem(position: &Position, rooks: Bitboard) -> Self {
        let (setup, turn) = (with_rights(position, rooks), Some(position.turn()));
        Self { setup, turn, castling: None, en_passant: None }
    }

    /// Its FEN, up to the last field that is said.
    pub fn fen(&self) -> String {
        let placement = self.setup.placement().to_string();
        let fields = [
            Some(&*placement),
            self.turn.map(|it| it.choose("w", "b")),
            self.castling.as_deref(),
            if self.idle_en_passant().is_some() { Some("-") } else { self.en_passant.as_deref() },
        ];
        let said = fields.iter().rposition(Option::is_some).unwrap_or(0);
        Vec::from_iter(fields[..=said].iter().map(|it| it.unwrap_or(Self::OPEN))).join(" ")
    }

    /// The square that a pawn is said to have passed, if nothing can take there. It makes no other position.
    pub fn idle_en_passant(&self) -> Option<Square> {
        let passed = Square::from_name(self.en_passant.as_ref()?)?;
        let (position, warnings) = self.setup.clone().into_position().ok()?;
        let is_false = warnings.contains(&Warning::EnPassantDropped(passed));
        (position.en_passant().is_none() && !is_false).then_some(passed)
    }

    /// One for each side that may be to move, unless a look at so many positions refutes it.
    pub(super) fn pasts(
        &self,
        auditor: &mut Auditor,
        look: usize,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Past>, Reason> {
        let turns =
            Color::ALL.into_iter().filter(|&turn| self.turn.is_none_or(|given| given == turn));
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
            let king = match fault {
                Fault::WaitingSideInCheck(king) => king,
                Fault::MissingKing(_) => return Reason::new(fault.code(), fault, Bitboard::EMPTY),
                Fault::TooManyKings { squares, .. } => {
                    return Reason::new(fault.code(), fault, *squares);
                }
                _ => return Reason::new(fault.code(), fault, kings),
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
        let unstated = if self.en_passant.is_some() { EnPassant::None } else { EnPassant::Unknown };
        Ok(Past::of(
            &position,
            self.castling.is_some(),
            position.en_passant().map_or(unstated, EnPassant::At),
        ))
    }

    /// Whether `game`, which the rules have played, ends here and no sooner.
    pub(super) fn is_end_of(&self, game: &Game) -> bool {
        let (end, mut setup) = (game.position(), self.setup.clone());
        setup.set_turn(self.turn.unwrap_or(end.turn()));
        let is_same = |wanted: Position| {
            (wanted.placement(), wanted.turn()) == (end.placement(), end.turn())
                && (wanted.castling_rooks() == end.castling_rooks()
                    || self.castling.is_none()
                        && (wanted.castling_rooks() & !end.castling_rooks()).is_empty())
                && (wanted.en_passant() == end.en_passant()
                    || self.en_passant.is_none() && wanted.en_passant().is_none())
        };
        setup.into_position().is_ok_and(|(wanted, _)| is_same(wanted))
            && game.first_automatic_draw().is_none_or(|(ply, _)| ply == game.ply())
    }
}

fn with_rights(position: &Position, rooks: Bitboard) -> Setup {
    let mut setup = Setup::from(*position);
    setup.set_castling_rooks(rooks);
    setup
}

fn has_past(position: &Position, rooks: Bitboard) -> bool {
    Target::of_problem(position, rooks).refutation().is_none()
}

/// `position` without each castling right that its past disproves. One that has no past at all keeps them.
pub fn without_lost_rights(position: Position) -> Position {
    let rooks = position.castling_rooks();
    let kept: Bitboard = rooks.into_iter().filter(|&it| has_past(&position, it.into())).collect();
    if kept == rooks || !has_past(&position, Bitboard::EMPTY) {
        return position;
    }
    with_rights(&position, kept).into_position().map_or(position, |(changed, _)| changed)
}

/// Whether each of its castling rights can stand alone, but not all of them at once.
pub fn has_exclusive_rights(position: &Position) -> bool {
    let rooks = position.castling_rooks();
    rooks.many()
        && !has_past(position, rooks)
        && rooks.into_iter().all(|it| has_past(position, it.into()))
}
