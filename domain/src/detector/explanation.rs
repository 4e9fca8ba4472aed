//! The proof behind a verdict: why each try fails, or which succeed.

use super::Board;
use crate::board::geometry::between;
use crate::pieces::Pawn;
use crate::variants::Standard;
use crate::{Bitboard, Color, Move, PlacedPiece, Position, Role, Square, Status};

/// Why a board has its verdict. Each part displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The verdict.
    pub status: Status,
    /// The king that is mated, checked or stalemated; White's if both are only checked.
    pub king: Option<PlacedPiece>,
    /// The pieces that attack that king.
    pub checkers: Vec<PlacedPiece>,
    /// Black's king and the pieces that attack it, if both kings are only checked.
    pub other_check: Option<(PlacedPiece, Vec<PlacedPiece>)>,
    /// The squares round that king that it cannot go to.
    pub flights: Vec<Flight>,
    /// The captures and blocks that a piece could reach, but that leave the king attacked.
    pub defences: Vec<Defence>,
    /// Every move out of check; both sides' if both are checked and neither is mated.
    pub escapes: Vec<Escape>,
    /// In a stalemate, the king's other pieces.
    pub stuck: Vec<StuckPiece>,
}

/// A piece of a stalemated side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StuckPiece {
    /// The piece.
    pub piece: PlacedPiece,
    /// Why its moves are illegal; nothing if it is blocked, and has none.
    pub reason: Option<Obstacle>,
    /// The pieces that would attack the king if it moved.
    pub by: Vec<PlacedPiece>,
}

/// A square next to the king that is closed to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flight {
    /// The square.
    pub square: Square,
    /// Why it is closed.
    pub reason: Closure,
    /// The piece that occupies it, or all that would attack the king there.
    pub by: Vec<PlacedPiece>,
}

/// Why a [`Flight`] is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Closure {
    /// One of the king's own pieces stands there.
    Occupied,
    /// It is empty, and attacked.
    Attacked,
    /// An enemy piece stands there, and is defended.
    Defended,
}

/// A capture or block that fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// Whether it would take a checker or stand in its way.
    pub kind: DefenceKind,
    /// The piece that would move.
    pub piece: PlacedPiece,
    /// Where it would land.
    pub to: Square,
    /// Why it fails.
    pub reason: Obstacle,
    /// The pieces that would attack the king after it.
    pub by: Vec<PlacedPiece>,
}

/// The three answers to a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefenceKind {
    /// The king steps aside.
    Flight,
    /// A checker is taken.
    Capture,
    /// A piece steps between.
    Block,
}

/// Why a [`Defence`] fails, or a [`StuckPiece`] may not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The piece shields the king from another.
    Pinned,
    /// Another check remains.
    DoubleCheck,
    /// The pawn taken en passant shielded the king.
    UncoversCheck,
}

/// A legal move out of check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// How it ends the check.
    pub kind: DefenceKind,
    /// The piece that moves.
    pub piece: PlacedPiece,
    /// The move.
    pub by_move: Move,
}

impl Board {
    /// Why the board has its verdict.
    pub fn explain(&self) -> Explanation {
        let (position, status) = (&self.position, self.status());
        let mut explanation = Explanation {
            status,
            king: None,
            checkers: Vec::new(),
            other_check: None,
            flights: Vec::new(),
            defences: Vec::new(),
            escapes: Vec::new(),
            stuck: Vec::new(),
        };
        if status == Status::Active {
            return explanation;
        }
        let king = Role::KING.of(position.turn).on(position.placement.king(position.turn));
        explanation.king = Some(king);
        explanation.checkers = position.placement.pieces_on(position.checkers()).collect();
        explanation.flights = closed_flights(position, king).collect();
        explanation.defences = failed_defences(position, king);
        if status == Status::Check {
            let checked = Color::ALL
                .map(|turn| position.with_turn(turn))
                .into_iter()
                .filter(Position::is_check);
            explanation.escapes = checked.flat_map(escapes).collect();
            let other = position.with_turn(!position.turn);
            explanation.other_check = other.is_check().then(|| {
                let king = Role::KING.of(other.turn).on(other.placement.king(other.turn));
                (king, other.placement.pieces_on(other.checkers()).collect())
            });
        } else if status == Status::Stalemate {
            explanation.stuck =
                companions(position, king).map(|it| stuck(position, king, it)).collect();
        }
        explanation
    }
}

fn closed_flights(position: &Position, king: PlacedPiece) -> impl Iterator<Item = Flight> {
    let placement = position.placement();
    placement.attacks_from(king.square).into_iter().filter_map(move |square| {
        let attackers =
            placement.attackers(square, !king.color, placement.occupied() ^ king.square);
        let (reason, by) = match placement.piece_at(square) {
            Some(piece) if piece.color == king.color => (Closure::Occupied, square.into()),
            Some(_) => (Closure::Defended, attackers),
            None => (Closure::Attacked, attackers),
        };
        by.any().then(|| Flight { square, reason, by: placement.pieces_on(by).collect() })
    })
}

fn failed_defences(position: &Position, king: PlacedPiece) -> Vec<Defence> {
    let checkers = position.checkers();
    let paths = checkers
        .into_iter()
        .fold(Bitboard::EMPTY, |paths, checker| paths | between(king.square, checker));
    let mut defences = Vec::new();
    for piece in companions(position, king) {
        for (to, taken) in reach(position, piece) {
            let kind = match (checkers.contains(taken), paths.contains(to)) {
                (true, _) => DefenceKind::Capture,
                (false, true) => DefenceKind::Block,
                (false, false) => continue,
            };
            if let Some((reason, by)) = obstacle(position, king, piece, (to, taken)) {
                defences.push(Defence { kind, piece, to, reason, by });
            }
        }
    }
    defences
}

fn companions(position: &Position, king: PlacedPiece) -> impl Iterator<Item = PlacedPiece> {
    let placement = position.placement();
    placement.pieces_on(placement.by_color(king.color) ^ king.square)
}

fn stuck(position: &Position, king: PlacedPiece, piece: PlacedPiece) -> StuckPiece {
    let (reason, by) =
        reach(position, piece).find_map(|it| obstacle(position, king, piece, it)).unzip();
    StuckPiece { piece, reason, by: by.unwrap_or_default() }
}

/// Why `piece` may not go `to` a square and clear the one that is `taken`, and the pieces to blame.
fn obstacle(
    position: &Position,
    king: PlacedPiece,
    piece: PlacedPiece,
    (to, taken): (Square, Square),
) -> Option<(Obstacle, Vec<PlacedPiece>)> {
    let placement = position.placement();
    let occupied = placement.occupied() & !(Bitboard::of(piece.square) | taken) | to;
    let attackers = placement.attackers(king.square, !king.color, occupied) & !Bitboard::of(taken);
    let unshielded =
        placement.attackers(king.square, !king.color, placement.occupied() ^ piece.square);
    let (reason, by) = [
        (Obstacle::DoubleCheck, attackers & position.checkers()),
        (Obstacle::Pinned, attackers & unshielded),
        (Obstacle::UncoversCheck, attackers),
    ]
    .into_iter()
    .find(|(_, by)| by.any())?;
    Some((reason, placement.pieces_on(by).collect()))
}

/// Where `piece` could go if its king did not matter, each with the square that it would clear.
fn reach(position: &Position, piece: PlacedPiece) -> impl Iterator<Item = (Square, Square)> {
    let placement = position.placement();
    let (empty, attacks) = (!placement.occupied(), placement.attacks_from(piece.square));
    let (mut targets, mut en_passant) =
        (attacks & !placement.by_color(piece.color), Bitboard::EMPTY);
    if piece.role == Role::PAWN {
        let step = Pawn::single_steps(piece.color, piece.square.into(), empty);
        targets =
            (targets & !empty) | step | Pawn::double_steps::<Standard>(piece.color, step, empty);
        en_passant = attacks & position.passed_square(piece.color);
    }
    let beside = move |to: Square| (to, Square::at(to.file(), piece.square.rank()));
    targets.into_iter().map(|to| (to, to)).chain(en_passant.into_iter().map(beside))
}

fn escapes(position: Position) -> impl Iterator<Item = Escape> {
    position.legal_moves().into_iter().map(move |by_move| {
        let checkers_left =
            position.play(by_move).placement().by_color(!position.turn) & position.checkers();
        let kind = match by_move.role() {
            _ if checkers_left != position.checkers() => DefenceKind::Capture,
            Role::KING => DefenceKind::Flight,
            _ => DefenceKind::Block,
        };
        Escape { kind, piece: by_move.role().of(position.turn).on(by_move.from()), by_move }
    })
}
