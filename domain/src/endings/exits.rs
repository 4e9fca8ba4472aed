//! The moves that cannot be taken back: captures and pawns' moves. Each leads to a position whose
//! score is known already.

use super::Ending;
use super::ending::PROMOTIONS;
use super::men::Men;
use super::score::Score;
use crate::{Bitboard, Color, Role, Square, attacks};

/// A score for each square of Black's king.
pub(super) type Row = [Score; 64];

/// The finished scores: those of smaller endings, and this one's own with the pawns further on.
pub(super) struct Known<'a> {
    pub smaller: &'a [(Ending, &'a [u8])],
    pub own: [(Ending, &'a [u8]); 2],
}

impl Known<'_> {
    /// The best such move of the side to move, with Black's king on each square of `legal`.
    pub fn best_exits(&self, men: &Men, legal: Bitboard) -> Row {
        let (mut best, us, occupied) = ([Score::NONE; 64], men.turn, men.row_squares());
        let mut offer =
            |scores: Row| best.iter_mut().zip(scores).for_each(|(best, it)| *best = it.max(*best));
        let black_king = men.len() - 1;
        let victims = || {
            (0..black_king)
                .filter(|&at| men.piece(at).color != us && men.piece(at).role != Role::KING)
        };
        for mover in (0..black_king).filter(|&at| men.piece(at).color == us) {
            let (piece, from) = (men.piece(mover), men.squares[mover]);
            let mut play = |to: Square, victim| {
                let kings = legal & !(attacks::between(from, to) | to);
                if piece.role == Role::PAWN && to.rank() == us.rank(7) {
                    for role in PROMOTIONS {
                        offer(self.scores(men.after(mover, role, to, victim), kings));
                    }
                } else if piece.role == Role::PAWN && from.rank().abs_diff(to.rank()) == 2 {
                    offer(self.double_step(men, mover, to, kings));
                } else {
                    offer(self.scores(men.after(mover, piece.role, to, victim), kings));
                }
            };
            let attacked = attacks::of(piece, from, occupied);
            for victim in victims().filter(|&at| attacked.contains(men.squares[at])) {
                play(men.squares[victim], Some(victim));
            }
            if piece.role == Role::PAWN {
                let steps = 1 + u8::from(from.rank() == us.rank(1));
                let ahead = (1..=steps)
                    .map(|steps| Square::at(from.file(), us.rank(us.rank(from.rank()) + steps)));
                ahead.take_while(|&to| !occupied.contains(to)).for_each(|to| play(to, None));
            }
        }
        for victim in victims().filter(|_| us == Color::Black) {
            let after = men.after(black_king, Role::KING, men.squares[victim], Some(victim));
            let score = Score(self.table(&after)[after.index()] as i8).before();
            for king in attacks::king(men.squares[victim]) & legal {
                best[king.index()] = best[king.index()].max(score);
            }
        }
        best
    }

    /// The other side may answer by taking en passant. That cannot lose, so it does not matter that
    /// the table may call the position stalemate.
    fn double_step(&self, men: &Men, mover: usize, to: Square, kings: Bitboard) -> Row {
        let after = men.after(mover, Role::PAWN, to, None);
        let mut scores = self.scores(after, kings);
        let passed = Square::at(to.file(), men.turn.rank(2));
        let takes = |&at: &usize| {
            after.piece(at) == Role::PAWN.of(after.turn)
                && attacks::pawn(after.turn, after.squares[at]).contains(passed)
        };
        if let Some(taker) = (0..after.len()).find(takes) {
            let taken = self.scores(after.after(taker, Role::PAWN, passed, Some(mover)), kings);
            for (score, taken) in scores.iter_mut().zip(taken).filter(|it| it.1 != Score::NONE) {
                *score = taken.before().min(*score);
            }
        }
        scores
    }

    /// What the move to `after` is worth, with Black's king on each square of `kings`.
    fn scores(&self, mut after: Men, kings: Bitboard) -> Row {
        let (table, mut scores) = (self.table(&after), [Score::NONE; 64]);
        if after.is_turned {
            let king = after.king(Color::White);
            for square in kings {
                after.squares[king] = square.relative_to(Color::Black);
                scores[square.index()] = Score(table[after.index()] as i8).before();
            }
        } else {
            let (row, symmetry) = after.row();
            let row = &table[64 * row..][..64];
            for square in kings {
                scores[square.index()] = Score(row[symmetry.square(square).index()] as i8).before();
            }
        }
        scores
    }

    fn table(&self, men: &Men) -> &[u8] {
        let ending = men.ending();
        let found = self.own.iter().chain(self.smaller).find(|(known, _)| *known == ending);
        found.expect("the smaller endings are given").1
    }
}
