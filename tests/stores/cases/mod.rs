//! What every store owes, and the samples that the cases share.

pub mod catalogue;
pub mod clocks;
pub mod durability;
pub mod failures;
pub mod games;
pub mod hosted;
pub mod marks;
pub mod model;
pub mod retries;
pub mod rights;
pub mod servers;
pub mod start;
pub mod statistics;
pub mod transfer;
pub mod upgrade;
pub mod urls;

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::outbound::Store;
use checkmate_ports::outbound::game_log::{Append, EventId, EventRecord, SetupRecord};
use checkmate_ports::outbound::statistics::{WriterId, WriterRecord};
use checkmate_ports::{Day, DayRange};

use serde_json::Value;

use crate::common::{self, Reply, Server, eventually};
use crate::rig::{Rig, block_on, patiently};

/// Scholar's mate: a win for White, by a queen.
const MATE: &str = r#"{"fen": "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR"}"#;

/// A different count for each counter, so that no two columns can be confused.
fn tally(scale: u64) -> Tally {
    let mut tally = Tally::default();
    for (&counter, place) in Counter::ALL.iter().zip(1..) {
        tally[counter] = scale * place;
    }
    tally
}

fn mates(count: u64) -> Tally {
    let mut tally = Tally::default();
    (tally[Counter::WhiteWins], tally[Counter::Queen]) = (count, count);
    tally
}

/// A first event with only what it must have.
fn created(at_ms: i64) -> EventRecord {
    let setup = SetupRecord {
        variant: "standard".into(),
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
        rules: "fide".into(),
        ..SetupRecord::default()
    };
    EventRecord { setup: Some(setup.into()), ..event("created", at_ms) }
}

fn moved(uci: &str, at_ms: i64) -> EventRecord {
    EventRecord { uci: Some(uci.into()), ..event("moved", at_ms) }
}

fn event(kind: &str, at_ms: i64) -> EventRecord {
    EventRecord { kind: kind.into(), at_ms, token: fastrand::i64(..), ..EventRecord::default() }
}

/// A game that uses every field, with text and numbers that a careless store would mangle.
fn full_game() -> Vec<EventRecord> {
    let mut first = created(1_700_000_000_000);
    let setup = first.setup.as_mut().unwrap();
    (setup.time_control, setup.abort_at_ms) = (Some("40/5400+30:1800+30".into()), Some(i64::MAX));
    setup.white.name = Some(r#"$length O'Kelly"; -- \ {x} ♞ 李 🐴"#.into());
    setup.black.name = Some(String::new());
    (setup.white.token_hash, setup.black.token_hash) = (Some("0123".into()), Some("1e10".into()));
    (setup.white.engine_level, setup.black.engine_level) = (Some(0), Some(8));
    (setup.white.engine_name, setup.black.engine_name) =
        (Some("null".into()), Some(" fish ".into()));
    setup.is_listed = true;
    setup.tags = vec![("Event".into(), "a=b, {c}: 'd' %20".into()), ("Round".into(), "1".into())];
    let mut last = moved("c7c5", 1_700_000_000_002);
    (last.seat, last.detail) = (Some("black".into()), Some("double_step".into()));
    (last.result, last.token) = (Some("1/2-1/2".into()), i64::MIN);
    (last.white_ms, last.black_ms) = (Some(0), Some((1 << 53) + 1));
    vec![first, moved("e2e4", 1_700_000_000_001), last]
}

fn writer(id: u128, day: Option<&str>, totals: Tally) -> WriterRecord {
    WriterRecord { id: WriterId(id), day: day.map(|day| day.parse().unwrap()), totals }
}

fn save_all(store: &dyn Store, writers: &[WriterRecord]) {
    block_on(patiently(async || store.save(writers).await));
}

fn save(store: &dyn Store, id: u128, totals: Tally) {
    save_all(store, &[writer(id, None, totals)]);
}

fn save_on(store: &dyn Store, day: &str, id: u128, totals: Tally) {
    save_all(store, &[writer(id, Some(day), totals)]);
}

fn days(store: &dyn Store, range: DayRange) -> Vec<(Day, Tally)> {
    block_on(patiently(async || store.days(range).await))
}

/// Runs a command that must succeed on the rig's store, and gives its lines of JSON.
fn command(rig: &Rig, words: &[&str]) -> Vec<Value> {
    let finished =
        common::run(&[words, &["--store", rig.url(), "--namespace", &rig.namespace]].concat());
    assert_eq!(finished.code, 0, "{finished:?}");
    finished.json_lines()
}

fn totals(store: &dyn Store) -> Tally {
    block_on(patiently(async || store.totals().await))
}

/// Names the last event of `log`.
fn end(log: &[EventRecord]) -> Option<EventId> {
    log.last().map(|last| EventId { sequence: log.len() as u32 - 1, token: last.token })
}

fn append(store: &dyn Store, game: &str, after: Option<EventId>, event: &EventRecord) -> Append {
    block_on(patiently(async || store.append(game, after, event).await))
}

fn write_game(store: &dyn Store, game: &str, events: &[EventRecord]) {
    for (length, event) in events.iter().enumerate() {
        assert_eq!(append(store, game, end(&events[..length]), event), Append::Stored);
    }
}

fn delete(store: &dyn Store, game: &str) {
    block_on(patiently(async || store.delete_if_idle(game, i64::MAX).await));
}

fn read(store: &dyn Store, game: &str, from: u32) -> Vec<EventRecord> {
    block_on(patiently(async || store.read(game, from).await))
}

/// Sends [`MATE`], and returns whether its count was stored rather than held.
fn judge(server: &Server) -> bool {
    is_stored(&server.post("/checkmate/detector", MATE))
}

fn is_stored(reply: &Reply) -> bool {
    assert_eq!(reply.expect(200)["winner"], "white");
    match reply.header("statistics") {
        Some("stored") => true,
        Some("held") => false,
        other => panic!("the Statistics header is {other:?}"),
    }
}

/// Sends [`MATE`] until one is stored, which covers all before it. Returns how many it sent.
fn judge_until_stored(server: &Server) -> u64 {
    let mut sent = 0;
    eventually("a count is stored", || {
        sent += 1;
        judge(server).then_some(sent)
    })
}

/// White's wins, as soon as the server can read them.
fn white_wins(server: &Server) -> u64 {
    let read = || Some(server.get("/checkmate/stats")).filter(|reply| reply.status != 503);
    eventually("the statistics can be read", read).expect(200)["win_distribution"]["white"]
        .as_u64()
        .unwrap()
}
