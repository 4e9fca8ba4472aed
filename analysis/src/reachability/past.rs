//! Taking real moves back, to show that every past of a position has a flaw.

use checkmate_domain::retro::{UnMove, un_moves};
use checkmate_domain::{
    Bitboard, Color, MoveKind, Placement, Position, Role, Setup, Square, attacks,
};

use super::Reason;
use super::audit::{Auditor, Flaw};
use super::officers::home;
use super::reason::{counted, men};

/// So many plies that can be taken back are a past that will do.
const DEEPEST: u32 = 24;

/// A step of routing takes about this fraction of the time of a position.
const STEPS_A_POSITION: usize = 16;

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);

/// What is known of the right to take en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EnPassant {
    Unknown,
    None,
    At(Square),
}

/// A position, as its future constrains it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Past {
    pub placement: Placement,
    pub turn: Color,
    /// The kings and rooks that have never moved, since they may castle or will.
    pub unmoved: Bitboard,
    /// The corners whose castling right must have been lost, though king and rook stand at home.
    pub forfeited: Bitboard,
    en_passant: EnPassant,
}

impl Past {
    /// If it `states_castling`, it has no rights but its own.
    pub fn of(position: &Position, states_castling: bool, en_passant: EnPassant) -> Self {
        let (placement, rooks) = (*position.placement(), position.castling_rooks());
        let kings = rooks.into_iter().map(|rook| placement.king(owner(rook))).collect::<Bitboard>();
        let forfeited =
            if states_castling { may_castle(&placement) & !rooks } else { Bitboard::EMPTY };
        Self { placement, turn: position.turn(), unmoved: rooks | kings, forfeited, en_passant }
    }

    pub fn checkers(&self, side: Color) -> Bitboard {
        self.placement.attackers(self.placement.king(side), !side, self.placement.occupied())
    }

    /// Whether nothing is known of its last move.
    pub fn is_quiet(&self) -> bool {
        self.checkers(self.turn).is_empty() && !matches!(self.en_passant, EnPassant::At(_))
    }

    /// The moves that can have been the last.
    pub fn last_moves(&self) -> Vec<UnMove> {
        let mut moves = un_moves(&self.placement, !self.turn, !self.unmoved);
        let passed = |it: &UnMove| {
            attacks::between(it.from, it.to).first().filter(|_| it.kind == MoveKind::DoubleStep)
        };
        match self.en_passant {
            EnPassant::Unknown => {}
            EnPassant::At(square) => moves.retain(|it| passed(it) == Some(square)),
            EnPassant::None => {
                moves.retain(|it| passed(it).is_none_or(|square| !self.could_take_on(square)))
            }
        }
        moves
    }

    fn could_take_on(&self, passed: Square) -> bool {
        let mut setup = <Setup>::default();
        self.placement
            .pieces_on(Bitboard::ALL)
            .for_each(|it| setup.place(it.role.of(it.color), it.square));
        setup.set_turn(self.turn);
        setup.set_en_passant(Some(passed));
        setup.into_position().is_ok_and(|(position, _)| position.en_passant().is_some())
    }

    /// The position in which `mover` played `last`.
    pub fn before(&self, last: &UnMove, mover: Color) -> Self {
        let castled = match last.kind {
            MoveKind::Castling(side) => {
                Bitboard::of(last.from)
                    | home(mover, if side.king_target(mover).file() > 4 { 7 } else { 0 })
            }
            _ => Bitboard::EMPTY,
        };
        Self {
            placement: last.before,
            turn: mover,
            unmoved: self.unmoved | castled,
            forfeited: self.forfeited & may_castle(&last.before) & !Bitboard::of(last.to),
            en_passant: if last.kind == MoveKind::EnPassant {
                EnPassant::At(last.to)
            } else {
                EnPassant::Unknown
            },
        }
    }

    /// Why it has no game, if a look at about so many positions shows that.
    pub fn refutation(
        &self,
        auditor: &mut Auditor,
        positions: usize,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Reason> {
        let mut look = Look { auditor, positions, should_stop };
        let reason = look.refute(self)?;
        // A right is blamed only if the position is in order without it.
        let mut without = Self { en_passant: EnPassant::Unknown, ..*self };
        let mut is_in_order = |it: &Self| {
            look.positions = positions;
            look.refute(it).is_none()
        };
        let (code, premise, squares) = match self.en_passant {
            EnPassant::At(square) if is_in_order(&without) => (
                "en_passant_right",
                format!("The right to take on {square} makes a double step the last move."),
                square.into(),
            ),
            EnPassant::None
                if reason.code.ends_with("_check") | (reason.code == "no_last_move")
                    && is_in_order(&without) =>
            {
                let premise = "There is no right to take en passant, so the last move gave none.";
                ("en_passant_right", premise.to_owned(), Bitboard::EMPTY)
            }
            _ if self.unmoved.any() && {
                without.unmoved = Bitboard::EMPTY;
                is_in_order(&without)
            } =>
            {
                (
                    "castling_right",
                    format!(
                        "The right to castle means that the {} have never moved.",
                        men(&self.placement, self.unmoved)
                    ),
                    self.unmoved,
                )
            }
            _ => return Some(reason),
        };
        let message = format!("{premise} Given that, {}", reason.as_clause());
        Some(Reason::new(code, message, reason.squares | squares))
    }
}

fn owner(corner: Square) -> Color {
    if corner.rank() == 0 { Color::White } else { Color::Black }
}

/// The corners whose rook and king stand at home.
fn may_castle(placement: &Placement) -> Bitboard {
    let is_home = |&it: &Square| {
        placement.by_color(owner(it)).contains(it)
            && placement.king(owner(it)) == home(owner(it), 4)
    };
    (CORNERS & placement.by_role(Role::ROOK)).into_iter().filter(is_home).collect()
}

struct Look<'a> {
    auditor: &'a mut Auditor,
    /// How many more it may take. When none are left, any past will do.
    positions: usize,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl Look<'_> {
    fn refute(&mut self, past: &Past) -> Option<Reason> {
        let (moves, mover, checkers) = (past.last_moves(), !past.turn, past.checkers(past.turn));
        let marked = checkers | past.placement.king(past.turn);
        if moves.is_empty() && checkers.any() {
            let message =
                format!("No move can have given check by the {}.", men(&past.placement, checkers));
            return Some(Reason::new("impossible_check", message, marked));
        }
        if let Some(flaw) = self.flaw(past) {
            return Some(Reason::of_flaw(
                self.auditor.explained(flaw, &past.placement),
                &past.placement,
            ));
        }
        if self.has_past(past, DEEPEST) {
            return None;
        }
        let depth = (1..DEEPEST).find(|&depth| !self.has_past(past, depth)).unwrap_or(DEEPEST);
        let squares = if checkers.any() { marked } else { past.placement.by_color(mover) };
        let Some(example) = moves.first() else {
            return Some(Reason::new(
                "no_last_move",
                format!("{mover} has no move that can have been the last."),
                squares,
            ));
        };
        let before = past.before(example, mover);
        let taking =
            example.captured.map(|role| format!(", taking a {}", role.name())).unwrap_or_default();
        let message = format!(
            "{mover} has {} that can have been the last, and {} an impossible position{}. Take back {}-{}{taking}: {}",
            counted(moves.len(), "move"),
            if moves.len() == 1 { "it comes from" } else { "each comes from" },
            if depth > 1 { format!(" within {depth} half-moves") } else { String::new() },
            example.from,
            example.to,
            self.refute(&before)
                .map_or_else(|| "it has no past either.".to_owned(), |it| it.message),
        );
        Some(Reason::new("no_last_move", message, squares))
    }

    fn flaw(&mut self, past: &Past) -> Option<Flaw> {
        let work = self.auditor.work;
        let flaw = self.auditor.flaw(&past.placement, past.turn, past.unmoved);
        let left = self.positions.saturating_sub(1 + (self.auditor.work - work) / STEPS_A_POSITION);
        let is_stopped = left / 1024 != self.positions / 1024 && (self.should_stop)();
        self.positions = if is_stopped { 0 } else { left };
        flaw
    }

    /// Whether so many plies can be taken back. The start has a past too, by its knights.
    fn has_past(&mut self, past: &Past, plies: u32) -> bool {
        plies == 0
            || self.positions == 0
            || past.last_moves().iter().any(|last| {
                let before = past.before(last, !past.turn);
                self.positions == 0
                    || (self.flaw(&before).is_none() && self.has_past(&before, plies - 1))
            })
    }
}
