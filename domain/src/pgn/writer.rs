use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::time::Duration;

use super::GameResult;
use crate::variants::{Chess960, Standard};
use crate::{AnyGame, Color, Variant};

/// Export format keeps a line under 80 characters.
const LINE_WIDTH: usize = 79;

/// The seven tags that every game has, in their order, each with its value when it is not known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The tags that only the game itself may give.
const DERIVED: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// A game in PGN export format. It displays as the text, which ends with an empty line.
///
/// ```
/// use checkmate_domain::{Game, pgn::Export};
///
/// let mut game: Game = Game::default();
/// for text in ["f3", "e5", "g4", "Qh4"] {
///     game.play_text(text)?;
/// }
/// let pgn = Export::new(&game).tag("White", "A \"fool\"").to_string();
/// assert!(pgn.contains(r#"[White "A \"fool\""]"#));
/// assert!(pgn.ends_with("\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"));
/// # Ok::<(), checkmate_domain::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export<'a> {
    game: &'a dyn AnyGame,
    tags: BTreeMap<String, String>,
    clocks: Vec<Option<Duration>>,
    result: GameResult,
}

impl<'a> Export<'a> {
    /// The game with the result that its board shows, and no tag but those that it implies.
    pub fn new(game: &'a dyn AnyGame) -> Self {
        Self { game, tags: BTreeMap::new(), clocks: Vec::new(), result: game.status().into() }
    }

    /// Sets a tag. Any text is safe as a value; a name keeps only its letters, digits and
    /// underscores. `Result`, `Variant`, `SetUp` and `FEN` come from the game, and are not set here.
    pub fn tag(mut self, name: &str, value: impl Into<String>) -> Self {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        if !name.is_empty() && !DERIVED.iter().any(|tag| tag.eq_ignore_ascii_case(&name)) {
            self.tags.insert(name, value.into());
        }
        self
    }

    /// Gives the mover's time left after each move, from the first, for `[%clk]` comments.
    pub fn clocks(mut self, clocks: impl IntoIterator<Item = Option<Duration>>) -> Self {
        self.clocks = clocks.into_iter().collect();
        self
    }

    /// Gives a result that the board does not show, as a [`GameResult`] or a
    /// [`Status`](crate::Status).
    pub fn result(mut self, result: impl Into<GameResult>) -> Self {
        self.result = result.into();
        self
    }

    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variant, start) = (self.game.variant_name(), self.game.start_fen());
        let mut tags: BTreeMap<&str, &str> =
            self.tags.iter().map(|(name, value)| (&**name, &**value)).collect();
        tags.insert("Result", self.result.as_str());
        if variant != Standard::NAME {
            tags.insert("Variant", self.game.variant_title());
        }
        if start != Standard::START || variant == Chess960::NAME {
            tags.extend([("SetUp", "1"), ("FEN", &start)]);
        }
        for (name, unknown) in ROSTER {
            write_tag(f, name, tags.remove(name).unwrap_or(unknown))?;
        }
        tags.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        // Plies since White's first move, had the game begun there.
        let now = 2 * (game.move_number() as usize - 1) + game.turn().index();
        let mut lines = Lines { f, width: 0 };
        let mut interrupted = true;
        for (index, (_, san)) in game.moves_from(0).into_iter().enumerate() {
            let ply = now - game.ply() + index;
            match Color::ALL[ply % 2] {
                Color::White => lines.word(&format!("{}.", ply / 2 + 1))?,
                Color::Black if interrupted => lines.word(&format!("{}...", ply / 2 + 1))?,
                Color::Black => {}
            }
            lines.word(&san)?;
            let clock = self.clocks.get(index).copied().flatten();
            clock.map_or(Ok(()), |left| lines.word(&clock_comment(left)))?;
            interrupted = clock.is_some();
        }
        lines.word(self.result.as_str())
    }
}

impl fmt::Display for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        f.write_char('\n')?;
        self.write_moves(f)?;
        f.write_str("\n\n")
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    for symbol in value.chars() {
        match symbol {
            '"' | '\\' => write!(f, "\\{symbol}")?,
            // PGN has no escape for these, and a line end would let the value forge a tag.
            '\u{2028}' | '\u{2029}' => f.write_char(' ')?,
            _ if symbol.is_control() => f.write_char(' ')?,
            _ => f.write_char(symbol)?,
        }
    }
    f.write_str("\"]\n")
}

fn clock_comment(left: Duration) -> String {
    let (seconds, fraction) = (left.as_secs(), format!(".{:03}", left.subsec_millis()));
    format!(
        "{{ [%clk {}:{:02}:{:02}{}] }}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        fraction.trim_end_matches('0').trim_end_matches('.')
    )
}

/// Fills lines with words.
struct Lines<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    width: usize,
}

impl Lines<'_, '_> {
    fn word(&mut self, word: &str) -> fmt::Result {
        if self.width + 1 + word.len() > LINE_WIDTH {
            self.f.write_char('\n')?;
            self.width = 0;
        } else if self.width > 0 {
            self.f.write_char(' ')?;
            self.width += 1;
        }
        self.width += word.len();
        self.f.write_str(word)
    }
}
