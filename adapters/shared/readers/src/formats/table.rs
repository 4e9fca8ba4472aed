//! The rows of a table that has a column of FENs, such as Lichess's puzzles.

use checkmate_documents::problem::Problem;
use checkmate_domain::Epd;
use checkmate_domain::solver::Stipulation;
use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use super::fen;
use crate::entry::{Entry, MAX_QUESTION_BYTES};
use crate::input::Input;
use crate::lines::{has_placement, is_comment, is_fence, trimmed};
use crate::question::{Field, Question, is_variant, named_side, read_color};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16 << 10;

/// The words that a row that sums up the others begins with.
const TOTALS: &str = "total totals grandtotal subtotal sum count average result summe gesamt \
                      gesamtsumme ergebnis gesamtergebnis anzahl somme totaal eindtotaal totale \
                      totales totalt suma summa razem итог итого всего";

/// What the columns of a table hold.
pub(crate) struct Layout {
    delimiter: u8,
    /// Empty if it has none.
    header: Vec<String>,
    /// The columns that could be meant for the board. There must be one.
    boards: Vec<usize>,
    fields: Vec<(Field, usize)>,
}

impl Layout {
    /// The table that `text` begins with, if it does.
    pub fn of(text: &[u8]) -> Option<Self> {
        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let delimiters = DELIMITERS.into_iter().filter(|it| *it == b',' || first_line.contains(it));
        let layouts = delimiters.filter_map(|delimiter| {
            let (mut input, mut rows) = (Input::new(text), Rows::new(delimiter));
            let first = rows.next(&mut input)?.1?;
            let second = std::iter::from_fn(|| rows.next(&mut input)?.1).find(|it| !is_filler(it));
            let layout = Self::with_header(&first, &second.unwrap_or_default(), delimiter)
                .or_else(|| Self::without_header(&first, delimiter))?;
            Some((first.len(), layout))
        });
        layouts.rev().max_by_key(|(columns, _)| *columns).map(|(_, layout)| layout)
    }

    /// Whether a line that holds a position is a row, and not an EPD.
    pub fn is_row(line: &str) -> bool {
        let first_cell = line.split([',', ';', '\t', '|']).next().unwrap_or_default();
        let may_be = line.trim_end_matches([',', ' ']).contains(',') || !has_placement(first_cell);
        may_be && first_cell.len() < line.len() && Self::of(line.as_bytes()).is_some()
    }

    /// A heading names the column of FENs, or stands over the only one.
    fn with_header(row: &[String], next: &[String], delimiter: u8) -> Option<Self> {
        let field = |cell: &String| Field::named(cell).filter(|it| is_column(*it));
        let mut fields =
            Vec::from_iter(row.iter().map(|it| field(it).unwrap_or(Field::Remark)).zip(0..));
        Field::arrange(&mut fields);
        // Only Lichess's table means its moves to be played.
        fields.retain(|(field, _)| *field != Field::Moves);
        let mut boards = Vec::from_iter(fields.iter().filter(|it| it.0.is_board()).map(|it| it.1));
        let header = Vec::from_iter(row.iter().map(|cell| heading(cell)));
        let headings = header.iter().filter(|cell| !cell.is_empty()).count();
        let is_over_next = row.len() > 1 && row.len() == next.len() && 2 * headings >= row.len();
        let has_games = row.len() > 1 && header.iter().any(|it| it == "pgn" || it == "moves");
        if boards.is_empty() && is_over_next {
            boards = columns_of_fens(next);
        }
        let is_header = (!boards.is_empty() || has_games)
            && columns_of_fens(row).is_empty()
            && (is_over_next || !is_comment(&row[0]));
        is_header.then_some(Self { delimiter, header, boards, fields })
    }

    /// The first row shows the column of FENs. Each other cell is known by its own form.
    fn without_header(row: &[String], delimiter: u8) -> Option<Self> {
        let boards = columns_of_fens(row);
        let &first = boards.first()?;
        // After a FEN that begins a line, anything but a comma begins an EPD's operations.
        let is_row = row.iter().filter(|cell| !cell.is_empty()).count() > 1
            && (first > 0
                || (delimiter == b',' && Epd::new(&row[0]).operations().next().is_none()))
            && fen::is_board(&row[first]);
        let mut fields = Vec::new();
        if boards == [1] && is_lichess(row) {
            fields = vec![(Field::PuzzleId, 0), (Field::FirstMove, 2)];
        }
        is_row.then_some(Self { delimiter, header: Vec::new(), boards, fields })
    }

    /// Whether a row is the header, as it is again where files were joined.
    fn is_header(&self, row: &[String]) -> bool {
        row.len() == self.header.len()
            && row.iter().zip(&self.header).all(|(cell, known)| heading(cell) == *known)
    }

    fn read(&self, row: &[String], board: usize) -> Result<Question, Problem> {
        let mut question = Question::default();
        let cell = |column: usize| row.get(column).map_or("", String::as_str);
        let holds_rows = |cell: &String| {
            let is_row = |line: &str| line.contains(self.delimiter as char) && has_placement(line);
            cell.contains('\n') && cell.lines().skip(1).any(is_row)
        };
        let is_unnamed = self.header.is_empty() && self.fields.is_empty();
        let by_form = is_unnamed.then(|| fields_by_form(row, board));
        let fields = by_form.as_ref().unwrap_or(&self.fields);
        let (ids, others) = fields.split_at(fields.partition_point(|it| it.0 <= Field::Name));
        let set = |question: &mut Question, fields: &[(Field, usize)]| {
            fields.iter().try_for_each(|&(field, column)| question.set(field, cell(column)))
        };
        let read = if row.iter().any(holds_rows) {
            Err("A quote in this row is never closed, and takes in later rows.".to_owned())
        } else if cell(board).is_empty() {
            set(&mut question, ids)
                .and(Err(format!("This row has no FEN in column {}.", board + 1)))
        } else {
            set(&mut question, ids)
                .and_then(|()| fen::read(cell(board), &mut question))
                .and_then(|()| set(&mut question, others))
        };
        if is_unnamed && question.task.is_none() {
            let is_number = |it: &&String| it.starts_with('#') && Stipulation::is_written(it);
            let before_board = row.iter().take(board).skip(1).find(is_number);
            before_board.inspect(|it| question.warn_unread(it, "the stipulation", "stipulation"));
        }
        match read {
            Ok(()) => Ok(question),
            Err(cause) => Err(question.refuse(cause)),
        }
    }
}

/// What the cells of a row with no header hold. Before the board, `#1` or `B` may be the problem's
/// number, and the first cell its name.
fn fields_by_form(row: &[String], board: usize) -> Vec<(Field, usize)> {
    let lacks_turn = row.get(board).is_some_and(|fen| !fen.contains(' '));
    let field = |at: usize, cell: &str| match at > board {
        true if !cell.starts_with('=') && Stipulation::is_written(cell) => Field::Stipulation,
        true if lacks_turn && read_color(cell).is_some() => Field::Turn,
        true if !cell.is_ascii() => Field::Goal,
        false if cell.len() > 1 && named_side(cell).is_some() => Field::Side,
        _ if at > 0 && is_variant(cell) => Field::Variant,
        _ => Field::Remark,
    };
    let others = row.iter().enumerate().filter(|(at, _)| *at != board);
    let mut fields = Vec::from_iter(others.map(|(at, cell)| (field(at, cell), at)));
    Field::arrange(&mut fields);
    fields
}

/// In a table, these headings count pieces or time, and do not ask anything.
fn is_column(field: Field) -> bool {
    use Field::{Algebraic, Any, LegalMoves, Pieces, Seconds, Tree};
    !matches!(field, Pieces | Algebraic | LegalMoves | Seconds | Any | Tree)
}

pub(crate) struct Table {
    layout: Layout,
    rows: Rows,
    has_rows: bool,
    /// Whether a fence has closed the table, so that prose may follow.
    is_closed: bool,
    has_ended: bool,
}

impl Table {
    /// The table that `input` stands at.
    pub fn new(layout: Layout) -> Self {
        Self {
            rows: Rows::new(layout.delimiter),
            layout,
            has_rows: false,
            is_closed: false,
            has_ended: false,
        }
    }

    pub fn next(&mut self, input: &mut Input) -> Option<Entry> {
        let first_line = input.place().line;
        let refusal = loop {
            let board = match self.layout.boards[..] {
                _ if self.has_ended => return None,
                [only] => only,
                [] => break Entry::malformed(first_line, "This table has no column named FEN."),
                _ => {
                    let cause =
                        "This table has several columns of positions. Name the one to read FEN.";
                    break Entry::malformed(first_line, cause);
                }
            };
            match self.rows.next(input) {
                Some((_, Some(row))) if row.len() == 1 && is_fence(&row[0]) => {
                    self.is_closed = self.has_rows && !self.is_closed
                }
                Some((_, Some(row))) if self.is_closed && columns_of_fens(&row).is_empty() => {}
                Some((_, Some(row))) if is_filler(&row) || self.layout.is_header(&row) => {}
                Some((line, Some(row))) => {
                    self.has_rows = true;
                    return Some(Entry::new(line, self.layout.read(&row, board)));
                }
                Some((line, None)) => {
                    let most = MAX_QUESTION_BYTES >> 10;
                    let cause = format!(
                        "A row may take at most {most} KiB and {MOST_COLUMNS} cells. Is a quote left open?"
                    );
                    break Entry::new(line, Err(Problem::too_large(cause)));
                }
                None if self.has_rows => return None,
                None => break Entry::malformed(first_line, "This table has a header, and no row."),
            }
        };
        self.has_ended = true;
        Some(refusal)
    }
}

/// Cuts a text into rows and cells.
struct Rows {
    parser: Box<csv_core::Reader>,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Rows {
    fn new(delimiter: u8) -> Self {
        let parser =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        Self {
            parser: Box::new(parser),
            text: vec![0; MAX_QUESTION_BYTES],
            ends: vec![0; MOST_COLUMNS],
        }
    }

    /// The line that the next row starts on, and its cells unless it is too large.
    fn next(&mut self, input: &mut Input) -> Option<(usize, Option<Vec<String>>)> {
        while !input.is_at_end() && input.bytes()[0] == b'\n' {
            input.advance(1);
        }
        let (line, mut length, mut cells) = (input.place().line, 0, 0);
        loop {
            // The parser takes no bytes for the end of the text.
            input.is_at_end();
            let (text, ends) = (&mut self.text[length..], &mut self.ends[cells..]);
            let (state, read, written, ended) = self.parser.read_record(input.bytes(), text, ends);
            input.advance(read);
            (length, cells) = (length + written, cells + ended);
            match state {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::End => return None,
                ReadRecordResult::Record => break,
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => {
                    return Some((line, None));
                }
            }
        }
        let mut start = 0;
        let next_cell = |&end: &usize| cell(&self.text[std::mem::replace(&mut start, end)..end]);
        Some((line, Some(self.ends[..cells].iter().map(next_cell).collect())))
    }
}

fn cell(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let text = trimmed(&text);
    // Quotes after a space are no quotes to the parser.
    text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map_or(text, trimmed).to_owned()
}

fn heading(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a row is none of the table's own: a blank, a rule, a remark, a fence or the totals.
fn is_filler(row: &[String]) -> bool {
    let is_rule = |cell: &String| cell.chars().all(|c| "-:+= ".contains(c));
    let Some(first) = row.iter().find(|cell| !is_rule(cell)) else { return true };
    let is_total = || {
        // A row that has lost its FEN may be named `Total eclipse`, but that has no colon or count.
        let label = heading(first.split([':', '(']).next().unwrap_or(first));
        let label = label.split(char::is_numeric).find(|it| !it.is_empty()).unwrap_or_default();
        let label = ["général", "general", "generale", "geral"]
            .iter()
            .find_map(|it| label.strip_suffix(it))
            .unwrap_or(label);
        TOTALS.split(' ').any(|total| total == label)
            && !row.iter().any(|it| it.matches('/').count() > 2)
    };
    !row.iter().any(|cell| cell.contains('/') && has_placement(cell))
        && (first.starts_with('#') && !row.iter().any(|it| it.contains('/'))
            || is_fence(first)
            || is_total())
}

fn columns_of_fens(row: &[String]) -> Vec<usize> {
    (0..row.len()).filter(|&column| has_placement(&row[column])).collect()
}

/// Whether a row goes on as Lichess's do: with moves in UCI from the opponent's to the solver's last,
/// and a rating. A solution alone has an odd number of moves.
fn is_lichess(row: &[String]) -> bool {
    let [_, _, moves, rating, ..] = row else { return false };
    let is_uci = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
    };
    let words = moves.split(' ');
    words.clone().all(is_uci) && words.count().is_multiple_of(2) && rating.parse::<u16>().is_ok()
}
