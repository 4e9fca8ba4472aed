//! Any program that speaks the Universal Chess Interface.

mod process;

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{AnyGame, Move, Variant};
use checkmate_ports::outbound::engine::{Engine, EngineError};

use self::process::Process;

/// How to run one program. It comes from the operator, and never from a request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UciSettings {
    /// The program.
    pub command: PathBuf,
    /// Its arguments.
    pub args: Vec<String>,
    /// The UCI options to set, by name.
    pub options: Vec<(String, String)>,
    /// The names of the variants that it plays.
    pub variants: Vec<String>,
    /// How long it may take to start, and how long past its thinking time to answer.
    pub patience: Duration,
}

impl UciSettings {
    /// For a program that plays standard chess and Chess960, with no arguments or options.
    pub fn new(command: PathBuf) -> Self {
        Self {
            command,
            args: Vec::new(),
            options: Vec::new(),
            variants: [Standard::NAME, Chess960::NAME].map(str::to_owned).into(),
            patience: Duration::from_secs(10),
        }
    }
}

/// A UCI program. Each search has a process to itself, which is kept for the next unless it fails.
pub struct Uci {
    settings: UciSettings,
    idle: Mutex<Vec<Ready>>,
}

/// A process that has been set up for a variant.
struct Ready {
    process: Process,
    variant: &'static str,
}

impl Uci {
    /// Starts the program once, so that a wrong setting shows now and not in somebody's game.
    pub fn start(settings: UciSettings) -> Result<Self, EngineError> {
        let engine = Self { settings, idle: Mutex::default() };
        let ready = engine.launch(Standard::NAME, &|| false)?;
        engine.idle().push(ready);
        Ok(engine)
    }

    fn launch(
        &self,
        variant: &'static str,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Ready, EngineError> {
        let UciSettings { command, args, options, patience, .. } = &self.settings;
        let process = Process::spawn(command, args)?;
        process.ask("uci\n".to_owned(), "uciok", *patience, abandoned)?;
        let mut setup = String::new();
        for (name, value) in options.iter().cloned().chain(variant_option(variant)) {
            let _ = writeln!(setup, "setoption name {name} value {value}");
        }
        process.ask(setup + "ucinewgame\nisready\n", "readyok", *patience, abandoned)?;
        Ok(Ready { process, variant })
    }

    /// An idle process for `variant`. If there is none, another is ended, so that there are never
    /// more than have searched at once.
    fn reuse(&self, variant: &str) -> Option<Ready> {
        let mut idle = self.idle();
        idle.retain_mut(|ready| ready.process.is_running());
        let fitting = idle.iter().position(|ready| ready.variant == variant);
        let taken = (!idle.is_empty()).then(|| idle.remove(fitting.unwrap_or(0)));
        taken.filter(|_| fitting.is_some())
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Ready>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Beyond Chess960, it is the option that Fairy-Stockfish and its kin read.
fn variant_option(variant: &str) -> Option<(String, String)> {
    match variant {
        Standard::NAME => None,
        Chess960::NAME => Some(("UCI_Chess960".to_owned(), "true".to_owned())),
        other => Some(("UCI_Variant".to_owned(), other.replace('_', ""))),
    }
}

impl Engine for Uci {
    fn plays(&self, variant: &str) -> bool {
        self.settings.variants.iter().any(|played| played == variant)
    }

    fn choose(
        &self,
        game: &dyn AnyGame,
        time: Duration,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Move, EngineError> {
        let variant = game.variant_name();
        let ready = self.reuse(variant).map_or_else(|| self.launch(variant, abandoned), Ok)?;
        // With the moves, and not the position alone, so that it sees repetitions.
        let mut request = format!("position fen {}", game.start_fen());
        for (ply, (played, _)) in game.moves_from(0).into_iter().enumerate() {
            let _ = write!(request, "{} {played}", if ply == 0 { " moves" } else { "" });
        }
        let _ = writeln!(request, "\ngo movetime {}", time.as_millis().max(1));

        let patience = time + self.settings.patience;
        let answer = ready.process.ask(request, "bestmove", patience, abandoned)?;
        let chosen = game.read_move(&answer).map_err(|illegal| {
            EngineError(format!("it chose {answer:?}, which cannot be played: {illegal}"))
        })?;
        self.idle().push(ready);
        Ok(chosen)
    }
}
