//! The key of each thing that a hash covers. What Polyglot has no number for gets a mixed one.

use std::hash::Hasher;

use super::polyglot;
use crate::pieces::{Pawn, PieceSet};
use crate::{Bitboard, CastlingSide, Color, Piece, Placement, Position, Role, Square, Variant};

/// By the role's letter, the colour and the square.
const fn piece_key(ordinal: usize, color: usize, square: usize) -> u64 {
    let mut kind = 0;
    while kind < Role::ORTHODOX.len() {
        if Role::ORTHODOX[kind].ordinal() == ordinal {
            return polyglot::PIECES[128 * kind + 64 * (1 - color) + square];
        }
        kind += 1;
    }
    mix((128 * ordinal + 64 * color + square) as u64)
}

static PIECES: [[[u64; 64]; 2]; 32] = {
    let (mut keys, mut index) = ([[[0; 64]; 2]; 32], 0);
    while index < 32 * 2 * 64 {
        let (ordinal, color, square) = (index / 128, index / 64 % 2, index % 64);
        keys[ordinal][color][square] = piece_key(ordinal, color, square);
        index += 1;
    }
    keys
};

#[inline(always)]
pub(super) fn piece(piece: Piece, square: Square) -> u64 {
    let (ordinal, color, square) = (piece.role.ordinal(), piece.color.index(), square.index());
    // Random numbers do not compress, and the table is 32 KB.
    if cfg!(for_size) { piece_key(ordinal, color, square) } else { PIECES[ordinal][color][square] }
}

/// The pieces that stand on one of the two boards and not on the other.
pub(super) fn difference<P: PieceSet>(one: &Placement<P>, other: &Placement<P>) -> u64 {
    let mut key = 0;
    for kind in P::KINDS {
        for moved in Color::ALL.map(|color| kind.role.of(color)) {
            for square in one.by_piece(moved) ^ other.by_piece(moved) {
                key ^= piece(moved, square);
            }
        }
    }
    key
}

#[inline(always)]
pub(super) fn turn(turn: Color) -> u64 {
    turn.choose(polyglot::WHITE_TO_MOVE, 0)
}

/// The rights of those of the position's castling rooks that are among `rooks`.
#[inline(always)]
pub(super) fn castling<V: Variant>(position: &Position<V>, rooks: Bitboard) -> u64 {
    let mut key = 0;
    for rook in position.castling_rooks() & rooks {
        let color = if rook.rank() == 0 { Color::White } else { Color::Black };
        let king = if position.has_chess960_castling() {
            position.castling_king(color)
        } else {
            Square::E1
        };
        let is_queenside = CastlingSide::of(king, rook) == CastlingSide::Queenside;
        key ^= polyglot::CASTLING[2 * color.index() + usize::from(is_queenside)];
    }
    key
}

/// Polyglot counts the right if a pawn stands ready to take, even one that is pinned.
#[inline(always)]
pub(super) fn en_passant<V: Variant>(position: &Position<V>) -> u64 {
    if position.double_step_file == 0 {
        return 0;
    }
    let us = position.turn();
    let attacked = Pawn::attacks(us, position.placement().by_piece(Role::PAWN.of(us)));
    let passed = (position.passed_square(us) & attacked).first();
    passed.map_or(0, |square| polyglot::EN_PASSANT[usize::from(square.file())])
}

/// A variant's state goes in through its `Hash`, so no variant has to know of Zobrist keys. The
/// default state adds nothing, which leaves a variant without state with Polyglot's keys.
#[inline(always)]
pub(super) fn state<V: Variant>(state: V) -> u64 {
    let mixed = |state: V| {
        let mut mixer = KeyHasher(0);
        state.hash(&mut mixer);
        mixer.finish()
    };
    mixed(state) ^ mixed(V::default())
}

struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0 ^ u64::from_le_bytes(word));
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        // Once more, or a small state would share its key with an added piece.
        mix(self.0)
    }
}

/// One step of the SplitMix64 generator: each bit of `word` changes half the bits of the result.
#[inline(always)]
const fn mix(word: u64) -> u64 {
    let mut word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
