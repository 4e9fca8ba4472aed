//! Pieces as composers list them: `Sg5`, or `Pg7h7` for two.

use checkmate_domain::{Color, Role, Setup, Square};

use crate::lines::{list_items, quoted};

pub(crate) const ROLES: [Role; 6] =
    [Role::KING, Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::PAWN];

/// A language's letters for [`ROLES`].
#[derive(Clone, Copy)]
pub(crate) struct Letters(pub &'static str);

impl Letters {
    /// The knight is `S`, since `N` is the nightrider.
    pub const ENGLISH: Self = Self("KQRBSP");
    /// In Popeye's languages: English, French and German.
    pub const ALL: [Self; 3] = [Self::ENGLISH, Self("RDTFCP"), Self("KDTLSB")];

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

pub(crate) const NEUTRAL: &str = "It has neutral pieces, and fairy pieces are not played.";

/// White, black and neutral, in each of Popeye's languages.
const COLORS: [[&str; 3]; 3] =
    [["White", "Black", "Neutral"], ["Blanc", "Noir", "Neutre"], ["Weiss", "Schwarz", "Neutral"]];

/// Popeye takes any start of a word for the word.
pub(crate) fn is_short_for(word: &str, name: &str, least: usize) -> bool {
    word.len() >= least && name.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
}

/// `Some(None)` for the word that begins neutral pieces.
pub(crate) fn color(word: &str, language: usize) -> Option<Option<Color>> {
    let index = COLORS[language].iter().position(|name| is_short_for(word, name, 1))?;
    Some(Color::ALL.get(index).copied())
}

/// `White Kh1 Sg5 Black Kh8 Pg7h7`.
pub(crate) fn pieces(words: &str, language: usize, setup: &mut Setup) -> Result<(), String> {
    let mut side = None;
    for word in list_items(words) {
        match (color(word, language), side) {
            (Some(named), _) => side = Some(named.ok_or(NEUTRAL)?),
            (None, Some(side)) => Letters::ALL[language].place(setup, side, word)?,
            (None, None) => return Err(format!("A colour must come before {}.", quoted(word))),
        }
    }
    Ok(())
}
