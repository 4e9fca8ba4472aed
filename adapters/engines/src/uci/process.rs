//! A child process that is talked to line by line, and that can neither block nor flood us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use checkmate_ports::outbound::engine::EngineError;

use super::options::Options;

/// The only lines that matter. The rest, `info` above all, are dropped as they come.
const REPLIES: [&str; 4] = ["option", "uciok", "readyok", "bestmove"];
/// One line lists every variant that a program plays.
const LONGEST_LINE: u64 = 16 << 10;
const MOST_OPTIONS: usize = 1_000;
const POLL: Duration = Duration::from_millis(20);

/// It is killed when dropped.
pub(super) struct Process {
    child: Child,
    commands: Sender<String>,
    /// Each reply, with the rest of its line.
    replies: Receiver<(&'static str, String)>,
}

/// What a program said to a request.
pub(super) struct Answer {
    /// The word after the reply that was waited for.
    pub word: String,
    /// The options that it listed on the way.
    pub options: Options,
}

impl Process {
    pub(super) fn spawn(program: &Path, args: &[String]) -> Result<Self, EngineError> {
        let failed =
            |error| EngineError::NoMove(format!("cannot run {}: {error}", program.display()));
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Our own settings may hold the store's password.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CHECKMATE_") {
                command.env_remove(name);
            }
        }
        // A group of its own, so that an engine behind a wrapper script is killed with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(failed)?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((commands, to_write), (read, replies)) = (mpsc::channel(), mpsc::sync_channel(4));
        let process = Self { child, commands, replies };

        // A pipe has no timeout, so each gets a thread, which ends with the process.
        let write =
            move || to_write.iter().try_for_each(|text: String| stdin.write_all(text.as_bytes()));
        thread::Builder::new().name("uci-in".to_owned()).spawn(write).map_err(failed)?;
        let read = move || forward_replies(stdout, &read);
        thread::Builder::new().name("uci-out".to_owned()).spawn(read).map_err(failed)?;
        Ok(process)
    }

    pub(super) fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Sends `commands`, and waits for the line that starts with `reply`.
    pub(super) fn ask(
        &self,
        commands: String,
        reply: &str,
        patience: Duration,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Answer, EngineError> {
        let (started, mut options) = (Instant::now(), Vec::new());
        // If the process is gone, the reader will say so.
        let _ = self.commands.send(commands);
        let cause = loop {
            match self.replies.recv_timeout(POLL) {
                Ok((word, rest)) if word == reply => {
                    let word = rest.chars().take_while(|&c| c != ' ').take(16).collect();
                    return Ok(Answer { word, options: Options(options) });
                }
                Ok(("option", rest)) if options.len() < MOST_OPTIONS => options.push(rest),
                Err(RecvTimeoutError::Disconnected) => break format!("it ended before `{reply}`"),
                _ if abandoned() => break "the move is no longer wanted".to_owned(),
                _ if started.elapsed() > patience => {
                    break format!("it did not say `{reply}` within {patience:?}");
                }
                _ => {}
            }
        };
        Err(EngineError::NoMove(cause))
    }
}

fn forward_replies(
    stdout: ChildStdout,
    replies: &SyncSender<(&'static str, String)>,
) -> io::Result<()> {
    let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
    while stdout.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if !line.ends_with(b"\n") {
            stdout.skip_until(b'\n')?;
        }
        // Some programs write a C string with its terminator.
        line.retain(|&byte| byte != 0);
        let text = String::from_utf8_lossy(&line);
        let mut words = text.split_whitespace();
        let first = words.next();
        if let Some(reply) = REPLIES.into_iter().find(|&reply| first == Some(reply)) {
            replies.send((reply, Vec::from_iter(words).join(" "))).map_err(io::Error::other)?;
        }
        line.clear();
    }
    Ok(())
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
