//! The one reader behind every command that takes positions.

mod format;
mod games;
mod table;

use std::io::{self, Cursor, Read};

use checkmate_domain::Language;

use self::format::Format;
pub use self::games::GamePosition;
use self::games::Games;
use self::table::Table;
use super::{Boards, InputBoard};
use crate::text;
use checkmate_documents::problem::Problem;

type Stream = Box<dyn Read + Send>;

/// The positions of a text: [`Boards`], the games of a PGN file, or the rows of a table with a
/// column of FENs. They are told apart by content, and read in flat memory.
///
/// ```
/// use checkmate_readers::board::{GamePosition, Positions};
///
/// for text in ["k7/8/K7/8/8/8/8/8", "1. e4 e5 *", "Name;FEN\nKings;k7/8/K7/8/8/8/8/8"] {
///     let read: Vec<_> = Positions::new(text.as_bytes(), GamePosition::End, Default::default()).collect();
///     assert!(matches!(&read[..], [entry] if entry.board.is_ok()));
/// }
/// ```
pub struct Positions(Reader);

enum Reader {
    Boards(Boards<'static>),
    Games(Box<Games>),
    Table(Box<Table>),
}

impl Positions {
    /// Reads the start of `source`, to tell what it holds. Each game gives its position at `moment`.
    pub fn new(
        source: impl Read + Send + 'static,
        moment: GamePosition,
        language: Language,
    ) -> Self {
        let mut source = text::reader(source);
        let (format, start, failure) = format::read(&mut source);
        let rest: Stream = match failure {
            Some(error) => Box::new(Failed(Some(error))),
            None => Box::new(source),
        };
        let mut start = Cursor::new(start);
        Self(match format {
            Format::Boards => {
                Reader::Boards(Boards::new(start.chain(rest)).with_language(language))
            }
            Format::Pgn => {
                Reader::Games(Box::new(Games::new(Box::new(start.chain(rest)), moment, language)))
            }
            Format::Table(layout) => {
                start.set_position(layout.first_byte as u64);
                Reader::Table(Box::new(Table::new(Box::new(start.chain(rest)), layout, language)))
            }
        })
    }

    /// Whether the next position may have to wait for the source, so that a pipe of boards is
    /// answered as it comes.
    pub fn may_wait(&self) -> bool {
        matches!(&self.0, Reader::Boards(boards) if boards.may_wait())
    }
}

impl Iterator for Positions {
    type Item = InputBoard;

    #[inline]
    fn next(&mut self) -> Option<InputBoard> {
        match &mut self.0 {
            Reader::Boards(boards) => boards.next(),
            Reader::Games(games) => games.next(),
            Reader::Table(table) => table.next(),
        }
    }
}

/// Keeps a failure for the reader that comes to it.
struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

fn reading_failed(error: impl std::fmt::Display) -> Problem {
    Problem::malformed_request(format!("Reading failed: {error}."))
}
