//! Finding the one legal move that a text names.

use crate::Language;
use crate::illegal::{drops, refusal};
use crate::move_text::{MoveText, Reading, languages_of};
use crate::movegen::Filter;
use crate::{Bitboard, CastlingSide, IllegalMove, Move, Position, Role, Square, Variant, with_cpu};

impl<V: Variant> Position<V> {
    /// The legal move that `text` names in SAN, UCI or long algebraic, as people type them.
    ///
    /// A promotion that names no piece is to the variant's first, the queen. Marks of check and
    /// annotations are not verified, nor is a piece's `x`; but `c4` never means a capture.
    ///
    /// ```
    /// use checkmate_domain::Position;
    ///
    /// let start: Position = Position::default();
    /// for text in ["Nf3", "g1f3", "Ng1-f3", "nf3", "♘f3", "1. Nf3!?"] {
    ///     assert_eq!(start.san(start.read_move(text)?), "Nf3");
    /// }
    /// assert_eq!(start.read_move("Qd4").unwrap_err().code(), "blocked");
    /// # Ok::<(), checkmate_domain::IllegalMove>(())
    /// ```
    pub fn read_move(&self, text: &str) -> Result<Move, IllegalMove> {
        let word = text.trim_end_matches(['!', '?']);
        let word = word.strip_suffix(['+', '#']).unwrap_or(word).as_bytes();
        with_cpu!(|cpu| self.read_plain_san(cpu, word))
            .or_else(|| self.read_plain_castling(word))
            .map_or_else(|| self.read_any_move(text), Ok)
    }

    /// As [`read_move`](Self::read_move), without its short cut.
    pub(crate) fn read_any_move(&self, text: &str) -> Result<Move, IllegalMove> {
        let found = match MoveText::parse::<V::Pieces>(text) {
            None => return Err(refusal::unreadable::<V>(text)),
            Some(MoveText::Drop(..)) if self.pockets().is_none() => {
                return Err(refusal::unreadable::<V>(text));
            }
            Some(MoveText::Drop(role, to)) => self.drop_move(role, to),
            Some(MoveText::Null) => Err(refusal::null_move(self)),
            Some(MoveText::Castling(side)) => self.castling_move(side),
            Some(MoveText::One(reading)) => self.only_move(&reading),
            Some(MoveText::Either { pawn, piece, case_tells }) => {
                self.pawn_or_piece_move(&pawn, &piece, case_tells)
            }
        };
        match found {
            Ok(m) if self.means_another_move_abroad(text, m) => Err(refusal::unreadable::<V>(text)),
            Ok(m) => Ok(m),
            Err(cause) => Err(refusal::game_over(self).unwrap_or(cause)),
        }
    }

    /// `C3xd4` and `CXD4` are moves from the c-file, unless a French knight could be meant too.
    fn means_another_move_abroad(&self, text: &str, found: Move) -> bool {
        let is_file = |&letter: &u8| letter == b'A' + found.from().file();
        let is_own_piece = |letter: u8| Role::from_letter(letter.into()) == Some(found.role());
        let first = text.bytes().find(u8::is_ascii_alphabetic).filter(is_file);
        first.is_some_and(|letter| Language::is_foreign_piece(letter) && !is_own_piece(letter))
            && languages_of(text).any(|(_, english)| {
                matches!(MoveText::parse::<V::Pieces>(&english), Some(MoveText::One(reading))
                    if self.moves_that_fit(&reading).iter().any(|&m| m != found))
            })
    }

    fn drop_move(&self, role: Role, to: Square) -> Result<Move, IllegalMove> {
        let empty = Bitboard::of(to) & !self.placement.occupied();
        let drops = self.filtered_moves(Filter { from: empty, to: empty });
        drops.into_iter().find(|m| m.role() == role).ok_or_else(|| drops::refusal(self, role, to))
    }

    fn castling_move(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        let from = self.castling_king(self.turn).into();
        let moves = self.filtered_moves(Filter { from, to: Bitboard::rank(self.turn.rank(0)) });
        let found = moves.into_iter().find(|m| m.castling_side() == Some(side));
        found.ok_or_else(|| refusal::castling(self, side))
    }

    fn only_move(&self, reading: &Reading) -> Result<Move, IllegalMove> {
        match self.moves_that_fit(reading)[..] {
            [only] => Ok(only),
            [] => match self.castling_by_squares(reading) {
                Some(side) => self.castling_move(side),
                None => Err(refusal::no_move_fits(self, reading)),
            },
            ref several => Err(refusal::ambiguous(self, several)),
        }
    }

    /// A pawn that is placed to make the capture keeps the text even if it may not, so that a
    /// pinned pawn's `bxc3` is refused rather than played by a bishop.
    fn pawn_or_piece_move(
        &self,
        pawn: &Reading,
        piece: &Reading,
        case_tells: bool,
    ) -> Result<Move, IllegalMove> {
        let (by_pawn, by_piece) = (self.moves_that_fit(pawn), self.moves_that_fit(piece));
        if !case_tells && !by_pawn.is_empty() && !by_piece.is_empty() {
            return Err(refusal::ambiguous(self, &[by_pawn, by_piece].concat()));
        }
        let capturers = self.movers(pawn)
            & self.placement.attackers(pawn.to, self.turn, self.placement.occupied());
        let victims = self.placement.by_color(!self.turn) | self.passed_square(self.turn);
        let is_pawn_capture = capturers.any() && victims.contains(pawn.to);
        self.only_move(if is_pawn_capture || (pawn.takes && by_piece.is_empty()) {
            pawn
        } else {
            piece
        })
    }

    /// The pieces of the side to move that `reading` may mean.
    pub(crate) fn movers(&self, reading: &Reading) -> Bitboard {
        let of_role = reading.role.map_or(Bitboard::ALL, |role| self.placement.by_role(role));
        self.placement.by_color(self.turn) & of_role & reading.origins()
    }

    fn moves_that_fit(&self, reading: &Reading) -> Vec<Move> {
        let mut moves =
            self.filtered_moves(Filter { from: self.movers(reading), to: reading.to.into() });
        moves.retain(|m| {
            let unnamed = m.promotion().and(V::PROMOTIONS.first().copied());
            let advances_instead =
                reading.takes && m.role() == Role::PAWN && m.captured().is_none();
            m.promotion() == reading.promotion.or(unnamed)
                && m.castling_side().is_none()
                && !advances_instead
        });
        moves
    }

    /// Programs write castling as the king's move to its target, or onto its own rook.
    fn castling_by_squares(&self, reading: &Reading) -> Option<CastlingSide> {
        let (us, to) = (self.turn, reading.to);
        let can_castle = self.allows_castling(us);
        let king = reading.origin().filter(|&from| can_castle && from == self.castling_king(us))?;
        let side = CastlingSide::of(king, to);
        let jumps_to_target = to == side.king_target(us) && king.file().abs_diff(to.file()) > 1;
        let rooks =
            if self.has_chess960_castling() { self.castling_rooks } else { side.corner(us).into() };
        let onto_rook = (rooks & self.placement.by_piece(Role::ROOK.of(us))).contains(to);
        let may_have_right = self.has_chess960_castling() || king.file() == 4;
        let is_plain = self.movers(reading).any() && reading.promotion.is_none();
        (king.rank() == us.rank(0) && may_have_right && is_plain && (jumps_to_target || onto_rook))
            .then_some(side)
    }
}
