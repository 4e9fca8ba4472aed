//! pgn-reader playing every move. It keeps no tags, judges no ending and prints nothing for a game,
//! so it does less than `checkmate pgn`.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};

/// Calls its function with the position before each move.
struct Player<F>(F);

impl<F: FnMut(&Chess)> Visitor for Player<F> {
    type Tags = ();
    type Movetext = Chess;
    type Output = Option<Chess>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<Self::Output> {
        let Ok(m) = san.san.to_move(position) else { return ControlFlow::Break(None) };
        self.0(position);
        position.play_unchecked(m);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> Self::Output {
        Some(position)
    }
}

/// Gives `visit` the final position of each game.
pub fn play(path: &Path, visit: impl FnMut(Chess)) -> io::Result<()> {
    read(path, Player(|_: &Chess| {}), visit)
}

/// The FEN of each position of each game.
pub fn every_position(path: &Path) -> io::Result<Vec<String>> {
    let fen = |position: &Chess| Fen::from_position(position, EnPassantMode::Legal).to_string();
    let (mut played, mut last) = (Vec::new(), Vec::new());
    read(path, Player(|it: &Chess| played.push(fen(it))), |it| last.push(fen(&it)))?;
    Ok([played, last].concat())
}

/// The final position of each game that has one which `is_wanted`.
pub fn chosen_games(path: &Path, is_wanted: fn(&Chess) -> bool) -> io::Result<Vec<Fen>> {
    let (was_met, mut fens) = (Cell::new(false), Vec::new());
    read(path, Player(|it: &Chess| was_met.set(was_met.get() || is_wanted(it))), |last| {
        if was_met.take() || is_wanted(&last) {
            fens.push(Fen::from_position(&last, EnPassantMode::Legal));
        }
    })?;
    Ok(fens)
}

fn read(
    path: &Path,
    mut player: Player<impl FnMut(&Chess)>,
    mut visit: impl FnMut(Chess),
) -> io::Result<()> {
    // The reader has a buffer of its own.
    let mut reader = Reader::new(File::open(path)?);
    while let Some(last) = reader.read_game(&mut player)? {
        visit(last.ok_or_else(|| io::Error::other("pgn-reader found an illegal move"))?);
    }
    Ok(())
}

pub fn final_positions(path: &Path) -> io::Result<Vec<Fen>> {
    let mut fens = Vec::new();
    play(path, |last| fens.push(Fen::from_position(&last, EnPassantMode::Legal)))?;
    Ok(fens)
}
