//! The YAML of Olive and YACPDB. Each document becomes a JSON tree, and is read as one.

use granit_parser::{Event, Parser, ScalarStyle};
use jsonc_parser::ast::{Array, NullKeyword, Object, ObjectProp, ObjectPropName, StringLit, Value};
use jsonc_parser::common::{Range, Ranged};

use super::json;
use crate::entry::Entry;
use crate::input::{Input, Place};
use crate::lines::is_fence;
use crate::question::Field;

/// How deep lists and mappings may lie in each other.
const MOST_LEVELS: usize = 64;

/// Whether `text`, from the start of a line on, is YAML with a board in it.
pub(crate) fn is_at(text: &str) -> bool {
    fn key(line: &str) -> Option<&str> {
        let (key, value) = line.trim_start_matches(['-', ' ']).split_once(':')?;
        let key = key.trim_start_matches("!!python/unicode ").trim_matches(['\'', '"']);
        let is_word = key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        (is_word && (value.is_empty() || value.starts_with(' '))).then_some(key)
    }
    let fields = || {
        text.lines().filter_map(|line| {
            Field::named(key(line)?)
                .filter(|it| line.split_once(':').is_some_and(|(_, value)| it.takes(value.trim())))
        })
    };
    let first = text.lines().next().unwrap_or_default();
    // Lines such as `FEN: ...` with no other field are a list of labelled FENs.
    (first.starts_with("---") || key(first).is_some())
        && fields().any(|field| field.is_board())
        && fields().any(|field| first.starts_with('-') || !matches!(field, Field::Fen | Field::Epd))
}

pub(crate) struct Documents {
    rest: std::vec::IntoIter<Entry>,
    most_bytes: usize,
}

impl Documents {
    pub fn new(most_bytes: usize) -> Self {
        Self { rest: Vec::new().into_iter(), most_bytes }
    }

    /// Each document is parsed alone, so that a broken one costs only itself.
    pub fn next(&mut self, input: &mut Input) -> Option<Entry> {
        while self.rest.len() == 0 && !input.is_at_end() {
            let (start, mut text, mut fits) = (input.place(), String::new(), true);
            loop {
                fits &= text.len() <= self.most_bytes;
                let add = |bytes: &[u8]| {
                    let line = String::from_utf8_lossy(bytes);
                    let line = line.trim_start_matches('\u{feff}');
                    let is_yaml = !is_fence(line) && !line.starts_with('%') && line != "...";
                    text.extend(
                        [if is_yaml { line } else { "" }, "\n"].into_iter().filter(|_| fits),
                    );
                };
                fits &= input.take_line(add).is_some();
                if input.is_at_end()
                    || input.peek_line().trim_start_matches('\u{feff}').starts_with("---")
                {
                    break;
                }
            }
            let too_large = || vec![json::too_large(start.line, self.most_bytes)];
            self.rest = if fits { entries(&text, start) } else { too_large() }.into_iter();
        }
        self.rest.next()
    }
}

fn entries(text: &str, start: Place) -> Vec<Entry> {
    let mut entries = match parse(text) {
        Ok(None | Some(Value::NullKeyword(_))) => Vec::new(),
        Ok(Some(root)) => json::entries_of(&root, text, start),
        Err((offset, cause)) => {
            let place = start.after(&text.as_bytes()[..offset.min(text.len())]);
            vec![Entry::new(start.line, Err(place.malformed(cause)))]
        }
    };
    // A composer's entry has keys for its author, its source and much else.
    entries.iter_mut().flat_map(|it| &mut it.question).for_each(|it| it.unknown_key = None);
    entries
}

/// The tree of one document, in which every scalar is a string; or an offset and what is wrong there.
fn parse(text: &str) -> Result<Option<Value<'_>>, (usize, String)> {
    let broken = |cause: String| format!("The YAML is broken: {cause}.");
    // Each open list or mapping, with its start and its items. A mapping's keys are items too.
    let mut open: Vec<(usize, Vec<Value>)> = Vec::new();
    for next in Parser::new_from_str(text) {
        let (event, span) = next
            .map_err(|error| (error.marker().byte_offset().unwrap_or(0), broken(error.info())))?;
        let bytes = span.byte_range().unwrap_or_default();
        let range = Range::new(bytes.start, bytes.end);
        let value = match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                if open.len() == MOST_LEVELS {
                    return Err((
                        range.start,
                        broken(format!("it may nest only {MOST_LEVELS} deep")),
                    ));
                }
                open.push((range.start, Vec::new()));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some((start, items)) = open.pop() else { continue };
                let range =
                    Range::new(start, items.last().map_or(range.end, Ranged::end).max(start));
                match event {
                    Event::SequenceEnd { .. } => Value::Array(Array { range, elements: items }),
                    _ => Value::Object(Object { range, properties: members(items, text) }),
                }
            }
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. }
                if ["", "~", "null"].contains(&&*value) =>
            {
                Value::NullKeyword(NullKeyword { range })
            }
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } if value == "<<" => {
                let cause =
                    "The merge key << is not followed. Write out the keys that it stands for.";
                return Err((range.start, cause.into()));
            }
            Event::Scalar { value, .. } => Value::StringLit(StringLit { range, value }),
            // An alias is not followed. Where it stands for a part of the question, that is refused.
            Event::Alias { .. } => {
                Value::StringLit(StringLit { range, value: text.get(bytes).unwrap_or("*").into() })
            }
            _ => continue,
        };
        match open.last_mut() {
            Some((_, items)) => items.push(value),
            None => return Ok(Some(value)),
        }
    }
    Ok(None)
}

/// The members of a mapping, whose `items` are its keys and values in turn.
fn members<'a>(items: Vec<Value<'a>>, text: &'a str) -> Vec<ObjectProp<'a>> {
    let (mut items, mut members) = (items.into_iter(), Vec::new());
    while let (Some(key), Some(mut value)) = (items.next(), items.next()) {
        let Value::StringLit(key) = key else { continue };
        // To YAML, `stipulation: #2` has only a comment.
        let after = text.get(key.range.end..).unwrap_or_default().trim_start_matches([':', ' ']);
        if value.as_null_keyword().is_some()
            && after.starts_with('#')
            && Field::named(&key.value).is_some_and(|field| match field {
                Field::MateIn | Field::Goal => after[1..].starts_with(|c: char| c.is_ascii_digit()),
                _ => field == Field::Stipulation,
            })
        {
            let (start, line) = (text.len() - after.len(), after.lines().next().unwrap_or(after));
            let range = Range::new(start, start + line.len());
            value = Value::StringLit(StringLit { range, value: line.into() });
        }
        // So has a twin's `b: #2`, and `b: move a1 a2 #3` loses its end.
        let line = after.lines().next().unwrap_or_default();
        let has_stipulation =
            line.split('#').nth(1).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        if key.value.len() == 1 && has_stipulation && !line.starts_with(['\'', '"', '[', '{']) {
            value = Value::StringLit(StringLit { range: value.range(), value: line.into() });
        }
        members.push(ObjectProp { range: key.range, name: ObjectPropName::String(key), value });
    }
    members
}
