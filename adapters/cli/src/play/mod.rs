//! `checkmate play`.

mod screen;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;

use checkmate_documents::game::{NewGameRequest, pgn};
use checkmate_domain::Color;
use checkmate_domain::hosted::EngineChoice;
use checkmate_ports::inbound::games::{DEFAULT_LEVEL, Games, NewGame};

use self::session::Session;
use crate::out_file::{GamesFile, Inputs};
use crate::output::{Exit, Failure, Outcome};
use crate::reading::LanguageArgs;

const EXAMPLES: &str = "Examples:
  checkmate play
  checkmate play --level 5 --color black --time-control 5m+2s
  checkmate play --friend --variant chess960 --pgn games.pgn
  checkmate play --config checkmate.toml --engine stockfish

Type moves as e4, Nf3 or e2e4, and `help` for the commands.";

/// Play a game in the terminal, against the engine or a friend
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The built-in engine's level, from 1 to 8
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LEVEL, group = "opponent")]
    level: u8,

    /// Play a UCI engine that the file of settings names
    #[arg(long, value_name = "NAME", group = "opponent")]
    engine: Option<String>,

    /// Two people at one keyboard
    #[arg(long, group = "opponent")]
    friend: bool,

    /// Your side against an engine
    #[arg(long, alias = "colour", default_value = "white", ignore_case = true)]
    color: Side,

    /// standard, chess960, king_of_the_hill, antichess, atomic, crazyhouse, horde, racing_kings,
    /// three_check, giveaway, suicide, or a shuffled one such as atomic960
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    /// The position to start from
    #[arg(long)]
    fen: Option<String>,

    /// The shuffled starting position, in Chess960 or a variant such as atomic960, from 0 to 959 [default: random]
    #[arg(long, value_name = "N")]
    chess960: Option<u32>,

    /// The clock: 5m+2s, 5md5s, 5mb5s or 40/90m+30s:30m+30s; a bare number is seconds [default: none]
    #[arg(long, value_name = "CONTROL")]
    time_control: Option<String>,

    /// fide, where repetition and fifty moves are claimed, or online, where they end the game
    #[arg(long, default_value = "fide")]
    rules: String,

    /// Add the game to this PGN file at the end
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    #[command(flatten)]
    reading: LanguageArgs,

    /// A TOML file of settings, for its engines
    #[arg(long, value_name = "FILE", env = "CHECKMATE_CONFIG")]
    pub config: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

/// Plays one game, until it ends or the input does.
pub async fn run(args: &Args, games: &dyn Games) -> Outcome {
    let created = games.create(args.new_game()?).await.map_err(Failure::usage)?;
    let stop_requested = stop_requested()?;
    // Opened first, so that a wrong path does not cost a game.
    let inputs = Inputs { sources: None, settings: args.config.as_deref() };
    let record = args.pgn.as_deref().map(|path| GamesFile::open(path, inputs)).transpose()?;

    let id = created.view.id.clone();
    let played = tokio::select! {
        biased;
        () = stop_requested => Ok(()),
        played = Session::new(games, created, args.reading.language).play() => played,
    };
    if let Some(file) = record {
        let game = pgn(&games.game(&id).await.map_err(Failure::error)?);
        file.add(&game).map_err(|cause| {
            Failure::error(format!("{cause}. So that it is not lost, here is the game:\n\n{game}"))
        })?;
    }
    played.map(|()| Exit::Answered)
}

/// Ctrl-C, a terminal that closes, or a system that shuts down. It listens from this call on.
#[cfg(unix)]
fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind as Kind, signal};
    let kinds = [Kind::interrupt(), Kind::hangup(), Kind::terminate(), Kind::quit()];
    let mut signals = kinds.into_iter().map(signal).collect::<io::Result<Vec<_>>>()?;
    Ok(async move {
        futures_util::future::select_all(signals.iter_mut().map(|it| Box::pin(it.recv()))).await;
    })
}

#[cfg(windows)]
fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}

impl Args {
    fn new_game(&self) -> Result<NewGame, Failure> {
        let request = NewGameRequest {
            variant: self.variant.clone(),
            fen: self.fen.clone(),
            chess960: self.chess960,
            rules: Some(self.rules.clone()),
            time_control: self.time_control.clone(),
            ..NewGameRequest::default()
        };
        let mut game = NewGame::try_from(request).map_err(Failure::usage)?;

        let own_side = match self.color {
            Side::White => Color::White,
            Side::Black => Color::Black,
            Side::Random => Color::ALL[RandomState::new().hash_one(()) as usize % 2],
        };
        let named = self.engine.as_deref().map(|name| EngineChoice::Named(name.into()));
        let engine = named.unwrap_or(EngineChoice::Level(self.level));
        game.seats[(!own_side).index()].engine = (!self.friend).then_some(engine);
        Ok(game)
    }
}
