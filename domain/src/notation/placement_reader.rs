//! A FEN's first field.

use crate::pieces::PieceSet;
use crate::{Bitboard, Color, Placement, Role};

/// How many squares each byte of a placement covers. `END` for a byte that has no place in one.
static WIDTHS: [u8; 256] = {
    let mut widths = [END; 256];
    let mut byte = 0;
    while byte < 128u8 {
        widths[byte as usize] = match byte {
            b'/' => 0,
            b'1'..=b'8' => byte - b'0',
            _ if byte.is_ascii_alphabetic() => 1,
            _ => END,
        };
        byte += 1;
    }
    widths
};

const END: u8 = u8::MAX;

/// The placement that `text` starts with, and its length.
///
/// Every symbol is treated alike, as a mark on the square that it starts at, since a branch on
/// each would mostly be guessed wrong. The marks are checked afterwards.
pub(super) fn read_placement<P: PieceSet>(text: &str) -> Option<(Placement<P>, usize)> {
    let mut marks = [0u64; 128];
    let (mut squares, mut length) = (0, 0);
    for byte in text.bytes().take_while(|&byte| WIDTHS[usize::from(byte)] != END) {
        marks[usize::from(byte & 127)] |= 1u64.wrapping_shl(squares);
        squares += u32::from(WIDTHS[usize::from(byte)]);
        length += 1;
    }

    let mut placement = Placement::empty();
    for kind in P::KINDS {
        for piece in Color::ALL.map(|color| kind.role.of(color)) {
            // A FEN starts at the eighth rank.
            placement.toggle(piece, Bitboard(marks[piece.letter() as usize & 127].swap_bytes()));
        }
    }
    let (field, rest) = text.split_at(length);
    let closed = field.ends_with('/');
    let digits =
        (b'1'..=b'8').fold(Bitboard::EMPTY, |all, digit| all | Bitboard(marks[usize::from(digit)]));
    let is_sound = squares == 64
        && marks[usize::from(b'/')] == Bitboard::file(0).0 - u64::from(!closed)
        && length == placement.occupied().len() + digits.len() + 7 + usize::from(closed)
        && rest.chars().next().is_none_or(|next| next.is_whitespace() || next == '_');
    is_sound.then_some((placement, length))
}

/// What is wrong with a field that [`read_placement`] refused.
#[cold]
pub(super) fn placement_problem<P: PieceSet>(field: &str) -> String {
    let ranks: Vec<&str> = field.strip_suffix('/').unwrap_or(field).split('/').collect();
    if ranks.len() != 8 {
        return format!("needs 8 ranks separated by \"/\", and has {}", ranks.len());
    }
    for (rank, text) in (1..=8).rev().zip(ranks) {
        let mut squares = 0;
        for symbol in text.chars() {
            squares += match symbol.to_digit(10) {
                Some(empty @ 1..) => empty,
                _ if Role::from_letter(symbol).and_then(P::kind_of).is_some() => 1,
                _ => return format!("has {symbol:?} on rank {rank}, which is no piece"),
            };
        }
        if squares != 8 {
            return format!("gives rank {rank} ({text:?}) {squares} squares, not 8");
        }
    }
    "is followed by a stray character".into()
}
