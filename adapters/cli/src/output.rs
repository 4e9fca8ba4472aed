//! What every command's output shares: exit codes, colour, progress and problems.
//!
//! Write with `writeln!(out, ...)?` rather than `println!`, which panics when the pipe closes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use checkmate_documents::problem::Problem;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::terminal::{self, Escaping, printable};

/// How a command ends.
pub type Outcome = Result<Exit, Failure>;

/// How a command that went through its whole input ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Every input got an answer: status 0.
    Answered,
    /// Some input was invalid or unreadable, and has been reported: status 1.
    Faulty,
}

impl Exit {
    /// `Faulty` if there were faults.
    pub fn faulty_if(faults: bool) -> Self {
        if faults { Self::Faulty } else { Self::Answered }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// It could not do its job: status 1.
    Error(String),
    /// It was called wrongly: status 2.
    Usage(String),
    /// Its reader has seen enough, as `head` does: status 0, silently.
    ClosedPipe,
}

impl Failure {
    /// The command could not do its job.
    pub fn error(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    /// The command was called wrongly.
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::error(error),
        }
    }
}

/// Reports a failure on standard error, and gives the process's exit code.
pub fn finish(outcome: Outcome) -> ExitCode {
    finish_with(outcome, |message| {
        let bad = Palette::for_stderr().bad;
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(io::stderr(), "{bad}error:{bad:#} {}", terminal::escaped(message));
    })
}

/// Gives a failure's message to `report`, and gives the process's exit code.
pub fn finish_with(outcome: Outcome, report: impl FnOnce(&str)) -> ExitCode {
    let (message, code) = match outcome {
        Ok(Exit::Answered) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Ok(Exit::Faulty) => return ExitCode::FAILURE,
        Err(Failure::Error(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    report(&message);
    ExitCode::from(code)
}

/// Buffered standard output. Flush it before returning, or a full disk goes unnoticed.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// The styles of text for people, used as in `"{bad}error{bad:#}"`. Off a terminal, or with
/// `NO_COLOR` set, they all write nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    /// Whether colour is on.
    pub colored: bool,
    /// Headings and results.
    pub strong: Style,
    /// What matters less.
    pub dim: Style,
    /// Successes.
    pub good: Style,
    /// Warnings.
    pub warning: Style,
    /// Errors.
    pub bad: Style,
}

impl Palette {
    /// The styles for standard output.
    pub fn for_stdout() -> Self {
        Self::new(AutoStream::choice(&io::stdout()))
    }

    /// The styles for standard error.
    pub fn for_stderr() -> Self {
        Self::new(AutoStream::choice(&io::stderr()))
    }

    /// `style` if colour is on, and otherwise none.
    pub fn style(&self, style: Style) -> Style {
        if self.colored { style } else { Style::new() }
    }

    fn new(choice: ColorChoice) -> Self {
        if choice == ColorChoice::Never {
            return Self::default();
        }
        Self {
            colored: true,
            strong: Style::new().bold(),
            dim: Style::new().dimmed(),
            good: AnsiColor::Green.on_default(),
            warning: AnsiColor::Yellow.on_default(),
            bad: AnsiColor::Red.on_default().bold(),
        }
    }
}

/// A progress bar on standard error, counting bytes out of `total` if that is known. It is hidden
/// unless standard error is a terminal. Print round it with `suspend`; it clears itself when dropped.
pub fn progress_bar(total: Option<u64>) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes} {eta} {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are well formed"))
}

/// Writes `document` as one line of JSON, for standard output.
pub fn write_json(out: &mut impl Write, document: &impl Serialize) -> io::Result<()> {
    if terminal::is_stdout() {
        Escaping::for_stdout(&mut *out).write_all(&serde_json::to_vec(document)?)?;
    } else {
        serde_json::to_writer(&mut *out, document)?;
    }
    out.write_all(b"\n")
}

/// For a command that has more to do than to print: a reader that has seen enough does not stop it.
pub fn ignore_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Writes `problem` for people: where, what, and each fault if there are several.
pub fn write_problem(out: &mut impl Write, problem: &Problem, palette: &Palette) -> io::Result<()> {
    let Palette { strong, bad, .. } = palette;
    if let Some(source) = &problem.source {
        write!(out, "{strong}{}:{strong:#} ", printable(source))?;
    }
    write!(out, "{bad}{}:{bad:#}", problem.title.to_lowercase())?;
    let detail_repeats = |message: &String| problem.detail.contains(message);
    if problem.errors.len() > 1 && problem.errors.iter().all(|fault| detail_repeats(&fault.message))
    {
        writeln!(out)?;
    } else {
        writeln!(out, " {}", printable(&problem.detail))?;
    }
    for fault in &problem.errors {
        if problem.errors.len() > 1 || !detail_repeats(&fault.message) {
            let line = fault.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            writeln!(out, "  - {line}{}", printable(&fault.message))?;
        }
    }
    Ok(())
}

/// Reports `problem`: with `json` as a line of `out`, and otherwise as text on standard error.
pub fn report_problem(out: &mut impl Write, problem: &Problem, json: bool) -> io::Result<()> {
    if json {
        return write_json(out, problem);
    }
    // Keeps the two streams in order when they share a terminal.
    out.flush()?;
    let mut text = Vec::new();
    write_problem(&mut text, problem, &Palette::for_stderr())?;
    io::stderr().write_all(&text)
}
