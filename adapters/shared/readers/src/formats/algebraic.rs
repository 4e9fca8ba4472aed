//! Pieces as composers list them: `Sg5`, or `Pg7h7` for two.

use checkmate_domain::{Color, Role, Setup, Square};

use crate::lines::quoted;

pub(super) const ROLES: [Role; 6] =
    [Role::KING, Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::PAWN];

/// A language's letters for [`ROLES`].
#[derive(Clone, Copy)]
pub(super) struct Letters(pub &'static str);

impl Letters {
    /// The knight is `S`, since `N` is the nightrider.
    pub const ENGLISH: Self = Self("KQRBSP");

    /// The piece that `name`, a part of `word`, stands for.
    pub fn role(self, name: &str, word: &str) -> Result<Role, String> {
        let known = self.0.find(&name.to_ascii_uppercase()).filter(|_| name.len() == 1);
        known.map(|index| ROLES[index]).ok_or_else(|| {
            format!(
                "{} in {} is none of the pieces {}, and fairy pieces are not played. The knight is {}.",
                quoted(name),
                quoted(word),
                self.0,
                &self.0[4..5]
            )
        })
    }

    /// Puts the pieces of one word on the board.
    pub fn place(self, setup: &mut Setup, color: Color, word: &str) -> Result<(), String> {
        let (mut name, mut squares) = (word, Vec::new());
        while let Some((before, square)) = name.split_at_checked(name.len().max(3) - 2)
            && let Some(square) = Square::from_name(square)
        {
            name = before;
            squares.push(square);
        }
        if squares.is_empty() {
            let word = quoted(word);
            return Err(format!(
                "{word} is no orthodox piece with its square, such as {}a1.",
                &self.0[..1]
            ));
        }
        let piece = self.role(name, word)?.of(color);
        squares.into_iter().rev().for_each(|square| setup.place(piece, square));
        Ok(())
    }
}

pub(super) const NEUTRAL: &str = "It has neutral pieces, and fairy pieces are not played.";
