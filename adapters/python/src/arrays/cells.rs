//! What each kind of array holds for a position.

use checkmate_binding_kit::BuiltIn;
use checkmate_domain::{CastlingSide, Color, Position, Status, batch};

use crate::{move_index, pieces};

pub trait Cells {
    type Cell: numpy::Element + Send;

    /// The shape of one position's cells.
    fn shape<V: BuiltIn>() -> Vec<usize> {
        Vec::new()
    }

    /// `cells` are zero, and hold that shape for each position.
    fn fill<V: BuiltIn>(positions: &[Position<V>], cells: &mut [Self::Cell]);
}

pub struct Mates;

impl Cells for Mates {
    type Cell = bool;

    fn fill<V: BuiltIn>(positions: &[Position<V>], cells: &mut [bool]) {
        for (cell, status) in cells.iter_mut().zip(batch::statuses(positions)) {
            *cell = matches!(status, Status::Checkmate { .. });
        }
    }
}

pub struct Counts;

impl Cells for Counts {
    type Cell = i32;

    fn fill<V: BuiltIn>(positions: &[Position<V>], cells: &mut [i32]) {
        for (cell, count) in cells.iter_mut().zip(batch::count_moves(positions)) {
            *cell = count as i32;
        }
    }
}

pub struct Masks;

impl Cells for Masks {
    type Cell = bool;

    fn shape<V: BuiltIn>() -> Vec<usize> {
        vec![move_index::width::<V>()]
    }

    fn fill<V: BuiltIn>(positions: &[Position<V>], cells: &mut [bool]) {
        for (position, row) in positions.iter().zip(cells.chunks_mut(move_index::width::<V>())) {
            for m in position.legal_moves() {
                row[usize::from(move_index::of_legal(m))] = true;
            }
        }
    }
}

pub struct Planes;

impl Cells for Planes {
    type Cell = u8;

    fn shape<V: BuiltIn>() -> Vec<usize> {
        vec![12, 8, 8]
    }

    fn fill<V: BuiltIn>(positions: &[Position<V>], cells: &mut [u8]) {
        for (position, planes) in positions.iter().zip(cells.chunks_mut(12 * 64)) {
            for (piece, plane) in pieces::all().zip(planes.as_chunks_mut::<64>().0) {
                position
                    .placement()
                    .by_piece(piece)
                    .into_iter()
                    .for_each(|at| plane[at.index()] = 1);
            }
        }
    }
}

pub struct States;

impl Cells for States {
    type Cell = i32;

    fn shape<V: BuiltIn>() -> Vec<usize> {
        vec![8]
    }

    fn fill<V: BuiltIn>(positions: &[Position<V>], cells: &mut [i32]) {
        for (position, row) in positions.iter().zip(cells.as_chunks_mut::<8>().0) {
            row[0] = (position.turn() == Color::White).into();
            for rook in position.castling_rooks() {
                let color = if rook.rank() == 0 { Color::White } else { Color::Black };
                let side = CastlingSide::of(position.placement().king(color), rook);
                row[1 + 2 * color.index() + usize::from(side == CastlingSide::Queenside)] = 1;
            }
            row[5] = position.en_passant().map_or(-1, |square| square.index() as i32);
            (row[6], row[7]) = (position.halfmove_clock() as i32, position.move_number() as i32);
        }
    }
}
