//! A position of any variant. What the variant keeps stands in a strip on each player's side.

use std::fmt::{self, Formatter};

use checkmate_domain::{AnyGame, Color};

use super::{LIGHT, View, definitions};

/// The game's position, with `bottom`'s first row at the bottom, its pockets and its counts of checks.
pub fn of_game(game: &dyn AnyGame, bottom: Color) -> String {
    fmt::from_fn(|f| write(f, game, View(bottom))).to_string()
}

// Nothing needs escaping: all the text is made from the position, and none comes from a user.
fn write(f: &mut Formatter<'_>, game: &dyn AnyGame, view: View) -> fmt::Result {
    let has_strips = game.pockets().is_some() || game.checks_left().is_some();
    let (top, height) = if has_strips { (-100, 1000) } else { (0, 800) };
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {top} 800 {height}" width="480" height="{}" role="img">"#,
        height * 480 / 800
    )?;
    writeln!(
        f,
        "<title>A position of {}</title><desc>{}</desc>",
        game.variant_title(),
        game.fen()
    )?;
    writeln!(f, "{}", definitions())?;
    view.squares(f)?;
    view.coordinates(f)?;
    view.pieces(game.pieces(), f)?;
    if has_strips {
        strip(f, game, view.0, 800)?;
        strip(f, game, !view.0, -100)?;
    }
    writeln!(f, "</svg>")
}

fn strip(f: &mut Formatter<'_>, game: &dyn AnyGame, side: Color, y: i32) -> fmt::Result {
    let (color, baseline) = (side.name(), y + 64);
    write!(f, r##"<g class="{color}" font-family="sans-serif" font-size="36">"##)?;
    write!(f, r#"<path fill="{LIGHT}" stroke="{}" d="M0 {y}h800v100H0z"/>"#, super::DARK)?;
    let pockets = game.pockets().unwrap_or_default();
    let in_hand = pockets.pieces().filter(|(piece, _)| piece.color == side);
    for (x, (piece, count)) in (0..).step_by(160).zip(in_hand) {
        write!(f, r##"<use href="#{color}-{}" x="{x}" y="{y}"/>"##, piece.role.name())?;
        write!(f, r#"<text x="{}" y="{baseline}">{count}</text>"#, x + 100)?;
    }
    if let Some(left) = game.checks_left().map(|left| left[side.index()]) {
        write!(
            f,
            r#"<text x="780" y="{baseline}" text-anchor="end">Checks for {side} to give: {left}</text>"#
        )?;
    }
    writeln!(f, "</g>")
}
