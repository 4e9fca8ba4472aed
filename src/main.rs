//! The composition root: the only crate that knows every adapter.

mod config;
mod data_folder;
mod logging;
mod serve;
mod signals;
mod stores;
mod wiring;

use std::process::ExitCode;

use checkmate_application::claim::ClaimService;
use checkmate_application::crosstable::CrosstableService;
use checkmate_cli::{
    Cli, Command, claim, crosstable, health, key, manual, output, perft, position,
};
use checkmate_domain::variants::Variants;

use crate::config::Config;

/// A request makes some dozens of small allocations, which take the C library three times as long.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    signals::survive_file_size_limit();
    // The one registry. A variant that is added here is offered wherever one can be named.
    let variants = Variants::built_in();
    output::finish(match Cli::read().command {
        Command::Detect(args) => wiring::detector::detect(&args),
        Command::Serve(args) => return serve::run(&args, variants),
        Command::Health(args) => {
            Config::read(args.config.as_deref()).and_then(|it| health::run(&args, it.listen()))
        }
        Command::Stats(args) => wiring::statistics::stats(&args),
        Command::Games(args) => wiring::games::list(&args, variants),
        Command::Store(args) => wiring::transfer::store(&args),
        Command::Position(args) => position::run(&args, &wiring::referee::service(variants)),
        Command::Pgn(args) => wiring::archives::pgn(&args, variants),
        Command::Claim(args) => claim::run(&args, &ClaimService(variants)),
        Command::Puzzles(args) => wiring::archives::puzzles(&args, variants),
        Command::Explore(args) => wiring::archives::explore(&args, variants),
        Command::Crosstable(args) => crosstable::run(&args, &CrosstableService(variants)),
        Command::Perft(args) => perft::run(&args, &wiring::referee::service(variants)),
        Command::Solve(args) => wiring::solver::solve(&args, variants),
        Command::Winnability(args) => wiring::winnability::winnability(&args, variants),
        Command::Reachability(args) => wiring::reachability::reachability(&args),
        Command::Play(args) => wiring::games::play(args, variants),
        Command::Key(args) => key::run(&args),
        Command::Openapi(args) if args.json => {
            manual::print(checkmate_rest::openapi_json().as_bytes())
        }
        Command::Openapi(_) => manual::print(checkmate_rest::openapi_yaml().as_bytes()),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args),
    })
}
