//! Why no game reaches a position, in words that a person can check.

use std::fmt::Display;

use checkmate_domain::words::listed;
use checkmate_domain::{Bitboard, Color, Placement, Role, Square};

use super::audit::Flaw;
use super::officers::Needs;

/// A proof that a position is unreachable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// A stable name, such as `impossible_check`.
    pub code: &'static str,
    /// The proof, in whole sentences.
    pub message: String,
    /// The squares that it is about.
    pub squares: Bitboard,
}

impl Reason {
    pub(super) fn new(code: &'static str, message: impl Display, squares: Bitboard) -> Self {
        Self { code, message: message.to_string(), squares }
    }

    pub(super) fn stray_castling_right(right: char) -> Self {
        let side = if right.is_uppercase() { Color::White } else { Color::Black };
        let corner = if "Qq".contains(right) { Square::A1 } else { Square::H1 };
        let message = format!(
            "The castling right {right} needs its king and rook on their starting squares."
        );
        Self::new(
            "castling_right",
            message,
            Bitboard::of(corner.relative_to(side)) | Square::E1.relative_to(side),
        )
    }

    /// A check settles the turn, so that nothing need be said of the other.
    pub(super) fn of_either_turn(white: Self, black: Self) -> Self {
        const SETTLED: &str = "waiting_side_in_check";
        if black.code == SETTLED || white == black {
            return white;
        } else if white.code == SETTLED {
            return black;
        }
        let message = format!(
            "Suppose that White is to move. {} Suppose that Black is. {}",
            white.message, black.message
        );
        Self::new(white.code, message, white.squares | black.squares)
    }

    /// The words for a `flaw` of `placement`.
    pub(super) fn of_flaw(flaw: Flaw, placement: &Placement) -> Self {
        let pawns = placement.by_role(Role::PAWN);
        match flaw {
            Flaw::Trapped(squares) => {
                let men = listed(placement.pieces_on(squares).map(|it| it.to_string()), "and the");
                let all = if squares.many() { " all" } else { "" };
                let unmoved = pawns
                    & ((Bitboard::rank(1) & placement.by_color(Color::White))
                        | (Bitboard::rank(6) & placement.by_color(Color::Black)));
                let message = format!(
                    "The {men} cannot{all} have got there past the men that have never moved."
                );
                Self::new("trapped_piece", message, unmoved | squares)
            }
            Flaw::TooManyPromotions(side, needs) => {
                let own = pawns & placement.by_color(side);
                let message = format!(
                    "{side} has {}, and {}. That takes more than its eight pawns.",
                    counted(own.len(), "pawn"),
                    promoted(&needs)
                );
                Self::new("too_many_promotions", message, own | needs.suspects)
            }
            Flaw::TooFewCaptures { needs, by_colours } => {
                let [white, black] = Color::ALL.map(|side| 16 - placement.by_color(side).len());
                let mut message = String::new();
                for (side, needs) in Color::ALL.into_iter().zip(&needs) {
                    message.extend(
                        (needs.promotions > 0).then(|| format!("{side} has {}. ", promoted(needs))),
                    );
                    let wasted = counted(needs.wasted.into(), "missing piece");
                    message.extend((needs.wasted > 0).then(|| {
                        format!(
                            "{side} has {wasted} that no pawn can have taken, for it was shut in. "
                        )
                    }));
                }
                let promotes = needs.iter().any(|it| it.promotions > 0);
                let (code, task) = match (by_colours, promotes) {
                    (true, _) => (
                        "bishop_colours",
                        "let pawns promote on squares of those bishops' colours as well",
                    ),
                    (_, true) => (
                        "too_many_promotions",
                        "bring the pawns to their files, and let those pass that promoted",
                    ),
                    _ => (
                        "too_many_captures",
                        "bring the pawns to their files, and past one another",
                    ),
                };
                message += &format!(
                    "White has lost {} and Black {black}. So few captures cannot {task}.",
                    counted(white, "man")
                );
                let suspects = if by_colours {
                    placement.by_role(Role::BISHOP)
                } else {
                    needs[0].suspects | needs[1].suspects
                };
                Self::new(code, message, pawns | suspects)
            }
            Flaw::WrongTurn(turn) => {
                let message = format!(
                    "Nothing has been taken and no pawn has moved, so only knights have moved, and rooks to and fro. Their \
                     squares show whether each side's number of moves is odd, and by that {} is to move.",
                    !turn
                );
                Self::new(
                    "wrong_turn",
                    message,
                    placement.by_role(Role::KNIGHT) | placement.by_role(Role::ROOK),
                )
            }
        }
    }
}

/// As in `at least 3 promoted pieces, with 2 bishops on dark squares`.
fn promoted(needs: &Needs) -> String {
    let bishops = needs.bishops.into_iter().zip(["light", "dark"]).filter(|it| it.0 > 0);
    let bishops =
        Vec::from_iter(bishops.map(|(count, colour)| {
            format!("{} on {colour} squares", counted(count.into(), "bishop"))
        }));
    let with = if bishops.is_empty() {
        String::new()
    } else {
        format!(", among them {}", listed(bishops, "and"))
    };
    format!("at least {}{with}", counted(needs.promotions.into(), "promoted piece"))
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "man") => format!("{count} men"),
        _ => format!("{count} {noun}s"),
    }
}
