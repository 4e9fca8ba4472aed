//! Seeded random schedules of actions and faults on two servers, with no database, task or clock.
//!
//! The store here is as awkward as any real one: its feed is a second write, which a fault can lose,
//! and an append can land after its caller has given up.

use checkmate_domain::hosted::{Action, Forfeit, HostedGame, Offer, Player, Seat, Terms};
use checkmate_domain::variants::Variants;
use checkmate_domain::{Color, Game};
use checkmate_ports::inbound::games::GameError;
use checkmate_ports::outbound::game_log::{EventId, EventRecord};
use fastrand::Rng;

use super::intent::{Actor, Intent};
use super::next::{self, Goal, Outcome, Step};
use super::replay::Replay;
use super::state::{CachedGame, Freshness, LastAppend, Notice, Ruling};
use super::{Settings, records};

#[derive(Default)]
struct Store {
    log: Vec<EventRecord>,
    backup: Vec<EventRecord>,
    /// An append whose caller has given up, and the moment by which it lands if it can.
    straggler: Option<(EventId, EventRecord, i64)>,
    /// How many times the feed has named the game.
    announcements: usize,
    /// The events that a server was told are stored.
    confirmed: Vec<i64>,
}

impl Store {
    fn append(&mut self, last: EventId, record: &EventRecord) -> bool {
        let follows = self.log.len() == last.sequence as usize + 1
            && self.log[last.sequence as usize].token == last.token;
        self.log.extend(follows.then(|| record.clone()));
        follows
    }

    fn game(&self) -> HostedGame {
        let replay = Replay::of(&self.log, &Variants::built_in());
        replay.expect("the log can always be read").unwrap().game
    }
}

#[derive(Default)]
struct Server {
    cached: CachedGame,
    /// The call that has the lock: its action if it has one left, when it came, and its steps so far.
    call: Option<(Option<Intent>, i64, usize)>,
    alarm_ms: Option<i64>,
    heard: usize,
    asked: Vec<(EventId, Forfeit)>,
    /// What a watcher has made of all that it was told.
    watched: Option<HostedGame>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Refused,
    ReplyLost,
    Delayed,
}

#[derive(Debug, Default)]
struct Seen {
    conflicts: usize,
    divergences: usize,
    announcements: usize,
    rulings: usize,
    refusals: usize,
}

impl Server {
    fn begin(&mut self, intent: Option<Intent>, now_ms: i64) {
        self.cached.begin_call();
        self.call = Some((intent, now_ms, 0));
    }

    /// Begins what the server would do unasked, if there is anything.
    fn wake(&mut self, store: &Store, now_ms: i64) {
        let ruling = self.asked.pop();
        if let (Some((asked_at, forfeit)), Some(copy)) = (ruling, self.cached.copy_mut()) {
            copy.ruled(asked_at, forfeit, true);
        }
        let has_news = std::mem::replace(&mut self.heard, store.announcements) != self.heard;
        if has_news || ruling.is_some() || self.alarm_ms.is_some_and(|alarm| alarm <= now_ms) {
            self.begin(None, now_ms);
        }
    }

    fn step(&mut self, store: &mut Store, fault: Fault, now_ms: i64, seen: &mut Seen) {
        let Some((intent, arrived_ms, steps)) = &mut self.call else { return };
        *steps += 1;
        assert!(*steps < 100, "a call goes round in circles");
        let goal = intent.as_ref().map_or(Goal::Look, Goal::Act);
        let step = next::step(&self.cached, goal, *arrived_ms, &Settings::default());
        let watched = &mut self.watched;
        let tell = &mut |notice: Notice<'_>| match notice {
            Notice::Event { event, .. } => watched.as_mut().unwrap().apply(&event).unwrap(),
            Notice::Reloaded(game) => *watched = Some(game.clone()),
            Notice::Deleted => panic!("the game was never deleted"),
        };
        let mut is_over = false;
        match (step, self.cached.copy_mut()) {
            (Step::Finish(outcome), copy) => {
                assert_eq!(copy.unwrap().freshness, Freshness::Confirmed, "{outcome:?}");
                assert!(!matches!(outcome, Err(GameError::WrongToken | GameError::NotFound)));
                seen.refusals += usize::from(outcome.is_err());
                is_over = true;
            }
            (Step::Examine, Some(copy)) => copy.is_dead = Some(false),
            (Step::AskRuling(forfeit), Some(copy)) => {
                copy.ruling = Ruling::Awaited(forfeit);
                self.asked.push((copy.replay.last, forfeit));
                seen.rulings += 1;
            }
            (Step::Append { event, is_goal }, Some(copy)) => {
                let (last, record) =
                    (copy.replay.last, records::record(&event, None, &copy.replay.game));
                match fault {
                    Fault::None if store.append(last, &record) => {
                        store.announcements += 1;
                        store.confirmed.push(record.token);
                        copy.stored(&record, tell).unwrap();
                        intent.take_if(|_| is_goal);
                    }
                    Fault::None => {
                        copy.freshness = Freshness::Behind;
                        seen.conflicts += 1;
                    }
                    Fault::Refused => {}
                    Fault::ReplyLost => _ = store.append(last, &record),
                    Fault::Delayed => store.straggler = Some((last, record, now_ms + 10_000)),
                }
                is_over = fault != Fault::None;
                is_over.then(|| copy.failed(true, now_ms));
            }
            (_, Some(copy)) if fault != Fault::None => {
                copy.failed(false, now_ms);
                is_over = true;
            }
            (Step::ReadTail, Some(copy)) => {
                let tail = store.log.get(copy.replay.last.sequence as usize..).unwrap_or_default();
                is_over = copy.read_tail(tail, now_ms, tell).is_err();
                is_over.then(|| copy.failed(false, now_ms));
                seen.divergences += usize::from(copy.freshness == Freshness::Diverged);
            }
            (Step::Announce, Some(copy)) => {
                copy.last_append = LastAppend::Settled;
                store.announcements += 1;
                seen.announcements += 1;
            }
            _ => self.cached.read_all(&store.log, &Variants::built_in(), tell).unwrap(),
        }
        if is_over {
            self.alarm_ms = next::duties(&self.cached, now_ms, &Settings::default()).alarm_ms;
            self.call = None;
        }
    }
}

fn new_game() -> HostedGame {
    let mut terms = Terms::default();
    terms.seats = [0, 1].map(|side| Seat::new(None, Player::Person { token_hash: [side; 32] }));
    terms.time_control = "40+1".parse().ok();
    HostedGame::new(Box::new(<Game>::default()), terms, 0)
}

/// What a player might send who sees `game`, which may be out of date.
fn intent(game: &HostedGame, random: &mut Rng) -> Intent {
    let (mover, anyone) = (game.game().turn(), Color::ALL[random.usize(..2)]);
    let offer = Offer::ALL[random.usize(1..3)];
    let (side, action) = match (random.u8(..60), random.choice(game.game().legal_moves())) {
        (0, _) | (_, None) => (anyone, Action::Resign),
        (1..8, _) => (anyone, Action::Offer(offer)),
        (8..16, _) => (anyone, Action::Accept(offer)),
        (_, Some(played)) => (mover, Action::Move(played.to_string())),
    };
    let version = random.bool().then_some(game.version());
    Intent::new(Actor::Person { token_hash: [side.index() as u8; 32], action }, version)
}

fn run(seed: u64, seen: &mut Seen) {
    let (mut random, mut now_ms) = (Rng::with_seed(seed), 0);
    let log = vec![records::first_record(&new_game())];
    let mut store = Store { backup: log.clone(), log, ..Store::default() };
    let mut servers = [Server::default(), Server::default()];
    servers.iter_mut().for_each(|server| server.begin(None, 0));

    // After the last fault, the servers are left to themselves for a minute.
    let (mut turn, mut calm_until_ms) = (0, i64::MAX);
    while now_ms < calm_until_ms || servers.iter().any(|server| server.call.is_some()) {
        turn += 1;
        let is_stormy = turn < 400;
        if turn == 400 {
            calm_until_ms = now_ms + 60_000;
        }
        let is_due = |(.., by_ms): &mut (_, _, i64)| *by_ms <= now_ms || random.u8(..20) == 0;
        if let Some((last, record, _)) = store.straggler.take_if(is_due) {
            store.append(last, &record);
        }
        let server = &mut servers[random.usize(..2)];
        let faults = [Fault::Refused, Fault::ReplyLost, Fault::Delayed];
        let fault = faults.get(random.usize(..20)).filter(|_| is_stormy);
        match random.u8(..100) {
            _ if server.call.is_some() => {
                server.step(&mut store, fault.copied().unwrap_or(Fault::None), now_ms, seen);
            }
            0..3 if is_stormy => store.backup = store.log.clone(),
            3..5 if is_stormy => {
                // No feed tells of a restore. Here it stands for the reread that follows one.
                (store.log, store.straggler) = (store.backup.clone(), None);
                store.confirmed.clear();
                store.announcements += 1;
            }
            5..60 if is_stormy => {
                server.begin(server.watched.as_ref().map(|it| intent(it, &mut random)), now_ms);
            }
            _ => {
                now_ms += random.i64(0..500);
                server.wake(&store, now_ms);
            }
        }
    }
    for _ in 0..200 {
        for server in &mut servers {
            server.call.is_none().then(|| server.wake(&store, now_ms));
            server.step(&mut store, Fault::None, now_ms, seen);
        }
    }

    let truth = store.game();
    let outline = |game: &HostedGame| (game.version(), game.game().fen(), game.status());
    for server in &servers {
        assert_eq!(outline(server.watched.as_ref().unwrap()), outline(&truth), "seed {seed}");
    }
    let is_kept = |token: &i64| store.log.iter().any(|record| record.token == *token);
    assert!(store.confirmed.iter().all(is_kept), "seed {seed} lost a stored event");
    assert!(truth.due(now_ms).is_none(), "seed {seed} left a flag standing");
}

#[test]
fn whatever_fails_the_log_stays_whole_and_every_watcher_catches_up() {
    let mut seen = Seen::default();
    (0..300).for_each(|seed| run(seed, &mut seen));
    let Seen { conflicts, divergences, announcements, rulings, refusals } = seen;
    let counts = [conflicts, divergences, announcements, rulings, refusals];
    assert!(counts.iter().all(|&count| count > 100), "a case is hardly reached: {seen:?}");
}

#[test]
fn no_action_is_taken_while_a_ruling_is_awaited_and_a_late_ruling_is_void() {
    let first = records::first_record(&new_game());
    let mut cached = CachedGame::created(Replay::new(new_game(), first.token));
    cached.copy_mut().unwrap().is_dead = Some(false);
    let step = |cached: &CachedGame, action| {
        let intent = Intent::new(Actor::Person { token_hash: [0; 32], action }, None);
        next::step(cached, Goal::Act(&intent), 0, &Settings::default())
    };
    let e4 = || Action::Move("e4".into());
    let Step::Append { event, .. } = step(&cached, e4()) else { panic!("e4 is legal") };
    let Step::AskRuling(forfeit) = step(&cached, Action::Resign) else { panic!("no ruling") };
    cached.copy_mut().unwrap().ruling = Ruling::Awaited(forfeit);
    assert_eq!(step(&cached, e4()), Step::Finish(Ok(Outcome::AwaitsRuling)));

    // Another server, which knew of no resignation, has stored the move.
    let copy = cached.copy_mut().unwrap();
    let (asked_at, record) = (copy.replay.last, records::record(&event, None, &copy.replay.game));
    copy.read_tail(&[first, record], 0, &mut |_| ()).unwrap();
    copy.ruled(asked_at, forfeit, true);
    assert_eq!(copy.ruling, Ruling::NotNeeded);
}
