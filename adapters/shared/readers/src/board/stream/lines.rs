//! The lines of a stream that are not JSON: FENs, a PGN header, or another kind of text.

use std::io;

use super::extent::Extent;
use super::{Boards, InputBoard};
use crate::board::kind::{self, Kind};
use crate::board::{TextPosition, line};

/// How far another kind of text is searched for a board before the rest is given up.
const MOST_PASSED_LINES: usize = 1_000;

impl Boards<'_> {
    /// A FEN or EPD line. `None` if it is too large.
    pub(super) fn read_line(
        &mut self,
        start: TextPosition,
        is_first: bool,
    ) -> io::Result<Option<InputBoard>> {
        let language = self.language;
        let read = self.window.take(Extent::line(), |bytes| {
            let entry = InputBoard::from_line(bytes, start, language);
            let text = entry.board.is_err().then(|| String::from_utf8_lossy(bytes).into_owned());
            (entry, text)
        })?;
        Ok(read.map(|(entry, refused)| {
            let ahead = is_first.then(|| self.window.bytes());
            match refused.and_then(|text| Kind::of(text.trim(), ahead)) {
                Some(kind) => self.refuse_kind(kind, start),
                None => entry,
            }
        }))
    }

    /// The tags that programs copy a position with. With any other tag, or moves, they are a game's.
    pub(super) fn read_tags(&mut self, start: TextPosition) -> io::Result<InputBoard> {
        let (mut board, mut variant, mut last_line) = (None, Ok(()), start.line);
        loop {
            let text = self.window.next_line()?;
            let Some((name, value)) = kind::tag(&text) else {
                let is_game = kind::is_movetext(&text) || text.starts_with('*');
                board = board.filter(|_| !is_game);
                break;
            };
            let is_alone = text.matches('"').count() == 2 && text.ends_with(']');
            match name.to_ascii_lowercase().as_str() {
                "fen" if board.is_some() => break,
                // A blank line parts one position's tags from the next's.
                _ if board.is_some() && self.window.place().line > last_line + 1 => break,
                "fen" if is_alone => {
                    board = Some(InputBoard::from_line(value.as_bytes(), start, self.language))
                }
                "variant" if is_alone => variant = variant.and(line::check_variant(value)),
                "setup" if is_alone => {}
                _ => return Ok(self.refuse_kind(Kind::Pgn, start)),
            }
            last_line = self.window.place().line;
            self.window.take(Extent::line(), |_| ())?;
        }
        Ok(match (board, variant) {
            (None, _) => self.refuse_kind(Kind::Pgn, start),
            (Some(_), Err(problem)) => InputBoard::refused(start, problem.with_line(start.line)),
            (Some(entry), Ok(())) => entry,
        })
    }

    fn refuse_kind(&mut self, kind: Kind, start: TextPosition) -> InputBoard {
        self.is_passing = true;
        InputBoard::refused(start, kind.problem().with_line(start.line))
    }

    /// Passes over text that has had its one message. False if no board follows it.
    pub(super) fn pass_other_text(&mut self) -> io::Result<bool> {
        for _ in 0..MOST_PASSED_LINES {
            let text = self.window.next_line()?;
            let is_board = match text.as_bytes().first() {
                None => break,
                Some(b'{' | b'[') => kind::begins_json(&text),
                Some(_) => line::read(&text, self.language).is_ok(),
            };
            if is_board {
                return Ok(true);
            }
            self.window.take(Extent::line(), |_| ())?;
        }
        Ok(false)
    }
}
