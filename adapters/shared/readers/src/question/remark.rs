//! Text under a name that may mean anything. It counts where it plainly states a part of the
//! question, and never overrules a part that is given under its own name.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use checkmate_documents::notes::WarningDocument;
use checkmate_domain::solver::Stipulation;
use checkmate_domain::variants::Variants;
use checkmate_domain::{Color, Setup};

use super::solutions::{self, may_be_by_ply, split_count};
use super::{Board, FenField, Field, Question, read_color};
use crate::lines::{number_in_words, quoted};

/// How the names of the commonest fairy conditions end. Under `conditions`, any name is refused.
const CONDITIONS: [&str; 12] = [
    "circe",
    "madrasi",
    "andernach",
    "maximummer",
    "minimummer",
    "isardam",
    "take&make",
    "einsteinchess",
    "patrolchess",
    "gridchess",
    "monochromatic",
    "duplex",
];

/// The words for a goal, with its letter in a stipulation.
const GOALS: [(&str, &str); 14] = [
    ("stalemate", "="),
    ("stalemates", "="),
    ("helpstalemate", "h="),
    ("selfstalemate", "s="),
    ("mate", ""),
    ("mates", ""),
    ("checkmate", ""),
    ("helpmate", "h"),
    ("selfmate", "s"),
    ("reflexmate", "r"),
    ("matt", ""),
    ("hilfsmatt", "h"),
    ("selbstmatt", "s"),
    ("mat", ""),
];

impl Question {
    /// Honours each clause of `text` that is nothing but a side, a stipulation or a condition.
    pub(super) fn set_remark(&mut self, text: &str) -> Result<(), String> {
        if text.eq_ignore_ascii_case("black") && self.lacks_turn() {
            if Color::ALL.into_iter().all(|side| self.may_move(side)) {
                self.warn_unread(text, "the side to move", "turn");
            }
            return Ok(());
        }
        if text.starts_with("http") || text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(());
        }
        let text = self.take_twins_of_remark(text);
        if may_be_by_ply(text) {
            self.task_mut().remarked_solutions = Some(text.to_owned());
        }
        for clause in clauses(text) {
            let (clause, count) = split_count(clause);
            if let Some(count) = count.or_else(|| solutions::in_words(clause)) {
                self.task_mut().solutions.get_or_insert(count);
            }
            if !clause.contains(' ') && is_condition(clause) {
                self.set(Field::Condition, clause)?;
            }
            // `#12` may be a problem's number, or an evaluation.
            let is_other = is_evaluation(clause) || clause.starts_with('#') && count.is_none();
            let signs = || in_signs(clause).filter(|_| !is_other);
            let (side, stipulation) = in_words(clause).unwrap_or_else(|| (None, signs()));
            side.into_iter().for_each(|side| self.suggest_turn(side));
            let turn = || self.turn.or_else(|| read_color(self.written_fen().nth(1)?));
            match stipulation {
                Some(_) if side.is_some() && side != turn() && self.states_nothing() => {
                    self.warn_unread(clause, "the stipulation", "stipulation")
                }
                Some(stipulation) => self.suggest_stipulation(stipulation),
                None => {}
            }
        }
        Ok(())
    }

    /// Gives `side` the move, unless the question or a check says who has it.
    pub(super) fn suggest_turn(&mut self, side: Color) {
        if self.lacks_turn() && self.may_move(side) {
            self.turn = Some(side);
        }
    }

    pub(super) fn suggest_stipulation(&mut self, stipulation: String) {
        match self.task.as_ref().map_or(Ok(None), |task| task.stipulation()) {
            Ok(None) => self.task_mut().stipulations.push(stipulation),
            Ok(Some(known)) if stipulation.parse() != Ok(known) => {
                self.warn_unread(&stipulation, "the stipulation", "stipulation")
            }
            _ => {}
        }
    }

    /// Says that `text` was passed over, though it may be meant as `part`.
    pub(crate) fn warn_unread(&mut self, text: &str, part: &str, name: &str) {
        let message =
            format!("{} is not read. If it is {part}, give it as \"{name}\".", quoted(text));
        if self.notes.warnings.len() < 5 {
            self.notes.warnings.push(WarningDocument::new("unread_value", message));
        }
    }

    fn states_nothing(&self) -> bool {
        self.task.as_ref().is_none_or(|task| matches!(task.stipulation(), Ok(None)))
    }

    /// Whether there is a board, and nothing says who is to move on it.
    pub(crate) fn lacks_turn(&self) -> bool {
        self.turn.is_none()
            && self.given(FenField::EnPassant).is_none_or(|square| square == "-")
            && (matches!(self.board, Some(Board::Pieces(_))) || self.fen_fields() == 1)
    }

    /// False if the board is valid only with the other side to move.
    fn may_move(&self, side: Color) -> bool {
        let setup = match &self.board {
            Some(Board::Pieces(setup)) => Some(setup.clone()),
            Some(Board::Fen(fen)) => <Setup>::from_fen(fen).ok(),
            _ => None,
        };
        let is_valid = |side| {
            setup.clone().is_some_and(|mut setup| {
                setup.set_turn(side);
                setup.into_position().is_ok()
            })
        };
        is_valid(side) || !is_valid(!side)
    }
}

/// Whether `name` is that of a variant that is played, or of Bughouse, which sites list beside them.
pub(crate) fn is_variant(name: &str) -> bool {
    static VARIANTS: LazyLock<Variants> = LazyLock::new(Variants::built_in);
    name.contains(char::is_alphabetic)
        && !name.contains('/')
        && (name.eq_ignore_ascii_case("bughouse") || VARIANTS.find(name).is_ok())
}

/// Whether `text` says that a game is level, as `=0.00` does. `=2` asks for a stalemate.
pub(crate) fn is_evaluation(text: &str) -> bool {
    text.strip_prefix('=').is_some_and(|number| number.trim().parse::<NonZeroU32>().is_err())
}

pub(super) fn is_condition(word: &str) -> bool {
    let end = |name: &str| word.get(word.len().checked_sub(name.len())?..);
    CONDITIONS.iter().any(|name| end(name).is_some_and(|end| end.eq_ignore_ascii_case(name)))
}

/// A side by its name. `true` is one only under a name for the turn.
pub(crate) fn named_side(text: &str) -> Option<Color> {
    text.starts_with(['w', 'W', 'b', 'B']).then(|| read_color(text))?
}

/// The parts of a remark between its punctuation marks. The comma of `h#1,5` parts nothing.
pub(crate) fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = text.bytes().enumerate().filter(|&(at, byte)| match byte {
        b',' | b'.' => !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()),
        _ => b";:()".contains(&byte),
    });
    let ends = ends.map(|(at, _)| at).chain([text.len()]);
    ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim())
}

/// The stipulation that `text` begins with.
pub(super) fn leading(text: &str) -> Option<String> {
    stated(clauses(text).next()?)
}

/// The stipulation that `text` is, in signs or in words.
pub(super) fn stated(text: &str) -> Option<String> {
    in_signs(text).or_else(|| in_words(text)?.1)
}

/// `h#2` or `h # 2`. A sign in another encoding counts, so that the solver refuses it.
fn in_signs(text: &str) -> Option<String> {
    let has_sign = text.contains('#')
        || ["=", "h=", "s=", "H=", "S="].iter().any(|it| text.starts_with(it))
        || !text.is_ascii() && text.contains(['‡', '≠', '\u{fffd}']);
    let bare = (has_sign && text.contains(|c: char| c.is_ascii_digit()))
        .then(|| text.trim_end_matches('.').replace(' ', ""))?;
    Stipulation::is_written(&bare.replace('\u{fffd}', "#").replace(',', ".")).then_some(bare)
}

/// The side and the stipulation of `Black to move`, `Mate in Four` or `White to play and mate in 2`.
fn in_words(text: &str) -> Option<(Option<Color>, Option<String>)> {
    // Most remarks are known by their first letter to be none of these.
    text.bytes().next().filter(|first| b"bchmrsw".contains(&first.to_ascii_lowercase()))?;
    let gaps: &[char] = if text.contains(' ') { &[' ', '\t'] } else { &['-', '_'] };
    let words = text.trim_end_matches(['.', '!']).split(gaps);
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut take = |wanted: &[&str]| {
        words.next_if(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    let side = take(&["white", "black"]).and_then(read_color);
    let has_verb = side.is_some() && take(&["to"]).is_some() && take(&["move", "play"]).is_some();
    take(&["and"]);
    let Some(goal) = take(&GOALS.map(|(word, _)| word)) else {
        return (has_verb && words.next().is_none()).then_some((side, None));
    };
    take(&["in", "en"])?;
    let (_, letter) = GOALS.iter().find(|(word, _)| word.eq_ignore_ascii_case(goal))?;
    let length = words.next()?;
    let length = match number_in_words(length) {
        Some(number) => number.to_string(),
        None => length.starts_with(|c: char| matches!(c, '1'..='9')).then(|| length.to_owned())?,
    };
    let is_all = words.all(|word| {
        ["move", "moves", "zügen", "coups"].iter().any(|it| it.eq_ignore_ascii_case(word))
    });
    is_all.then(|| {
        (side, Some(format!("{letter}{}{length}", if letter.ends_with('=') { "" } else { "#" })))
    })
}
