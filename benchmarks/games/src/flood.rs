//! One client floods each route in turn with wrk, while others ask for verdicts and play.
//!
//! Each flood follows a quiet second, and the quiet seconds together give the usual latency. It
//! needs Linux, where every address of 127.0.0.0/8 is loopback and so can be another client.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tokio::process::Command;
use tokio::time::sleep;

use crate::Fallible;
use crate::connection::{Connection, between};
use crate::server::Server;

/// Those of docs/access.md.
const LIMITS: &str = "access = { requests_per_second = 50, games_per_client = 20, \
    streams_per_client = 50, analysis_seconds_per_minute = 15 }";
/// Enough of them that none comes near its own limit.
const BYSTANDERS: u8 = 32;
const BOARD: &str = include_str!("../../../examples/scholars-mate.json");
const GAMES: &str = include_str!("../../../examples/games.pgn");
const HARD: &str = r#"{"fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "max_moves": 20}"#;
const LOCKED: &str = r#"{"fen": "8/1p1p1p1p/1P6/KP6/PP6/1P1P4/5P1P/k7 w"}"#;
const FOOLS_MATE: [&str; 4] = ["f3", "e5", "g4", "Qh4"];

#[derive(clap::Args)]
pub struct Args {
    /// The checkmate binary
    #[arg(long, env = "CHECKMATE", default_value = "target/release/checkmate")]
    binary: PathBuf,
    /// How long each flood lasts
    #[arg(long, default_value_t = 5)]
    seconds: u64,
    /// How many connections it has
    #[arg(long, default_value_t = 64)]
    connections: usize,
    /// Flood only the routes that have this in their name
    #[arg(long, default_value = "")]
    only: String,
    /// Run the server with no limits, to see what they are worth
    #[arg(long)]
    no_limits: bool,
}

/// Each route's method, path and body.
fn floods() -> Vec<(&'static str, &'static str, String)> {
    let batch = format!("[{}]", [r#"{"fen": "R6k/8/7K/8/8/8/8/8"}"#; 10_000].join(","));
    let moves = format!(r#"{{"moves": [{}]}}"#, [r#""Nf3", "Nf6", "Ng1", "Ng8""#; 4999].join(","));
    let engines = r#"{"white": {"engine": {"level": 8}}, "black": {"engine": {"level": 8}}}"#;
    let posts = [
        ("/checkmate/detector", BOARD),
        ("/checkmate/detector/batch", &batch),
        ("/checkmate/solver", HARD),
        ("/positions/winnability", LOCKED),
        ("/positions", &moves),
        ("/positions/batch", &batch),
        ("/pgn?puzzles=5", GAMES),
        ("/games", "{}"),
        ("/games?engines", engines),
        ("/games/ID/moves", r#"{"move": "e4"}"#),
        ("/games/ID/offers/draw", ""),
        ("/games/ID/abort", ""),
    ];
    let gets = [
        "/checkmate/stats",
        "/positions/diagram.svg",
        "/games?limit=100",
        "/games?format=pgn",
        "/games/ID",
        "/games/ID/pgn",
        "/games/ID/events",
        "/games/ID/socket",
        "/engines",
        "/metrics",
        "/readyz",
        "/",
        "/docs",
        "/nowhere",
    ];
    let posts = posts.map(|(path, body)| ("POST", path, body.to_owned()));
    posts.into_iter().chain(gets.map(|path| ("GET", path, String::new()))).collect()
}

pub async fn run(args: &Args) -> Fallible {
    let (mut usual, mut rows) = (Latencies::default(), Vec::new());
    for (method, path, body) in floods().into_iter().filter(|it| it.1.contains(&args.only)) {
        // A server for each, so that the flood starts with all of its allowance.
        let limits = if args.no_limits { "" } else { LIMITS };
        let (_server, address) = Server::start(&args.binary, "memory", "flood", 1000, limits)?;
        let mut bystanders = Bystanders::connect(address).await?;
        bystanders.time(Duration::from_millis(300), &mut Latencies::default()).await?;
        bystanders.time(Duration::from_secs(1), &mut usual).await?;

        let game = Game::create(&mut Connection::open(address).await?).await?;
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(body.as_bytes())?;
        let mut wrk = Command::new("wrk");
        wrk.arg(format!("-c{}", args.connections)).arg(format!("-d{}s", args.seconds));
        wrk.args(["-t1", "--timeout=60s", "-s", concat!(env!("CARGO_MANIFEST_DIR"), "/flood.lua")]);
        wrk.arg("-H").arg(format!("Authorization: Bearer {}", game.tokens[0]));
        wrk.arg(format!("http://{address}{}", path.replace("ID", &game.id)));
        wrk.args(["--", method]).arg(file.path());

        let mut flooded = Latencies::default();
        let timing = bystanders.time(Duration::from_secs(args.seconds), &mut flooded);
        let (report, timed) = tokio::join!(wrk.output(), timing);
        timed?;
        let report = String::from_utf8(report?.stdout)?;
        let (answered, refused) =
            (between(&report, "answered ", ' ')?, between(&report, "refused ", '.')?);
        rows.push((format!("{method} {path} | {answered} | {refused}"), flooded.p99()));
    }

    let usual = usual.p99();
    println!("| flood | answered | refused | verdict p99, ms | ratio | move p99, ms | ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, [verdict, played]) in [("none | 0 | 0".to_owned(), usual)].into_iter().chain(rows) {
        let ratios = [verdict / usual[0], played / usual[1]];
        println!("| {name} | {verdict:.2} | {:.1} | {played:.2} | {:.1} |", ratios[0], ratios[1]);
    }
    Ok(())
}

/// Of verdicts and of moves.
#[derive(Default)]
struct Latencies([Vec<Duration>; 2]);

impl Latencies {
    fn p99(self) -> [f64; 2] {
        self.0.map(|mut times| {
            times.sort_unstable();
            times[times.len() * 99 / 100].as_secs_f64() * 1000.0
        })
    }
}

struct Game {
    id: String,
    tokens: [String; 2],
    ply: usize,
}

impl Game {
    async fn create(connection: &mut Connection) -> Fallible<Self> {
        let answer = connection.post("/games", "", r#"{"listed": true}"#).await?;
        let tokens = answer.split_once(r#""tokens""#).ok_or("no tokens")?.1;
        let token = |side| between(tokens, &format!(r#""{side}":""#), '"').map(str::to_owned);
        let id = between(answer, r#""id":""#, '"')?.to_owned();
        Ok(Self { id, tokens: [token("white")?, token("black")?], ply: 0 })
    }
}

struct Bystanders(Vec<(Connection, Game)>);

impl Bystanders {
    async fn connect(address: SocketAddr) -> Fallible<Self> {
        let mut bystanders = Vec::new();
        for number in 0..BYSTANDERS {
            let mut connection =
                Connection::open_from(Ipv4Addr::new(127, 0, 1, number), address).await?;
            let game = Game::create(&mut connection).await?;
            bystanders.push((connection, game));
        }
        Ok(Self(bystanders))
    }

    /// They take turns to send a verdict and a move, with a pause before each. Any refusal is an error.
    async fn time(&mut self, period: Duration, Latencies(times): &mut Latencies) -> Fallible {
        let end = Instant::now() + period;
        while Instant::now() < end {
            self.0.rotate_left(1);
            let (connection, game) = &mut self.0[0];
            if game.ply == FOOLS_MATE.len() {
                *game = Game::create(connection).await?;
            }
            let path = format!("/games/{}/moves", game.id);
            let body = format!(r#"{{"move": "{}"}}"#, FOOLS_MATE[game.ply]);
            let requests = [("/checkmate/detector", BOARD), (&path, &body)];
            for ((path, body), times) in requests.into_iter().zip(&mut *times) {
                sleep(Duration::from_millis(1)).await;
                let sent = Instant::now();
                connection.post(path, &game.tokens[game.ply % 2], body).await?;
                times.push(sent.elapsed());
            }
            game.ply += 1;
        }
        Ok(())
    }
}
