//! Just enough UCI to time `go mate`.

use std::io::{self, BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

/// A running Stockfish, with its default of one thread.
pub struct Stockfish {
    pub name: String,
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Stockfish {
    pub fn start() -> io::Result<Self> {
        let spawn = |path| Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        // Debian's folder for games is not on every PATH.
        let mut process = spawn("stockfish")
            .or_else(|_| spawn("/usr/games/stockfish"))
            .map_err(|error| io::Error::other(format!("cannot start stockfish: {error}")))?;
        let input = process.stdin.take().expect("it is piped");
        let output = BufReader::new(process.stdout.take().expect("it is piped")).lines();
        let mut engine = Self { name: String::new(), process, input, output };
        let greeting = engine.ask("uci", "uciok")?;
        engine.name = greeting.iter().filter_map(|line| line.strip_prefix("id name ")).collect();
        Ok(engine)
    }

    /// How long it takes, from an empty table, to announce a mate within `moves`; none past `limit`.
    pub fn time_to_mate(
        &mut self,
        fen: &str,
        moves: u64,
        limit: Duration,
    ) -> io::Result<Option<Duration>> {
        self.ask(&format!("ucinewgame\nposition fen {fen}\nisready"), "readyok")?;
        let started = Instant::now();
        let lines =
            self.ask(&format!("go mate {moves} movetime {}", limit.as_millis()), "bestmove")?;
        let time = started.elapsed();
        let announced =
            |line: &String| line.split_once(" score mate ")?.1.split(' ').next()?.parse().ok();
        Ok(lines.iter().filter_map(announced).any(|length: u64| length <= moves).then_some(time))
    }

    fn ask(&mut self, commands: &str, last_word: &str) -> io::Result<Vec<String>> {
        writeln!(self.input, "{commands}")?;
        let mut lines = Vec::new();
        for line in &mut self.output {
            match line? {
                line if line.starts_with(last_word) => return Ok(lines),
                line => lines.push(line),
            }
        }
        Err(io::Error::other("stockfish ended early"))
    }
}

impl Drop for Stockfish {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
