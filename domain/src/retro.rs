//! Un-moves: what can have been played last in standard chess.
//!
//! ```
//! use checkmate_domain::{Bitboard, Color, Position, retro};
//!
//! let position: Position = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b".parse()?;
//! let pawn = Bitboard::rank(3);
//! let origins = retro::un_moves(position.placement(), Color::White, pawn).into_iter().map(|it| it.from);
//! assert_eq!(format!("{:?}", Vec::from_iter(origins)), "[e3, e2]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::ControlFlow::{self, Continue};

use crate::{Bitboard, CastlingSide, Color, MoveKind, Piece, Placement, Role, Square, attacks};

const END_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);

/// A move that may have been the last.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UnMove {
    /// The board before it.
    pub before: Placement,
    /// Where the piece stood. In castling that is the king.
    pub from: Square,
    /// Where it stands.
    pub to: Square,
    /// What it took.
    pub captured: Option<Role>,
    /// What it became.
    pub promotion: Option<Role>,
    /// As a [`Move`](crate::Move) has it.
    pub kind: MoveKind,
}

/// The squares from which a king or an officer can have come to `to`.
#[inline]
pub fn origins(piece: Piece, to: Square, occupied: Bitboard) -> Bitboard {
    attacks::of(piece, to, occupied) & !occupied
}

/// Every move of `mover`'s pieces on `movable` that can have led to `placement`: one before which
/// the other king was not attacked, and the other side had at most 16 men.
pub fn un_moves(placement: &Placement, mover: Color, movable: Bitboard) -> Vec<UnMove> {
    let mut moves = Vec::new();
    let _ = try_each_un_move::<()>(placement, mover, movable, &mut |it| {
        moves.push(*it);
        Continue(())
    });
    moves
}

/// Visits the [`un_moves`] until `visit` breaks.
pub fn try_each_un_move<B>(
    placement: &Placement,
    mover: Color,
    movable: Bitboard,
    visit: &mut dyn FnMut(&UnMove) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let may_have_taken = placement.by_color(!mover).len() < 16;
    let mut generator = Generator { placement, mover, may_have_taken, visit };
    for piece in placement.pieces_on(placement.by_color(mover) & movable) {
        let (role, to) = (piece.role, piece.square);
        if role != Role::PAWN {
            for from in origins(role.of(mover), to, placement.occupied()) {
                generator.step(role, from, to)?;
                generator.step_taking(role, from, to)?;
            }
        }
        match role {
            Role::KING => generator.castlings(to, movable)?,
            _ if role == Role::PAWN || to.rank() == mover.rank(7) => generator.pawn_moves(to)?,
            _ => {}
        }
    }
    Continue(())
}

struct Generator<'a, B> {
    placement: &'a Placement,
    mover: Color,
    may_have_taken: bool,
    visit: &'a mut dyn FnMut(&UnMove) -> ControlFlow<B>,
}

impl<B> Generator<'_, B> {
    /// The move of a `role` that took nothing.
    fn plain(&self, role: Role, from: Square, to: Square) -> UnMove {
        let (mut before, now) = (*self.placement, self.placement.role_at(to).unwrap_or(role));
        before.toggle(now.of(self.mover), to.into());
        before.toggle(role.of(self.mover), from.into());
        let promotion = Some(now).filter(|&now| now != role);
        let kind = match promotion {
            Some(_) => MoveKind::Promotion,
            None if role == Role::PAWN && from.rank().abs_diff(to.rank()) == 2 => {
                MoveKind::DoubleStep
            }
            None => MoveKind::Quiet,
        };
        UnMove { before, from, to, captured: None, promotion, kind }
    }

    fn spares_king(&self, before: &Placement, occupied: Bitboard) -> bool {
        before.attackers(before.king(!self.mover), self.mover, occupied).is_empty()
    }

    fn offer(&mut self, last: &UnMove) -> ControlFlow<B> {
        if self.spares_king(&last.before, last.before.occupied()) {
            (self.visit)(last)
        } else {
            Continue(())
        }
    }

    fn step(&mut self, role: Role, from: Square, to: Square) -> ControlFlow<B> {
        self.offer(&self.plain(role, from, to))
    }

    fn step_taking(&mut self, role: Role, from: Square, to: Square) -> ControlFlow<B> {
        let plain = self.plain(role, from, to);
        if !self.may_have_taken || !self.spares_king(&plain.before, plain.before.occupied() | to) {
            return Continue(());
        }
        let kind = if plain.promotion.is_some() { plain.kind } else { MoveKind::Capture };
        for &victim in &Role::ORTHODOX[usize::from(END_RANKS.contains(to))..5] {
            let mut last = UnMove { captured: Some(victim), kind, ..plain };
            last.before.toggle(victim.of(!self.mover), to.into());
            (self.visit)(&last)?;
        }
        Continue(())
    }

    fn pawn_moves(&mut self, to: Square) -> ControlFlow<B> {
        let (mover, free) = (self.mover, !self.placement.occupied() & !END_RANKS);
        let back =
            |ranks: i8| to.offset(0, mover.choose(-ranks, ranks)).filter(|&it| free.contains(it));
        if let Some(behind) = back(1) {
            self.step(Role::PAWN, behind, to)?;
            if let Some(home) = back(2).filter(|home| home.rank() == mover.rank(1)) {
                self.step(Role::PAWN, home, to)?;
            }
        }
        let may_be_en_passant =
            self.may_have_taken && to.rank() == mover.rank(5) && back(-1).is_some();
        for from in attacks::pawn(!mover, to) & free {
            self.step_taking(Role::PAWN, from, to)?;
            if let Some(behind) = back(1).filter(|_| may_be_en_passant) {
                let (captured, kind) = (Some(Role::PAWN), MoveKind::EnPassant);
                let mut last = UnMove { captured, kind, ..self.plain(Role::PAWN, from, to) };
                last.before.toggle(Role::PAWN.of(!mover), behind.into());
                self.offer(&last)?;
            }
        }
        Continue(())
    }

    fn castlings(&mut self, king: Square, movable: Bitboard) -> ControlFlow<B> {
        let (mover, home) = (self.mover, Square::E1.relative_to(self.mover));
        for side in CastlingSide::ALL.into_iter().filter(|side| side.king_target(mover) == king) {
            let (rook, corner) = (side.rook_target(mover), side.corner(mover));
            let path = attacks::between(home, corner) | home | corner;
            let has_rook = (self.placement.by_piece(Role::ROOK.of(mover)) & movable).contains(rook);
            if !has_rook || (self.placement.occupied() & path) != Bitboard::of(king) | rook {
                continue;
            }
            let mut last =
                UnMove { kind: MoveKind::Castling(side), ..self.plain(Role::KING, home, king) };
            last.before.toggle(Role::ROOK.of(mover), Bitboard::of(rook) | corner);
            let is_attacked = |it| last.before.attackers(it, !mover, last.before.occupied()).any();
            if !is_attacked(home) && !is_attacked(rook) {
                self.offer(&last)?;
            }
        }
        Continue(())
    }
}

/// Whether no move can have given the check of `checkers`, who are `mover`'s.
#[inline]
pub(crate) fn is_impossible_check(placement: &Placement, mover: Color, checkers: Bitboard) -> bool {
    let Some(checker) = checkers.first() else { return false };
    let king = placement.king(!mover);
    // Nearly always a lone officer can have come from where it does not face the king, with a capture.
    let is_plain = || {
        let piece = placement.piece_at(checker).filter(|it| it.role != Role::PAWN)?;
        let steps = origins(piece, checker, placement.occupied());
        Some((steps & !attacks::of(piece, king, placement.occupied())).any())
    };
    let is_plain =
        !checkers.many() && placement.by_color(!mover).len() < 16 && is_plain() == Some(true);
    !is_plain && has_no_last_move(placement, mover, checkers)
}

#[inline(never)]
fn has_no_last_move(placement: &Placement, mover: Color, checkers: Bitboard) -> bool {
    // The detector judges Chess960 too, where the king and the rook can have castled from anywhere.
    // That gives or uncovers a check only from their own rank.
    let heavy = placement.by_role(Role::ROOK) | placement.by_role(Role::QUEEN);
    let is_from_home = (checkers & !(heavy & Bitboard::rank(mover.rank(0)))).is_empty();
    let has_castled = is_from_home
        && CastlingSide::ALL.into_iter().any(|side| {
            placement.king(mover) == side.king_target(mover)
                && placement.by_piece(Role::ROOK.of(mover)).contains(side.rook_target(mover))
        });
    let has_none = |movable| {
        try_each_un_move(placement, mover, movable, &mut |_| ControlFlow::Break(())).is_continue()
    };
    !has_castled && has_none(checkers) && has_none(!checkers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Setup};

    #[test]
    fn every_move_is_found_again_and_every_un_move_replays() {
        let (mut rng, mut kinds) = (fastrand::Rng::with_seed(16), std::collections::HashSet::new());
        for _ in 0..60 {
            let mut position: Position = Position::default();
            for ply in 0..200 {
                let moves = position.legal_moves();
                let rare = moves
                    .iter()
                    .find(|m| matches!(m.kind(), MoveKind::EnPassant | MoveKind::Castling(_)));
                let Some(&m) = rare.or(rng.choice(&moves)) else { break };
                let (next, mover) = (position.play(m), position.turn());
                let found = un_moves(next.placement(), mover, Bitboard::ALL);
                let is_played =
                    |it: &UnMove| (it.before, it.kind) == (*position.placement(), m.kind());
                assert!(found.iter().any(is_played), "{position} {m}");
                assert!(!is_impossible_check(next.placement(), mover, next.checkers()), "{next}");
                for last in found.iter().filter(|_| ply % 8 == 0) {
                    let mut setup = Setup::from(Position { placement: last.before, ..position });
                    setup.set_castling_rooks(
                        Bitboard::rank(mover.rank(0)) & (Bitboard::file(0) | Bitboard::file(7)),
                    );
                    setup
                        .set_en_passant(Some(last.to).filter(|_| last.kind == MoveKind::EnPassant));
                    let replayed = setup
                        .draft
                        .find_move(last.from, last.to, last.promotion)
                        .map(|m| setup.draft.play(m));
                    assert_eq!(
                        replayed.map(|it| it.placement),
                        Some(next.placement),
                        "{next} {last:?}"
                    );
                }
                kinds.insert(m.kind());
                position = next;
            }
        }
        assert_eq!(kinds.len(), 7);
    }
}
