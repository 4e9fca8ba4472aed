use std::fmt::{self, Write};

use super::pocket_fen;
use crate::pieces::PieceSet;
use crate::{Bitboard, CastlingSide, Color, Placement, Position, Role, Variant};

impl<P: PieceSet> fmt::Display for Placement<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = [0; 64];
        for kind in P::KINDS {
            for color in Color::ALL {
                let piece = kind.role.of(color);
                self.by_piece(piece)
                    .into_iter()
                    .for_each(|square| letters[square.index()] = piece.letter() as u8);
            }
        }
        // Each symbol is written, and kept only if it is wanted: branches here would be guesses.
        let (mut text, mut length) = ([0; 8 * 9 + 1], 0);
        for rank in letters.chunks(8).rev() {
            let mut empty = 0;
            for &letter in rank.iter().chain(b"/") {
                text[length] = b'0' + empty;
                length += usize::from((letter != 0) & (empty != 0));
                text[length] = letter;
                length += usize::from(letter != 0);
                empty = if letter == 0 { empty + 1 } else { 0 };
            }
        }
        f.write_str(str::from_utf8(&text[..length - 1]).map_err(|_| fmt::Error)?)
    }
}

/// Writes the FEN; X-FEN in Chess960. It names an en passant square only if the capture is legal.
impl<V: Variant> fmt::Display for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_fen(f, false)
    }
}

impl<V: Variant> Position<V> {
    /// The Shredder-FEN, which names each castling rook by its file.
    pub fn shredder_fen(&self) -> String {
        fmt::from_fn(|f| self.write_fen(f, true)).to_string()
    }

    /// The EPD: the FEN without its move counters.
    pub fn epd(&self) -> String {
        fmt::from_fn(|f| self.write_epd(f, false)).to_string()
    }

    fn write_fen(&self, f: &mut fmt::Formatter<'_>, rooks_by_file: bool) -> fmt::Result {
        self.write_epd(f, rooks_by_file)?;
        write!(f, " {} {}", self.halfmove_clock, self.move_number)
    }

    fn write_epd(&self, f: &mut fmt::Formatter<'_>, rooks_by_file: bool) -> fmt::Result {
        match self.pockets() {
            Some(pockets) => pocket_fen::write(f, &self.placement, pockets)?,
            None => write!(f, "{}", self.placement)?,
        }
        f.write_str(self.turn.choose(" w ", " b "))?;
        if self.castling_rooks.is_empty() {
            f.write_char('-')?;
        }
        for color in Color::ALL {
            let rooks =
                self.placement.by_piece(Role::ROOK.of(color)) & Bitboard::rank(color.rank(0));
            let rights = self.castling_rooks & rooks;
            for rook in rights.last().into_iter().chain(rights.first().filter(|_| rights.many())) {
                let letter = match CastlingSide::of(self.placement.king(color), rook) {
                    CastlingSide::Kingside if !rooks_by_file && rooks.last() == Some(rook) => 'k',
                    CastlingSide::Queenside if !rooks_by_file && rooks.first() == Some(rook) => 'q',
                    _ => rook.file_char(),
                };
                f.write_char(color.choose(letter.to_ascii_uppercase(), letter))?;
            }
        }
        match self.en_passant() {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        self.variant.fen_field().map_or(Ok(()), |field| write!(f, " {field}"))
    }
}
