//! Many games at once, each with a watcher.
//!
//! Moves are due at a steady rate whatever the server does, and each is timed from when it was due,
//! so a stall counts against every move that it holds up.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::sync::{Mutex, mpsc};
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{sleep, timeout};

use crate::connection::{Connection, between};
use crate::server::Server;
use crate::{Fallible, scores};

/// How many different games are played.
const SCORES: usize = 64;
/// How long the server has to catch up once the last move is due.
const GRACE: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Args {
    /// The checkmate binary
    #[arg(long, env = "CHECKMATE", default_value = "target/release/checkmate")]
    binary: PathBuf,
    /// The store's URL
    #[arg(long, default_value = "memory")]
    store: String,
    /// Where in the store the games go. They are left there
    #[arg(long, default_value = "benchmark")]
    namespace: String,
    /// How many games are played at once
    #[arg(long, default_value = "10000")]
    games: NonZeroUsize,
    /// Moves a second, over all games
    #[arg(long, default_value = "1000")]
    rate: NonZeroUsize,
    /// How long moves are timed
    #[arg(long, default_value = "30")]
    seconds: NonZeroUsize,
    /// How many plies each game is played on before that
    #[arg(long, default_value_t = 80)]
    opening: usize,
    /// How many connections carry the moves
    #[arg(long, default_value = "64")]
    connections: NonZeroUsize,
    /// Exit with 1 if the 99th percentile from move to answer is over this
    #[arg(long, value_name = "MS")]
    max_p99: Option<f64>,
}

struct WatchedGame {
    id: String,
    tokens: [String; 2],
    score: Rc<[String]>,
    /// Held while a move is on its way, so that a game's moves go in order.
    ply: Mutex<usize>,
    /// When each timed move that its watcher has yet to hear was due.
    unheard: RefCell<VecDeque<Instant>>,
}

#[derive(Default)]
struct Tally {
    answers: RefCell<Vec<Duration>>,
    sightings: RefCell<Vec<Duration>>,
}

pub async fn run(args: &Args) -> Fallible {
    let connections = args.games.get() + args.connections.get() + 16;
    let (server, address) =
        Server::start(&args.binary, &args.store, &args.namespace, connections, "")?;
    let (tally, elapsed) = LocalSet::new().run_until(play(args, address)).await?;

    let Args { games, rate, .. } = args;
    let store = args.store.split(':').next().unwrap_or_default();
    let moves = tally.answers.borrow().len();
    let reached = moves as f64 / elapsed.as_secs_f64();
    println!(
        "{store}: {games} watched games, {moves} moves at {reached:.0} a second ({rate} asked)"
    );
    let p99 = report("move to answer", tally.answers.take());
    report("move to watcher", tally.sightings.take());
    if let Some(peak) = server.peak_memory() {
        println!("server's peak memory\t{peak}");
    }
    match args.max_p99 {
        Some(limit) if p99 > limit => Err(format!("p99 is over {limit} ms").into()),
        _ => Ok(()),
    }
}

async fn play(args: &Args, address: SocketAddr) -> Fallible<(Rc<Tally>, Duration)> {
    let (games, moves) = (args.games.get(), args.rate.get() * args.seconds.get());
    let mut random = fastrand::Rng::with_seed(1);
    let plies = args.opening + moves.div_ceil(games);
    if plies > 1000 {
        return Err("each game would take over 1000 plies: ask for more games".into());
    }
    let scores: Vec<Rc<[String]>> =
        (0..SCORES.min(games)).map(|_| scores::unfinished(plies, &mut random).into()).collect();
    let mut movers =
        try_join_all((0..args.connections.get()).map(|_| Connection::open(address))).await?;

    let (tally, watched) = (Rc::new(Tally::default()), RefCell::new(Vec::new()));
    let (to_create, watchers) = (RefCell::new(0..games), RefCell::new(JoinSet::new()));
    let next_game = || to_create.borrow_mut().next();
    try_join_all(movers.iter_mut().map(async |mover| {
        while let Some(index) = next_game() {
            let game = Rc::new(
                WatchedGame::create(mover, &scores[index % scores.len()], args.opening).await?,
            );
            let mut watcher = Connection::open(address).await?;
            watcher.watch(&game.id).await?;
            let version = watcher.event().await?;
            watchers.borrow_mut().spawn_local(watch(watcher, version, game.clone(), tally.clone()));
            watched.borrow_mut().push(game);
        }
        Fallible::Ok(())
    }))
    .await?;
    let (watched, mut watchers) = (watched.into_inner(), watchers.into_inner());

    let started = Instant::now();
    let schedule = Mutex::new(metronome(started, args.rate.get(), moves));
    let next_move = async || schedule.lock().await.recv().await;
    let moving = try_join_all(movers.iter_mut().map(async |mover| {
        while let Some((index, due)) = next_move().await {
            let game = &watched[index % games];
            game.unheard.borrow_mut().push_back(due);
            game.play(mover).await?;
            tally.answers.borrow_mut().push(due.elapsed());
        }
        Fallible::Ok(())
    }));
    let finishing = async {
        moving.await?;
        let elapsed = started.elapsed();
        while tally.sightings.borrow().len() < moves {
            sleep(Duration::from_millis(10)).await;
        }
        Fallible::Ok(elapsed)
    };
    let deadline = Duration::from_secs(args.seconds.get() as u64) + GRACE;
    let elapsed = tokio::select! {
        finished = timeout(deadline, finishing) => finished.map_err(|_| "the server fell too far behind")??,
        Some(ended) = watchers.join_next() => match ended?? {},
    };
    Ok((tally, elapsed))
}

/// Each move's number, at the moment when it is due. On a thread of its own, since Tokio's timers
/// are a millisecond coarse.
fn metronome(
    start: Instant,
    rate: usize,
    moves: usize,
) -> mpsc::UnboundedReceiver<(usize, Instant)> {
    let (sender, receiver) = mpsc::unbounded_channel();
    thread::spawn(move || {
        (0..moves).try_for_each(|index| {
            let due = start + Duration::from_secs_f64(index as f64 / rate as f64);
            thread::sleep(due.saturating_duration_since(Instant::now()));
            sender.send((index, due))
        })
    });
    receiver
}

impl WatchedGame {
    async fn create(
        mover: &mut Connection,
        score: &Rc<[String]>,
        opening: usize,
    ) -> Fallible<Self> {
        let created = mover.post("/games", "none", r#"{"time_control": "36000+2"}"#).await?;
        let tokens = between(created, r#""tokens":{"#, '}')?;
        let token = |key| between(tokens, key, '"').map(str::to_owned);
        let game = Self {
            id: between(created, r#""id":""#, '"')?.to_owned(),
            tokens: [token(r#""white":""#)?, token(r#""black":""#)?],
            score: Rc::clone(score),
            ply: Mutex::new(0),
            unheard: RefCell::default(),
        };
        for _ in 0..opening {
            game.play(mover).await?;
        }
        Ok(game)
    }

    async fn play(&self, mover: &mut Connection) -> Fallible {
        let mut ply = self.ply.lock().await;
        let body = format!(r#"{{"move": "{}", "version": {}}}"#, self.score[*ply], *ply + 1);
        let path = format!("/games/{}/moves", self.id);
        let answer = mover.post(&path, &self.tokens[*ply % 2], &body).await?;
        *ply += 1;
        let is_played = between(answer, r#""ply":"#, ',')?.parse() == Ok(*ply);
        if is_played { Ok(()) } else { Err("an answer does not show its move".into()) }
    }
}

/// Ends only if the stream does, or a change is missed or repeated.
async fn watch(
    mut watcher: Connection,
    mut version: usize,
    game: Rc<WatchedGame>,
    tally: Rc<Tally>,
) -> Fallible<Infallible> {
    loop {
        version += 1;
        let id = watcher.event().await?;
        let due = game.unheard.borrow_mut().pop_front().filter(|_| id == version);
        let due = due.ok_or_else(|| format!("a watcher got version {id}, not {version}"))?;
        tally.sightings.borrow_mut().push(due.elapsed());
    }
}

/// Prints one line, and gives the 99th percentile in milliseconds.
fn report(what: &str, mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    let [p50, p99, max] = [50, 99, 100]
        .map(|percent| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0);
    println!("{what}\tp50 {p50:.2} ms\tp99 {p99:.2} ms\tmax {max:.2} ms");
    p99
}
