//! The lines of a backup. The names here are in users' files for ever: add to them, and change none.

use std::collections::BTreeMap;

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::inbound::transfer::StoppedClock;
use checkmate_ports::outbound::backup::GameRecord;
use checkmate_ports::outbound::catalogue::is_game_id;
use checkmate_ports::outbound::game_log::{EventRecord, SeatRecord, SetupRecord};
use checkmate_ports::outbound::marks::Mark;
use checkmate_ports::outbound::statistics::WriterRecord;
use serde::{Deserialize, Serialize};

/// Far past any real count or time, and far short of where a sum of them would overflow.
const GREATEST: u64 = 100_000_000_000_000;

#[derive(Deserialize, Serialize)]
pub(super) struct Header {
    pub format: String,
    pub version: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Line {
    Writer(Writer),
    Deletion(Deletion),
    Game(Box<Game>),
    End(End),
}

#[derive(PartialEq, Deserialize, Serialize)]
pub(super) struct End {
    pub writers: u64,
    /// Format 1 has none.
    #[serde(default)]
    pub deletions: u64,
    pub games: u64,
    pub crc32: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Writer {
    id: String,
    day: Option<String>,
    counts: BTreeMap<String, u64>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Deletion {
    id: String,
    at_ms: i64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Clock {
    stopped_ms: i64,
    outages: Vec<[i64; 2]>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    id: String,
    variant: String,
    fen: String,
    rules: String,
    time_control: Option<String>,
    abort_at_ms: Option<i64>,
    white: Seat,
    black: Seat,
    listed: bool,
    tags: Vec<(String, String)>,
    events: Vec<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
}

/// Defines a part of a line that has the same fields as a record, and leaves out those not set.
macro_rules! like {
    ($name:ident: $record:ident { $($field:ident: $type:ty),*; $($optional:ident: $inner:ty),* }) => {
        #[derive(Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $($field: $type,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] $optional: Option<$inner>,)*
        }

        impl From<$record> for $name {
            fn from(record: $record) -> Self {
                Self { $($field: record.$field,)* $($optional: record.$optional,)* }
            }
        }

        #[allow(clippy::needless_update, reason = "only an event has a further field")]
        impl From<$name> for $record {
            fn from(part: $name) -> Self {
                Self { $($field: part.$field,)* $($optional: part.$optional,)* ..Self::default() }
            }
        }
    };
}

like!(Seat: SeatRecord { ; name: String, token_hash: String, engine_level: i64, engine_name: String });
like!(Event: EventRecord {
    kind: String, at_ms: i64, token: i64;
    seat: String, uci: String, detail: String, result: String, white_ms: i64, black_ms: i64
});

impl From<WriterRecord> for Writer {
    fn from(WriterRecord { id, day, totals }: WriterRecord) -> Self {
        let counted = totals.iter().filter(|&(_, count)| count > 0);
        Self {
            id: id.to_string(),
            day: day.map(|day| day.to_string()),
            counts: counted.map(|(counter, count)| (counter.key().to_owned(), count)).collect(),
        }
    }
}

impl Writer {
    pub(super) fn record(self) -> Result<WriterRecord, &'static str> {
        let mut totals = Tally::default();
        for (key, count) in self.counts {
            if count > GREATEST {
                return Err("a count is impossibly large");
            }
            totals[Counter::from_key(&key).ok_or("a counter is unknown")?] = count;
        }
        let id = self.id.parse().map_err(|_| "the writer's id is not hexadecimal")?;
        let day = self.day.map(|day| day.parse()).transpose().map_err(|_| "the day is no date")?;
        Ok(WriterRecord { id, day, totals })
    }
}

impl From<Mark> for Deletion {
    fn from((id, at_ms): Mark) -> Self {
        Self { id, at_ms }
    }
}

impl Deletion {
    pub(super) fn mark(self) -> Result<Mark, &'static str> {
        check_id(&self.id)?;
        check_times([self.at_ms]).map(|()| (self.id, self.at_ms))
    }
}

impl Game {
    pub(super) fn new(
        GameRecord { id, mut events }: GameRecord,
        clock: Option<StoppedClock>,
    ) -> Self {
        let setup = *events.first_mut().and_then(|first| first.setup.take()).unwrap_or_default();
        Self {
            id,
            variant: setup.variant,
            fen: setup.fen,
            rules: setup.rules,
            time_control: setup.time_control,
            abort_at_ms: setup.abort_at_ms,
            white: setup.white.into(),
            black: setup.black.into(),
            listed: setup.is_listed,
            tags: setup.tags,
            events: events.into_iter().map(Into::into).collect(),
            clock: clock.map(|StoppedClock { since_ms, outages }| Clock {
                stopped_ms: since_ms,
                outages: outages.into_iter().map(|outage| [outage.start, outage.end]).collect(),
            }),
        }
    }

    pub(super) fn record(self) -> Result<(GameRecord, Option<StoppedClock>), &'static str> {
        let is_tag = |(name, value): &(String, String)| {
            !name.contains(|c: char| c == '=' || c.is_control())
                && !value.contains(char::is_control)
        };
        check_id(&self.id)?;
        if !self.tags.iter().all(is_tag) {
            return Err("a tag holds a character that it may not");
        }
        let times = self.events.iter().flat_map(|it| [Some(it.at_ms), it.white_ms, it.black_ms]);
        check_times(times.chain([self.abort_at_ms]).flatten())?;
        if let Some(Clock { stopped_ms, outages }) = &self.clock {
            check_times(outages.iter().flatten().chain([stopped_ms]).copied())?;
        }
        let clock = self.clock.map(|Clock { stopped_ms, outages }| StoppedClock {
            since_ms: stopped_ms,
            outages: outages.into_iter().map(|[start, end]| start..end).collect(),
        });
        let setup = SetupRecord {
            variant: self.variant,
            fen: self.fen,
            rules: self.rules,
            time_control: self.time_control,
            abort_at_ms: self.abort_at_ms,
            white: self.white.into(),
            black: self.black.into(),
            is_listed: self.listed,
            tags: self.tags,
        };
        let mut events: Vec<EventRecord> = self.events.into_iter().map(Into::into).collect();
        events.first_mut().ok_or("the game has no events")?.setup = Some(Box::new(setup));
        Ok((GameRecord { id: self.id, events }, clock))
    }
}

fn check_id(id: &str) -> Result<(), &'static str> {
    is_game_id(id).then_some(()).ok_or("a game's id is up to 64 ASCII letters and digits")
}

fn check_times(times_ms: impl IntoIterator<Item = i64>) -> Result<(), &'static str> {
    let are_near = times_ms.into_iter().all(|ms| ms.unsigned_abs() <= GREATEST);
    are_near.then_some(()).ok_or("a time is impossibly far off")
}
