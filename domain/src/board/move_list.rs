use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::{Move, Square};

/// No position of a standard game is known to have more than 218 moves.
const ON_STACK: usize = 256;

/// A list of moves on the stack. It is used as a slice.
///
/// It allocates only for more than 256 moves, which takes full pockets or a composed board.
#[derive(Clone)]
pub struct MoveList {
    len: usize,
    on_stack: [Move; ON_STACK],
    /// Holds the whole list, while that is too long for the stack.
    on_heap: Vec<Move>,
}

impl MoveList {
    /// An empty list.
    #[inline]
    pub const fn new() -> Self {
        // Never read: any move would do.
        const UNUSED: Move = Move::en_passant(Square::A1, Square::A1);
        Self { len: 0, on_stack: [UNUSED; ON_STACK], on_heap: Vec::new() }
    }

    /// Adds a move at the end.
    #[inline(always)]
    pub fn push(&mut self, m: Move) {
        match self.on_stack.get_mut(self.len) {
            Some(slot) => *slot = m,
            None => self.push_on_heap(m),
        }
        self.len += 1;
    }

    #[cold]
    fn push_on_heap(&mut self, m: Move) {
        if self.len == ON_STACK {
            self.on_heap.clear();
            self.on_heap.extend(self.on_stack);
        }
        self.on_heap.push(m);
    }

    /// Empties it.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps the moves that `keep` accepts, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let (moves, mut kept) = (&mut **self, 0);
        for index in 0..moves.len() {
            moves[kept] = moves[index];
            kept += usize::from(keep(moves[index]));
        }
        self.on_heap.truncate(kept);
        if self.len > ON_STACK && kept <= ON_STACK {
            self.on_stack[..kept].copy_from_slice(&self.on_heap);
        }
        self.len = kept;
    }
}

impl Default for MoveList {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        self.on_stack.get(..self.len).unwrap_or(&self.on_heap)
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        self.on_stack.get_mut(..self.len).unwrap_or(&mut self.on_heap)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}
