//! A short cut for the moves that fill real files: `e4`, `exd5`, `Nf3`, `Rad1`, `Qxe7`.
//!
//! Such a text names one piece and one target, so it is quicker to look back from the target and
//! test that single move than to generate. Anything else, illegal moves included, is left to the
//! general reader, and a test holds the two to the same answers.

use std::hint::select_unpredictable;

use crate::board::geometry::between;
use crate::board::moves::Special;
use crate::cpu::Cpu;
use crate::pieces::{Pawn, Storage};
use crate::variants::KingRule;
use crate::{Bitboard, CastlingSide, Move, Position, Role, Square, Variant};

/// The piece that moves, where it starts, and whether it makes a double step.
type Mover = (Role, Square, Special);

impl<V: Variant> Position<V> {
    /// The legal move that `word`, which has no sign of check, names. With `None` the general reader
    /// must decide.
    #[inline(always)]
    pub(crate) fn read_plain_san(&self, cpu: impl Cpu, word: &[u8]) -> Option<Move> {
        if V::king_rule(self.turn) != KingRule::Royal
            || V::MUST_CAPTURE
            || V::Pieces::JUMPS_ALONG_A_LINE
        {
            return None;
        }
        let [head @ .., file, rank] = word else { return None };
        let to = Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))?;
        // An `x` that is wrongly there or left out is for the general reader.
        let (head, captured) = match head {
            [head @ .., b'x'] if self.placement.by_color(!self.turn).contains(to) => {
                (head, self.placement.role_at(to))
            }
            _ if self.placement.occupied().contains(to) => return None,
            _ => (head, None),
        };
        let (role, from, special) = match *head {
            [letter @ b'A'..=b'Z'] => self.piece_origin(letter, Bitboard::ALL, to)?,
            [] if captured.is_none() => self.advancing_pawn(to)?,
            [letter @ b'A'..=b'Z', line] => self.piece_origin(letter, named_line(line), to)?,
            [file @ b'a'..=b'h'] if captured.is_some() => self.taking_pawn(file, to)?,
            _ => return None,
        };
        let m = Move { role, from, to, captured, promotion: None, special };
        let is_legal = self.spares_king(role, from, to) && !self.is_ended_by_variant();
        (is_legal && V::forbids(self, cpu, m).is_none()).then_some(m)
    }

    /// Whether the piece that makes a plain move then gives check. Other checks are not seen.
    #[inline(always)]
    pub(crate) fn is_plain_check(&self, m: Move) -> bool {
        self.placement.by_piece(Role::KING.of(!self.turn)).first().is_some_and(|king| {
            let origins = V::Pieces::ORIGINS[king.index()][self.turn.index()].as_ref();
            origins.get(V::Pieces::slot(m.role)).is_some_and(|it| it.contains(m.to))
                && is_open(king, m.to, self.placement.occupied())
        })
    }

    /// The castling that `word` names, if it is legal and written in the usual way.
    pub(crate) fn read_plain_castling(&self, word: &[u8]) -> Option<Move> {
        let side = match word {
            _ if V::king_rule(self.turn) != KingRule::Royal => return None,
            b"O-O" => CastlingSide::Kingside,
            b"O-O-O" => CastlingSide::Queenside,
            _ => return None,
        };
        let found =
            self.find_move(self.placement.king(self.turn), side.king_target(self.turn), None);
        found.filter(|m| m.castling_side() == Some(side))
    }

    /// The one piece among `origins` that has this letter and an open way to `to`.
    #[inline(always)]
    fn piece_origin(&self, letter: u8, origins: Bitboard, to: Square) -> Option<Mover> {
        let role = Role::from_letter(letter.into()).filter(|&role| role != Role::PAWN)?;
        let reaches = |&from: &Square| is_open(to, from, self.placement.occupied());
        let mut movers = self.placement.aimed_pieces(to, role.of(self.turn)) & origins;
        if movers.many() {
            movers = movers.into_iter().filter(reaches).collect();
        }
        let from = movers.first().filter(|from| !movers.many() && reaches(from))?;
        Some((role, from, Special::None))
    }

    /// The pawn that advances to `to`, which is empty.
    #[inline(always)]
    fn advancing_pawn(&self, to: Square) -> Option<Mover> {
        let back = Pawn::step(!self.turn);
        let behind = Bitboard::of(to).shifted(back);
        let skipped = behind & !self.placement.occupied() & Bitboard::rank(self.turn.rank(2));
        let special = select_unpredictable(skipped.any(), Special::DoubleStep, Special::None);
        let pawns = self.placement.by_piece(Role::PAWN.of(self.turn));
        Some((
            Role::PAWN,
            self.short_of_promotion(pawns & (behind | skipped.shifted(back)))?,
            special,
        ))
    }

    /// The pawn of `file` that takes on `to`.
    #[inline(always)]
    fn taking_pawn(&self, file: u8, to: Square) -> Option<Mover> {
        let takers = self.placement.aimed_pieces(to, Role::PAWN.of(self.turn));
        Some((
            Role::PAWN,
            self.short_of_promotion(takers & Bitboard::file(file - b'a'))?,
            Special::None,
        ))
    }

    #[inline(always)]
    fn short_of_promotion(&self, pawn: Bitboard) -> Option<Square> {
        (pawn & !Bitboard::rank(self.turn.rank(6))).first()
    }

    #[inline(always)]
    fn spares_king(&self, role: Role, from: Square, to: Square) -> bool {
        let king = select_unpredictable(role == Role::KING, to, self.placement.king(self.turn));
        let occupied = (self.placement.occupied() ^ from) | to;
        let aimed = self.placement.aimed_at(king, !self.turn) & !Bitboard::of(to);
        // There is seldom more than one, and the first takes no branch.
        (aimed.is_empty() | !is_open(king, aimed.only(), occupied))
            && aimed.without_first().into_iter().all(|it| !is_open(king, it, occupied))
    }
}

/// The tables of attacks are not used here: from game to game they would keep missing the cache.
#[inline(always)]
fn is_open(from: Square, to: Square, occupied: Bitboard) -> bool {
    (between(from, to) & occupied).is_empty()
}

/// The file or the rank that a character names.
#[inline(always)]
fn named_line(name: u8) -> Bitboard {
    match name {
        b'a'..=b'h' => Bitboard::file(name - b'a'),
        b'1'..=b'8' => Bitboard::rank(name - b'1'),
        _ => Bitboard::EMPTY,
    }
}

#[cfg(test)]
mod tests {
    use crate::cpu::Portable;
    use crate::{Bitboard, Position};

    #[test]
    fn the_short_cut_agrees_with_the_general_reader_and_takes_most_moves() {
        let heads = ["", "ax", "bx", "dx", "ex", "hx", "K", "Kx", "Q", "Qx", "B", "Bx", "N", "Nb"];
        let heads = [
            &heads[..],
            &["Nfx", "R", "Ra", "R1", "R8x", "P", "C", "x", "a", "2", "2x", "Px", "Nxb", "Rab"],
        ]
        .concat();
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
            let is_short = |m| {
                position.read_plain_san(
                    Portable,
                    position.san(m).trim_end_matches(['+', '#']).as_bytes(),
                )
            };
            short_cuts += usize::from(next.and_then(is_short).is_some());
            position = next.map_or_else(Position::default, |m| position.play(m));
        }
        assert!(short_cuts > 1_380, "{short_cuts}");
    }
}
