//! Keeps the quick test quick.
//!
//! `is_unwinnable_fast` walks every line of up to 15 plies, with no table and no limit, until it
//! meets one that is still going. That is nearly always the first. But when one side is about to
//! run out of pawn moves while the other's pieces roam, there can be billions. So the same walk is
//! made here first, in the same order but with a limit.

use chess::{BitBoard, Board, Color, EMPTY, MoveGen, Piece};

/// How many forced moves `chasolver` plays before its walk.
pub(crate) const FORCED_PLIES: u8 = 16;
pub(crate) const PLIES: u8 = 15;
const MOST_POSITIONS: u32 = 20_000;

/// Whether the walk for White's mate ends within the limit.
pub(crate) fn is_short(board: &Board) -> bool {
    let mut board = *board;
    for _ in 0..FORCED_PLIES {
        let mut moves = MoveGen::new_legal(&board);
        let (Some(only), None) = (moves.next(), moves.next()) else { break };
        board = board.make_move_new(only);
    }
    let mut allowance = MOST_POSITIONS;
    every_line_ends(&board, PLIES, &mut allowance);
    allowance > 0
}

fn every_line_ends(board: &Board, plies: u8, allowance: &mut u32) -> bool {
    *allowance = allowance.saturating_sub(1);
    if white_lacks_material(board) {
        return true;
    }
    let mut moves = MoveGen::new_legal(board);
    if moves.len() == 0 {
        return board.side_to_move() == Color::White || *board.checkers() == EMPTY;
    }
    plies > 0
        && *allowance > 0
        && moves.all(|m| every_line_ends(&board.make_move_new(m), plies - 1, allowance))
}

/// Where `chasolver` leaves a line, which is later than our own rule of material would.
fn white_lacks_material(board: &Board) -> bool {
    const DARK: BitBoard = BitBoard(checkmate_domain::Bitboard::DARK.0);
    let of = |piece| *board.pieces(piece);
    let [white, black] =
        [Color::White, Color::Black].map(|color| board.color_combined(color) & !of(Piece::King));
    let (knights, bishops) = (of(Piece::Knight), of(Piece::Bishop));
    let lone_knight = white.popcnt() == 1 && white & knights != EMPTY;
    let like_bishops = white & !bishops == EMPTY && [EMPTY, bishops].contains(&(bishops & DARK));
    white == EMPTY
        || (lone_knight && black & !of(Piece::Queen) == EMPTY)
        || (like_bishops && knights | of(Piece::Pawn) == EMPTY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_walk_is_refused_and_a_short_one_is_not() {
        // White's king is shut in, and its pawns have five moves left, or one. Each further move
        // multiplies the length of the walk.
        for (fen, expected) in [
            ("8/3k3p/8/8/5p2/1p6/pP3P1P/K7 w - - 0 1", false),
            ("8/2k5/8/8/3p4/1p6/pP1P4/K7 w - - 0 1", true),
        ] {
            let board: Board = fen.parse().unwrap();
            assert!(chasolver::is_unwinnable_fast(&board, Color::White), "{fen}");
            assert_eq!(is_short(&board), expected, "{fen}");
        }
    }
}
