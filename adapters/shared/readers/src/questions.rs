//! The one reader behind every command and route that takes positions.

use std::io::Read;

use checkmate_documents::notes::WarningDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::Language;
use checkmate_domain::solver::Stipulation;
use checkmate_domain::variants::{Rules, Variants};

use crate::advice::{Advice, Mishap};
use crate::entry::{Entry, MAX_QUESTION_BYTES};
use crate::format::{Format, WINDOW_BYTES, find_table, is_binary, is_prose};
use crate::formats::json::{self, quick};
use crate::formats::pgn::{GameOptions, GamePosition, Games};
use crate::formats::stream::{Stream, pass_other_text};
use crate::formats::table::Table;
use crate::formats::{olive, popeye};
use crate::input::Input;
use crate::question::{Field, Question};
use crate::text::{self, Encoding};

/// How a text is read.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// Its format. By default its content tells.
    pub format: Option<Format>,
    /// Its encoding, unless it has a byte order mark or is UTF-8.
    pub encoding: Option<Encoding>,
    /// The language of the piece letters in its moves.
    pub language: Language,
    /// What is asked about each of its games.
    pub position: GamePosition,
    /// The variant in which a game is played, unless its tags name one.
    pub variant: Option<Rules>,
    /// The stipulation by which the moves from a diagram are played, unless its tags state one.
    pub stipulation: Option<Stipulation>,
    /// The most that an object with boards under a key, or a YAML document, may take. It is parsed
    /// whole, into a tree of ten times its size or more.
    pub most_object_bytes: usize,
    /// What the adapter adds to a fault.
    pub advice: Advice,
}

impl Reading {
    /// Any format, in English.
    pub const USUAL: Self = Self {
        format: None,
        encoding: None,
        language: Language::ENGLISH,
        position: GamePosition::End,
        variant: None,
        stipulation: None,
        most_object_bytes: MAX_QUESTION_BYTES,
        advice: Advice::NONE,
    };

    /// Plays the games that name no variant as the one called `name`. An unknown name is left for
    /// the referee to refuse.
    #[must_use]
    pub fn with_variant(self, name: Option<&str>) -> Self {
        Self { variant: name.and_then(|name| Variants::built_in().find(name).ok()), ..self }
    }

    #[inline]
    fn finish(&self, read: &mut Result<Question, Problem>) {
        match read {
            Ok(question) => {
                question.read_moves_in(self.language);
                if question.notes.id.as_ref().is_some_and(|id| id.contains('\u{fffd}')) {
                    let message = "The id has bytes that are not UTF-8, which were replaced.";
                    question
                        .notes
                        .warnings
                        .push(WarningDocument::new(Mishap::NotUtf8.name(), message));
                    self.advice.on_notes(&mut question.notes);
                }
            }
            Err(problem) if problem.reason.is_some() => *problem = self.advice.on(problem.clone()),
            Err(_) => {}
        }
    }
}

impl Question {
    /// Takes its moves and keys to be in `language`, or to have its FEN's `S` for the knight.
    #[inline]
    pub fn read_moves_in(&mut self, language: Language) {
        let placement = self.task.as_ref().and_then(|_| self.written_fen().next());
        // A problem's FEN is written anew, so the referee could not tell.
        self.language = placement.map_or(language, |placement| language.for_fen(placement));
    }
}

/// Whether a key, a column or a tag of this name would change a question, and not just label it.
pub fn changes_question(name: &str) -> bool {
    Field::named(name).is_some_and(|it| !matches!(it, Field::Id | Field::PuzzleId | Field::Name))
}

/// The one question of a request's body, in any format, and in UTF-8 or with a byte order mark.
#[inline]
pub fn read_one(bytes: &[u8], reading: &Reading) -> Result<Question, Problem> {
    let mut read = match quick::read(bytes) {
        Some((question, length)) if bytes[length..].trim_ascii().is_empty() => Ok(question),
        _ => read_whole(bytes, reading),
    };
    reading.finish(&mut read);
    read
}

fn read_whole(bytes: &[u8], reading: &Reading) -> Result<Question, Problem> {
    let text = text::decode(bytes)?;
    let window = &text.as_bytes()[..text.len().min(WINDOW_BYTES)];
    let found = || Format::at_once(window).or_else(|| Some(Format::of(window)?.0));
    match reading.format.or_else(found) {
        // As one document, a broken text gets the better message.
        Some(Format::Json) => json::read(&text),
        _ => {
            let reading = Reading { advice: Advice::NONE, ..*reading };
            let mut question = json::only(Questions::new(bytes, reading))?;
            // The caller adds this again, with its advice.
            question.notes.warnings.retain(|warning| warning.code != Mishap::NotUtf8.name());
            Ok(question)
        }
    }
}

/// The questions of a text in any [`Format`], in flat memory. A bad one is one entry, and the next
/// is read. However the text arrives, they are the same.
///
/// ```
/// use checkmate_readers::{Questions, Reading};
///
/// for text in ["k7/8/K7/8/8/8/8/8", "1. e4 e5 *", "Name;FEN\nKings;k7/8/K7/8/8/8/8/8"] {
///     let read: Vec<_> = Questions::new(text.as_bytes(), Reading::USUAL).collect();
///     assert!(matches!(&read[..], [entry] if entry.question.is_ok()));
/// }
/// ```
pub struct Questions<'a> {
    input: Input<'a>,
    reading: Reading,
    format: Option<Format>,
    reader: Reader,
    /// A fault of the whole text, which comes first.
    refusal: Option<Entry>,
    has_entries: bool,
}

enum Reader {
    Stream(Stream),
    Games(Box<Games>),
    Table(Box<Table>),
    Popeye(popeye::Problems),
    Olive(olive::Documents),
    Ended,
}

impl<'a> Questions<'a> {
    /// Reads the start of `source`, to tell what it holds.
    pub fn new(source: impl Read + Send + 'a, reading: Reading) -> Self {
        let mut input = Input::new(text::reader(source, reading.encoding));
        let at_once = read_start(&mut input, reading.format);
        let window = &input.bytes()[..input.bytes().len().min(WINDOW_BYTES)];
        let found = at_once.map(|format| (format, 0)).or_else(|| Format::of(window));
        let format = reading.format.or(found.map(|(format, _)| format));
        let titles =
            found.filter(|(found, _)| Some(*found) == format).map_or(0, |(_, offset)| offset);

        let Reading { position, language, variant, stipulation, most_object_bytes, .. } = reading;
        let games = GameOptions { position, language, variant, stipulation };
        let stream = || Reader::Stream(Stream::new(games, most_object_bytes));
        let mut refusal = None;
        let reader = match format {
            _ if at_once.is_none() && is_binary(window) => {
                refusal = Some(text::not_text());
                Reader::Ended
            }
            None if is_prose(window) => {
                refusal = Some(Mishap::UnknownFormat.problem(
                    "This text holds neither JSON boards nor FEN or EPD lines, and no table, games \
                     or composers' problems.",
                ));
                if pass_other_text(&mut input) { stream() } else { Reader::Ended }
            }
            Some(Format::Json | Format::Fen) | None => stream(),
            // A fence ends the games, as a board does.
            Some(Format::Pgn) if window.trim_ascii_start().starts_with(b"```") => stream(),
            Some(Format::Pgn) => Reader::Games(Box::new(Games::new(games))),
            Some(Format::Table) => match find_table(window, titles) {
                Some((offset, layout)) => {
                    input.advance(offset);
                    Reader::Table(Box::new(Table::new(layout)))
                }
                None => {
                    let cause = "This is no table with a column of FENs.";
                    refusal = Some(Problem::malformed_request(cause));
                    Reader::Ended
                }
            },
            Some(Format::Popeye) => {
                input.advance(titles);
                Reader::Popeye(popeye::Problems::default())
            }
            Some(Format::Olive) => {
                input.advance(titles);
                Reader::Olive(olive::Documents::new(most_object_bytes))
            }
        };
        let refusal = refusal.map(|problem| Entry::new(1, Err(problem)));
        Self { input, reading, format, reader, refusal, has_entries: false }
    }

    /// What the text was taken for, if anything.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whether the next question may have to wait for the source, so that a pipe is answered as it
    /// comes.
    #[inline]
    pub fn may_wait(&self) -> bool {
        matches!(&self.reader, Reader::Stream(stream) if stream.may_wait(&self.input))
    }

    /// Whether the text has ended inside an array or a comment, as the last entry says.
    pub fn is_cut_short(&self) -> bool {
        matches!(&self.reader, Reader::Stream(stream) if stream.is_cut_short)
    }

    /// What is left to say once the format has no more questions.
    #[cold]
    fn last_entry(&mut self) -> Option<Entry> {
        let line = self.input.place().line;
        if let Some(error) = self.input.failure.take() {
            return Some(Entry::malformed(line, format!("Reading failed: {error}.")));
        }
        let cause = match &self.reader {
            _ if self.has_entries => return None,
            Reader::Stream(stream) if stream.has_array => return None,
            Reader::Stream(_) => "There is no board here: the text is empty.",
            Reader::Games(_) => "It holds no game.",
            _ => "It holds no problem.",
        };
        Some(Entry::malformed(1, cause))
    }
}

/// Reads until the start shows JSON or FEN lines, or else a full window.
fn read_start(input: &mut Input, given: Option<Format>) -> Option<Format> {
    if let Some(Format::Json | Format::Fen) = given {
        return given;
    }
    let mut seen = 0;
    while seen < WINDOW_BYTES && input.fill() {
        let start = &input.bytes()[..input.bytes().len().min(WINDOW_BYTES)];
        // A line that trickles in is not looked at again for each byte.
        let is_worth_a_look = seen < 256 || start[seen..].contains(&b'\n');
        seen = start.len();
        if let Some(format) =
            (is_worth_a_look && given.is_none()).then(|| Format::at_once(start)).flatten()
        {
            return Some(format);
        }
    }
    let start = &input.bytes()[..input.bytes().len().min(WINDOW_BYTES)];
    Format::at_once(start).filter(|_| given.is_none())
}

impl Iterator for Questions<'_> {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let input = &mut self.input;
        let mut entry = match &mut self.reader {
            _ if self.refusal.is_some() => self.refusal.take(),
            Reader::Stream(stream) => stream.next(input),
            Reader::Games(games) => games.next(input),
            Reader::Table(table) => table.next(input),
            Reader::Popeye(problems) => problems.next(input),
            Reader::Olive(documents) => documents.next(input),
            Reader::Ended => None,
        };
        match &mut entry {
            Some(entry) => self.reading.finish(&mut entry.question),
            None => entry = self.last_entry(),
        }
        self.has_entries = true;
        entry
    }
}
