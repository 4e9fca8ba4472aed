//! Why a move is illegal, in a sentence that tells the player what to do about it.

use std::cmp::Reverse;

use super::IllegalReason as Reason;
use super::obstacle::{Obstacle, nearest};
use crate::Language;
use crate::board::geometry::between;
use crate::board::moves::Special;
use crate::cpu::Portable;
use crate::move_text::{MAX_MOVE_BYTES, Reading, languages_of};
use crate::movegen::must_capture;
use crate::pieces::PieceSet;
use crate::variants::KingRule;
use crate::words::listed;
use crate::{
    Bitboard, CastlingSide, DrawReason, IllegalMove, Move, Position, Role, Square, Status, Variant,
};

macro_rules! refuse {
    ($reason:ident, $($sentence:tt)*) => {
        IllegalMove::new(Reason::$reason, format!($($sentence)*))
    };
}

pub(super) use refuse;

pub(crate) fn unreadable<V: Variant>(text: &str) -> IllegalMove {
    if text.len() > MAX_MOVE_BYTES {
        return refuse!(Unreadable, "A move has at most {MAX_MOVE_BYTES} bytes.");
    }
    let letters = V::Pieces::KINDS.iter().filter(|kind| kind.role != Role::PAWN);
    let letters =
        listed(letters.map(|kind| kind.role.letter().to_ascii_uppercase().to_string()), "and");
    let languages: Vec<_> = languages_of(text).map(|(language, _)| language.to_string()).collect();
    if !languages.is_empty() {
        return refuse!(
            Unreadable,
            "{text:?} may name a piece in another language. Use the piece letters {letters}, and a \
             small letter for a file."
        )
        .with_advice(&format!("Or give the command --language {}.", listed(languages, "or")));
    }
    refuse!(
        Unreadable,
        "{text:?} is not a move. Write one like e4, Nf3, exd5, O-O, e8=Q or g1f3, with squares \
         from a1 to h8 and the piece letters {letters}."
    )
}

pub(crate) fn null_move<V: Variant>(position: &Position<V>) -> IllegalMove {
    refuse!(NullMove, "{} must move: a player may not pass.", position.turn())
}

/// The refusal of any move at all, if none is left.
pub(crate) fn game_over<V: Variant>(position: &Position<V>) -> Option<IllegalMove> {
    let ending = match position.status() {
        Status::Checkmate { winner } => format!("{} is checkmated", !winner),
        Status::Stalemate => format!("{} is stalemated", position.turn()),
        Status::VariantEnd { winner } => {
            format!("{winner} has won by the rules of {}", position.form().title)
        }
        Status::Draw(DrawReason::VariantEnd) => {
            format!("it is drawn by the rules of {}", position.form().title)
        }
        _ => return None,
    };
    Some(refuse!(GameOver, "The game is over: {ending}."))
}

pub(crate) fn ambiguous<V: Variant>(position: &Position<V>, moves: &[Move]) -> IllegalMove {
    let mut sans: Vec<String> = moves.iter().map(|&m| position.san(m)).collect();
    sans.sort_unstable();
    refuse!(Ambiguous, "The move is ambiguous between {}. Write one of those.", listed(sans, "and"))
}

/// For a reading that fits no legal move.
pub(crate) fn no_move_fits<V: Variant>(position: &Position<V>, reading: &Reading) -> IllegalMove {
    let (movers, to) = (position.movers(reading), reading.to);
    let obstacles = movers.into_iter().map(|from| (from, Obstacle::of(position, from, reading)));
    let distance = |from: Square| from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank());
    let likeliest =
        obstacles.max_by_key(|&(from, obstacle)| (obstacle.nearness(), Reverse(distance(from))));
    let Some((from, obstacle)) = likeliest else { return no_mover(position, reading) };
    let mover = piece(position, from);
    match obstacle {
        Obstacle::OutOfReach => out_of_reach(position, movers, reading),
        Obstacle::Blocked(square) if square == to => refuse!(
            Blocked,
            "The {mover} is blocked at {square} by a {}. A pawn takes only diagonally.",
            colored(position, square)
        ),
        Obstacle::Blocked(square) => refuse!(
            Blocked,
            "The {mover} cannot reach {to}: it is blocked at {square} by a {}.",
            colored(position, square)
        ),
        Obstacle::OwnPiece => refuse!(
            OwnPieceOnTarget,
            "The {mover} cannot move onto {}'s own {}.",
            position.turn(),
            piece(position, to)
        ),
        Obstacle::NothingToCapture => refuse!(
            NothingToCapture,
            "The {mover} moves diagonally only to capture, and there is nothing on {to}."
        ),
        Obstacle::NoEnPassantRight(pawn) => refuse!(
            NoEnPassantRight,
            "The pawn on {pawn} cannot be taken en passant: that is allowed only right after it \
             has advanced two squares."
        ),
        Obstacle::KingAttacked(attackers) => king_attacked(position, from, to, attackers),
        Obstacle::Beyond(m) => {
            by_variant(position, m).unwrap_or_else(|| promotion(position, from, reading))
        }
    }
}

/// The variant's own objection to a move that the pieces allow.
pub(super) fn by_variant<V: Variant>(position: &Position<V>, m: Move) -> Option<IllegalMove> {
    let us = position.turn();
    if m.captured().is_none() && must_capture(position, Portable, us) {
        let mut sans: Vec<_> = position.legal_moves().iter().map(|&m| position.san(m)).collect();
        sans.sort_unstable();
        return Some(refuse!(MustCapture, "{us} must capture, with {}.", listed(sans, "or")));
    }
    let (reason, sentence) = V::forbids(position, Portable, m)?;
    Some(IllegalMove::new(reason, sentence.to_owned()))
}

fn no_mover<V: Variant>(position: &Position<V>, reading: &Reading) -> IllegalMove {
    let (us, name) = (position.turn(), reading.role.map_or("piece", V::Pieces::name_of));
    if let Some(from) = reading.origin() {
        return match position.placement().piece_at(from) {
            None => refuse!(NoSuchPiece, "There is no piece on {from}."),
            Some(found) if found.color != us => refuse!(
                NotYourPiece,
                "The {} is {}'s, and it is {us}'s move.",
                piece(position, from),
                !us
            ),
            Some(_) => {
                refuse!(
                    NoSuchPiece,
                    "There is no {name} on {from}, but a {}.",
                    colored(position, from)
                )
            }
        };
    }
    let advance = (reading.role == Some(Role::PAWN) && !reading.takes).then_some(reading.to.file());
    let place = match (reading.from_file.or(advance), reading.from_rank) {
        (_, Some(rank)) => format!(" on rank {}", rank + 1),
        (Some(file), _) => format!(" on the {}-file", Square::at(file, 0).file_char()),
        (None, None) => String::new(),
    };
    refuse!(NoSuchPiece, "{us} has no {name}{place}.{}", hint(position, reading))
}

fn out_of_reach<V: Variant>(
    position: &Position<V>,
    movers: Bitboard,
    reading: &Reading,
) -> IllegalMove {
    let (us, to, first) = (position.turn(), reading.to, movers.only());
    let subject = if movers.many() {
        let squares = listed(movers.into_iter().map(|square| square.to_string()), "and");
        format!("{us}'s {}s on {squares} do", role_name(position, first))
    } else {
        format!("{us}'s {} does", piece(position, first))
    };
    let targets: Bitboard = movers
        .into_iter()
        .flat_map(|from| position.legal_moves_from(from))
        .filter(|m| m.castling_side().is_none())
        .map(Move::to)
        .collect();
    let instead = if targets.any() {
        let squares = listed(targets.into_iter().map(|square| square.to_string()), "or");
        format!(" {} can go to {squares}.", if movers.many() { "They" } else { "It" })
    } else {
        String::new()
    };
    if movers == Bitboard::of(to) {
        let name = role_name(position, first);
        return refuse!(DoesNotMoveThatWay, "{us}'s {name} stands on {to} already.{instead}");
    }
    let verb = if reading.takes { "take on" } else { "reach" };
    refuse!(
        DoesNotMoveThatWay,
        "{subject} not move that way, and cannot {verb} {to}.{instead}{}",
        hint(position, reading)
    )
}

/// The two usual slips: a pawn's capture written as an advance, and castling as a king's move.
fn hint<V: Variant>(position: &Position<V>, reading: &Reading) -> String {
    let meant = |m: &Move| {
        Some(m.role()) == reading.role
            && m.to() == reading.to
            && (m.role() == Role::PAWN || m.castling_side().is_some())
    };
    let found = position.legal_moves().into_iter().find(meant);
    found.map_or_else(String::new, |m| format!(" Did you mean {}?", position.san(m)))
}

fn king_attacked<V: Variant>(
    position: &Position<V>,
    from: Square,
    to: Square,
    attackers: Bitboard,
) -> IllegalMove {
    let (us, checkers) = (position.turn(), attackers & position.checkers());
    let (mover, by) = (piece(position, from), pieces(position, attackers));
    let king = position.placement().king(us);
    let is_en_passant = position.placement().role_at(from) == Some(Role::PAWN)
        && position.passed_square(us).contains(to);
    if checkers.any() {
        refuse!(StillInCheck, "{us} would still be in check from {}.", pieces(position, checkers))
    } else if from == king {
        refuse!(MovesIntoCheck, "The king would be in check on {to} from {by}.")
    } else if is_en_passant {
        refuse!(Pinned, "Taking en passant would expose {us}'s king to {by}.")
    } else if !position.placement().screens(king, !us).contains(from) {
        refuse!(Pinned, "The move would expose {us}'s king to {by}.")
    } else {
        refuse!(Pinned, "The {mover} is pinned to its king by {by}.")
    }
}

fn promotion<V: Variant>(position: &Position<V>, from: Square, reading: &Reading) -> IllegalMove {
    let to = reading.to;
    let is_pawn = position.placement().role_at(from) == Some(Role::PAWN);
    if is_pawn && to.rank() == position.turn().rank(7) {
        let choices = V::PROMOTIONS.iter().map(|&role| {
            format!("{} ({})", V::Pieces::name_of(role), role.letter().to_ascii_uppercase())
        });
        let letter = reading.promotion.map(|role| role.letter().to_ascii_uppercase() as u8);
        let is_foreign = letter.is_some_and(Language::is_foreign_piece);
        let refusal =
            refuse!(InvalidPromotion, "A pawn can be promoted only to {}.", listed(choices, "or"));
        match is_foreign {
            true => refusal.with_advice("For other letters, give the command --language."),
            false => refusal,
        }
    } else {
        refuse!(
            InvalidPromotion,
            "Only a pawn that reaches the last rank is promoted. Leave out the letter after {to}."
        )
    }
}

/// For a castling that is not legal (article 3.8.2).
pub(crate) fn castling<V: Variant>(position: &Position<V>, side: CastlingSide) -> IllegalMove {
    let (placement, us) = (position.placement(), position.turn());
    let king = position.castling_king(us);
    let cannot = match side {
        CastlingSide::Kingside => format!("{us} cannot castle kingside"),
        CastlingSide::Queenside => format!("{us} cannot castle queenside"),
    };
    if !position.allows_castling(us) {
        return refuse!(AgainstVariant, "{us} cannot castle in {}.", position.form().title);
    }
    let mut rooks = (position.castling_rooks() & placement.by_color(us)).into_iter();
    let Some(rook) = rooks.find(|&rook| CastlingSide::of(king, rook) == side) else {
        return refuse!(
            CastlingRightLost,
            "{cannot}: it does not have that right. A FEN must give the right, and it is lost once \
             the king or that rook moves, or the rook is taken."
        );
    };
    let (king_target, rook_target) = (side.king_target(us), side.rook_target(us));
    let others = placement.occupied() ^ king ^ rook;
    let paths = between(king, king_target) | king_target | between(rook, rook_target) | rook_target;
    if let Some(square) = nearest(king, paths & others) {
        return refuse!(
            CastlingBlocked,
            "{cannot}: the {} is in the way.",
            piece(position, square)
        );
    }
    if position.is_check() {
        let by = pieces(position, position.checkers());
        return refuse!(CastlingOutOfCheck, "{cannot} while in check from {by}.");
    }
    let checkers = |square, occupied| {
        V::king_attackers(placement, Portable, square, !us, occupied)
            .when(V::king_rule(us) != KingRule::Common)
    };
    let attackers = |square| checkers(square, others | rook);
    let crossed = between(king, king_target).into_iter().filter(|&square| attackers(square).any());
    if let Some(square) = nearest(king, crossed.collect()) {
        let by = pieces(position, attackers(square));
        return refuse!(CastlingThroughAttack, "{cannot} through an attack on {square} by {by}.");
    }
    let (role, special) = (Role::KING, Special::Castling);
    let to = if position.has_chess960_castling() { rook } else { king_target };
    let m = Move { role, from: king, to, captured: None, promotion: None, special };
    let by = match checkers(king_target, others) {
        Bitboard::EMPTY if let Some(objection) = by_variant(position, m) => return objection,
        attackers => pieces(position, attackers),
    };
    refuse!(CastlingIntoCheck, "{cannot}: the king would be in check on {king_target} from {by}.")
}

fn role_name<V: Variant>(position: &Position<V>, square: Square) -> &'static str {
    position.placement().role_at(square).map_or("piece", V::Pieces::name_of)
}

/// `knight on c3`.
pub(super) fn piece<V: Variant>(position: &Position<V>, square: Square) -> String {
    format!("{} on {square}", role_name(position, square))
}

/// `white knight`.
fn colored<V: Variant>(position: &Position<V>, square: Square) -> String {
    let color = position.placement().piece_at(square).map_or("", |piece| piece.color.name());
    format!("{color} {}", role_name(position, square))
}

/// `the rook on e8 and the knight on f3`.
pub(super) fn pieces<V: Variant>(position: &Position<V>, squares: Bitboard) -> String {
    listed(squares.into_iter().map(|square| format!("the {}", piece(position, square))), "and")
}
