//! The explanation in plain words, and the stable names of its parts.

use std::fmt;

use super::{Closure, Defence, DefenceKind, Escape, Explanation, Flight, Obstacle, StuckPiece};
use crate::{MoveKind, PlacedPiece, Role, Status, words};

impl Explanation {
    /// The verdict in one sentence.
    pub fn summary(&self) -> String {
        let Some(king) = self.king else {
            return "No king is attacked.".into();
        };
        let (side, checkers) = (king.color, listed(&self.checkers));
        if let Some((other, others)) = &self.other_check {
            return format!(
                "Both kings are in check, and each has a way out. The {king} is attacked by \
                 {checkers}, and the {other} by {}.",
                listed(others)
            );
        }
        let ways = self.escapes.len();
        match self.status {
            Status::Checkmate { winner } => {
                format!("{winner} wins: the {king} is mated by {checkers}.")
            }
            Status::Stalemate => {
                format!("Stalemate: {side} is not in check, and has no legal move.")
            }
            _ if ways == 1 => {
                format!("The {king} is in check from {checkers}, and there is one way out.")
            }
            _ => format!("The {king} is in check from {checkers}, and there are {ways} ways out."),
        }
    }

    /// The whole argument, a sentence at a time: the ways out of a check, or why there is none.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![self.summary()];
        if self.status == Status::Check {
            sentences.extend(self.escapes.iter().map(Escape::to_string));
            return sentences;
        }
        sentences.extend(self.flights.iter().map(Flight::to_string));
        sentences.extend(self.defences.iter().map(Defence::to_string));
        sentences.extend(self.stuck.iter().map(StuckPiece::to_string));
        if let Status::Checkmate { .. } = self.status {
            let other = if self.defences.is_empty() { "" } else { "other " };
            sentences.push(format!(
                "No {other}piece can take an attacker or step between it and the king."
            ));
        }
        sentences
    }
}

impl fmt::Display for Flight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (square, by) = (self.square, listed(&self.by));
        match (self.reason, self.by.as_slice()) {
            (Closure::Occupied, [own]) => write!(
                f,
                "The king cannot go to {square}: its own {} stands there.",
                own.role.name()
            ),
            (Closure::Defended, _) => {
                write!(f, "The king cannot take on {square}: that piece is defended by {by}.")
            }
            _ => write!(f, "The king cannot go to {square}: it would be attacked by {by}."),
        }
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.kind == DefenceKind::Capture { "take" } else { "block" };
        write!(f, "The {} cannot {verb} on {}: ", named(&self.piece), self.to)?;
        f.write_str(&in_words(self.reason, &self.by))
    }
}

impl fmt::Display for StuckPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The {} cannot move: ", named(&self.piece))?;
        match self.reason {
            Some(obstacle) => f.write_str(&in_words(obstacle, &self.by)),
            None if self.piece.role != Role::PAWN => f.write_str("its own pieces shut it in."),
            None => f.write_str("it cannot advance, and has nothing to take."),
        }
    }
}

fn in_words(obstacle: Obstacle, by: &[PlacedPiece]) -> String {
    let by = listed(by);
    match obstacle {
        Obstacle::Pinned => format!("it is pinned by {by}."),
        Obstacle::DoubleCheck => format!("the king would still be in check from {by}."),
        Obstacle::UncoversCheck => format!("taking en passant would open the line of {by}."),
    }
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = match self.kind {
            _ if self.by_move.kind() == MoveKind::EnPassant => "take en passant on",
            DefenceKind::Flight if self.by_move.captured().is_none() => "go to",
            DefenceKind::Flight | DefenceKind::Capture => "take on",
            DefenceKind::Block => "block on",
        };
        write!(f, "The {} can {action} {}", named(&self.piece), self.by_move.to())?;
        match self.by_move.promotion() {
            Some(role) => write!(f, ", promoting to a {}.", role.name()),
            None => f.write_str("."),
        }
    }
}

fn named(piece: &PlacedPiece) -> String {
    format!("{} on {}", piece.role.name(), piece.square)
}

/// Writes `the rook on a8, the bishop on c4 and the pawn on e6`.
fn listed(pieces: &[PlacedPiece]) -> String {
    words::listed(pieces.iter().map(|piece| format!("the {}", named(piece))), "and")
}

impl Closure {
    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Occupied => "occupied",
            Self::Attacked => "attacked",
            Self::Defended => "defended",
        }
    }
}

impl DefenceKind {
    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flight => "flight",
            Self::Capture => "capture",
            Self::Block => "block",
        }
    }
}

impl Obstacle {
    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pinned => "pinned",
            Self::DoubleCheck => "double_check",
            Self::UncoversCheck => "uncovers_check",
        }
    }
}
