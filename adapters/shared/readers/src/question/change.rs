//! What makes one twin of another.

use checkmate_domain::{Color, Piece, PlacedPiece, Role, Square};

/// One change to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// The twin is made from the one before it, and not from the diagram.
    Continued,
    /// No change, but the piece that the next one names must be there.
    Expect(Square, Option<Color>, Role),
    Move(Square, Square),
    Exchange(Square, Square),
    Remove(Square),
    Add(PlacedPiece),
    Substitute(Role, Role),
    /// So many quarter turns to the left.
    Rotate(u8),
    /// The reflection that takes the first of these corners to the second.
    Mirror(Square, Square),
    Shift(Square, Square),
    /// Each piece changes its colour.
    Recolour,
    Stipulation(String),
}

/// The piece on each square.
pub(super) type Diagram = [Option<Piece>; 64];

impl Change {
    pub fn stipulation(&self) -> Option<&str> {
        if let Self::Stipulation(text) = self { Some(text) } else { None }
    }

    /// Makes it on the board, if it is one of the board.
    pub fn apply(&self, board: &mut Diagram) -> Result<(), String> {
        let mut take = |square: Square| {
            board[square.index()].take().ok_or_else(|| format!("There is no piece on {square}."))
        };
        match *self {
            Self::Continued | Self::Stipulation(_) => {}
            Self::Expect(square, color, role) => {
                let found = take(square)?;
                if found != role.of(color.unwrap_or(found.color)) {
                    return Err(format!("It names another piece than the {}.", found.on(square)));
                }
                board[square.index()] = Some(found);
            }
            Self::Move(from, to) => board[to.index()] = Some(take(from)?),
            Self::Remove(square) => _ = take(square)?,
            Self::Exchange(one, other) => board.swap(one.index(), other.index()),
            Self::Add(it) => board[it.square.index()] = Some(it.role.of(it.color)),
            Self::Substitute(old, new) => {
                board.iter_mut().flatten().filter(|it| it.role == old).for_each(|it| it.role = new)
            }
            Self::Recolour => board.iter_mut().flatten().for_each(|it| it.color = !it.color),
            Self::Rotate(turns) => {
                (0..turns).try_for_each(|_| relocate(board, |file, rank| (7 - rank, file)))?
            }
            Self::Mirror(one, other) => relocate(board, |file, rank| {
                match (one.rank() == other.rank(), one.file() == other.file()) {
                    (true, _) => (7 - file, rank),
                    (_, true) => (file, 7 - rank),
                    _ if one.file() == one.rank() => (7 - rank, 7 - file),
                    _ => (rank, file),
                }
            })?,
            Self::Shift(from, to) => relocate(board, |file, rank| {
                (
                    (file + to.file()).wrapping_sub(from.file()),
                    (rank + to.rank()).wrapping_sub(from.rank()),
                )
            })?,
        }
        Ok(())
    }
}

fn relocate(board: &mut Diagram, place: impl Fn(u8, u8) -> (u8, u8)) -> Result<(), String> {
    let before = std::mem::replace(board, [None; 64]);
    for from in Square::ALL.into_iter().filter(|it| before[it.index()].is_some()) {
        let (file, rank) = place(from.file(), from.rank());
        let to = Square::new(file, rank)
            .ok_or_else(|| format!("The piece on {from} would leave the board."))?;
        board[to.index()] = before[from.index()];
    }
    Ok(())
}
