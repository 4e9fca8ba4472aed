//! Plays random games of standard chess and of each variant of Lichess, and writes them as PGN with clocks.
//!
//! ```text
//! cargo run -p checkmate-domain --example random_games > games.pgn
//! ```

use std::error::Error;
use std::time::Duration;

use checkmate_domain::pgn::Export;
use checkmate_domain::variants::Variants;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 1..=40 {
        for rules in Variants::built_in().iter().filter(|it| it.name() == it.family_name()) {
            let fen = match rules.name() {
                _ if rules.is_shuffled() => rules.numbered_start(rng.u32(..960)),
                "horde" | "racing_kings" => None,
                _ if round % 4 == 0 => Some("r3k2r/1P6/8/8/4Pp2/8/6p1/R3K2R b KQkq e3 0 30".into()),
                _ => None,
            };
            let (mut game, _) = rules.start(fen.as_deref())?;
            while game.ply() < 160 && !game.status().is_over() {
                game.play(
                    rng.choice(game.legal_moves()).ok_or("a game that is not over has a move")?,
                )?;
            }
            let clocks = (0..160).map(|ply| Some(Duration::from_millis(3_700_000 - 1_250 * ply)));
            let export = Export::new(&*game)
                .tag("Round", round.to_string())
                .tag("White", "Random \"Mover\" é")
                .tag("FinalFEN", game.fen())
                .clocks(clocks.filter(|_| round % 2 == 0));
            print!("{export}");
        }
    }
    Ok(())
}
