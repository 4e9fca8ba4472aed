//! Positions that look the same and are not (article 9.2.3).

use checkmate_domain::{AnyGame, Color, Move, MoveKind};

const MOST_NEAR_MISSES: usize = 10;

/// An earlier position with the same pieces on the same squares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// How many plies had been played.
    pub ply: usize,
    /// Why it was another position.
    pub differences: Vec<Difference>,
    /// The same in a sentence.
    pub message: String,
}

/// What tells two positions apart when their pieces do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// The other player was to move.
    Turn,
    /// A right to castle has been lost since.
    Castling,
    /// A pawn could be taken en passant.
    EnPassant,
    /// Something of the variant's own, such as the pieces in hand.
    VariantState,
}

impl Difference {
    /// A stable name in snake case, such as `en_passant`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Castling => "castling",
            Self::EnPassant => "en_passant",
            Self::VariantState => "variant_state",
        }
    }
}

/// The latest for the present position of `game`, in the order of the game.
pub(super) fn all(game: &dyn AnyGame, occurrences: &[usize]) -> Vec<NearMiss> {
    let (pieces, now) = (game.pieces(), game.fen());
    // Only a drop brings back what a capture or a pawn move has changed.
    let reach = if game.pockets().is_some() { usize::MAX } else { game.halfmove_clock() as usize };
    let (mut earlier, mut found) = (game.boxed_clone(), Vec::new());
    for _ in 0..reach {
        if found.len() == MOST_NEAR_MISSES || earlier.undo().is_none() {
            break;
        }
        if earlier.pieces() == pieces && occurrences.binary_search(&earlier.ply()).is_err() {
            found.push(near_miss(&*earlier, &now));
        }
    }
    found.reverse();
    found
}

fn near_miss(earlier: &dyn AnyGame, now: &str) -> NearMiss {
    let then = earlier.fen();
    let [[turn, rights, passed], [turn_now, rights_now, passed_now]] =
        [&*then, now].map(|fen| [1, 2, 3].map(|field| fen.split(' ').nth(field).unwrap_or("-")));
    let mut found = Vec::new();
    if turn != turn_now {
        found.push((Difference::Turn, format!("{} was to move", earlier.turn())));
    }
    let lost = rights.chars().filter(|&right| right != '-' && !rights_now.contains(right));
    let lost = Vec::from_iter(lost);
    if !lost.is_empty() {
        let sides = lost.chunk_by(|one, other| one.is_uppercase() == other.is_uppercase());
        let words = Vec::from_iter(sides.map(describe_rights));
        found.push((Difference::Castling, words.join(", and ")));
    }
    if passed != passed_now {
        let is_en_passant = |m: &Move| m.kind() == MoveKind::EnPassant;
        let words = match earlier.legal_moves().into_iter().find(is_en_passant) {
            Some(m) => format!("{} could be played en passant", earlier.san(m)),
            None => "no pawn could be taken en passant".to_owned(),
        };
        found.push((Difference::EnPassant, words));
    }
    if found.is_empty() {
        found.push((Difference::VariantState, "the pieces in hand or the checks differed".into()));
    }
    let (differences, words): (_, Vec<_>) = found.into_iter().unzip();
    let (ply, when) = (earlier.ply(), when(earlier, earlier.ply()));
    let message = format!("The pieces also stood so {when}, but {}.", words.join(", and "));
    NearMiss { ply, differences, message }
}

/// `letters` are one side's, from a FEN. Each is a wing, or in Chess960 a file.
fn describe_rights(letters: &[char]) -> String {
    let side = if letters[0].is_uppercase() { Color::White } else { Color::Black };
    let place = match letters.iter().map(char::to_ascii_lowercase).collect::<Vec<_>>()[..] {
        ['k'] => "kingside".to_owned(),
        ['q'] => "queenside".to_owned(),
        [file] => format!("with the rook on the {file}-file"),
        _ => "on both sides".to_owned(),
    };
    format!("{side} still had the right to castle {place}")
}

/// As in `after 12... Kg8`, for the position after `ply` moves of `game`.
pub(super) fn when(game: &dyn AnyGame, ply: usize) -> String {
    let Some(last) = ply.checked_sub(1) else { return "at the start".to_owned() };
    let mut before = game.boxed_clone();
    let mut played = None;
    while before.ply() > last {
        played = before.undo();
    }
    let san = played.map(|m| before.san(m)).unwrap_or_default();
    format!("after {} {san}", game.number_at(last))
}
