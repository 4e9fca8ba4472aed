use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::time::Duration;

use super::GameResult;
use crate::variants::Standard;
use crate::{AnyGame, Color, MoveNumber, Variant};

/// Export format keeps a line under 80 characters.
const LINE_WIDTH: usize = 79;

/// The seven tags that every game has, in their order, each with its value when it is not known.
pub(super) const ROSTER: [(&str, &str); 7] = [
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
        self.tags.extend(own_tag_name(name).map(|name| (name, value.into())));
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
        let start = start_tags(self.game);
        let mut tags: BTreeMap<&str, &str> =
            self.tags.iter().map(|(name, value)| (&**name, &**value)).collect();
        tags.insert("Result", self.result.as_str());
        tags.extend(start.iter().map(|(name, value)| (*name, &**value)));
        for (name, unknown) in ROSTER {
            write_tag(f, name, tags.remove(name).unwrap_or(unknown))?;
        }
        tags.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let mut lines = Lines::new(f);
        let mut interrupted = true;
        for (index, (_, san)) in game.moves_from(0).into_iter().enumerate() {
            let MoveNumber { number, turn } = game.number_at(index);
            match turn {
                Color::White => lines.move_number(number, ".")?,
                Color::Black if interrupted => lines.move_number(number, "...")?,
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

/// `name` as a tag may have it, unless the tag is one that only the game itself may give.
pub(super) fn own_tag_name(name: &str) -> Option<String> {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
    let is_derived = DERIVED.iter().any(|tag| tag.eq_ignore_ascii_case(&name));
    (!name.is_empty() && !is_derived).then_some(name)
}

/// The tags that say which rules a game has, and where it starts.
pub(super) fn start_tags(game: &dyn AnyGame) -> Vec<(&'static str, String)> {
    let (variant, start) = (game.variant_name(), game.start_fen());
    let mut tags = Vec::new();
    if variant != Standard::NAME {
        tags.push(("Variant", game.variant_title().to_owned()));
    }
    if start != Standard::START || game.is_shuffled() {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", start)]);
    }
    tags
}

pub(super) fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
    let (plain, rest) = value.split_at(value.bytes().take_while(|&byte| is_plain(byte)).count());
    ["[", name, " \"", plain].into_iter().try_for_each(|text| f.write_str(text))?;
    for symbol in rest.chars() {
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
pub(super) struct Lines<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    width: usize,
}

impl<'a, 'f> Lines<'a, 'f> {
    pub(super) fn new(f: &'a mut fmt::Formatter<'f>) -> Self {
        Self { f, width: 0 }
    }

    pub(super) fn word(&mut self, word: &str) -> fmt::Result {
        self.make_room(word.len())?;
        self.f.write_str(word)
    }

    pub(super) fn move_number(&mut self, number: u32, dots: &str) -> fmt::Result {
        self.make_room(number.max(1).ilog10() as usize + 1 + dots.len())?;
        write!(self.f, "{number}{dots}")
    }

    pub(super) fn end(&mut self) -> fmt::Result {
        self.width = 0;
        self.f.write_char('\n')
    }

    fn make_room(&mut self, length: usize) -> fmt::Result {
        match self.width {
            0 => {}
            width if width + 1 + length > LINE_WIDTH => self.end()?,
            _ => {
                self.f.write_char(' ')?;
                self.width += 1;
            }
        }
        self.width += length;
        Ok(())
    }
}
