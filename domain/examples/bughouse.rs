//! Bughouse, written with the public interface alone: two boards, and a capture on one feeds a
//! pocket on the other. White on board A and Black on board B are a team.
//!
//! ```text
//! cargo run -p checkmate-domain --example bughouse
//! cargo run -p checkmate-domain --example bughouse -- DEPTH [FEN]    # perft of one board
//! ```

use std::error::Error;

use checkmate_domain::pieces::Orthodox;
use checkmate_domain::{
    Color, IllegalMove, Move, Piece, Pockets, Position, Role, Variant, Warning,
};

/// One board. Its pockets are emptied by its own drops, and filled from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bughouse(Pockets);

impl Variant for Bughouse {
    type Pieces = Orthodox;
    const NAME: &'static str = "bughouse";
    const TITLE: &'static str = "Bughouse";

    fn pockets(&self) -> Option<&Pockets> {
        Some(&self.0)
    }

    fn pockets_mut(&mut self) -> Option<&mut Pockets> {
        Some(&mut self.0)
    }

    fn after_move(position: &Position<Self>, played: Move) -> Self {
        let Self(mut pockets) = position.variant();
        pockets.follow(!position.turn(), played);
        Self(pockets)
    }

    /// The partner may send anything.
    fn has_winning_material(_: &Position<Self>, _: Color) -> bool {
        true
    }

    fn expects(warning: Warning) -> bool {
        matches!(warning, Warning::TooMuchMaterial(_))
    }
}

fn with_in_hand(position: Position<Bughouse>, piece: Piece) -> Position<Bughouse> {
    let Bughouse(mut pockets) = position.variant();
    pockets.add(piece);
    position.with_variant(Bughouse(pockets))
}

/// Board A, as an index of [`Match::boards`].
pub const A: usize = 0;
/// Board B.
pub const B: usize = 1;

/// The two boards, each of which moves at its own pace.
#[derive(Clone, Copy, Debug, Default)]
pub struct Match {
    /// A and B.
    pub boards: [Position<Bughouse>; 2],
}

impl Match {
    /// Plays a move on one board. What it takes goes to the partner, who plays that colour.
    pub fn play(&mut self, board: usize, text: &str) -> Result<(), IllegalMove> {
        let before = self.boards[board];
        let (played, Bughouse(mut pockets)) = (before.read_move(text)?, before.variant());
        self.boards[board] = before.play(played);
        if let Some(taken) = pockets.follow(before.turn(), played) {
            self.boards[1 - board] = with_in_hand(self.boards[1 - board], taken.of(!before.turn()));
        }
        Ok(())
    }

    /// The winning team, by its colour on board A. A player whose check a drop could block is not
    /// mated, and waits for a piece.
    pub fn winner(&self) -> Option<Color> {
        let is_mated = |position: Position<Bughouse>| {
            with_in_hand(position, Role::KNIGHT.of(position.turn())).is_checkmate()
        };
        let [a, b] = self.boards;
        is_mated(a).then_some(!a.turn()).or(is_mated(b).then_some(b.turn()))
    }
}

/// Black takes a pawn on board B, and White mates with it on board A.
pub fn short_match() -> Result<Match, IllegalMove> {
    let mut game = Match::default();
    let on_a = ["e4", "f5", "Bc4", "Nc6"].map(|text| (A, text));
    let on_b = ["e4", "d5", "Nc3", "dxe4"].map(|text| (B, text));
    for (board, text) in [&on_a[..], &on_b, &[(A, "P@f7")]].concat() {
        game.play(board, text)?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [depth, fen @ ..] = &arguments[..] {
        let position: Position<Bughouse> =
            fen.first().map_or(Bughouse::START, |fen| fen).parse()?;
        println!("{}", position.perft(depth.parse()?));
    } else {
        let game = short_match()?;
        println!("A: {}\nB: {}", game.boards[A], game.boards[B]);
        if let Some(team) = game.winner() {
            println!("{team} on A and {} on B have won.", !team);
        }
    }
    Ok(())
}
