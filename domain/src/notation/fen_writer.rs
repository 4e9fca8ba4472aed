use std::fmt::{self, Write};

use super::pocket_fen;
use crate::pieces::{PieceKind, PieceSet};
use crate::{Bitboard, CastlingSide, Color, Placement, Position, Role, Variant};

/// For each set of a rank's squares: a byte of 1 on each; and the length of each run of the others,
/// as a digit on its last square.
static RANKS: [(u64, u64); 256] = {
    let (mut ranks, mut squares) = ([(0, 0); 256], 0);
    while squares < 256 {
        let (mut file, mut run) = (0, 0);
        while file < 8 {
            let is_held = (squares >> file & 1) as u64;
            run = (run + 1) * (1 - is_held);
            ranks[squares].0 |= is_held << (8 * file);
            if run > 0 && (squares | 256) >> (file + 1) & 1 == 1 {
                ranks[squares].1 |= (b'0' as u64 + run) << (8 * file);
            }
            file += 1;
        }
        squares += 1;
    }
    ranks
};

impl<P: PieceSet> fmt::Display for Placement<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, mut length) = ([0; 128], 0);
        for rank in (0..8).rev() {
            let of = |squares: Bitboard| RANKS[usize::from(squares.0.to_le_bytes()[rank])];
            let letters =
                |kind: &PieceKind| of(self.by_role(kind.role)).0 * kind.role.letter() as u64;
            let lower_case = P::KINDS.iter().map(letters).fold(0, |all, some| all | some);
            let capitals = of(self.by_color(Color::White)).0 * u64::from(b'a' - b'A');
            let symbols = lower_case.wrapping_sub(capitals) | of(self.occupied()).1;
            // Each symbol is written, and kept only if it is one: branches here would be guesses.
            for symbol in symbols.to_le_bytes().into_iter().chain(*b"/") {
                text[length % 128] = symbol;
                length += usize::from(symbol != 0);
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
                let letter = match CastlingSide::of(self.castling_king(color), rook) {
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
