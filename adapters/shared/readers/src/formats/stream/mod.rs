//! Questions that follow each other, in flat memory: JSON values, in an array or not, and FEN or EPD
//! lines. They may be mixed, also with games. A bad one is one entry, and the next is read.

mod extent;

use checkmate_domain::Epd;

use self::extent::Extent;
use super::fen;
use super::json::{self, quick, syntax};
use super::pgn::{GameOptions, Games};
use crate::advice::Mishap;
use crate::entry::{Entry, MAX_QUESTION_BYTES};
use crate::input::{CHUNK_BYTES, Input, Place};
use crate::lines::{is_comment, is_fence, is_movetext, tag_name, trimmed};

/// How far a page of other text is searched for a board before the rest is given up.
const MOST_PASSED_LINES: usize = 1_000;

pub(crate) struct Stream {
    /// Where the array that is being read began.
    array: Option<Place>,
    /// The questions of the last item that are still to be given, if it held several.
    rest: std::vec::IntoIter<Entry>,
    /// The games that are being read.
    games: Option<Box<Games>>,
    /// What a game among the boards is read with.
    new_games: GameOptions,
    most_object_bytes: usize,
    /// Whether it has met an array, which may be empty and still no fault.
    pub has_array: bool,
    /// Whether the text has ended inside an array or a comment, as the last entry says.
    pub is_cut_short: bool,
}

impl Stream {
    pub fn new(new_games: GameOptions, most_object_bytes: usize) -> Self {
        Self {
            array: None,
            rest: Vec::new().into_iter(),
            games: None,
            new_games,
            most_object_bytes,
            has_array: false,
            is_cut_short: false,
        }
    }

    /// Whether the next question may have to wait for the source.
    pub fn may_wait(&self, input: &Input) -> bool {
        let is_empty = |line: &[u8]| {
            matches!(
                line.trim_ascii(),
                [] | [b',' | 0] | [b'#' | b';' | b'%', ..] | [b'/', b'/', ..]
            )
        };
        match input.bytes().trim_ascii_start() {
            [b'{' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..] => false,
            rest => self.rest.len() == 0 && rest.split(|&byte| byte == b'\n').all(is_empty),
        }
    }

    #[inline]
    pub fn next(&mut self, input: &mut Input) -> Option<Entry> {
        loop {
            if self.rest.len() > 0 {
                return self.rest.next();
            }
            if let Some(games) = &mut self.games {
                match games.next(input) {
                    None => self.games = None,
                    entry => return entry,
                }
            }
            let Some(first) = input.next_symbol() else {
                let cause = "This array is never closed: the text may have been cut short.";
                return self.array.take().map(|start| self.cut_short(start, cause, None));
            };
            let start = input.place();
            match first {
                b'{' => return self.read_json(input),
                b',' => input.advance(1),
                b']' if self.array.take().is_some() => input.advance(1),
                b'[' if self.array.is_some() => return self.read_json(input),
                b'[' if input.is_second(|it| it.is_ascii_alphabetic())
                    && tag_name(&input.peek_line()).is_some() =>
                {
                    self.begin_games(start)
                }
                b'[' => {
                    (self.array, self.has_array) = (Some(start), true);
                    input.advance(1);
                }
                b'/' if input.is_second(|it| it == b'*') => {
                    let (mut extent, is_closed) = (Extent::block_comment(), |it: &[u8]| {
                        it[2.min(it.len())..].ends_with(b"*/")
                    });
                    let scan = |bytes: &[u8], is_last| extent.scan(bytes, is_last);
                    if input.take(scan, MAX_QUESTION_BYTES, is_closed) != Some(true)
                        && input.is_at_end()
                    {
                        return Some(self.cut_short(start, "This comment is never closed.", None));
                    }
                }
                b'#' | b';' | b'%' | b'/' | b'`' | b'~' if is_comment(&input.peek_line()) => {
                    let is_last = |input: &mut Input| input.next_symbol().is_none();
                    let hides_board = input.take_line(holds_board) != Some(false);
                    if start.line == 1 && hides_board && is_last(input) {
                        return Some(self.cut_short(
                            start,
                            syntax::SWALLOWED,
                            Some(Mishap::Stripped),
                        ));
                    }
                }
                _ if self.array.is_some() => {
                    let mut extent = Extent::array_item();
                    let scan = |bytes: &[u8], is_last| extent.scan(bytes, is_last);
                    let item = input.take(scan, MAX_QUESTION_BYTES, |it| read_line(it, start));
                    return Some(item.unwrap_or_else(|| Entry::too_large(start.line)));
                }
                b'1' if input.is_second(|it| it == b'.') && is_movetext(&input.peek_line()) => {
                    self.begin_games(start)
                }
                _ => {
                    // Nothing is left of a line that a failure has cut short.
                    let read = |line: &[u8]| (!line.is_empty()).then(|| read_line(line, start));
                    return input
                        .take_line(read)
                        .unwrap_or_else(|| Some(Entry::too_large(start.line)));
                }
            }
        }
    }

    #[inline]
    fn read_json(&mut self, input: &mut Input) -> Option<Entry> {
        let start = input.place();
        let mut read = quick::read(input.bytes());
        // What is plainly the start of a line, cut off where a read ended, gets a second chance.
        let is_cut = |rest: &[u8]| {
            !matches!(rest.trim_ascii_end().last(), Some(b'}' | b']'))
                && rest.len() < CHUNK_BYTES
                && memchr::memchr(b'\n', rest).is_none()
        };
        if read.is_none() && is_cut(input.bytes()) && input.fill() {
            read = quick::read(input.bytes());
        }
        if let Some((question, length)) = read {
            input.advance_over_line_end(length);
            return Some(Entry::new(start.line, Ok(question)));
        }
        let mut extent = Extent::brackets(start.column - 1);
        let scan = |bytes: &[u8], is_last| extent.scan(bytes, is_last);
        let read = |bytes: &[u8]| json::entries(&String::from_utf8_lossy(bytes), start);
        let entries = input.take(scan, self.most_object_bytes, read);
        let too_large = || vec![json::too_large(start.line, self.most_object_bytes)];
        self.rest = entries.unwrap_or_else(too_large).into_iter();
        self.rest.next()
    }

    fn begin_games(&mut self, start: Place) {
        let is_end = |line: &str| is_fence(line) || begins_board(line);
        self.games = Some(Box::new(Games::new(self.new_games).until(start.line, is_end)));
    }

    fn cut_short(&mut self, start: Place, cause: &str, mishap: Option<Mishap>) -> Entry {
        (self.array, self.is_cut_short) = (None, true);
        let mut problem = start.malformed(cause);
        problem.reason = mishap.map(|mishap| mishap.name().to_owned());
        Entry::new(start.line, Err(problem))
    }
}

/// Passes over a page of other text, which has had its one message. False if no board follows it.
pub(crate) fn pass_other_text(input: &mut Input) -> bool {
    for _ in 0..MOST_PASSED_LINES {
        if input.next_symbol().is_none() || begins_board(&input.peek_line()) {
            return true;
        }
        input.take_line(|_| ());
    }
    false
}

/// Whether a line is a FEN or begins a JSON board, and is no part of a game.
fn begins_board(line: &str) -> bool {
    match trimmed(line) {
        "{" | "[" => true,
        line if line.starts_with(['{', '[']) => extent::names_board(line.as_bytes()),
        line => !is_comment(line) && fen::is_board(line),
    }
}

/// A FEN or an EPD, which may be written as a JSON string.
#[inline]
fn read_line(bytes: &[u8], start: Place) -> Entry {
    let line = Epd::decode(bytes);
    let unescaped =
        line.starts_with('"').then(|| syntax::string(trimmed(&line).trim_end_matches(',')));
    Entry::new(start.line, fen::question(unescaped.flatten().as_deref().unwrap_or(&line)))
}

fn holds_board(comment: &[u8]) -> bool {
    comment.contains(&b'{') || fen::placements(&String::from_utf8_lossy(comment)) > 0
}
