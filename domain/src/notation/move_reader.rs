use std::fmt;

use crate::{Move, Position, Variant};

/// Why a move cannot be played. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    code: &'static str,
    message: String,
}

impl IllegalMove {
    pub(crate) fn new(code: &'static str, message: String) -> Self {
        Self { code, message }
    }

    /// A stable name for the reason, in snake case.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for IllegalMove {}

impl<V: Variant> Position<V> {
    /// The legal move that `text` names in strict SAN or UCI.
    pub fn read_move(&self, text: &str) -> Result<Move, IllegalMove> {
        let named = |m: &Move| {
            m.to_string() == text
                || self.san(*m).trim_end_matches(['+', '#']) == text.trim_end_matches(['+', '#'])
        };
        self.legal_moves()
            .into_iter()
            .find(named)
            .ok_or_else(|| IllegalMove::new("not_legal", format!("{text:?} is not a legal move.")))
    }
}
