//! Any program that speaks the Universal Chess Interface.

mod options;
mod process;

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkmate_domain::variants::{Chess960, Standard, ThreeCheck};
use checkmate_domain::{AnyGame, Move, Variant};
use checkmate_ports::outbound::engine::{Engine, EngineError};

use self::options::Options;
use self::process::Process;

/// How to run one program. It comes from the operator, and never from a request.
#[derive(Clone, Debug)]
pub struct UciSettings {
    /// The program.
    pub command: PathBuf,
    /// Its arguments.
    pub args: Vec<String>,
    /// The UCI options to set, by name.
    pub options: Vec<(String, String)>,
    /// The names of the variants that it plays.
    pub variants: Vec<String>,
    /// Whether Chess960 is dropped from `variants` if the program lacks it. Any other lack is an error.
    pub may_lack_chess960: bool,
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
            may_lack_chess960: true,
            patience: Duration::from_secs(10),
        }
    }

    /// Holds the options and variants against what the program lists. One that lists nothing, such
    /// as a thin wrapper, is believed in all but `UCI_Variant`.
    fn fit(&mut self, listed: &Options) -> Result<(), String> {
        for (name, value) in self.options.iter().filter(|_| !listed.is_empty()) {
            listed.check(name, value)?;
        }
        for variant in self.variants.clone() {
            let is_chess960 = variant == Chess960::NAME;
            match variant_options(&variant)
                .try_for_each(|(name, value)| listed.check(&name, &value))
            {
                Ok(()) => {}
                Err(_) if is_chess960 && listed.is_empty() => {}
                Err(_) if is_chess960 && self.may_lack_chess960 => {
                    self.variants.retain(|played| *played != variant);
                }
                Err(cause) => return Err(format!("it does not play {variant}: {cause}")),
            }
        }
        Ok(())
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
    /// The `position` command of the game that it last moved in, with that move.
    last_game: Option<String>,
}

impl Ready {
    fn has_played(&self, position: &str) -> bool {
        self.last_game.as_ref().is_some_and(|last| position.starts_with(last))
    }
}

impl Uci {
    /// Starts the program once, so that a wrong setting shows now and not in somebody's game.
    pub fn start(mut settings: UciSettings) -> Result<Self, EngineError> {
        let (process, options) = greet(&settings, &|| false)?;
        settings.fit(&options).map_err(EngineError::NoMove)?;
        let ready = set_up(process, &settings, Standard::NAME, &|| false)?;
        Ok(Self { settings, idle: Mutex::new(vec![ready]) })
    }

    fn launch(
        &self,
        variant: &'static str,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Ready, EngineError> {
        let (process, _) = greet(&self.settings, abandoned)?;
        set_up(process, &self.settings, variant, abandoned)
    }

    /// An idle process for `variant`, best the one that knows the game. If there is none, another is
    /// ended, so that there are never more than have searched at once.
    fn reuse(&self, variant: &str, position: &str) -> Option<Ready> {
        let mut idle = self.idle();
        idle.retain_mut(|ready| ready.process.is_running());
        let fitting = (0..idle.len()).filter(|&index| idle[index].variant == variant);
        let fitting = fitting.min_by_key(|&index| !idle[index].has_played(position));
        let taken = (!idle.is_empty()).then(|| idle.remove(fitting.unwrap_or(0)));
        taken.filter(|_| fitting.is_some())
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Ready>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn greet(
    settings: &UciSettings,
    abandoned: &dyn Fn() -> bool,
) -> Result<(Process, Options), EngineError> {
    let process = Process::spawn(&settings.command, &settings.args)?;
    let answer = process.ask("uci\n".to_owned(), "uciok", settings.patience, abandoned)?;
    Ok((process, answer.options))
}

fn set_up(
    process: Process,
    settings: &UciSettings,
    variant: &'static str,
    abandoned: &dyn Fn() -> bool,
) -> Result<Ready, EngineError> {
    let mut setup = String::new();
    for (name, value) in settings.options.iter().cloned().chain(variant_options(variant)) {
        let _ = writeln!(setup, "setoption name {name} value {value}");
    }
    process.ask(setup + "ucinewgame\nisready\n", "readyok", settings.patience, abandoned)?;
    Ok(Ready { process, variant, last_game: None })
}

/// `UCI_Variant` is the option that Fairy-Stockfish and its kin read.
fn variant_options(variant: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let unshuffled = variant.strip_suffix("960");
    let name = match unshuffled.unwrap_or(variant) {
        Standard::NAME | "chess" => None,
        ThreeCheck::NAME => Some("3check".to_owned()),
        other => Some(other.replace('_', "")),
    };
    let castling = unshuffled.map(|_| ("UCI_Chess960".to_owned(), "true".to_owned()));
    name.map(|name| ("UCI_Variant".to_owned(), name)).into_iter().chain(castling)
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
        // With the moves, and not the position alone, so that it sees repetitions.
        let mut position = format!("position fen {}", game.start_fen());
        let add_move = |position: &mut String, ply, played: Move| {
            let _ = write!(position, "{} {played}", if ply == 0 { " moves" } else { "" });
        };
        for (ply, (played, _)) in game.moves_from(0).into_iter().enumerate() {
            add_move(&mut position, ply, played);
        }
        let (variant, patience) = (game.variant_name(), self.settings.patience);
        let idle = self.reuse(variant, &position);
        let mut ready = idle.map_or_else(|| self.launch(variant, abandoned), Ok)?;

        // Whatever it says before `readyok` is left over, such as a second `bestmove`.
        let is_new = ready.last_game.is_some() && !ready.has_played(&position);
        let greeting = if is_new { "ucinewgame\nisready\n" } else { "isready\n" };
        ready.process.ask(greeting.to_owned(), "readyok", patience, abandoned)?;

        let request = format!("{position}\ngo movetime {}\n", time.as_millis().max(1));
        let answer = ready.process.ask(request, "bestmove", time + patience, abandoned)?.word;
        let chosen = game.read_move(&answer).map_err(|illegal| {
            EngineError::IllegalMove(format!(
                "it chose {answer:?}, which cannot be played: {illegal}"
            ))
        })?;
        add_move(&mut position, game.ply(), chosen);
        ready.last_game = Some(position);
        self.idle().push(ready);
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shuffled_variant_is_its_usual_one_with_chess960_s_castling() {
        for (variant, expected) in [
            ("standard", ""),
            ("chess960", "UCI_Chess960=true"),
            ("giveaway", "UCI_Variant=giveaway"),
            ("three_check960", "UCI_Variant=3check UCI_Chess960=true"),
            ("king_of_the_hill960", "UCI_Variant=kingofthehill UCI_Chess960=true"),
        ] {
            let options = super::variant_options(variant).map(|(name, value)| name + "=" + &value);
            assert_eq!(Vec::from_iter(options).join(" "), expected);
        }
    }
}
