//! The rows of a table that has a column of FENs, such as Lichess's puzzles.

use std::io::{Chain, Read, Take};

use checkmate_domain::{Language, Setup};
use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::{Stream, reading_failed};
use crate::board::kind::may_be_fen;
use crate::board::{InputBoard, MAX_BOARD_BYTES, line};
use checkmate_documents::position::written_moves;
use checkmate_documents::problem::Problem;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Where a table starts, and what its columns hold.
pub(super) struct Layout {
    pub first_byte: usize,
    first_line: usize,
    delimiter: u8,
    /// Empty if it has none.
    header: Vec<String>,
    /// `None` if several columns could be meant.
    fen: Option<usize>,
    id: Option<usize>,
    moves: Option<usize>,
    variant: Option<usize>,
}

impl Layout {
    /// The table whose first row is the line at `first_byte` of `text`, if it is a table's.
    pub fn of(text: &[u8], first_byte: usize, first_line: usize) -> Option<Self> {
        let layouts = DELIMITERS.into_iter().filter_map(|delimiter| {
            let mut rows = reader(&text[first_byte..], delimiter).into_byte_records().flatten();
            let first = cells(&rows.next()?);
            let second = rows.map(|row| cells(&row)).find(|row| !is_blank(row));
            let layout = Self::with_header(&first, second.as_deref().unwrap_or_default())
                .or_else(|| Self::without_header(&first, delimiter))?;
            Some((first.len(), Self { first_byte, first_line, delimiter, ..layout }))
        });
        layouts.rev().max_by_key(|(columns, _)| *columns).map(|(_, layout)| layout)
    }

    /// A heading names the column of FENs, or stands over the only one.
    fn with_header(row: &[String], next: &[String]) -> Option<Self> {
        if !columns_of_fens(row).is_empty() {
            return None;
        }
        let header: Vec<_> = row.iter().map(|cell| heading(cell)).collect();
        let named = |names: &[&str]| header.iter().position(|cell| names.contains(&&**cell));
        let is_full = row.len() > 1 && row.len() == next.len() && !row.contains(&String::new());
        let fen = match (named(&["fen", "epd"]), &columns_of_fens(next)[..]) {
            (Some(fen), _) => Some(fen),
            (None, &[only]) if is_full => Some(only),
            (None, [_, ..]) if is_full => None,
            (None, _) => return None,
        };
        let id = named(&["puzzleid", "id"]).or(named(&["name", "title"]));
        let (moves, variant) = (named(&["moves"]), named(&["variant"]));
        Some(Self { fen, id, moves, variant, header, ..Self::BARE })
    }

    /// A part of Lichess's table is known by its columns: an id, a FEN, then moves.
    fn without_header(row: &[String], delimiter: u8) -> Option<Self> {
        let fens = columns_of_fens(row);
        let &first = fens.first()?;
        // After a FEN that begins a line, anything but a comma begins an EPD's operations.
        let is_row = row.len() > 1 && is_fen(&row[first]) && (first > 0 || delimiter == b',');
        let fen = if let [only] = fens[..] { Some(only) } else { None };
        let is_lichess = fen == Some(1) && row.get(2).is_some_and(|it| begins_with_reply(it));
        let (id, moves) = (is_lichess.then_some(0), is_lichess.then_some(2));
        is_row.then_some(Self { fen, id, moves, ..Self::BARE })
    }

    const BARE: Self = Self {
        first_byte: 0,
        first_line: 1,
        delimiter: b',',
        header: Vec::new(),
        fen: None,
        id: None,
        moves: None,
        variant: None,
    };

    pub fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    /// Whether a row is the header, as it is again where files were joined.
    fn is_header(&self, row: &[String]) -> bool {
        row.len() == self.header.len()
            && row.iter().zip(&self.header).all(|(a, b)| heading(a) == *b)
    }

    fn read(&self, row: &[String], language: Language) -> Result<(Setup, Option<String>), Problem> {
        let malformed = |cause: String| Err(Problem::malformed_request(cause));
        let cell = |column: Option<usize>| row.get(column?).filter(|cell| !cell.is_empty());
        let holds_rows = |cell: &String| {
            cell.lines()
                .skip(1)
                .any(|line| line.contains(self.delimiter as char) && may_be_fen(line))
        };
        if row.iter().any(holds_rows) {
            return malformed(
                "A quote in this row is never closed, and takes in later rows.".into(),
            );
        }
        let Some(fen) = cell(self.fen) else {
            return malformed(format!(
                "This row has no FEN in column {}.",
                self.fen.unwrap_or(0) + 1
            ));
        };
        cell(self.variant).map_or(Ok(()), |name| line::check_variant(name))?;
        let (mut setup, epd) = line::read(fen, language)?;
        let has_puzzle_ids = self.header.iter().any(|cell| cell == "puzzleid");
        if let Some(moves) = cell(self.moves).filter(|it| has_puzzle_ids || begins_with_reply(it)) {
            let first = written_moves(moves).next().unwrap_or_default();
            setup = line::after_moves(setup, first, language)?;
        }
        // An id travels as an EPD's does.
        let id = cell(self.id).map(|id| format!("id \"{}\";", id.replace('"', "\\\"")));
        let with_id = id.map(|id| format!("{}; {id}", epd.as_deref().unwrap_or("-")));
        Ok((setup, with_id.or(epd)))
    }
}

type Rows = csv::Reader<Take<Chain<Stream, &'static [u8]>>>;

pub(super) struct Table {
    /// `None` once it has ended.
    rows: Option<Rows>,
    layout: Layout,
    language: Language,
    has_rows: bool,
}

impl Table {
    pub fn new(source: Stream, layout: Layout, language: Language) -> Self {
        // With a line end after every row, the line that one starts on can be counted back.
        let rows = reader(source.chain(&b"\n"[..]).take(0), layout.delimiter);
        Self { rows: Some(rows), layout, language, has_rows: false }
    }

    fn end_with(&mut self, line: usize, problem: Problem) -> Option<InputBoard> {
        self.rows = None;
        Some(InputBoard::new(line, Err(problem.with_line(line))))
    }
}

impl Iterator for Table {
    type Item = InputBoard;

    fn next(&mut self) -> Option<InputBoard> {
        let mut record = ByteRecord::new();
        loop {
            let rows = self.rows.as_mut()?;
            let earliest = self.layout.first_line + rows.position().line() as usize - 1;
            if self.layout.fen.is_none() {
                let cause =
                    "This table has several columns of positions. Name the one to read FEN.";
                return self.end_with(earliest, Problem::malformed_request(cause));
            }
            rows.get_mut().set_limit(MAX_BOARD_BYTES as u64);
            match rows.read_byte_record(&mut record) {
                Err(error) => return self.end_with(earliest, reading_failed(error)),
                Ok(_) if rows.get_ref().limit() == 0 => {
                    let most = MAX_BOARD_BYTES >> 10;
                    let cause = format!("A row may take at most {most} KiB. Is a quote left open?");
                    return self.end_with(earliest, Problem::too_large(cause));
                }
                Ok(false) if self.has_rows => return None,
                Ok(false) => {
                    let cause = "This table has a header, and no row.";
                    return self
                        .end_with(self.layout.first_line, Problem::malformed_request(cause));
                }
                Ok(true) => {}
            }
            let row = cells(&record);
            let is_remark = || row[0].starts_with('#') && columns_of_fens(&row).is_empty();
            if is_blank(&row) || self.layout.is_header(&row) || is_remark() {
                continue;
            }
            self.has_rows = true;
            let height = 1 + memchr::memchr_iter(b'\n', record.as_slice()).count();
            let after = self.layout.first_line + rows.position().line() as usize - 1;
            let line = after.saturating_sub(height).max(earliest);
            return Some(match self.layout.read(&row, self.language) {
                Ok((setup, epd)) => InputBoard { epd, ..InputBoard::new(line, Ok(setup)) },
                Err(problem) => InputBoard::new(line, Err(problem.with_line(line))),
            });
        }
    }
}

fn reader<R: Read>(source: R, delimiter: u8) -> csv::Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).terminator(Terminator::Any(b'\n'));
    builder.has_headers(false).flexible(true).from_reader(source)
}

fn cells(record: &ByteRecord) -> Vec<String> {
    let is_padding = |c: char| c <= ' ' || c.is_whitespace() || c == '"' || c == '\u{feff}';
    let cell = |bytes| {
        let text = String::from_utf8_lossy(bytes);
        // Quotes after a space are no quotes to the CSV reader.
        let is_quoted = text.trim_start().starts_with('"') && text.trim_end().ends_with('"');
        text.trim_matches(|c| is_padding(c) && (is_quoted || c != '"')).to_owned()
    };
    record.iter().map(cell).collect()
}

fn heading(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_blank(row: &[String]) -> bool {
    row.iter().all(String::is_empty)
}

fn columns_of_fens(row: &[String]) -> Vec<usize> {
    (0..row.len()).filter(|&column| may_be_fen(&row[column])).collect()
}

fn is_fen(cell: &str) -> bool {
    <Setup>::from_fen(cell).is_ok()
}

/// Whether these are moves as Lichess lists them: in UCI, and from the opponent's move to the
/// solver's last. A solution alone has an odd number.
fn begins_with_reply(moves: &str) -> bool {
    let is_uci = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
    };
    let words = moves.split_whitespace();
    words.clone().all(is_uci) && words.count().is_multiple_of(2) && !moves.is_empty()
}
