//! The names of openings: Lichess's table, which is in the public domain, as the `esca` crate has it.
//!
//! That crate looks up only positions of its own, so a game's first moves are played again in it.

use std::sync::LazyLock;

use checkmate_analysis::opening::Opening;
use checkmate_domain::variants::Standard;
use checkmate_domain::{AnyGame, Bitboard, Color, Position, Role};
use checkmate_ports::outbound::openings::OpeningNames;

/// The table's longest line has 36 plies. A game may get there with some moves more.
const MOST_PLIES: usize = 50;

/// No named position has fewer pieces, or fewer pawns that have not moved.
const FEWEST_PIECES: usize = 22;
const FEWEST_PAWNS_AT_HOME: usize = 5;

/// Lichess's table. It is built when it is first asked, which takes some milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct LichessOpenings;

impl OpeningNames for LichessOpenings {
    fn of(&self, game: &dyn AnyGame) -> Option<Opening> {
        static START: LazyLock<(Position, esca::Position)> = LazyLock::new(|| {
            (Position::default(), esca::Game::new(esca::classic()).position().clone())
        });
        let (game, rules) = (game.downcast::<Standard>()?, esca::classic());
        let mut theirs = match game.start() {
            start if *start == START.0 => START.1.clone(),
            start if may_be_named(start) => esca::Position::from_fen(&start.to_string()).ok()?,
            _ => return None,
        };
        let mut last = esca::openings::lookup(&theirs);
        for (before, m) in game.history(0).take(MOST_PLIES) {
            if !may_be_named(&before.play(m)) {
                break;
            }
            let Ok(played) = theirs.parse_uci(&*rules, &m.to_string()) else { break };
            theirs = theirs.play(&*rules, played);
            last = esca::openings::lookup(&theirs).or(last);
        }
        last.map(|esca::openings::Opening { eco, name }| Opening { eco, name })
    }
}

/// Once it is false of a game, it stays so.
fn may_be_named(position: &Position) -> bool {
    let placement = position.placement();
    let at_home = |side: Color| {
        (placement.by_piece(Role::PAWN.of(side)) & Bitboard::rank(side.rank(1))).len()
    };
    placement.occupied().len() >= FEWEST_PIECES
        && at_home(Color::White) + at_home(Color::Black) >= FEWEST_PAWNS_AT_HOME
}

#[cfg(test)]
mod tests {
    use checkmate_domain::Game;
    use checkmate_domain::variants::KingOfTheHill;

    use super::*;

    fn name(moves: &str) -> Option<String> {
        let mut game: Game = Game::default();
        moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
        LichessOpenings.of(&game).map(|it| it.to_string())
    }

    #[test]
    fn the_last_named_position_counts_however_it_was_reached() {
        let najdorf = Some("B90 Sicilian Defense: Najdorf Variation".to_owned());
        assert_eq!(name("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"), najdorf);
        assert_eq!(name("Nf3 d6 e4 c5 Nc3 a6 d4 cxd4 Nxd4 Nf6 Rb1 Ra7"), najdorf);
        assert_eq!(name("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7").unwrap(), "C84 Ruy Lopez: Closed");
        assert_eq!(name(""), None);
    }

    #[test]
    fn another_variant_has_no_names() {
        let mut game = Game::<KingOfTheHill>::default();
        game.play_text("e4").unwrap();
        assert_eq!(LichessOpenings.of(&game), None);
    }
}
