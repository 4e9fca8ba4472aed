//! The first field of a FEN with pockets: `…/RNBQ~KBNR[Qp]`, or Lichess's `…/RNBQ~KBNR/Qp`.

use std::fmt::{self, Write};

use super::FenError;
use super::placement_reader::{placement_problem, read_placement};
use crate::pieces::PieceSet;
use crate::{Bitboard, Color, Placement, Pockets, Role, Square};

/// The most pieces on the board and in hand together. Any later FEN is then short enough to read.
const MOST_PIECES: usize = 64;

/// Reads the field. The pockets may be left out.
pub(super) fn read<P: PieceSet>(field: &str) -> Result<(Placement<P>, Pockets), FenError> {
    let (board, in_hand) = match field.strip_suffix(']').and_then(|it| it.split_once('[')) {
        Some(parts) => parts,
        None if field.matches('/').count() == 8 => field.rsplit_once('/').unwrap_or((field, "")),
        None => (field, ""),
    };
    let unmarked = board.replace('~', "");
    let Some((placement, _)) = read_placement::<P>(&unmarked) else {
        return Err(FenError::new("placement", placement_problem::<P>(&unmarked)));
    };
    let mut pockets = Pockets::default();
    pockets.promoted = marked_squares(board);
    let officers =
        placement.occupied() & !placement.by_role(Role::PAWN) & !placement.by_role(Role::KING);
    if pockets.promoted.len() != board.len() - unmarked.len()
        || (pockets.promoted & !officers).any()
    {
        let problem = "has a \"~\" that follows no piece that a pawn can become";
        return Err(FenError::new("placement", problem.into()));
    }

    let in_hand = if in_hand == "-" { "" } else { in_hand };
    for letter in in_hand.chars() {
        let role = Role::from_letter(letter)
            .filter(|&role| role != Role::KING && P::kind_of(role).is_some())
            .ok_or_else(|| {
                FenError::new("pocket", format!("has {letter:?}, which is no piece to drop"))
            })?;
        pockets.add(role.of(if letter.is_ascii_uppercase() { Color::White } else { Color::Black }));
    }
    if placement.occupied().len() + in_hand.len() > MOST_PIECES {
        return Err(FenError::new("pocket", format!("brings the pieces to over {MOST_PIECES}")));
    }
    Ok((placement, pockets))
}

/// The squares that a `~` follows, in a placement that is otherwise sound.
fn marked_squares(board: &str) -> Bitboard {
    let (mut marked, mut passed) = (0u64, 0u32);
    for symbol in board.chars() {
        match symbol {
            '/' => {}
            '~' => marked |= passed.checked_sub(1).map_or(0, |last| 1 << last),
            _ => passed += symbol.to_digit(10).unwrap_or(1),
        }
    }
    // A FEN starts at the eighth rank.
    Bitboard(marked.swap_bytes())
}

pub(super) fn write<P: PieceSet>(
    f: &mut fmt::Formatter<'_>,
    placement: &Placement<P>,
    pockets: &Pockets,
) -> fmt::Result {
    let mut passed = 0;
    for symbol in placement.to_string().chars() {
        f.write_char(symbol)?;
        let square = Square::from_index(passed ^ 56);
        if symbol.is_ascii_alphabetic() && pockets.promoted.contains(square) {
            f.write_char('~')?;
        }
        passed += symbol.to_digit(10).unwrap_or(u32::from(symbol != '/'));
    }
    f.write_char('[')?;
    for color in Color::ALL {
        for piece in P::KINDS.iter().rev().map(|kind| kind.role.of(color)) {
            (0..pockets.count(piece)).try_for_each(|_| f.write_char(piece.letter()))?;
        }
    }
    f.write_char(']')
}
