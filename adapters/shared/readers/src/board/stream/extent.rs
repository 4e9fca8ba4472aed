//! Finds where one item of a stream ends, without reading it and a piece at a time.

use memchr::memchr;

/// How much of a line is searched for the keys that start a board.
const LOOKAHEAD_BYTES: usize = 512;

pub(super) struct Extent {
    goal: Terminator,
    inside: Inside,
    depth: usize,
    previous: u8,
    /// How many blanks the line has had, while it has had nothing else.
    indent: Option<usize>,
    /// The item's own indent. The next board has the same or none, and what is nested has more.
    margin: usize,
}

#[derive(PartialEq)]
enum Terminator {
    Line,
    BlockComment,
    Brackets,
    ArrayItem,
}

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Json,
    String,
    LineComment,
    BlockComment,
}

impl Extent {
    /// Up to the end of the line.
    pub fn line() -> Self {
        Self::new(Terminator::Line)
    }

    /// Up to `*/`.
    pub fn block_comment() -> Self {
        Self::new(Terminator::BlockComment)
    }

    /// Up to the bracket that closes the first or, if a broken board never closes it, the next board.
    pub fn brackets(margin: usize) -> Self {
        Self { margin, ..Self::new(Terminator::Brackets) }
    }

    /// Up to the next comma or bracket.
    pub fn array_item() -> Self {
        Self::new(Terminator::ArrayItem)
    }

    fn new(goal: Terminator) -> Self {
        Self { goal, inside: Inside::Json, depth: 0, previous: 0, indent: None, margin: 0 }
    }

    /// `Ok` with how many of `bytes` complete the item, or `Err` with how many it has used up.
    pub fn scan(&mut self, bytes: &[u8], is_last: bool) -> Result<usize, usize> {
        let out_of_bytes = if is_last { Ok(bytes.len()) } else { Err(bytes.len()) };
        if self.goal == Terminator::Line {
            return memchr(b'\n', bytes).map_or(out_of_bytes, Ok);
        }
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'{'
                && self.indent.is_some_and(|indent| indent == 0 || indent == self.margin)
                && self.goal == Terminator::Brackets
                && self.inside == Inside::Json
            {
                match starts_board(&bytes[at..], is_last) {
                    Some(true) => return Ok(at),
                    Some(false) => {}
                    None => return Err(at),
                }
            }
            if self.goal == Terminator::ArrayItem
                && self.inside == Inside::Json
                && matches!(byte, b',' | b']' | b'\n')
            {
                return Ok(at);
            }
            if self.completes(byte) {
                return Ok(at + 1);
            }
        }
        out_of_bytes
    }

    fn completes(&mut self, byte: u8) -> bool {
        self.indent = match byte {
            b'\n' => Some(0),
            b' ' | b'\t' => self.indent.map(|indent| indent + 1),
            _ => None,
        };
        let (before, previous) = (self.inside, std::mem::replace(&mut self.previous, byte));
        match (before, previous, byte) {
            (Inside::String | Inside::LineComment, _, b'\n') => self.inside = Inside::Json,
            (Inside::String, b'\\', _) => self.previous = 0,
            (Inside::String, _, b'"') => self.inside = Inside::Json,
            (Inside::Json, _, b'"') => self.inside = Inside::String,
            (Inside::Json, b'/', b'/') => self.inside = Inside::LineComment,
            (Inside::Json, b'/', b'*') => (self.inside, self.previous) = (Inside::BlockComment, 0),
            (Inside::BlockComment, b'*', b'/') => {
                (self.inside, self.previous) = (Inside::Json, 0);
                return self.goal == Terminator::BlockComment;
            }
            (Inside::Json, _, b'{' | b'[') => self.depth += 1,
            (Inside::Json, _, b'}' | b']') if self.goal == Terminator::Brackets => {
                self.depth -= 1;
                return self.depth == 0;
            }
            _ => {}
        }
        false
    }
}

/// Whether the line that `bytes` start with holds a board's own key; `None` until more is read.
fn starts_board(bytes: &[u8], is_last: bool) -> Option<bool> {
    let head = &bytes[..bytes.len().min(LOOKAHEAD_BYTES)];
    let line = match memchr(b'\n', head) {
        Some(end) => &head[..end],
        None if is_last || head.len() == LOOKAHEAD_BYTES => head,
        None => return None,
    };
    let holds = |key: &[u8]| line.windows(key.len()).any(|found| found.eq_ignore_ascii_case(key));
    Some(holds(b"\"pieces\"") || holds(b"\"fen\""))
}
