//! Pictures of boards, as SVG that needs no other file, font or script.
//!
//! ```
//! use checkmate_domain::{Setup, detector::Board};
//!
//! let board = Board::judge(Setup::from_fen("R5k1/5ppp/8/8/8/8/8/6K1")?)?;
//! assert!(checkmate_diagrams::judged(&board).contains(r#"class="attack" data-from="a8" data-to="g8""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod marks;
#[cfg(test)]
mod tests;
pub mod worksheet;

use std::fmt::{self, Display, Formatter};

use checkmate_domain::detector::{Board, Explanation};
use checkmate_domain::{Bitboard, Color, PlacedPiece, Square};

pub use self::game::of_game;

/// The artwork: an SVG that defines `#white-king` and the other eleven, each 100 units square. The
/// web page draws its pieces from it too.
pub const PIECES: &str = include_str!("pieces.svg");

const LIGHT: &str = "#e7ecf0";
const DARK: &str = "#8ca6bd";

/// The board from White's side, with the arrows that explain its verdict.
pub fn judged(board: &Board) -> String {
    Diagram::new(board).explained().to_string()
}

/// A picture of a board, which displays as SVG.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    board: &'a Board,
    view: View,
    explanation: Option<Explanation>,
}

impl<'a> Diagram<'a> {
    /// The pieces alone, from White's side.
    pub fn new(board: &'a Board) -> Self {
        Self { board, view: View(Color::White), explanation: None }
    }

    /// Adds the checks, closed squares, pins and ways out.
    #[must_use]
    pub fn explained(self) -> Self {
        Self { explanation: Some(self.board.explain()), ..self }
    }

    /// Puts the first row of `side` at the bottom.
    #[must_use]
    pub fn seen_by(self, side: Color) -> Self {
        Self { view: View(side), ..self }
    }
}

impl Display for Diagram<'_> {
    // Nothing needs escaping: all the text is made from the board, and none comes from a user.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800" width="480" height="480" role="img">"#
        )?;
        match &self.explanation {
            Some(explanation) => write!(f, "<title>{}</title>", explanation.summary())?,
            None => write!(f, "<title>A chess position</title>")?,
        }
        writeln!(f, "<desc>{}</desc>", self.board.fen())?;
        writeln!(f, "{}", definitions())?;
        self.view.squares(f)?;
        self.view.coordinates(f)?;
        if let Some(explanation) = &self.explanation {
            marks::beneath_pieces(explanation, self.view, f)?;
        }
        self.view.pieces(self.board.placement().pieces_on(Bitboard::ALL), f)?;
        if let Some(explanation) = &self.explanation {
            marks::above_pieces(explanation, self.view, f)?;
        }
        writeln!(f, "</svg>")
    }
}

/// The artwork without its outer element.
fn definitions() -> &'static str {
    let (_, inside) = PIECES.split_once('>').expect("the artwork opens with an <svg> tag");
    inside.trim_end().trim_end_matches("</svg>").trim()
}

/// The side that the board is seen from.
#[derive(Clone, Copy, Debug)]
struct View(Color);

impl View {
    /// The top left corner of a square, whose side is 100 units.
    fn corner(self, square: Square) -> (i32, i32) {
        let (x, y) = (i32::from(square.file()), 7 - i32::from(square.rank()));
        self.0.choose((x * 100, y * 100), (700 - x * 100, 700 - y * 100))
    }

    fn squares(self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<path fill="{LIGHT}" d="M0 0h800v800H0z"/><path fill="{DARK}" d=""#)?;
        for (x, y) in Bitboard::DARK.into_iter().map(|square| self.corner(square)) {
            write!(f, "M{x} {y}h100v100h-100z")?;
        }
        writeln!(f, r#""/>"#)
    }

    fn coordinates(self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<g font-family="sans-serif" font-size="17" font-weight="bold">"#)?;
        for square in Bitboard::ALL {
            let (x, y) = self.corner(square);
            let ink = if Bitboard::DARK.contains(square) { "#fff" } else { "#4d6a85" };
            let row = (x == 0).then(|| (5, y + 19, square.rank_char()));
            let column = (y == 700).then(|| (x + 85, 794, square.file_char()));
            for (x, y, name) in row.into_iter().chain(column) {
                write!(f, r#"<text x="{x}" y="{y}" fill="{ink}">{name}</text>"#)?;
            }
        }
        writeln!(f, "</g>")
    }

    fn pieces(
        self,
        pieces: impl IntoIterator<Item = PlacedPiece>,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        for PlacedPiece { color, role, square } in pieces {
            let ((x, y), color, role) = (self.corner(square), color.name(), role.name());
            writeln!(f, r##"<use href="#{color}-{role}" x="{x}" y="{y}"/>"##)?;
        }
        Ok(())
    }
}
