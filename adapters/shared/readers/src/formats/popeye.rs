//! The input of Popeye, the composers' usual solver, in English, French or German.

use std::collections::VecDeque;

use checkmate_documents::notes::WarningDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::{Bitboard, Color, Setup};

use crate::algebraic::{Letters, color, is_short_for, pieces};
use crate::entry::{Entry, MAX_QUESTION_BYTES};
use crate::input::Input;
use crate::lines::{is_fence, quoted, trimmed};
use crate::question::{Board, Field, Question};

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Begin,
    Next,
    End,
    /// The rest of its line is for people.
    Remark,
    Forsyth,
    /// The twin that takes the diagram's place.
    ZeroPosition,
    /// The words that follow are this field's. The title takes the rest of its line.
    Gives(Field),
    /// It changes the problem in a way that is not read.
    Other,
}

impl Command {
    /// Whether a twin has a command of the same name.
    fn is_of_twins(self) -> bool {
        matches!(self, Self::Gives(Field::Stipulation | Field::Condition))
    }
}

/// Each command's name in the three languages.
const COMMANDS: [(Command, [&str; 3]); 19] = [
    (Command::Begin, ["BeginProblem", "DebutProbleme", "AnfangProblem"]),
    (Command::Next, ["NextProblem", "ASuivre", "WeiteresProblem"]),
    (Command::End, ["EndProblem", "FinProbleme", "EndeProblem"]),
    (Command::Remark, ["Remark", "Remarque", "Bemerkung"]),
    (Command::Remark, ["Author", "Auteur", "Autor"]),
    (Command::Remark, ["Origin", "Source", "Quelle"]),
    (Command::Remark, ["Award", "Prix", "Auszeichnung"]),
    (Command::Remark, ["Protocol", "Protocol", "Protokoll"]),
    (Command::Remark, ["LaTeX", "LaTeX", "LaTeX"]),
    (Command::Gives(Field::Name), ["Title", "Titre", "Titel"]),
    (Command::Gives(Field::Pieces), ["Pieces", "Pieces", "Steine"]),
    (Command::Gives(Field::Stipulation), ["Stipulation", "Enonce", "Forderung"]),
    (Command::Gives(Field::Options), ["Option", "Option", "Option"]),
    (Command::Gives(Field::Condition), ["Condition", "Condition", "Bedingung"]),
    (Command::Gives(Field::Twin), ["Twin", "Jumeau", "Zwilling"]),
    (Command::ZeroPosition, ["ZeroPosition", "ZeroPosition", "NullStellung"]),
    (Command::Forsyth, ["Forsyth", "Forsyth", "Forsyth"]),
    (Command::Other, ["SStipulation", "SEnonce", "SForderung"]),
    (Command::Other, ["Input", "Entree", "Eingabe"]),
];

fn command(word: &str, language: usize) -> Option<Command> {
    COMMANDS.iter().find(|(_, names)| is_short_for(word, names[language], 3)).map(|it| it.0)
}

/// The language whose word for the beginning this is.
fn begins(word: &str) -> Option<usize> {
    (0..Letters::ALL.len()).find(|&language| command(word, language) == Some(Command::Begin))
}

/// Whether `text`, from the start of a line on, is Popeye's input. A pasted problem may lack its
/// first and last words.
pub(crate) fn is_at(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let first = words.clone().next().unwrap_or_default();
    let language = begins(first).unwrap_or(0);
    let is_board = |word| {
        matches!(command(word, language), Some(Command::Forsyth | Command::Gives(Field::Pieces)))
    };
    let mut pairs = words.clone().zip(words.by_ref().skip(1));
    let is_argument = |word: &str| word.contains('/') || color(word, language).is_some();
    command(first, language).is_some()
        && (first.len() > 8 && begins(first).is_some()
            || pairs.any(|(word, next)| is_board(word) && is_argument(next)))
}

#[derive(Default)]
pub(crate) struct Problems {
    language: usize,
    draft: Option<Draft>,
    ready: VecDeque<Entry>,
}

/// A problem that is being read.
struct Draft {
    line: usize,
    bytes: usize,
    /// Whether a word opened it, so that one must close it.
    is_opened: bool,
    /// Each command, with its line, its own word, and those that follow it.
    commands: Vec<(Command, usize, String, String)>,
}

impl Problems {
    pub fn next(&mut self, input: &mut Input) -> Option<Entry> {
        while self.ready.is_empty() {
            if input.next_symbol().is_none() {
                self.finish(false);
                break;
            }
            let line = input.place().line;
            let read =
                input.take_line(|bytes| self.read_line(&String::from_utf8_lossy(bytes), line));
            if read.is_none() {
                self.draft.get_or_insert(Draft::new(line, false)).bytes += MAX_QUESTION_BYTES + 1;
            }
        }
        self.ready.pop_front()
    }

    fn read_line(&mut self, text: &str, line: usize) {
        let mut rest = if is_fence(text) { "" } else { trimmed(text) };
        while !rest.is_empty() {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            rest = after.trim_start();
            let in_twin = self.draft.as_ref().is_some_and(Draft::is_in_twin);
            let begun = begins(word).filter(|_| self.draft.is_none() || word.len() > 3);
            self.language = begun.unwrap_or(self.language);
            match command(word, self.language) {
                Some(opening @ (Command::Begin | Command::Next)) => {
                    self.finish(opening == Command::Next);
                    self.draft = Some(Draft::new(line, true));
                }
                Some(Command::End) => self.finish(true),
                // In a twin, `rem` removes a piece.
                Some(Command::Remark) if !(in_twin && word.len() == 3) => return,
                Some(command)
                    if command != Command::Remark && !(in_twin && command.is_of_twins()) =>
                {
                    let is_title = command == Command::Gives(Field::Name);
                    let text = if is_title { std::mem::take(&mut rest) } else { "" };
                    let draft = self.draft.get_or_insert(Draft::new(line, false));
                    draft.add(Some((command, line)), word, text);
                }
                // Between problems, a line that begins with no command is for people.
                _ => match &mut self.draft {
                    Some(draft) => draft.add(None, word, ""),
                    None => return,
                },
            }
        }
    }

    fn finish(&mut self, is_closed: bool) {
        let Some(draft) = self.draft.take() else { return };
        if draft.bytes > MAX_QUESTION_BYTES {
            self.ready.push_back(Entry::too_large(draft.line));
        } else if !draft.commands.is_empty() {
            let mut question = draft.read(self.language);
            if let (Ok(question), true) = (&mut question, draft.is_opened && !is_closed) {
                let end = COMMANDS[2].1[self.language];
                let message =
                    format!("No {end} follows the problem, so it may have been cut short.");
                question.notes.warnings.push(WarningDocument::new("missing_end", message));
            }
            self.ready.push_back(Entry::new(draft.line, question));
        }
    }
}

impl Draft {
    fn new(line: usize, is_opened: bool) -> Self {
        Self { line, bytes: 0, is_opened, commands: Vec::new() }
    }

    fn is_in_twin(&self) -> bool {
        self.commands.last().is_some_and(|last| {
            matches!(last.0, Command::Gives(Field::Twin) | Command::ZeroPosition)
        })
    }

    /// Adds a command, or a word of the last one.
    fn add(&mut self, command: Option<(Command, usize)>, word: &str, text: &str) {
        self.bytes += word.len() + text.len() + 1;
        match (command, self.commands.last_mut()) {
            _ if self.bytes > MAX_QUESTION_BYTES => {}
            (None, Some((last, _, _, words))) if *last != Command::Gives(Field::Name) => {
                words.extend([" ", word])
            }
            _ => {
                let (command, line) = command.unwrap_or((Command::Other, self.line));
                self.commands.push((command, line, word.to_owned(), text.to_owned()));
            }
        }
    }

    fn read(&self, language: usize) -> Result<Question, Problem> {
        let (mut question, mut setup) = (Question::default(), None);
        let mut commands = Vec::from_iter(&self.commands);
        commands.sort_by_key(|(command, ..)| match command {
            Command::Gives(Field::Name) => 0,
            Command::Gives(Field::Options) => 3,
            _ => 2,
        });
        for (command, line, name, words) in commands {
            let read = match *command {
                Command::Forsyth => forsyth(words.trim(), language, setup.get_or_insert_default()),
                Command::Gives(Field::Pieces) => {
                    pieces(words, language, setup.get_or_insert_default())
                }
                Command::Gives(Field::Twin) => question.add_twin(None, words, language),
                Command::ZeroPosition => question.add_twin(Some("a"), words, language),
                Command::Gives(field) => question.set(field, words),
                _ => Err(format!("{} is no command that is read here.", quoted(name))),
            };
            read.map_err(|cause| question.refuse(cause).with_line(*line))?;
        }
        let setup = setup.ok_or_else(|| question.refuse("This problem has no pieces."))?;
        Ok(Question { board: Some(Board::Pieces(setup)), ..question })
    }
}

/// A FEN's first field, in the language's own letters.
fn forsyth(diagram: &str, language: usize, setup: &mut Setup) -> Result<(), String> {
    if let Some((_, more)) = diagram.split_once(' ') {
        return Err(format!("{} follows the diagram, and is no command.", quoted(more)));
    }
    let in_english = |symbol: char| match symbol {
        '/' | '1'..='8' => Ok(symbol),
        _ => {
            let color = if symbol.is_uppercase() { Color::White } else { Color::Black };
            Ok(Letters::ALL[language].role(&symbol.to_string(), diagram)?.of(color).letter())
        }
    };
    let fen = diagram.chars().map(in_english).collect::<Result<String, String>>()?;
    let read = <Setup>::from_fen(&fen).map_err(|error| error.to_string())?;
    for piece in read.placement().pieces_on(Bitboard::ALL) {
        setup.place(piece.role.of(piece.color), piece.square);
    }
    Ok(())
}
