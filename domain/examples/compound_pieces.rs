//! Two new pieces, and two variants that use them, written with the public interface alone.
//!
//! ```text
//! cargo run -p checkmate-domain --example compound_pieces
//! cargo run -p checkmate-domain --example compound_pieces -- VARIANT DEPTH [FEN]    # perft
//! ```

use std::error::Error;

use checkmate_domain::pieces::{Bishop, Knight, Movement, PieceType, Queen, Rook};
use checkmate_domain::variants::Variants;
use checkmate_domain::{Game, Role, Variant};

/// Moves as a rook or a knight.
pub struct Chancellor;

impl PieceType for Chancellor {
    const NAME: &'static str = "chancellor";
    const LETTER: char = 'c';
    const MOVEMENT: Movement = Rook::MOVEMENT.and(Knight::MOVEMENT);
}

/// Moves as a bishop or a knight.
pub struct Archbishop;

impl PieceType for Archbishop {
    const NAME: &'static str = "archbishop";
    const LETTER: char = 'a';
    const MOVEMENT: Movement = Bishop::MOVEMENT.and(Knight::MOVEMENT);
}

/// Almost chess: a chancellor takes the queen's place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Almost;

impl Variant for Almost {
    type Pieces = (Knight, Bishop, Rook, Chancellor);
    const NAME: &'static str = "almost";
    const START: &'static str = "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1";
    const PROMOTIONS: &'static [Role] = &[Chancellor::ROLE, Role::ROOK, Role::BISHOP, Role::KNIGHT];
}

/// An archbishop and a chancellor take the knights' places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compound;

impl Variant for Compound {
    type Pieces = (Bishop, Rook, Queen, Archbishop, Chancellor);
    const NAME: &'static str = "compound";
    const START: &'static str = "rabqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RABQKBCR w KQkq - 0 1";
    const PROMOTIONS: &'static [Role] =
        &[Role::QUEEN, Chancellor::ROLE, Archbishop::ROLE, Role::ROOK, Role::BISHOP];
}

/// The chancellor leaps out and guards f7 along the file, and there the archbishop mates.
pub fn short_game() -> Result<Game<Compound>, Box<dyn Error>> {
    let mut game = Game::<Compound>::default();
    for text in ["Cf3", "a6", "Ac3", "a5", "Ad5", "a4", "Axf7"] {
        let before = *game.position();
        let played = game.play_text(text)?;
        println!("{:<6} {}", before.san(played), game.position());
    }
    println!("{:?}", game.status());
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [variant, depth, fen @ ..] = &arguments[..] else { return short_game().map(drop) };
    let variants = Variants::built_in().with::<Almost>().with::<Compound>();
    let (game, _) = variants.find(variant)?.start(fen.first().map(String::as_str))?;
    println!("{}", game.perft(depth.parse()?));
    Ok(())
}
