//! What one game costs a server: its bytes in the cache, and the rules' time for a move.

use std::alloc::System;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use checkmate_application::games::{Dependencies, Engines, GameService, Settings};
use checkmate_domain::Game;
use checkmate_domain::hosted::{Action, Decision, HostedGame, Terms};
use checkmate_domain::variants::Variants;
use checkmate_memory::MemoryStore;
use checkmate_pool::Pool;
use checkmate_ports::inbound::games::{Games, NewGame, NewSeat};
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{StoreError, StoreResult};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::{Fallible, scores};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const TIME_CONTROL: &str = "5400+30";
const BYTES_LIMIT: usize = 5000;
const LONG_GAME: usize = 2000;
/// How many plies are timed at each end of the long game.
const STRETCH: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// How many games the bytes are averaged over
    #[arg(long, default_value = "2000")]
    games: NonZeroUsize,
    /// How often the long game is played; the fastest round counts
    #[arg(long, default_value = "200")]
    rounds: NonZeroUsize,
}

pub async fn run(args: &Args) -> Fallible {
    let mut random = fastrand::Rng::with_seed(1);
    let (bytes, blocks) = cached_game(args.games.get(), &mut random).await?;
    println!("a cached 40-move game\t{bytes} bytes in {blocks} allocations");

    let score = scores::unfinished(LONG_GAME, &mut random);
    let (mut early, mut late) = (Duration::MAX, Duration::MAX);
    for _ in 0..args.rounds.get() {
        let (first, last) = stretches(&score)?;
        (early, late) = (early.min(first), late.min(last));
    }
    let [early, late] = [early, late].map(|time| time.as_nanos() as f64 / STRETCH as f64);
    println!("a move among the first {STRETCH} plies\t{early:.0} ns");
    println!("a move among the last {STRETCH} of {LONG_GAME}\t{late:.0} ns\t{:.2}x", late / early);
    if bytes < BYTES_LIMIT {
        Ok(())
    } else {
        Err(format!("a game is over {BYTES_LIMIT} bytes").into())
    }
}

/// The heap that the real service asks for, for each timed game between two named players: its
/// place in the cache and its alarm included.
async fn cached_game(games: usize, random: &mut fastrand::Rng) -> Fallible<(usize, usize)> {
    let scores: Vec<_> = (0..16).map(|_| scores::unfinished(80, random)).collect();
    let world = Arc::new(World::default());
    let (service, _background) = GameService::start(Dependencies {
        openings: Arc::new(checkmate_openings::LichessOpenings),
        log: world.clone(),
        marks: Arc::new(MemoryStore::new()),
        time: world.clone(),
        variants: Variants::built_in(),
        engines: Engines::default(),
        judge: scores::judge(),
        pool: Pool::default(),
        settings: Settings::default(),
    });
    let seats = ["The first player", "The second player"]
        .map(|name| NewSeat { name: Some(name.into()), engine: None });
    let request =
        NewGame { time_control: Some(TIME_CONTROL.parse()?), seats, ..NewGame::default() };

    let before = in_use();
    for score in scores.iter().cycle().take(games) {
        world.0.store(0, Relaxed);
        let game = service.create(request.clone()).await?;
        for (ply, text) in score.iter().enumerate() {
            world.0.fetch_add(random.i64(1000..120_000), Relaxed);
            let token = game.tokens[ply % 2].as_deref().ok_or("a person has a token")?;
            service.act(&game.view.id, token, Action::Move(text.clone()), None).await?;
        }
    }
    if service.activity().games != games {
        return Err("not every game is in the cache".into());
    }
    let after = in_use();
    Ok(((after.0 - before.0) / games, (after.1 - before.1) / games))
}

fn in_use() -> (usize, usize) {
    let heap = HEAP.stats();
    (heap.bytes_allocated - heap.bytes_deallocated, heap.allocations - heap.deallocations)
}

/// The time that the rules take over the first plies of `score`, and over the last: reading each
/// move, the clock, and every way in which the game may end.
fn stretches(score: &[String]) -> Fallible<(Duration, Duration)> {
    let mut terms = Terms::default();
    terms.time_control = Some(TIME_CONTROL.parse()?);
    let mut game = HostedGame::new(Box::new(<Game>::default()), terms, 0);
    let actions: Vec<_> = score.iter().cloned().map(Action::Move).collect();
    let mut play = |actions: &[Action]| -> Fallible<Duration> {
        let started = Instant::now();
        for action in actions {
            let (side, now_ms) = (game.game().turn(), game.changed_at_ms() + 5000);
            let Decision::Record(event) = game.decide(side, action, now_ms)? else {
                return Err("a move was not recorded".into());
            };
            black_box((game.due(now_ms), game.ending_after(&event)));
            game.apply(&event)?;
        }
        Ok(started.elapsed())
    };
    let early = play(&actions[..STRETCH])?;
    play(&actions[STRETCH..actions.len() - STRETCH])?;
    Ok((early, play(&actions[actions.len() - STRETCH..])?))
}

/// A store that keeps nothing, so that only the cache is weighed, and a time that wakes nobody.
#[derive(Default)]
struct World(AtomicI64);

#[async_trait]
impl Time for World {
    fn now_ms(&self) -> i64 {
        self.0.load(Relaxed)
    }

    async fn sleep_until(&self, _: i64) {
        std::future::pending().await
    }
}

#[async_trait]
impl GameLog for World {
    async fn append(&self, _: &str, _: Option<EventId>, _: &EventRecord) -> StoreResult<Append> {
        Ok(Append::Stored)
    }

    async fn announce(&self, _: &str, _: u32) -> StoreResult<()> {
        Err(unkept())
    }

    async fn read(&self, _: &str, _: u32) -> StoreResult<Vec<EventRecord>> {
        Err(unkept())
    }

    async fn changes(&self, _: Option<&FeedCursor>) -> StoreResult<Changes> {
        Err(unkept())
    }

    async fn idle_games(&self, _: i64, _: usize) -> StoreResult<Vec<String>> {
        Err(unkept())
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        Ok(None)
    }

    async fn delete_if_idle(&self, _: &str, _: i64) -> StoreResult<bool> {
        Err(unkept())
    }
}

fn unkept() -> StoreError {
    StoreError::Unavailable("this store keeps nothing".to_owned())
}
