//! JSON: one object for each question, alone or among others under a key. YAML shares the tree.
//!
//! A board as programs write it takes a [quick] path. At the first thing that path does not know,
//! the reader here starts over, and it alone says what is wrong with a document.

mod misread;
mod object;
mod pieces;
pub(crate) mod quick;
pub(crate) mod syntax;

use checkmate_documents::problem::Problem;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use self::misread::Locator;
use crate::advice::Mishap;
use crate::entry::{Entry, MAX_QUESTION_BYTES};
use crate::input::Place;
use crate::lines::has_placement;
use crate::question::{Field, Question};

/// How far down boards are looked for in an object that is none itself.
const MOST_LEVELS: usize = 8;

/// The one question of a JSON text, which may have comments and trailing commas.
///
/// ```
/// let question = checkmate_readers::read_json(r#"{"FEN": "7k/8/8/8/8/8/8/K7", /* bare */ "id": 7,}"#)?;
/// assert_eq!(question.notes.id.as_deref(), Some("7"));
/// # Ok::<(), checkmate_documents::problem::Problem>(())
/// ```
pub fn read(text: &str) -> Result<Question, Problem> {
    only(entries(text.trim_start_matches('\u{feff}'), Place::START).into_iter())
}

/// The question of a text that must hold exactly one.
pub(crate) fn only(mut entries: impl Iterator<Item = Entry>) -> Result<Question, Problem> {
    let empty = || Problem::malformed_request("There is no board here.");
    let first = entries.next().ok_or_else(empty)?.question?;
    match entries.next() {
        None => Ok(first),
        Some(Entry { question: Err(problem), .. }) => Err(problem),
        Some(_) => Err(Mishap::SeveralQuestions.problem("There are several boards here.")),
    }
}

/// The refusal of an object or a document of more than `most` bytes.
pub(crate) fn too_large(line: usize, most: usize) -> Entry {
    let (board, object) = (MAX_QUESTION_BYTES >> 10, most >> 10);
    let cause = format!(
        "A board may take at most {board} KiB, and an object that holds boards {object} KiB. Give \
         more in a plain array, or one on each line."
    );
    Entry::new(line, Err(Problem::too_large(cause)))
}

/// The questions of one JSON value, whose `text` begins at `start` of its file.
pub(crate) fn entries(text: &str, start: Place) -> Vec<Entry> {
    match syntax::parse(text) {
        Ok(root) => entries_of(&root, text, start),
        Err(broken) => vec![Locator::new(None, text, start).broken(broken)],
    }
}

/// The questions of a tree that was parsed from `text`.
pub(crate) fn entries_of(root: &Value, text: &str, start: Place) -> Vec<Entry> {
    let mut boards = Vec::new();
    find_boards(root, &[], &mut boards);
    let (mut locator, is_alone) = (Locator::new(Some(root), text, start), boards.len() == 1);
    let entry = |(board, mut shared): (&Value, Vec<(Field, &Value)>)| {
        let line = locator.move_to(board.start());
        if board.range().width() > MAX_QUESTION_BYTES {
            return Entry::too_large(line);
        }
        // The name of a collection is not that of each board in it.
        shared.retain(|(field, _)| is_alone || !matches!(field, Field::Id | Field::Name));
        let (mut question, misreads) = object::read(board, shared);
        question.unknown_key.take_if(|_| !std::ptr::eq(board, root));
        match misreads.is_empty() {
            true => Entry::new(line, Ok(question)),
            false => locator.refusal(misreads, board, &question.notes),
        }
    };
    boards.into_iter().map(entry).collect()
}

type Found<'a> = (&'a Value<'a>, Vec<(Field, &'a Value<'a>)>);

/// Lists the boards of `value`, each with the fields that the objects round it give. What holds no
/// board is listed as one, so that it gets its refusal.
fn find_boards<'a>(
    value: &'a Value<'a>,
    shared: &[(Field, &'a Value<'a>)],
    found: &mut Vec<Found<'a>>,
) {
    match value {
        Value::Array(list) if holds_board(value, MOST_LEVELS) && !is_row(&list.elements) => {
            list.elements.iter().for_each(|item| find_boards(item, shared, found));
        }
        Value::Object(_) if !is_board(value) && holds_board(value, MOST_LEVELS) => {
            let mut shared = shared.to_vec();
            for (field, value) in
                object::members(value).filter_map(|(k, v)| Some((object::field(k, v)?, v)))
            {
                // The nearest stands, so the list stays short however many objects lie round a board.
                shared.retain(|(other, _)| *other != field);
                shared.push((field, value));
            }
            let lists = unnamed_members(value).filter(|it| holds_board(it, MOST_LEVELS - 1));
            lists.for_each(|list| find_boards(list, &shared, found));
        }
        _ => found.push((value, shared.to_vec())),
    }
}

fn is_board(value: &Value) -> bool {
    match value {
        Value::StringLit(text) => text.value.len() < 4096 && has_placement(&text.value),
        _ => object::members(value).any(|(key, _)| Field::named(key).is_some_and(Field::is_board)),
    }
}

/// Whether a list is one FEN among other words, which have no names to say what they mean.
fn is_row(items: &[Value]) -> bool {
    let texts = || items.iter().filter(|item| item.as_string_lit().is_some());
    texts().filter(|text| is_board(text)).count() == 1 && texts().count() > 1
}

fn holds_board(value: &Value, levels: usize) -> bool {
    let inside = |value| levels > 0 && holds_board(value, levels - 1);
    match value {
        Value::Array(list) => list.elements.iter().any(inside),
        _ => is_board(value) || unnamed_members(value).any(inside),
    }
}

fn unnamed_members<'a>(value: &'a Value<'a>) -> impl Iterator<Item = &'a Value<'a>> {
    object::members(value)
        .filter(|(key, _)| Field::named(key).is_none_or(Field::is_loose))
        .map(|(_, value)| value)
}
