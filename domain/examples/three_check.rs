//! A variant with state of its own, written with the public interface alone.
//!
//! ```text
//! cargo run -p checkmate-domain --example three_check
//! cargo run -p checkmate-domain --example three_check -- DEPTH [FEN]    # perft
//! ```

use std::error::Error;

use checkmate_domain::pgn::{Export, Reader};
use checkmate_domain::pieces::Orthodox;
use checkmate_domain::variants::Variants;
use checkmate_domain::{Color, Move, Position, Variant};

/// The third check wins. A value is the count of the checks that White and Black have given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThreeCheck([u8; 2]);

const WINNING_CHECKS: u8 = 3;

impl Variant for ThreeCheck {
    type Pieces = Orthodox;
    const NAME: &'static str = "three_check";
    const TITLE: &'static str = "Three-check";

    fn after_move(position: &Position<Self>, _played: Move) -> Self {
        let Self(mut given) = position.variant();
        given[(!position.turn()).index()] += u8::from(position.is_check());
        Self(given)
    }

    fn winner(position: &Position<Self>) -> Option<Color> {
        Color::ALL.into_iter().find(|side| position.variant().0[side.index()] >= WINNING_CHECKS)
    }

    /// Any piece but the king can give check.
    fn has_winning_material(position: &Position<Self>, side: Color) -> bool {
        position.placement().by_color(side).many()
    }

    /// The checks that each side still needs, as in `3+2`.
    fn fen_field(self) -> Option<String> {
        let [white, black] = self.0.map(|given| WINNING_CHECKS - given);
        Some(format!("{white}+{black}"))
    }

    fn from_fen_field(field: &str) -> Option<Self> {
        let given = |needed: &str| WINNING_CHECKS.checked_sub(needed.parse().ok()?);
        let (white, black) = field.split_once('+')?;
        Some(Self([given(white)?, given(black)?]))
    }
}

/// Reads a game of it from PGN, and writes it back with its checks and its result.
pub fn short_game() -> Result<String, Box<dyn Error>> {
    let text = b"[Variant \"Three-check\"] 1. e4 e5 2. Bc4 Nc6 3. Bxf7 Kxf7 4. Qh5 g6 5. Qxg6 *";
    let variants = Variants::built_in().with::<ThreeCheck>();
    let record = Reader::new(text, &variants).next().ok_or("the text holds no game")??;
    Ok(format!("{}{}", Export::new(record.game()), record.game().fen()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [depth, fen @ ..] = &arguments[..] {
        let position: Position<ThreeCheck> =
            fen.first().map_or(ThreeCheck::START, |fen| fen).parse()?;
        println!("{}", position.perft(depth.parse()?));
    } else {
        println!("{}", short_game()?);
    }
    Ok(())
}
