//! The names of mates, told from the final position alone.
//!
//! ```
//! use checkmate_domain::patterns::Pattern;
//! use checkmate_domain::{Setup, detector::Board};
//!
//! let board = Board::judge(Setup::from_fen("6rk/5Npp/8/8/8/8/1B6/6K1")?)?;
//! assert_eq!(Pattern::of(&board), [Pattern::Smothered]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each rule is a function whose comment draws a mate that fits and, on the right, one that just
//! misses. The tests read those diagrams, and `docs/mate-patterns.md` is made from them.

mod bishops;
mod knights;
mod mate;
mod problems;
mod queens;
mod rooks;

use std::cell::OnceCell;
use std::fmt;

use mate::Mate;

use crate::detector::Board;

/// A mate's name. One mate may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// A knight mates a king that its own pieces hem in.
    Smothered,
    /// A rook or queen mates along the outer rank, behind a wall.
    BackRank,
    /// A rook or queen mates along the edge, and a knight guards both ways out.
    Anastasia,
    /// A rook and a knight mate a king in the corner.
    Arabian,
    /// Two bishops mate on crossing diagonals.
    Boden,
    /// Two bishops mate on neighbouring diagonals.
    DoubleBishop,
    /// A rook mates, protected by a knight that a pawn protects.
    Hook,
    /// A queen mates from the next diagonal square.
    Dovetail,
    /// A queen mates from the square straight in front.
    SwallowsTail,
    /// A queen mates a king with its own piece at each shoulder.
    Epaulette,
    /// A rook mates beside the king on the edge, protected by a bishop.
    Opera,
    /// A bishop mates a cornered king that a rook shuts in.
    Morphy,
    /// A rook mates on an open line, and a bishop guards the corner.
    Pillsbury,
    /// A queen mates beside the corner, protected by a pawn.
    Damiano,
    /// A rook or queen mates a cornered king that a bishop shuts in.
    Greco,
    /// Two rooks mate side by side on the seventh rank.
    BlindSwine,
    /// A rook and a queen close a box of three by three round the king.
    KillBox,
    /// A protected rook mates from the front, with a knight behind it.
    Vukovic,
    /// Two rooks or queens mate on the edge and the line next to it.
    Ladder,
    /// Each square round the king is closed for just one reason.
    Pure,
    /// A pure mate in which all the winner's officers take part.
    Model,
    /// A pure mate in which every piece on the board takes part.
    Ideal,
    /// More than one piece gives check.
    DoubleCheck,
}

impl Pattern {
    /// Every pattern: the classical shapes, then the problemists' terms.
    pub const ALL: &'static [Self] = &[
        Self::Smothered,
        Self::BackRank,
        Self::Anastasia,
        Self::Arabian,
        Self::Boden,
        Self::DoubleBishop,
        Self::Hook,
        Self::Dovetail,
        Self::SwallowsTail,
        Self::Epaulette,
        Self::Opera,
        Self::Morphy,
        Self::Pillsbury,
        Self::Damiano,
        Self::Greco,
        Self::BlindSwine,
        Self::KillBox,
        Self::Vukovic,
        Self::Ladder,
        Self::Pure,
        Self::Model,
        Self::Ideal,
        Self::DoubleCheck,
    ];

    /// The patterns that the board shows, in the order of [`ALL`](Self::ALL); none unless it is mate.
    pub fn of(board: &Board) -> Vec<Self> {
        let Some(winner) = board.status().winner() else { return Vec::new() };
        let defences = OnceCell::new();
        let views = Mate::views(board, winner, &defences);
        let is_shown = |pattern: &Self| {
            let views = if pattern.is_a_shape() { &views[..] } else { &views[..1] };
            views.iter().any(pattern.definition().1)
        };
        Self::ALL.iter().copied().filter(is_shown).collect()
    }

    /// Whether its rule depends on how the board is turned.
    const fn is_a_shape(self) -> bool {
        !matches!(
            self,
            Self::Smothered
                | Self::Boden
                | Self::DoubleBishop
                | Self::Pure
                | Self::Model
                | Self::Ideal
                | Self::DoubleCheck
        )
    }

    /// Its name in snake case, such as `back_rank`.
    pub const fn name(self) -> &'static str {
        self.definition().0
    }

    const fn definition(self) -> (&'static str, fn(&Mate) -> bool) {
        match self {
            Self::Smothered => ("smothered", knights::smothered),
            Self::BackRank => ("back_rank", rooks::back_rank),
            Self::Anastasia => ("anastasia", knights::anastasia),
            Self::Arabian => ("arabian", knights::arabian),
            Self::Boden => ("boden", bishops::boden),
            Self::DoubleBishop => ("double_bishop", bishops::double_bishop),
            Self::Hook => ("hook", knights::hook),
            Self::Dovetail => ("dovetail", queens::dovetail),
            Self::SwallowsTail => ("swallows_tail", queens::swallows_tail),
            Self::Epaulette => ("epaulette", queens::epaulette),
            Self::Opera => ("opera", bishops::opera),
            Self::Morphy => ("morphy", bishops::morphy),
            Self::Pillsbury => ("pillsbury", bishops::pillsbury),
            Self::Damiano => ("damiano", queens::damiano),
            Self::Greco => ("greco", bishops::greco),
            Self::BlindSwine => ("blind_swine", rooks::blind_swine),
            Self::KillBox => ("kill_box", rooks::kill_box),
            Self::Vukovic => ("vukovic", knights::vukovic),
            Self::Ladder => ("ladder", rooks::ladder),
            Self::Pure => ("pure", problems::pure),
            Self::Model => ("model", problems::model),
            Self::Ideal => ("ideal", problems::ideal),
            Self::DoubleCheck => ("double_check", problems::double_check),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
