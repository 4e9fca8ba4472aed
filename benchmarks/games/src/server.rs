//! The server under load: a child process on a free port of loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;

use crate::Fallible;

/// It is killed when dropped.
pub struct Server {
    child: Child,
}

impl Server {
    pub fn start(
        binary: &Path,
        store: &str,
        namespace: &str,
        connections: usize,
        settings: &str,
    ) -> Fallible<(Self, SocketAddr)> {
        let mut config = tempfile::NamedTempFile::new()?;
        writeln!(config, "http = {{ max_connections = {connections}, idle_seconds = 3600 }}")?;
        writeln!(config, "games = {{ max_watchers = {connections}, abort_seconds = 86400 }}")?;
        writeln!(config, "{settings}")?;
        let mut command = Command::new(binary);
        command.args(["serve", "--listen", "127.0.0.1:0", "--namespace", namespace]);
        command.args(["--log-level", "info", "--log-format", "text", "--log-requests=false"]);
        command.arg("--config").arg(config.path()).env("CHECKMATE_STORE", store);
        command.env("XDG_DATA_HOME", std::env::temp_dir().join("checkmate-benchmark"));
        let child = command.stderr(Stdio::piped()).spawn();
        let mut server =
            Self { child: child.map_err(|error| format!("{}: {error}", binary.display()))? };

        let mut log = BufReader::new(server.child.stderr.take().ok_or("no log")?).lines();
        let mut last = String::new();
        while let Some(line) = log.next().transpose()? {
            if let Some((_, address)) = line.split_once("listening on http://") {
                thread::spawn(move || {
                    let news = log.map_while(Result::ok).filter(|line| !line.contains(" INFO "));
                    news.for_each(|line| eprintln!("{line}"))
                });
                return Ok((server, address.trim().parse()?));
            }
            last = line;
        }
        Err(format!("the server did not start: {last}").into())
    }

    /// Its peak resident memory, where Linux tells it.
    pub fn peak_memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        let kibibytes: u64 = peak.split_whitespace().next()?.parse().ok()?;
        Some(format!("{} MiB", kibibytes >> 10))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
