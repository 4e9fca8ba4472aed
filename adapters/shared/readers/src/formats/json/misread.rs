//! Says where in a document each of its faults is.

use std::fmt::Display;

use checkmate_documents::notes::Notes;
use checkmate_documents::problem::Fault;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use super::syntax::Broken;
use crate::entry::Entry;
use crate::input::Place;
use crate::lines::quoted;

/// How many faults of one board are listed.
const MOST_FAULTS: usize = 100;

/// Why a value cannot be read, and the offset at which it starts.
pub(super) struct Misread {
    offset: usize,
    cause: String,
}

impl Misread {
    pub fn at(value: &Value, cause: impl Display) -> Self {
        Self { offset: value.start(), cause: cause.to_string() }
    }

    pub fn expected(value: &Value, wanted: &str) -> Self {
        Self::at(value, format_args!("Expected {wanted}, not {}.", described(value)))
    }
}

pub(super) fn described(value: &Value) -> String {
    match value {
        Value::StringLit(text) => quoted(&text.value),
        Value::NumberLit(_) => "a number".into(),
        Value::BooleanLit(truth) => truth.value.to_string(),
        Value::Object(_) => "an object".into(),
        Value::Array(_) => "an array".into(),
        Value::NullKeyword(_) => "null".into(),
    }
}

/// Walks forwards through a document, from one board to the next.
#[derive(Clone, Copy)]
pub(super) struct Locator<'a> {
    root: Option<&'a Value<'a>>,
    text: &'a str,
    offset: usize,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(root: Option<&'a Value<'a>>, text: &'a str, place: Place) -> Self {
        Self { root, text, offset: 0, place }
    }

    /// Gives the line of `offset`, or if that has been passed the present one.
    pub fn move_to(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.place = self.place.after(&self.text.as_bytes()[self.offset..offset]);
        self.offset = offset;
        self.place.line
    }

    pub fn broken(mut self, Broken { offset, cause, mishap }: Broken) -> Entry {
        let line = self.place.line;
        self.move_to(offset);
        let mut problem = self.place.malformed(cause);
        problem.reason = mishap.map(|mishap| mishap.name().to_owned());
        Entry { excerpt: self.excerpt(), ..Entry::new(line, Err(problem)) }
    }

    /// The entry of the `board` that it stands at, which lists every fault.
    pub fn refusal(self, misreads: Vec<Misread>, board: &Value, notes: &Notes) -> Entry {
        let (line, count) = (self.place.line, misreads.len());
        let (mut first, mut faults) = (None, Vec::new());
        for Misread { offset, cause } in misreads.into_iter().take(MOST_FAULTS) {
            // A field that stands beside the board is blamed on the board.
            let mut there = self;
            let line = there.move_to(offset.min(board.end()));
            first.get_or_insert_with(|| (there.place, there.excerpt()));
            let mut fault = Fault::new("malformed_request", cause, self.pointer(offset));
            fault.line = Some(line);
            faults.push(fault);
        }
        let (place, excerpt) = first.unwrap_or((self.place, None));
        let mut cause = match faults.first() {
            Some(Fault { pointer, message, .. }) if pointer.is_empty() => message.clone(),
            Some(Fault { pointer, message, .. }) => format!("at {pointer}: {message}"),
            None => String::new(),
        };
        if count > 1 {
            cause += &format!(" That is the first of {count} faults.");
        }
        let problem = notes.blame(place.malformed(cause).with_errors(faults));
        Entry { excerpt, ..Entry::new(line, Err(problem)) }
    }

    /// The JSON pointer of the value that starts at `offset`.
    fn pointer(&self, offset: usize) -> String {
        let (mut pointer, mut value) = (String::new(), self.root);
        while let Some(outer) = value.filter(|outer| outer.start() < offset) {
            let step = match outer {
                Value::Array(list) => {
                    let index = list.elements.partition_point(|it| it.start() <= offset);
                    index.checked_sub(1).map(|index| (index.to_string(), &list.elements[index]))
                }
                Value::Object(object) => {
                    let members = &object.properties;
                    let before =
                        &members[..members.partition_point(|it| it.value.start() <= offset)];
                    before.last().map(|it| (it.name.as_str().chars().take(40).collect(), &it.value))
                }
                _ => None,
            };
            value = step.map(|(key, inner)| {
                pointer += &format!("/{}", key.replace('~', "~0").replace('/', "~1"));
                inner
            });
        }
        pointer
    }

    /// The text round the present place, and how many characters of it lie before the place.
    fn excerpt(&self) -> Option<Box<(String, usize)>> {
        let (before, after) = self.text.split_at_checked(self.offset)?;
        let in_line = |symbol: &char| *symbol != '\n';
        let before = Vec::from_iter(before.chars().rev().take_while(in_line).take(60));
        let text = before.iter().rev().copied().chain(after.chars().take_while(in_line));
        Some(Box::new((text.take(100).collect(), before.len())))
    }
}

/// From 0 for nothing in common to 1 for the same word.
pub(super) fn likeness(typed: &str, known: &str) -> f64 {
    let typed: String = typed.trim().chars().take(40).collect();
    strsim::jaro_winkler(&typed.to_ascii_lowercase(), known)
}

/// The fault of an object that lacks `key`, with any key of its that may be a slip for it.
pub(super) fn missing(object: &Value, key: &str, cause: &str) -> Misread {
    let members = object.as_object().into_iter().flat_map(|object| &object.properties);
    match members.map(|it| it.name.as_str()).find(|it| (0.8..1.0).contains(&likeness(it, key))) {
        Some(slip) => {
            Misread::at(object, format_args!("{cause} Should {} be \"{key}\"?", quoted(slip)))
        }
        None => Misread::at(object, cause),
    }
}
