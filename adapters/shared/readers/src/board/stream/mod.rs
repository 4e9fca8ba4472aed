//! Many boards from one stream, in flat memory.

mod extent;
mod lines;
mod window;

use std::io::{self, Read};

use checkmate_domain::{Language, Setup};
use extent::Extent;
use window::Window;

use super::{MAX_BOARD_BYTES, TextPosition, kind, line, plain, syntax, tolerant};
use crate::text;
use checkmate_documents::problem::Problem;

/// One board of a stream, or what stood in its place.
#[derive(Debug)]
pub struct InputBoard {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The board, or why it cannot be read.
    pub board: Result<Setup, Problem>,
    /// The line that it was read from, if that is an EPD with operations or says more than the board.
    /// A table's id is such an operation.
    pub epd: Option<String>,
    /// For a problem with a column: the text round it, and how many characters of that lie before it.
    pub excerpt: Option<(String, usize)>,
    /// The names and values of its tags, if it comes from a game.
    pub tags: Option<Vec<(String, String)>>,
}

/// The boards of a text: JSON objects (one, one a line, or in an array) or FEN and EPD lines, told
/// apart by content. A bad board is one entry, and the next is read.
///
/// ```
/// use checkmate_readers::board::Boards;
///
/// let text = "{\"fen\": \"k7/8/K7/8/8/8/8/8\"}\n{\"pieces\": [\n{\"fen\": \"k7/8/8/K7/8/8/8/8\"}";
/// let read: Vec<_> = Boards::new(text.as_bytes()).map(|entry| (entry.line, entry.board.is_ok())).collect();
/// assert_eq!(read, [(1, true), (2, false), (3, true)]);
/// ```
pub struct Boards<'a> {
    window: Window<'a>,
    /// Where the array of boards that is being read began.
    array: Option<TextPosition>,
    language: Language,
    found_anything: bool,
    /// Whether the last entry refused another kind of text, whose other lines need no message.
    is_passing: bool,
    ended: bool,
    is_cut_short: bool,
}

impl<'a> Boards<'a> {
    /// Reads from `source`, in any encoding that [`text::reader`] knows.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            window: Window::new(Box::new(text::reader(source))),
            array: None,
            language: Language::ENGLISH,
            found_anything: false,
            is_passing: false,
            ended: false,
            is_cut_short: false,
        }
    }

    /// Reads any moves that follow a FEN with the piece letters of `language`.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Whether the next board may have to wait for the source, so that a pipe is answered as it comes.
    pub fn may_wait(&self) -> bool {
        self.is_passing || self.window.bytes().iter().all(|&byte| byte <= b' ')
    }

    /// Whether the text has ended inside an array or a comment, as the last entry says.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    fn read_entry(&mut self) -> io::Result<Option<InputBoard>> {
        if !self.found_anything && self.window.starts_as_binary()? {
            self.ended = true;
            return Ok(Some(InputBoard::unreadable(text::not_text())));
        }
        if std::mem::take(&mut self.is_passing) && !self.pass_other_text()? {
            self.ended = true;
            return Ok(None);
        }
        loop {
            let start = self.window.place();
            let Some((first, second)) = self.window.peek()? else {
                return Ok(self.end(start));
            };
            match (first, second) {
                (b' ' | b'\t' | b'\n' | b',' | 0 | 0x0c | 0x1a, _) => self.window.advance(1),
                // Files that were joined keep their byte order marks.
                (0xef, 0xbb) => self.window.advance(3),
                (b'[', b'A'..=b'Z' | b'a'..=b'z')
                    if self.array.is_none() && self.is_at_tag()? =>
                {
                    self.found_anything = true;
                    return self.read_tags(start).map(Some);
                }
                (b'[', _) if self.array.is_none() => {
                    (self.array, self.found_anything) = (Some(start), true);
                    self.window.advance(1);
                }
                (b']', _) if self.array.take().is_some() => self.window.advance(1),
                (b'#' | b';' | b'%', _) | (b'/', b'/') => {
                    let hides_board = self.window.take(Extent::line(), holds_board)?;
                    if start.line == 1 && hides_board != Some(false) && self.is_exhausted()? {
                        return Ok(Some(self.cut_short(start, syntax::SWALLOWED)));
                    }
                }
                (b'/', b'*') => {
                    let is_closed = |comment: &[u8]| comment[2..].ends_with(b"*/");
                    let is_closed = self.window.take(Extent::block_comment(), is_closed)?;
                    if is_closed != Some(true) && self.is_exhausted()? {
                        return Ok(Some(self.cut_short(start, "This comment is never closed.")));
                    }
                }
                _ => return self.read_board(first, start).map(Some),
            }
        }
    }

    fn read_board(&mut self, first: u8, start: TextPosition) -> io::Result<InputBoard> {
        let is_first = !std::mem::replace(&mut self.found_anything, true);
        let mut plain = plain::read(self.window.bytes());
        if plain.is_none() && first == b'{' && self.window.complete_line()? {
            plain = plain::read(self.window.bytes());
        }
        if let Some((setup, length)) = plain {
            self.window.advance(length);
            return Ok(InputBoard::new(start.line, Ok(setup)));
        }
        let entry = match first {
            b'{' | b'[' => {
                let extent = Extent::brackets(start.column - 1);
                self.window.take(extent, |bytes| InputBoard::from_json(bytes, start))?
            }
            _ if self.array.is_some() => {
                let language = self.language;
                self.window.take(Extent::array_item(), |item| {
                    InputBoard::from_line(item, start, language)
                })?
            }
            _ => self.read_line(start, is_first)?,
        };
        let too_large = || {
            Problem::too_large(format!("A board may take at most {} KiB.", MAX_BOARD_BYTES >> 10))
        };
        Ok(entry.unwrap_or_else(|| InputBoard::refused(start, too_large())))
    }

    fn is_at_tag(&mut self) -> io::Result<bool> {
        Ok(kind::tag(&self.window.next_line()?).is_some())
    }

    fn is_exhausted(&mut self) -> io::Result<bool> {
        Ok(self.window.peek()?.is_none())
    }

    fn end(&mut self, place: TextPosition) -> Option<InputBoard> {
        self.ended = true;
        if let Some(array) = self.array {
            let cause = "This array is never closed: the text may have been cut short.";
            return Some(self.cut_short(array, cause));
        }
        let empty = Problem::malformed_request("There is no board here: the text is empty.");
        (!self.found_anything).then(|| InputBoard::refused(place, empty))
    }

    fn cut_short(&mut self, start: TextPosition, cause: &str) -> InputBoard {
        (self.ended, self.is_cut_short) = (true, true);
        InputBoard::refused(start, start.malformed(cause))
    }
}

fn holds_board(comment: &[u8]) -> bool {
    comment.contains(&b'{') || line::placements(&String::from_utf8_lossy(comment)) > 0
}

impl Iterator for Boards<'_> {
    type Item = InputBoard;

    fn next(&mut self) -> Option<InputBoard> {
        if self.ended {
            return None;
        }
        self.read_entry().unwrap_or_else(|error| {
            self.ended = true;
            Some(InputBoard::refused(
                self.window.place(),
                Problem::malformed_request(format!("Reading failed: {error}.")),
            ))
        })
    }
}

impl InputBoard {
    /// An input that gave no board at all, such as a file that cannot be opened.
    pub fn unreadable(problem: Problem) -> Self {
        Self::refused(TextPosition::START, problem)
    }

    pub(super) fn new(line: usize, board: Result<Setup, Problem>) -> Self {
        Self { line, board, epd: None, excerpt: None, tags: None }
    }

    fn refused(start: TextPosition, problem: Problem) -> Self {
        Self::new(start.line, Err(problem))
    }

    fn from_json(bytes: &[u8], start: TextPosition) -> Self {
        if let Some((setup, _)) = plain::read(bytes).filter(|&(_, length)| length == bytes.len()) {
            return Self::new(start.line, Ok(setup));
        }
        let text = String::from_utf8_lossy(bytes);
        let board = tolerant::read(&text, start);
        let excerpt = board.as_ref().err().and_then(|problem| {
            let (line, column) = (problem.line? - start.line, problem.column?);
            let before = column - if line == 0 { start.column } else { 1 };
            let skipped = before.saturating_sub(60);
            Some((
                text.split('\n').nth(line)?.chars().skip(skipped).take(100).collect(),
                before - skipped,
            ))
        });
        Self { excerpt, ..Self::new(start.line, board) }
    }

    fn from_line(bytes: &[u8], start: TextPosition, language: Language) -> Self {
        match line::read(&String::from_utf8_lossy(bytes), language) {
            Ok((setup, epd)) => Self { epd, ..Self::new(start.line, Ok(setup)) },
            Err(problem) => Self::refused(start, problem.with_line(start.line)),
        }
    }
}
