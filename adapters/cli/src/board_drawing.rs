//! A board for the terminal.

use anstyle::{Ansi256Color, Style};
use checkmate_domain::{Bitboard, Color, PlacedPiece, Pockets, Role, Square};

use crate::output::Palette;

const LIGHT: u8 = 180;
const DARK: u8 = 137;
const MARKED: u8 = 167;

/// Draws `pieces` with `bottom`'s side nearest, as it will look on standard output: figurines on
/// coloured squares, or without colour FEN letters, with brackets round the `highlighted` squares.
pub fn draw(pieces: &[PlacedPiece], highlighted: Bitboard, bottom: Color) -> String {
    let colored = Palette::for_stdout().colored;
    let files = (0..8).map(|file| bottom.choose(file, 7 - file));
    let mut drawing = String::new();
    for rank in (0..8).rev().map(|distance| bottom.rank(distance)) {
        let squares = files.clone().filter_map(|file| Square::new(file, rank)).map(|square| {
            let piece = pieces.iter().find(|piece| piece.square == square);
            let marked = highlighted.contains(square);
            if colored { in_color(square, piece, marked) } else { in_letters(piece, marked) }
        });
        drawing += format!("{} {}", rank + 1, squares.collect::<String>()).trim_end();
        drawing.push('\n');
    }
    drawing.push(' ');
    drawing.extend(files.flat_map(|file| [' ', ' ', char::from(b'a' + file)]));
    drawing + "\n"
}

/// The lines beneath the board for what a variant keeps: pieces in hand, and checks to give.
pub(crate) fn state(pockets: Option<Pockets>, checks_left: Option<[u8; 2]>) -> String {
    let mut lines = String::new();
    if let Some(pockets) = pockets {
        let [white, black] = Color::ALL.map(|side| {
            let in_hand = pockets.pieces().filter(|(piece, _)| piece.color == side);
            let letters = in_hand.map(|(piece, count)| {
                piece.role.letter().to_uppercase().to_string().repeat(count.into())
            });
            Some(letters.collect::<String>())
                .filter(|it| !it.is_empty())
                .unwrap_or("nothing".into())
        });
        lines += &format!("\nIn hand: White {white}, Black {black}\n");
    }
    if let Some([white, black]) = checks_left {
        lines += &format!("\nChecks to give: White {white}, Black {black}\n");
    }
    lines
}

fn in_letters(piece: Option<&PlacedPiece>, marked: bool) -> String {
    let letter = piece.map_or('.', |piece| piece.role.of(piece.color).letter());
    if marked { format!("[{letter}]") } else { format!(" {letter} ") }
}

fn in_color(square: Square, piece: Option<&PlacedPiece>, marked: bool) -> String {
    let background = match () {
        () if marked => MARKED,
        () if Bitboard::DARK.contains(square) => DARK,
        () => LIGHT,
    };
    let ink = piece.map(|piece| Ansi256Color(piece.color.choose(231, 16)).into());
    let style = Style::new().bg_color(Some(Ansi256Color(background).into())).fg_color(ink);
    // The solid figurines serve both sides. The selector keeps the pawn from turning into an emoji.
    let figure = match piece.map(|piece| piece.role) {
        None => " ".into(),
        Some(Role::KING) => "♚".into(),
        Some(Role::QUEEN) => "♛".into(),
        Some(Role::ROOK) => "♜".into(),
        Some(Role::BISHOP) => "♝".into(),
        Some(Role::KNIGHT) => "♞".into(),
        Some(Role::PAWN) => "♟\u{fe0e}".into(),
        Some(added) => added.letter().to_uppercase().to_string(),
    };
    format!("{style} {figure} {style:#}")
}
