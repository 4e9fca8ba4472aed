//! The two lists of pieces: our own, and that of Olive and YACPDB.

use checkmate_domain::{Color, Setup, Square};
use jsonc_parser::ast::Value;

use super::misread::{Misread, likeness, missing};
use crate::algebraic::{Letters, NEUTRAL, ROLES};
use crate::lines::{number, quoted};

/// `[{"type": "king", "color": "white", "position": {"row": 1, "column": "e"}}]`.
pub(super) fn listed(list: &Value, misreads: &mut Vec<Misread>) -> Setup {
    let mut setup = Setup::default();
    for value in items(list, "an array of pieces", misreads) {
        if value.as_object().is_none() {
            misreads.push(Misread::expected(value, "an object"));
            continue;
        }
        let role =
            member(value, "type").and_then(|it| word(it, "a piece type", &ROLES, |it| it.name()));
        let color =
            member(value, "color").and_then(|it| word(it, "a colour", &Color::ALL, |it| it.name()));
        let (role, color) = (kept(role, misreads), kept(color, misreads));
        let position = kept(member(value, "position"), misreads);
        match (role, color, position.and_then(|position| square(position, misreads))) {
            (Some(role), Some(color), Some(Ok(square))) => setup.place(role.of(color), square),
            (Some(role), Some(color), Some(Err(at))) => setup.place_off_board(role.of(color), at),
            _ => {}
        }
    }
    setup
}

/// `{"white": ["Kh1", "Sg5"], "black": ["Kh8"]}`.
pub(super) fn algebraic(sides: &Value, misreads: &mut Vec<Misread>) -> Setup {
    let mut setup = Setup::default();
    let Some(object) = sides.as_object() else {
        misreads.push(Misread::expected(sides, "the lists \"white\" and \"black\""));
        return setup;
    };
    for side in object.properties.iter().filter(|side| side.value.as_null_keyword().is_none()) {
        let name = side.name.as_str();
        for piece in items(&side.value, "a list of pieces", misreads) {
            let placed = match Color::from_name(name) {
                Some(color) => text(piece, "a piece such as \"Sg5\"").and_then(|word| {
                    let placed = Letters::ENGLISH.place(&mut setup, color, word);
                    placed.map_err(|cause| Misread::at(piece, cause))
                }),
                None if name == "neutral" => Err(Misread::at(piece, NEUTRAL)),
                None => Err(Misread::at(piece, format_args!("{} is no colour.", quoted(name)))),
            };
            kept(placed, misreads);
        }
    }
    setup
}

/// The square of a position, or its words if they name none. `None` if it cannot be read.
fn square(position: &Value, misreads: &mut Vec<Misread>) -> Option<Result<Square, String>> {
    if position.as_object().is_none() {
        let wanted = "an object such as {\"row\": 4, \"column\": \"e\"}";
        return kept(Err(Misread::expected(position, wanted)), misreads);
    }
    let row = kept(member(position, "row").and_then(row), misreads);
    let column = member(position, "column").and_then(|it| text(it, "a column from \"a\" to \"h\""));
    let (column, (row, numeral)) = (kept(column, misreads)?, row?);
    let rank = (1..=8).position(|whole| f64::from(whole) == row);
    let file = (b'a'..=b'h').position(|letter| column.as_bytes().eq_ignore_ascii_case(&[letter]));
    let square = file.zip(rank).and_then(|(file, rank)| Square::new(file as u8, rank as u8));
    Some(square.ok_or_else(|| format!("row {numeral:.40}, column {}", quoted(column))))
}

fn kept<T>(read: Result<T, Misread>, misreads: &mut Vec<Misread>) -> Option<T> {
    read.map_err(|misread| misreads.push(misread)).ok()
}

fn items<'a>(list: &'a Value, wanted: &str, misreads: &mut Vec<Misread>) -> &'a [Value<'a>] {
    let array = list.as_array().ok_or_else(|| Misread::expected(list, wanted));
    kept(array, misreads).map_or(&[], |array| &array.elements)
}

/// The member with this key, in any letter case. A null is no member.
fn member<'a>(object: &'a Value, key: &str) -> Result<&'a Value<'a>, Misread> {
    let all = object.as_object().into_iter().flat_map(|object| &object.properties);
    let named = all.filter(|member| member.name.as_str().trim().eq_ignore_ascii_case(key));
    let mut values = named.map(|member| &member.value).filter(|it| it.as_null_keyword().is_none());
    match (values.next(), values.next()) {
        (Some(only), None) => Ok(only),
        (_, Some(second)) => Err(Misread::at(second, format_args!("\"{key}\" is given twice."))),
        (None, None) => Err(missing(object, key, &format!("\"{key}\" is missing."))),
    }
}

fn text<'a>(value: &'a Value, wanted: &str) -> Result<&'a str, Misread> {
    let text = value.as_string_lit().map(|text| text.value.trim());
    text.filter(|text| !text.is_empty()).ok_or_else(|| Misread::expected(value, wanted))
}

/// A row, bare or in a string, and how it is written.
fn row<'a>(value: &'a Value) -> Result<(f64, &'a str), Misread> {
    let numeral = match value {
        Value::NumberLit(number) => number.value,
        Value::StringLit(text) if text.value.contains(|c: char| c.is_ascii_digit()) => {
            text.value.trim()
        }
        _ => "",
    };
    let row = number(numeral).ok_or_else(|| Misread::expected(value, "a row from 1 to 8"))?;
    Ok((row, numeral))
}

fn word<T: Copy>(
    value: &Value,
    what: &str,
    choices: &[T],
    name: fn(&T) -> &'static str,
) -> Result<T, Misread> {
    let word = text(value, what)?;
    choices.iter().find(|choice| name(choice).eq_ignore_ascii_case(word)).copied().ok_or_else(
        || {
            let names: Vec<&str> = choices.iter().map(name).collect();
            let nearest =
                names.iter().max_by(|a, b| likeness(word, a).total_cmp(&likeness(word, b)));
            let (word, nearest, names) = (quoted(word), nearest.unwrap_or(&""), names.join(", "));
            let cause = format!(
                "{word} is not {what}. The nearest is \"{nearest}\"; the choices are {names}."
            );
            Misread::at(value, cause)
        },
    )
}
