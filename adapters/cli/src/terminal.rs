//! Keeps the text of a file or a store from commanding a terminal.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

/// Whether a terminal would obey this character instead of showing it: the controls of ASCII and
/// Latin-1, Unicode's own line ends, and what changes the direction of the text round it.
pub(crate) fn is_command(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}

/// `text` for a part of one line that people read, with every command escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_command, |out, symbol| out.extend(symbol.escape_default()))
}

/// A whole document with its commands escaped, but for line ends and tabs. The escapes are JSON's,
/// so JSON keeps its meaning.
pub fn escaped(text: &str) -> Cow<'_, str> {
    let is_escaped = |symbol| is_command(symbol) && !matches!(symbol, '\n' | '\t');
    replace(text, is_escaped, |out, symbol| _ = write!(out, "\\u{:04x}", u32::from(symbol)))
}

fn replace(
    text: &str,
    is_escaped: impl Fn(char) -> bool,
    escape: fn(&mut String, char),
) -> Cow<'_, str> {
    if !text.contains(&is_escaped) {
        return Cow::Borrowed(text);
    }
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|it| if is_escaped(it) { escape(&mut out, it) } else { out.push(it) });
    Cow::Owned(out)
}

/// Whether standard output is a terminal.
pub(crate) fn is_stdout() -> bool {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *IS_TERMINAL
}

/// Writes a document [`escaped`] for a terminal, and unchanged for a file or a pipe. Each write
/// must hold whole characters.
pub struct Escaping<W> {
    out: W,
    is_terminal: bool,
}

impl<W: Write> Escaping<W> {
    /// For `out`, which is standard output or is printed there.
    pub fn for_stdout(out: W) -> Self {
        Self { out, is_terminal: is_stdout() }
    }

    /// For `out` itself.
    pub fn new(out: W) -> Self
    where
        W: IsTerminal,
    {
        Self { is_terminal: out.is_terminal(), out }
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_terminal {
            self.out.write_all(escaped(&String::from_utf8_lossy(bytes)).as_bytes())
        } else {
            self.out.write_all(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
