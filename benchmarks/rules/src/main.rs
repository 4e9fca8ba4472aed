//! The rules and the detector beside their peers. Every timing first checks that the answers agree.

mod boards;
mod detect;
mod hashed;
mod mates;
mod perft;
mod timing;
mod variants;

use std::path::Path;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: checkmate-bench-rules perft NATIVE_BUILD STOCKFISH | variants | hashed | mates | detect CHECKMATE";

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["perft", native, stockfish] => perft::compare(Path::new(native), Path::new(stockfish)),
        ["time-peers", fen, depth] => perft::print_peers(fen, depth.parse()?),
        ["variants"] => variants::compare(),
        ["hashed"] => hashed::compare(),
        ["mates"] => mates::compare(),
        ["detect", checkmate] => detect::compare(Path::new(checkmate)),
        _ => Err(USAGE.into()),
    }
}
