//! checkmate's command line.
//!
//! Each command is a module with its `Args` and a `run` that takes the inbound ports it needs. The
//! composition root parses a [`Cli`], builds those ports and calls `run`.

mod board_drawing;
mod boards;
pub mod claim;
pub mod crosstable;
pub mod detect;
mod each_board;
pub mod explore;
pub mod games;
pub mod health;
pub mod key;
pub mod manual;
mod out_file;
pub mod output;
mod parallel;
pub mod perft;
pub mod pgn;
pub mod play;
pub mod position;
mod printer;
pub mod puzzles;
pub mod reachability;
mod reading;
mod repairs;
mod selection;
pub mod serve;
pub mod solve;
mod sources;
pub mod stats;
pub mod store;
pub mod terminal;
pub mod transfer;
pub mod winnability;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  checkmate detect examples/scholars-mate.json
  checkmate serve
  checkmate help detect

Exit status: 0 when every input got an answer, 1 when any was invalid or unreadable, 2 for wrong usage.";

/// A chess arbiter: checkmate detector, referee, mate solver and game server
#[derive(Debug, Parser)]
#[command(name = "checkmate", version, after_help = EXAMPLES)]
pub struct Cli {
    /// What to do.
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Reads the arguments and the environment, or prints help or an error and exits.
    pub fn read() -> Self {
        // An empty variable, as Compose and systemd leave one, counts as unset.
        let unless_empty = |arg: Arg| match arg.get_env().and_then(std::env::var_os) {
            Some(value) if value.is_empty() => arg.env(None),
            _ => arg,
        };
        let command = Self::command().mut_subcommands(|command| {
            command.mut_args(unless_empty).mut_subcommands(|inner| inner.mut_args(unless_empty))
        });
        let read = command.try_get_matches().and_then(|matches| Self::from_arg_matches(&matches));
        read.unwrap_or_else(|error| {
            // The error quotes an argument, which may be the name of any file that a pattern found.
            let is_harmless = |arg: OsString| !arg.to_string_lossy().contains(terminal::is_command);
            if !error.use_stderr() || std::env::args_os().all(is_harmless) {
                error.exit()
            }
            let _ = write!(io::stderr(), "{}", terminal::escaped(&error.to_string()));
            std::process::exit(error.exit_code())
        })
    }
}

/// The commands.
#[derive(Debug, Subcommand)]
#[expect(missing_docs, reason = "a comment here would replace the help that each `Args` gives")]
pub enum Command {
    Detect(detect::Args),
    Serve(serve::Args),
    Health(health::Args),
    Stats(stats::Args),
    Games(games::Args),
    Store(transfer::Args),
    Position(position::Args),
    Pgn(pgn::Args),
    Claim(claim::Args),
    Puzzles(puzzles::Args),
    Explore(explore::Args),
    Crosstable(crosstable::Args),
    Perft(perft::Args),
    Solve(solve::Args),
    Winnability(winnability::Args),
    Reachability(reachability::Args),
    Play(play::Args),
    Key(key::Args),
    Openapi(manual::OpenapiArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}
