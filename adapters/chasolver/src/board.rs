//! Translates between our positions and those of the `chess` crate, which `chasolver` takes.

use checkmate_domain::{Bitboard, Color, Position, Role};
use chess::{ALL_FILES, ALL_SQUARES, Board, BoardBuilder, CastleRights, ChessMove, Piece, Square};

const PIECES: [(Role, Piece); 6] = [
    (Role::PAWN, Piece::Pawn),
    (Role::KNIGHT, Piece::Knight),
    (Role::BISHOP, Piece::Bishop),
    (Role::ROOK, Piece::Rook),
    (Role::QUEEN, Piece::Queen),
    (Role::KING, Piece::King),
];

/// The position turned so that `side` plays White, if the crate can be trusted with it.
pub(crate) fn seen_by(position: &Position, side: Color) -> Option<Board> {
    if !is_supported(position) {
        return None;
    }
    let mut builder = BoardBuilder::new();
    for (ours, theirs) in [(side, chess::Color::White), (!side, chess::Color::Black)] {
        for (role, piece) in PIECES {
            for square in position.placement().by_piece(role.of(ours)) {
                builder.piece(turned(square.index(), side), piece, theirs);
            }
        }
        let rooks = position.castling_rooks() & position.placement().by_color(ours);
        let on_file = |file| usize::from((rooks & Bitboard::file(file)).any());
        builder.castle_rights(theirs, CastleRights::from_index(on_file(7) + 2 * on_file(0)));
        if position.turn() == ours {
            builder.side_to_move(theirs);
        }
    }
    builder.en_passant(position.en_passant().map(|square| ALL_FILES[usize::from(square.file())]));
    Board::try_from(builder).ok()
}

/// A move on the board that `side` saw, in UCI for the real one.
pub(crate) fn uci(m: ChessMove, side: Color) -> String {
    let [from, to] = [m.get_source(), m.get_dest()].map(|square| turned(square.to_index(), side));
    ChessMove::new(from, to, m.get_promotion()).to_string()
}

/// `chess` accepts more than it can handle. It writes past the end of its move list, unchecked, when
/// a side has over 16 pieces, and it assumes that no pawn stands on an outer rank.
fn is_supported(position: &Position) -> bool {
    let placement = position.placement();
    Color::ALL.iter().all(|&color| placement.by_color(color).len() <= 16)
        && (placement.by_role(Role::PAWN) & (Bitboard::rank(0) | Bitboard::rank(7))).is_empty()
}

fn turned(index: usize, side: Color) -> Square {
    ALL_SQUARES[index ^ side.choose(0, 56)]
}
