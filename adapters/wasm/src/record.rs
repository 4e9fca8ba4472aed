//! A move as `js/move.js` reads it.

use checkmate_domain::{AnyGame, CastlingSide, Move, MoveKind, Role};

/// A pass, in the same fields.
pub const PASS: &str = "a8,a8,k,,,-,--,a8a8,";

/// From, to, piece, captured, promotion, flags, SAN and UCI, each with a comma. The FEN after it follows.
pub fn describe(game: &dyn AnyGame, m: Move) -> String {
    let flags = match m.kind() {
        MoveKind::Capture => "c",
        MoveKind::DoubleStep => "b",
        MoveKind::EnPassant => "e",
        MoveKind::Promotion if m.captured().is_some() => "cp",
        MoveKind::Promotion => "np",
        MoveKind::Castling(CastlingSide::Kingside) => "k",
        MoveKind::Castling(CastlingSide::Queenside) => "q",
        MoveKind::Drop => "d",
        _ => "n",
    };
    let mut record = String::with_capacity(128);
    for square in [m.from(), m.to()] {
        record.extend([square.file_char(), square.rank_char(), ',']);
    }
    for role in [Some(m.role()), m.captured(), m.promotion()] {
        record.extend(role.map(Role::letter).into_iter().chain([',']));
    }
    for text in [flags, &game.san(m), &m.to_string()] {
        record.extend([text, ","]);
    }
    record
}
