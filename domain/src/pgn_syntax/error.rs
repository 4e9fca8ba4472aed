use std::fmt;

use super::{MAX_COMMENT_BYTES, MAX_GAME_BYTES, MAX_TAG_BYTES, MAX_TAGS, MAX_VARIATION_DEPTH};
use crate::variants::UnknownVariant;
use crate::{Color, IllegalMove, PositionError};

/// Why a part of a PGN text gives no game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PgnError {
    pub(crate) line: usize,
    pub(crate) cause: Cause,
    pub(crate) reached: Option<Box<Reached>>,
}

/// How far a game had been played when its fault was met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reached {
    pub fen: String,
    pub plies: usize,
}

impl PgnError {
    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The position at the fault, which may be in a variation. A fault of the tags has none.
    pub fn fen(&self) -> Option<&str> {
        self.reached.as_ref().map(|reached| &*reached.fen)
    }

    /// The place of the move that was due in that position, counted from 1 and for each side.
    pub fn ply(&self) -> Option<usize> {
        self.reached.as_ref().map(|reached| reached.plies + 1)
    }
}

impl fmt::Display for PgnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for PgnError {}

/// The kinds of [`PgnError`]. Each displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Text with neither tags nor moves, such as a title. It is no game, and no game is lost.
    StrayText,
    /// A line begins as a tag, and is none.
    MalformedTag,
    /// A comment has no end within [`MAX_COMMENT_BYTES`], or none before the next game.
    UnclosedComment,
    /// A variation has no end.
    UnclosedVariation,
    /// This bracket closes nothing.
    UnopenedBracket(char),
    /// The game has more than [`MAX_GAME_BYTES`].
    GameTooLarge,
    /// A tag has more than [`MAX_TAG_BYTES`].
    TagTooLarge,
    /// The game has more than [`MAX_TAGS`].
    TooManyTags,
    /// Variations nest deeper than [`MAX_VARIATION_DEPTH`].
    VariationsTooDeep,
    /// The `Variant` tag names no known variant.
    Variant(UnknownVariant),
    /// The `Variant` tag says that the pieces were set up, and no `FEN` tag says how.
    MissingFen,
    /// A [`TagReader`](crate::pgn::TagReader) refuses the tags, with this sentence.
    Tags(String),
    /// The `FEN` tag holds no position.
    Position(PositionError),
    /// A move cannot be played.
    #[non_exhaustive]
    Move {
        /// The move as it was written.
        text: String,
        /// Its move number.
        number: u32,
        /// The side that was to move.
        turn: Color,
        /// Whether it lies off the main line.
        in_variation: bool,
        /// Whether a mark before it holds a move's place, so that it is taken for that move.
        follows_blank: bool,
        /// Why not.
        cause: IllegalMove,
    },
}

impl Cause {
    /// Whether the game is refused for passing a limit.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::GameTooLarge | Self::TagTooLarge | Self::TooManyTags | Self::VariationsTooDeep
        )
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StrayText => f.write_str("This text belongs to no game, and is passed over."),
            Self::MalformedTag => {
                f.write_str("A tag is malformed. Write it on one line, as [Name \"value\"].")
            }
            Self::UnclosedComment => write!(
                f,
                "A comment has no closing brace in this game, or none within {MAX_COMMENT_BYTES} bytes."
            ),
            Self::UnclosedVariation => f.write_str("A variation opens with ( and has no )."),
            // By its name, since a comment cannot quote it.
            Self::UnopenedBracket('}') => f.write_str("A closing brace closes nothing."),
            Self::UnopenedBracket(bracket) => write!(f, "A {bracket} closes nothing."),
            Self::GameTooLarge => write!(f, "A game has at most {MAX_GAME_BYTES} bytes."),
            Self::TagTooLarge => write!(f, "A tag has at most {MAX_TAG_BYTES} bytes."),
            Self::TooManyTags => write!(f, "A game has at most {MAX_TAGS} tags."),
            Self::VariationsTooDeep => {
                write!(f, "Variations nest at most {MAX_VARIATION_DEPTH} deep.")
            }
            Self::Variant(unknown) => unknown.fmt(f),
            Self::MissingFen => f.write_str("This variant's start must be given in a FEN tag."),
            Self::Tags(cause) => f.write_str(cause),
            Self::Position(error) => write!(f, "The FEN tag is wrong. {error}"),
            Self::Move { text, number, turn, follows_blank: true, .. } => write!(
                f,
                "{turn}'s move {number} is written only as a mark, so {text} cannot be played after it."
            ),
            Self::Move { text, number, turn, in_variation, cause, .. } => {
                let place = if *in_variation { ", in a variation" } else { "" };
                write!(f, "{number}{} {text}{place}: {cause}", turn.choose(".", "..."))
            }
        }
    }
}

/// A [`Cause`] at a byte of the text. Lines are counted only when one is reported.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) cause: Cause,
    pub(crate) reached: Option<Box<Reached>>,
}

impl Cause {
    pub(crate) fn at(self, offset: usize) -> Fault {
        Fault { offset, cause: self, reached: None }
    }
}
