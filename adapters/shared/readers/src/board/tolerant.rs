//! Reads a board as people write it, and says where and why one cannot be read.

use std::fmt::Display;

use checkmate_domain::{Color, Language, Setup, Square};
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use super::{ROLES, TextPosition, agree_on_turn, line, syntax};
use crate::text::quoted;
use checkmate_documents::problem::{Fault, Problem};

/// `text` begins at `start` of its file.
pub(super) fn read(text: &str, start: TextPosition) -> Result<Setup, Problem> {
    let value = syntax::parse(text, start)?;
    board(&Node { value: &value, pointer: Pointer::Root }).map_err(located(text, start))
}

pub(super) fn scalars_under<const N: usize>(
    text: &str,
    keys: [&str; N],
) -> Result<[Option<String>; N], Problem> {
    let value = syntax::parse(text, TextPosition::START)?;
    let root = Node { value: &value, pointer: Pointer::Root };
    let scalar = |node: Node| match node.value {
        Value::BooleanLit(flag) => Ok(flag.value.to_string()),
        Value::NumberLit(number) => Ok(number.value.to_owned()),
        _ => node.text("a string, a number or a boolean").map(str::to_owned),
    };
    let mut found = [const { None }; N];
    for (slot, key) in found.iter_mut().zip(keys) {
        let read = root.optional(key).and_then(|node| node.map(scalar).transpose());
        *slot = read.map_err(located(text, TextPosition::START))?;
    }
    Ok(found)
}

fn located(text: &str, start: TextPosition) -> impl Fn(Misread) -> Problem {
    move |Misread { offset, pointer, cause }| {
        let place = start.after(&text.as_bytes()[..offset]);
        let problem = if pointer.is_empty() {
            place.malformed(&cause)
        } else {
            place.malformed(format_args!("at {pointer}: {cause}"))
        };
        problem.with_errors([Fault::new("malformed_request", cause, pointer)])
    }
}

fn board(root: &Node) -> Result<Setup, Misread> {
    if let Value::Array(_) = root.value {
        return Err(root.misread("A board is an object, as in {\"pieces\": [...]}, not an array. Several boards go to /checkmate/detector/batch."));
    }
    let mut setup = match (root.optional("pieces")?, root.optional("fen")?) {
        (Some(_), Some(fen)) => return Err(fen.misread("Give \"pieces\" or \"fen\", not both.")),
        (Some(list), None) => pieces(&list)?,
        (None, Some(fen)) => position(&fen)?,
        (None, None) => return Err(root.missing("pieces", "A board needs \"pieces\" or \"fen\".")),
    };
    if let Some(turn) = root.optional("turn")? {
        agree_on_turn(&mut setup, Some(turn.color()?)).map_err(|in_fen| {
            turn.misread(format_args!(
                "The turn contradicts the FEN, in which {in_fen} is to move."
            ))
        })?;
    }
    Ok(setup)
}

/// A FEN, and any moves that follow it as in UCI.
fn position(node: &Node) -> Result<Setup, Misread> {
    let text = node.text("a FEN")?;
    let (fen, moves) =
        text.split_once(" moves ").map_or((text, None), |(fen, moves)| (fen, Some(moves)));
    let setup = Setup::from_fen(fen).map_err(|error| node.misread(error))?;
    let Some(moves) = moves else { return Ok(setup) };
    line::after_moves(setup, moves, Language::ENGLISH).map_err(|problem| node.misread(problem))
}

fn pieces(list: &Node) -> Result<Setup, Misread> {
    let Value::Array(array) = list.value else {
        return Err(list.expected("an array of pieces"));
    };
    let mut setup = Setup::default();
    for (index, value) in array.elements.iter().enumerate() {
        let node = Node { value, pointer: Pointer::Item(&list.pointer, index) };
        let role = node.required("type")?.word("a piece type", &ROLES, |role| role.name())?;
        let piece = role.of(node.required("color")?.color()?);

        let position = node.required("position")?;
        let (row_node, column_node) = (position.required("row")?, position.required("column")?);
        let (row, column) = (
            row_node.number("a row from 1 to 8")?,
            column_node.text("a column from \"a\" to \"h\"")?,
        );
        let rank = (1..=8).position(|whole| f64::from(whole) == row);
        let file =
            (b'a'..=b'h').position(|letter| column.as_bytes().eq_ignore_ascii_case(&[letter]));
        match file.zip(rank).and_then(|(file, rank)| Square::new(file as u8, rank as u8)) {
            Some(square) => setup.place(piece, square),
            None => {
                let row: String = row_node.numeral().unwrap_or_default().chars().take(40).collect();
                setup.place_off_board(piece, format!("row {row}, column {}", quoted(column)));
            }
        }
    }
    Ok(setup)
}

/// Why a value cannot be read, and where it is.
struct Misread {
    offset: usize,
    pointer: String,
    cause: String,
}

/// A JSON pointer that costs nothing until it is written.
enum Pointer<'a> {
    Root,
    Member(&'a Pointer<'a>, &'a str),
    Item(&'a Pointer<'a>, usize),
}

impl Display for Pointer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Member(parent, key) => write!(f, "{parent}/{key}"),
            Self::Item(parent, index) => write!(f, "{parent}/{index}"),
        }
    }
}

struct Node<'a> {
    value: &'a Value<'a>,
    pointer: Pointer<'a>,
}

impl<'a> Node<'a> {
    /// The member with this key, in any letter case. A null is no member.
    fn optional(&'a self, key: &'a str) -> Result<Option<Self>, Misread> {
        let mut members = (self.object()?.properties.iter())
            .filter(|member| {
                member.name.as_str().trim().eq_ignore_ascii_case(key)
                    && !matches!(member.value, Value::NullKeyword(_))
            })
            .map(|member| Self {
                value: &member.value,
                pointer: Pointer::Member(&self.pointer, key),
            });
        match (members.next(), members.next()) {
            (_, Some(second)) => Err(second.misread(format_args!("\"{key}\" is given twice."))),
            (first, None) => Ok(first),
        }
    }

    fn required(&'a self, key: &'a str) -> Result<Self, Misread> {
        self.optional(key)?.ok_or_else(|| self.missing(key, &format!("\"{key}\" is missing.")))
    }

    fn object(&self) -> Result<&'a Object<'a>, Misread> {
        match (self.value, &self.pointer) {
            (Value::Object(object), _) => Ok(object),
            (_, Pointer::Member(..)) => {
                Err(self.expected("an object such as {\"row\": 4, \"column\": \"e\"}"))
            }
            _ => Err(self.expected("an object")),
        }
    }

    fn text(&self, wanted: &str) -> Result<&'a str, Misread> {
        match self.value {
            Value::StringLit(text) if !text.value.trim().is_empty() => Ok(text.value.trim()),
            _ => Err(self.expected(wanted)),
        }
    }

    /// A number as it is written, bare or in a string.
    fn numeral(&self) -> Option<&'a str> {
        match self.value {
            Value::NumberLit(number) => Some(number.value),
            Value::StringLit(text) if text.value.contains(|c: char| c.is_ascii_digit()) => {
                Some(text.value.trim())
            }
            _ => None,
        }
    }

    fn number(&self, wanted: &str) -> Result<f64, Misread> {
        self.numeral().and_then(|numeral| numeral.parse().ok()).ok_or_else(|| self.expected(wanted))
    }

    fn color(&self) -> Result<Color, Misread> {
        self.word("a colour", &Color::ALL, |color| color.name())
    }

    fn word<T: Copy>(
        &self,
        what: &str,
        choices: &[T],
        name: fn(&T) -> &'static str,
    ) -> Result<T, Misread> {
        let word = self.text(what)?;
        choices.iter().find(|choice| name(choice).eq_ignore_ascii_case(word)).copied().ok_or_else(
            || {
                let names: Vec<&str> = choices.iter().map(name).collect();
                let nearest = names
                    .iter()
                    .max_by(|a, b| likeness(word, a).total_cmp(&likeness(word, b)))
                    .unwrap_or(&"");
                self.misread(format_args!(
                    "{} is not {what}. The nearest is \"{nearest}\"; the choices are {}.",
                    quoted(word),
                    names.join(", ")
                ))
            },
        )
    }

    fn missing(&self, key: &str, cause: &str) -> Misread {
        let mut keys = self
            .object()
            .into_iter()
            .flat_map(|object| &object.properties)
            .map(|member| member.name.as_str());
        match keys.find(|found| (0.8..1.0).contains(&likeness(found, key))) {
            Some(misspelt) => {
                self.misread(format_args!("{cause} Should {} be \"{key}\"?", quoted(misspelt)))
            }
            None => self.misread(cause),
        }
    }

    fn expected(&self, wanted: &str) -> Misread {
        let found = match self.value {
            Value::StringLit(text) => quoted(&text.value),
            Value::NumberLit(_) => "a number".into(),
            Value::BooleanLit(truth) => truth.value.to_string(),
            Value::Object(_) => "an object".into(),
            Value::Array(_) => "an array".into(),
            Value::NullKeyword(_) => "null".into(),
        };
        self.misread(format_args!("Expected {wanted}, not {found}."))
    }

    fn misread(&self, cause: impl Display) -> Misread {
        Misread {
            offset: self.value.start(),
            pointer: self.pointer.to_string(),
            cause: cause.to_string(),
        }
    }
}

/// From 0 for nothing in common to 1 for the same word.
fn likeness(typed: &str, known: &str) -> f64 {
    let typed: String = typed.trim().chars().take(40).flat_map(char::to_lowercase).collect();
    strsim::jaro_winkler(&typed, known)
}
