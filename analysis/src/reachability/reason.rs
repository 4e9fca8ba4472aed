//! Why no game reaches a position, in words that a person can check.

use std::fmt::Display;

use checkmate_domain::words::listed;
use checkmate_domain::{Bitboard, Color, Placement, Role, Square};

use super::audit::Flaw;
use super::officers::{KINDS, Needs, home, walls};
use super::pawns::Crowd;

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
        let file = match right.to_ascii_lowercase() {
            file @ 'a'..='h' => file as u8 - b'a',
            'q' => 0,
            _ => 7,
        };
        let message = format!(
            "The castling right {right} needs its king and rook on their starting squares."
        );
        Self::new("castling_right", message, Bitboard::of(home(side, file)) | home(side, 4))
    }

    /// The message, to go on from a comma.
    pub(super) fn as_clause(&self) -> String {
        let mut clause = self.message.clone();
        if !Color::ALL.iter().any(|side| clause.starts_with(&side.to_string())) {
            clause[..1].make_ascii_lowercase();
        }
        clause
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
                let all = ["", "", " both"].get(squares.len()).unwrap_or(&" all");
                let message = format!(
                    "The {} cannot{all} have got there past the men that have never moved.",
                    men(placement, squares)
                );
                Self::new("trapped_piece", message, walls(placement, Bitboard::EMPTY) | squares)
            }
            Flaw::OutOfOrder(squares) => {
                let message = format!(
                    "The {} are shut in on their first rank, where they cannot have passed each other.",
                    men(placement, squares)
                );
                Self::new("trapped_piece", message, squares)
            }
            Flaw::CrowdedPawns(Crowd { side, pawns, homes }) => {
                let [squares, homes] = [pawns, homes]
                    .map(|all| listed(all.into_iter().map(|it| it.to_string()), "and"));
                let message = format!(
                    "{side}'s pawns on {squares} can have started only on {homes}, which are too few squares for them."
                );
                Self::new("crowded_pawns", message, pawns)
            }
            Flaw::TooManyPromotions(side, needs) => {
                let own = pawns & placement.by_color(side);
                let with = (needs.promotions > 0).then(|| format!(", and {}", promoted(&needs)));
                let message = format!(
                    "{}{side} has {}{}. That takes more than its eight pawns.",
                    shut_in(side, needs.replaced, "cannot have got out"),
                    counted(own.len(), "pawn"),
                    with.unwrap_or_default()
                );
                Self::new("too_many_promotions", message, own | needs.suspects | needs.replaced)
            }
            Flaw::TooFewCaptures { needs, by_colours } => {
                let [white, black] = Color::ALL.map(|side| 16 - placement.by_color(side).len());
                let mut message = String::new();
                for (side, needs) in Color::ALL.into_iter().zip(&needs) {
                    message += &shut_in(side, needs.replaced, "cannot have got out");
                    message.extend(
                        (needs.promotions > 0).then(|| format!("{side} has {}. ", promoted(needs))),
                    );
                    message += &shut_in(side, needs.wasted, "was shut in, so no pawn took it");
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
                Self::new(code, message, pawns | suspects | needs[0].wasted | needs[1].wasted)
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

/// As in `white king on e1 and the white rook on h1`.
pub(super) fn men(placement: &Placement, squares: Bitboard) -> String {
    let each = placement.pieces_on(squares).map(|it| format!("the {it}"));
    listed(each, "and").split_off("the ".len())
}

/// A sentence on the `fate` of each officer that started on one of `homes`.
fn shut_in(side: Color, homes: Bitboard, fate: &str) -> String {
    let sentence = |home: Square| {
        let (role, _) = KINDS.into_iter().find(|it| it.1.contains(&home.file()))?;
        Some(format!("{side}'s {} from {home} {fate}. ", role.name()))
    };
    homes.into_iter().filter_map(sentence).collect()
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
