//! The keys of one question.

use std::borrow::Cow;

use checkmate_documents::notes::WarningDocument;
use jsonc_parser::ast::Value;

use super::misread::{Misread, described, likeness, missing};
use super::pieces;
use crate::formats::fen;
use crate::lines::quoted;
use crate::question::{Board, Field, NO_BOARD, Question};

/// The keys that change the answer so much that a likely slip for one gets a warning.
const WEIGHTY_KEYS: [&str; 5] = ["variant", "moves", "stipulation", "side_to_move", "max_moves"];

/// The members of an object. A null is no member.
pub(super) fn members<'a>(value: &'a Value<'a>) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    let all = value.as_object().into_iter().flat_map(|object| &object.properties);
    all.filter(|it| it.value.as_null_keyword().is_none()).map(|it| (it.name.as_str(), &it.value))
}

/// The field that a member gives. A loose name gives one only with a value of its kind.
pub(super) fn field(key: &str, value: &Value) -> Option<Field> {
    Field::named(key).filter(|field| match (field, value) {
        (Field::Rules, Value::Array(_)) => field.takes(words(value).trim()),
        _ => !field.is_loose() || field.takes(&text(value)),
    })
}

/// Reads an object or a FEN, with the `fields` that it is given from outside. It goes on after a
/// fault, to find them all.
pub(super) fn read<'a>(
    board: &'a Value<'a>,
    mut fields: Vec<(Field, &'a Value<'a>)>,
) -> (Question, Vec<Misread>) {
    let (mut question, mut misreads) = (Question::default(), Vec::new());
    match board {
        Value::StringLit(_) => fields.push((Field::Fen, board)),
        Value::Object(_) => {}
        _ => misreads.push(Misread::expected(board, "a board, such as {\"fen\": \"...\"}")),
    }
    let mut seen: Vec<&str> = Vec::new();
    for (key, value) in members(board) {
        match field(key, value) {
            Some(_) if seen.iter().any(|other| other.eq_ignore_ascii_case(key.trim())) => {
                misreads.push(Misread::at(value, format_args!("{} is given twice.", quoted(key))));
            }
            // An object has no reason to spell its few keys in more ways than this.
            Some(_) if seen.len() == 64 => {
                misreads.push(Misread::at(value, "It repeats its keys."))
            }
            Some(field) => {
                seen.push(key.trim());
                fields.push((field, value));
            }
            None => {
                pass_over(key, &mut question);
                let is_rules = Field::named(key) == Some(Field::Rules);
                let field = if is_rules { Field::Rules } else { Field::Remark };
                let is_text =
                    value.as_string_lit().is_some() || is_rules && value.as_array().is_some();
                fields.extend(is_text.then_some((field, value)));
            }
        }
    }
    Field::arrange(&mut fields);
    let has = |wanted: fn(Field) -> bool| fields.iter().any(|&(field, _)| wanted(field));
    // A site's record of a game has labels of every kind.
    if has(|it| it == Field::Id)
        && has(|it| it == Field::Variant)
        && has(|it| it == Field::Moves)
        && !has(Field::is_board)
        && !members(board).any(|(key, _)| may_name_board(key))
    {
        question.unknown_key = None;
    }
    // Without a board the moves are played from the start, unless another key may be the board.
    if question.unknown_key.is_some() && !has(Field::is_board) {
        let key = quoted(question.unknown_key.as_deref().unwrap_or_default());
        let cause = format!(
            "{NO_BOARD} With only `variant` and `moves` it is the start, but it has {key} too."
        );
        misreads.push(missing(board, "pieces", &cause));
    }
    // These mark the record of a collection or an answer, whose other keys are labels.
    if has(|field| matches!(field, Field::PuzzleId | Field::Algebraic | Field::LegalMoves)) {
        question.unknown_key = None;
    }
    for (field, value) in fields {
        if let Err(misread) = read_field(field, value, &mut question, &mut misreads) {
            misreads.push(misread);
        }
    }
    (question, misreads)
}

fn may_name_board(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    let names = ["fen", "board", "position", "pieces", "setup", "diagram"];
    names.iter().any(|name| key.contains(name) || likeness(&key, name) > 0.8)
}

fn pass_over(key: &str, question: &mut Question) {
    question.unknown_key.get_or_insert_with(|| key.to_owned());
    let is_near = |known: &&str| {
        known.len().abs_diff(key.len()) < 3
            && key.starts_with(|c: char| known.starts_with(c.to_ascii_lowercase()))
            && likeness(key, known) > 0.935
    };
    let warnings = &mut question.notes.warnings;
    if let Some(known) = WEIGHTY_KEYS.into_iter().find(is_near).filter(|_| warnings.len() < 5) {
        let message = format!("The key {} is not read. Should it be \"{known}\"?", quoted(key));
        warnings.push(WarningDocument::new("unknown_key", message));
    }
}

fn read_field(
    field: Field,
    value: &Value,
    question: &mut Question,
    misreads: &mut Vec<Misread>,
) -> Result<(), Misread> {
    let at = |cause: String| Misread::at(value, cause);
    match (field, value) {
        _ if field.is_board() && question.board.is_some() => {
            return Err(at("Give \"pieces\" or \"fen\", not both.".into()));
        }
        (Field::Pieces, _) => question.board = Some(Board::Pieces(pieces::listed(value, misreads))),
        (Field::Algebraic, _) => {
            question.board = Some(Board::Pieces(pieces::algebraic(value, misreads)))
        }
        (Field::Fen | Field::Epd, Value::StringLit(text)) => {
            fen::read(&text.value, question).map_err(at)?
        }
        (Field::Fen | Field::Epd, _) => return Err(Misread::expected(value, "a FEN in a string")),
        (Field::Moves | Field::FirstMove, Value::Array(list)) => {
            let most = if field == Field::Moves { usize::MAX } else { 1 };
            for item in list.elements.iter().take(most) {
                let text = item.as_string_lit();
                let text = text.ok_or_else(|| Misread::expected(item, "a move in a string"))?;
                question.moves.push(text.value.to_string());
            }
        }
        (Field::Moves | Field::FirstMove, _) if value.as_string_lit().is_none() => {
            return Err(Misread::expected(value, "moves in an array or a string"));
        }
        // Lichess's games have `{"key": "atomic", "name": "Atomic"}`.
        (Field::Variant | Field::VariantName, Value::Object(_)) => {
            let name = members(value).find(|(key, _)| ["key", "name"].contains(key));
            question.set(field, &text(name.map_or(value, |(_, name)| name))).map_err(at)?
        }
        (Field::Twin, Value::Object(_)) => {
            let mut twins = Vec::from_iter(members(value));
            twins.sort_by_key(|&(label, _)| label);
            for (label, changes) in twins {
                question
                    .add_twin(Some(label), &words(changes), 0)
                    .map_err(|cause| Misread::at(changes, cause))?;
            }
        }
        (Field::Twin, Value::Array(list)) => {
            list.elements.iter().try_for_each(|it| question.set(field, &words(it))).map_err(at)?
        }
        (Field::Options | Field::OtherOptions | Field::Condition | Field::Keys, _) => {
            question.set(field, &words(value)).map_err(at)?
        }
        (Field::Rules | Field::MateIn, Value::Array(_)) => {
            question.set(field, &words(value)).map_err(at)?
        }
        (Field::Id | Field::PuzzleId | Field::Name, Value::Object(_) | Value::Array(_)) => {}
        // The solver's own answer has its solution under this key.
        (Field::Tree, Value::Array(_)) => {}
        _ => question.set(field, &text(value)).map_err(at)?,
    }
    Ok(())
}

/// A string, a number or a boolean as text. Anything else is described, for its field to refuse.
fn text<'a>(value: &'a Value) -> Cow<'a, str> {
    match value {
        Value::StringLit(text) => Cow::Borrowed(&text.value),
        Value::NumberLit(number) => number.value.into(),
        _ => described(value).into(),
    }
}

/// All the text in a value, however it is nested.
fn words(value: &Value) -> String {
    let (mut all, mut open) = (String::new(), vec![value]);
    while let Some(value) = open.pop() {
        match value {
            Value::Array(list) => open.extend(list.elements.iter().rev()),
            Value::Object(object) => {
                for member in object.properties.iter().rev() {
                    // In `{"Circe": true}` it is the key that names the condition.
                    match &member.value {
                        Value::BooleanLit(truth) if !truth.value => {}
                        Value::BooleanLit(_) => all.extend([member.name.as_str(), " "]),
                        inner => open.push(inner),
                    }
                }
            }
            Value::NullKeyword(_) => {}
            _ => all.extend([&text(value), " "]),
        }
    }
    all
}
