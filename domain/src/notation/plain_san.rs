//! A short cut for the moves that fill real files: `e4`, `exd5`, `Nf3`, `Rad1+`, `Qxe7#`, `O-O`.
//!
//! Such a text names one piece and one target, so it is quicker to look back from the target and
//! test that single move than to generate. Anything else, illegal moves included, is left to the
//! general reader, and a test holds the two to the same answers.

use crate::board::moves::Special;
use crate::cpu::Cpu;
use crate::pieces::{Pawn, PieceSet, PieceType};
use crate::variants::KingRule;
use crate::{Bitboard, CastlingSide, Move, Position, Role, Square, Variant};

impl<V: Variant> Position<V> {
    /// The legal move that `word` names, or `None` if the general reader must decide.
    #[inline(always)]
    pub(crate) fn read_plain_san(&self, cpu: impl Cpu, word: &[u8]) -> Option<Move> {
        if V::king_rule(self.turn) != KingRule::Royal || V::MUST_CAPTURE {
            return None;
        }
        let marks = usize::from(matches!(word.last()?, b'+' | b'#'));
        let [head @ .., file, rank] = &word[..word.len() - marks] else { return None };
        let Some(to) = Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')) else {
            return self.read_plain_castling(&word[..word.len() - marks]);
        };
        let (role, from) = match *head {
            [letter @ b'A'..=b'Z', ref rest @ ..] => self.piece_origin(cpu, letter, rest, to)?,
            _ => (Role::PAWN, self.pawn_origin(head, to)?),
        };
        let is_double_step = (role == Role::PAWN) & (from.index().abs_diff(to.index()) == 16);
        let special = if is_double_step { Special::DoubleStep } else { Special::None };
        let captured =
            if self.placement.occupied().contains(to) { self.placement.role_at(to) } else { None };
        let m = Move { role, from, to, captured, promotion: None, special };
        let is_legal = self.spares_king(cpu, m) && !self.is_ended_by_variant();
        (is_legal && V::forbids(self, cpu, m).is_none()).then_some(m)
    }

    #[inline(never)]
    fn read_plain_castling(&self, word: &[u8]) -> Option<Move> {
        let side = match word {
            b"O-O" => CastlingSide::Kingside,
            b"O-O-O" => CastlingSide::Queenside,
            _ => return None,
        };
        let found =
            self.find_move(self.placement.king(self.turn), side.king_target(self.turn), None);
        found.filter(|m| m.castling_side() == Some(side))
    }

    /// The one piece that attacks `to` and fits `rest`, the text between its letter and the target.
    #[inline(always)]
    fn piece_origin(
        &self,
        cpu: impl Cpu,
        letter: u8,
        rest: &[u8],
        to: Square,
    ) -> Option<(Role, Square)> {
        let role = Role::from_letter(letter.into()).filter(|&role| role != Role::PAWN)?;
        let takes = rest.last() == Some(&b'x');
        let origins = match rest[..rest.len() - usize::from(takes)] {
            [] => Bitboard::ALL,
            [file @ b'a'..=b'h'] => Bitboard::file(file - b'a'),
            [rank @ b'1'..=b'8'] => Bitboard::rank(rank - b'1'),
            _ => return None,
        };
        // A piece reaches a square from wherever the other side's would, starting there.
        let (us, occupied) = (self.turn, self.placement.occupied());
        let movement = V::Pieces::kind_of(role)?.movement;
        let reach = movement.attacks_unforeseen(cpu, !us, to, occupied);
        let movers = reach & origins & self.placement.by_piece(role.of(us));
        // An `x` that takes nothing is left to the general reader, after which PGN checks the signs.
        let is_open = (occupied.contains(to) | !takes) & !self.placement.by_color(us).contains(to);
        (movers.any() & !movers.many() & is_open).then(|| (role, movers.only()))
    }

    /// The pawn that advances to `to` or takes on it, without promoting.
    #[inline(always)]
    fn pawn_origin(&self, head: &[u8], to: Square) -> Option<Square> {
        let (us, occupied) = (self.turn, self.placement.occupied());
        let origins = match *head {
            [] => {
                let behind = Bitboard::of(to).shifted(Pawn::step(!us));
                let skipped = behind & !occupied & Bitboard::rank(us.rank(2));
                (behind | skipped.shifted(Pawn::step(!us))).when(!occupied.contains(to))
            }
            [file @ b'a'..=b'h', b'x'] => {
                let origins = Pawn::MOVEMENT.leaps_onto(us, to) & Bitboard::file(file - b'a');
                origins.when(self.placement.by_color(!us).contains(to))
            }
            _ => return None,
        };
        let pawns = self.placement.by_piece(Role::PAWN.of(us));
        (origins & pawns).when(to.rank() != us.rank(7)).first()
    }

    #[inline(always)]
    fn spares_king(&self, cpu: impl Cpu, m: Move) -> bool {
        let king = if m.role == Role::KING { m.to } else { self.placement.king(self.turn) };
        let occupied = (self.placement.occupied() ^ m.from) | m.to;
        let attackers = self.placement.attackers_with(cpu, king, !self.turn, occupied);
        (attackers & !Bitboard::of(m.to)).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use crate::cpu::Portable;
    use crate::{Bitboard, Position};

    #[test]
    fn the_short_cut_agrees_with_the_general_reader_and_takes_most_moves() {
        let heads = ["", "ax", "bx", "dx", "ex", "hx", "K", "Kx", "Q", "Qx", "B", "Bx", "N", "Nb"];
        let heads = [&heads[..], &["Nfx", "R", "Ra", "R1", "R8x", "P", "C"]].concat();
        let mut rng = fastrand::Rng::with_seed(4);
        let (mut position, mut short_cuts): (Position, usize) = Default::default();
        for _ in 0..1_500 {
            for to in Bitboard::ALL {
                for text in heads.iter().map(|head| format!("{head}{to}")) {
                    if let Some(m) = position.read_plain_san(Portable, text.as_bytes()) {
                        assert_eq!(position.read_any_move(&text), Ok(m), "{text} in {position}");
                    }
                }
            }
            let next = rng.choice(position.legal_moves()).filter(|_| position.move_number() < 90);
            let is_short = |m| position.read_plain_san(Portable, position.san(m).as_bytes());
            short_cuts += usize::from(next.and_then(is_short).is_some());
            position = next.map_or_else(Position::default, |m| position.play(m));
        }
        assert!(short_cuts > 1_400, "{short_cuts}");
    }
}
