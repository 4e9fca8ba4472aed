//! Load on hosted games, and what one game costs.

mod connection;
mod costs;
mod flood;
mod load;
mod scores;
mod server;

use std::process::ExitCode;

use clap::Parser;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
enum Command {
    /// Starts a server, plays many watched games on it at a steady rate, and prints the latencies
    Load(load::Args),
    /// Prints the bytes of a cached 40-move game, and the time of a late move beside an early one
    Costs(costs::Args),
    /// Times other clients' verdicts and moves while one floods each route in turn
    Flood(flood::Args),
}

// One thread, so that the server has the rest of the machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Load(args) => load::run(&args).await,
        Command::Costs(args) => costs::run(&args).await,
        Command::Flood(args) => flood::run(&args).await,
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
