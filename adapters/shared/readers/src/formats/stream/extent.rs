//! Finds where one item of a stream ends, without reading it and a piece at a time.

use memchr::memchr;

use crate::lines::is_placement;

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
    /// The last byte outside strings and comments that was no blank.
    symbol: u8,
    /// Whether the item has had a list of pieces, which holds no boards.
    has_pieces: bool,
    /// The last bytes, in lower case, to see that by.
    recent: u64,
    /// Whether it has opened a list of boards, which are then its own and not the next items.
    is_collection: bool,
}

#[derive(PartialEq)]
enum Terminator {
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
        Self {
            goal,
            inside: Inside::Json,
            depth: 0,
            previous: 0,
            indent: None,
            margin: 0,
            symbol: 0,
            has_pieces: false,
            recent: 0,
            is_collection: false,
        }
    }

    /// `Ok` with how many of `bytes` complete the item, or `Err` with how many it has used up.
    pub fn scan(&mut self, bytes: &[u8], is_last: bool) -> Result<usize, usize> {
        for (at, &byte) in bytes.iter().enumerate() {
            if (byte == b'{' || byte.is_ascii_alphanumeric())
                && self.indent.is_some_and(|indent| indent == 0 || indent == self.margin)
                && self.goal == Terminator::Brackets
                && self.inside == Inside::Json
            {
                match starts_board(&bytes[at..], is_last) {
                    Some(true) if self.symbol == b'[' && !self.has_pieces => {
                        self.is_collection = true
                    }
                    Some(true) if self.symbol == b',' && self.is_collection => {}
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
        Err(bytes.len())
    }

    fn completes(&mut self, byte: u8) -> bool {
        self.indent = match byte {
            b'\n' => Some(0),
            b' ' | b'\t' => self.indent.map(|indent| indent + 1),
            _ => None,
        };
        self.recent = self.recent << 8 | u64::from(byte | 0x20);
        self.has_pieces |= self.recent == u64::from_be_bytes(*b"\"pieces\"");
        if self.inside == Inside::Json && byte > b' ' && byte != b'/' {
            self.symbol = byte;
        }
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

/// Whether the line that `bytes` start with is a FEN, or has a board's own key; `None` until more is read.
fn starts_board(bytes: &[u8], is_last: bool) -> Option<bool> {
    let head = &bytes[..bytes.len().min(LOOKAHEAD_BYTES)];
    let line = match memchr(b'\n', head) {
        Some(end) => &head[..end],
        None if is_last || head.len() == LOOKAHEAD_BYTES => head,
        None => return None,
    };
    let first_word = String::from_utf8_lossy(line.split(u8::is_ascii_whitespace).next()?);
    Some(if line[0] == b'{' {
        names_board(line)
    } else {
        is_placement(&first_word) && !first_word.contains('"')
    })
}

pub(super) fn names_board(line: &[u8]) -> bool {
    let holds = |key: &[u8]| line.windows(key.len()).any(|found| found.eq_ignore_ascii_case(key));
    holds(b"\"pieces\"") || holds(b"\"fen\"") || holds(b"\"moves\"")
}
