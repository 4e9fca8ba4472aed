//! The one flat form of an event, from which every store takes its columns.

use std::str::FromStr;

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::outbound::game_log::{Append, EventId, EventRecord, SetupRecord};
use checkmate_ports::outbound::{StoreError, StoreResult};

/// The fields of every event.
pub const EVENT: &[Column<EventRecord>] = columns! {
    "kind" = kind: String, "What happened, such as `created`, `moved` or `resigned`.";
    "seat" = seat: Option<String>, "Who acted, or whom a ruling concerns: `white` or `black`.";
    "uci" = uci: Option<String>, "The move played, in UCI.";
    "detail" = detail: Option<String>, "Text whose meaning depends on `kind`, as the [overview](README.md) lists.";
    "result" = result: Option<String>, "The game's result, on the event that ends it.";
    "at_ms" = at_ms: i64, "When it happened, in milliseconds since 1970.";
    "white_ms" = white_ms: Option<i64>, "White's remaining time after the event.";
    "black_ms" = black_ms: Option<i64>, "Black's remaining time after the event.";
    "append_token" = token: i64, "Random for each append, so that a retry knows its own event, and the next append can name it.";
};

/// The fields of [`GAME`] that the first format has.
pub const SETUP: &[Column<SetupRecord>] = GAME.split_at(13).0;

/// The fields of [`GAME`] that came with the catalogue.
pub const LISTING: &[Column<SetupRecord>] = GAME.split_at(SETUP.len()).1;

/// The fields that a game's first event adds.
pub const GAME: &[Column<SetupRecord>] = columns! {
    "variant" = variant: String, "The variant's name.";
    "fen" = fen: String, "The start position.";
    "rules" = rules: String, "`fide` or `online`.";
    "time_control" = time_control: Option<String>, "The time control, as the API spells it.";
    "abort_at_ms" = abort_at_ms: Option<i64>, "When a timed game is aborted unless both sides have moved.";
    "white_name" = white.name: Option<String>, "The player's name.";
    "white_token_hash" = white.token_hash: Option<String>, "The SHA-256 of the seat's token.";
    "white_engine_level" = white.engine_level: Option<i64>, "The built-in engine's level, if it has the seat.";
    "white_engine_name" = white.engine_name: Option<String>, "A UCI engine's configured name, if it has the seat.";
    "black_name" = black.name: Option<String>, "The player's name.";
    "black_token_hash" = black.token_hash: Option<String>, "The SHA-256 of the seat's token.";
    "black_engine_level" = black.engine_level: Option<i64>, "The built-in engine's level, if it has the seat.";
    "black_engine_name" = black.engine_name: Option<String>, "A UCI engine's configured name, if it has the seat.";
    "listed" = is_listed: bool, "1 if people who do not know its id may find it, and otherwise 0.";
    "tags" = tags: Vec<(String, String)>, "Its PGN tags, with `Name=value` on each line.";
};

/// One field of the record `R`.
pub struct Column<R> {
    /// Its name in every store.
    pub name: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Whether every record has it.
    pub required: bool,
    /// A sentence for the manual.
    pub meaning: &'static str,
    get: fn(&R) -> Option<Value>,
    set: fn(&mut R, Value) -> Option<()>,
}

/// The two types that every database has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// UTF-8.
    Text,
    /// Signed, 64 bits.
    Integer,
}

/// What a [`Column`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// UTF-8.
    Text(String),
    /// Signed, 64 bits.
    Integer(i64),
}

impl<R> Column<R> {
    /// Its value in `record`.
    pub fn get(&self, record: &R) -> Option<Value> {
        (self.get)(record)
    }
}

impl Column<SetupRecord> {
    /// For stores that nest the players: the seat that it describes, and its name within it.
    pub fn seat(&self) -> Option<(&'static str, &'static str)> {
        self.name.split_once('_').filter(|(seat, _)| matches!(*seat, "white" | "black"))
    }
}

/// Builds a record from the value that `read` finds for each column.
pub fn decode<R: Default>(
    columns: &[Column<R>],
    mut read: impl FnMut(&Column<R>) -> StoreResult<Option<Value>>,
) -> StoreResult<R> {
    let mut record = R::default();
    for column in columns {
        match read(column)? {
            Some(value) => (column.set)(&mut record, value).ok_or_else(|| damaged(column.name))?,
            None if column.required => return Err(damaged(column.name)),
            None => {}
        }
    }
    Ok(record)
}

/// Builds a tally from the count that `read` finds for each counter's key. Nothing is zero.
pub fn tally(mut read: impl FnMut(&str) -> StoreResult<Option<i64>>) -> StoreResult<Tally> {
    let mut tally = Tally::default();
    for &counter in Counter::ALL {
        tally[counter] = unsigned(counter.key(), read(counter.key())?.unwrap_or(0))?;
    }
    Ok(tally)
}

/// The counts of `totals` that are not zero, as databases keep them.
pub fn counts(totals: &Tally) -> impl Iterator<Item = (Counter, i64)> {
    totals.iter().filter(|&(_, count)| count > 0).map(|(counter, count)| (counter, signed(count)))
}

/// A stored text that stands for a day, a writer's id or a sort key.
pub fn parse<T: FromStr>(field: &str, stored: &str) -> StoreResult<T> {
    stored.parse().map_err(|_| damaged(field))
}

/// The error for a stored field that cannot be read.
pub fn damaged(field: &str) -> StoreError {
    StoreError::Corrupt(format!("`{field}` is missing or has the wrong type"))
}

/// The sequence of the event that is appended after `after`.
pub fn sequence_after(after: Option<EventId>) -> u32 {
    after.map_or(0, |last| last.sequence + 1)
}

/// The setup to store with `event`, which the first event has and no other.
pub fn setup_of(sequence: u32, event: &EventRecord) -> StoreResult<Option<&SetupRecord>> {
    if (sequence == 0) != event.setup.is_some() {
        return Err(StoreError::Corrupt("a game's first event alone holds its setup".into()));
    }
    Ok(event.setup.as_deref())
}

/// How an append ended that found its place taken by the event with `stored_token`, or found no
/// such game.
pub fn outcome(stored_token: Option<i64>, event: &EventRecord) -> Append {
    if stored_token == Some(event.token) { Append::Stored } else { Append::Conflict }
}

/// A count or a limit as databases keep it.
pub fn signed(count: impl TryInto<i64>) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// A stored count or length, which is never negative.
pub fn unsigned<T: TryFrom<i64>>(field: &str, stored: i64) -> StoreResult<T> {
    stored.try_into().map_err(|_| StoreError::Corrupt(format!("`{field}` is {stored}")))
}

/// A Rust type that fits a column.
trait Cell: Sized {
    const KIND: Kind;
    const REQUIRED: bool = true;
    fn to_value(&self) -> Option<Value>;
    fn from_value(value: Value) -> Option<Self>;
}

impl Cell for String {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Text(self.clone()))
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text) } else { None }
    }
}

impl Cell for i64 {
    const KIND: Kind = Kind::Integer;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Integer(*self))
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Integer(number) = value { Some(number) } else { None }
    }
}

impl Cell for bool {
    const KIND: Kind = Kind::Integer;
    const REQUIRED: bool = false;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Integer((*self).into()))
    }

    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(|number| number == 1)
    }
}

impl Cell for Vec<(String, String)> {
    const KIND: Kind = Kind::Text;
    const REQUIRED: bool = false;

    fn to_value(&self) -> Option<Value> {
        let lines = self.iter().map(|(name, value)| format!("{name}={value}\n"));
        (!self.is_empty()).then(|| Value::Text(lines.collect()))
    }

    fn from_value(value: Value) -> Option<Self> {
        let tag =
            |line: &str| line.split_once('=').map(|(name, value)| (name.into(), value.into()));
        String::from_value(value)?.lines().map(tag).collect()
    }
}

impl<T: Cell> Cell for Option<T> {
    const KIND: Kind = T::KIND;
    const REQUIRED: bool = false;

    fn to_value(&self) -> Option<Value> {
        self.as_ref().and_then(T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        T::from_value(value).map(Some)
    }
}

macro_rules! columns {
    ($($name:literal = $($field:ident).+: $type:ty, $meaning:literal;)*) => {
        &[$(Column {
            name: $name,
            kind: <$type>::KIND,
            required: <$type>::REQUIRED,
            meaning: $meaning,
            get: |record| <$type>::to_value(&record.$($field).+),
            set: |record, value| <$type>::from_value(value).map(|cell| record.$($field).+ = cell),
        }),*]
    };
}
use columns;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_mistyped_field_is_named() {
        assert_eq!(decode(EVENT, |_| Ok(None)), Err(damaged("kind")));
        let all_text = decode(EVENT, |_| Ok(Some(Value::Text("moved".into()))));
        assert_eq!(all_text, Err(damaged("at_ms")));
    }
}
