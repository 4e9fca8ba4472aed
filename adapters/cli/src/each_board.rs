//! What `solve`, `winnability` and `reachability` share: slow work on each board, on every core and in input order.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use checkmate_documents::notes::WarningDocument;
use checkmate_documents::position::MoveDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::{AnyGame, Color};
use checkmate_readers::{Entry, GamePosition, Question, Reading};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::boards::{self, BoardInputs, Origin};
use crate::output::{self, Failure, Palette};
use crate::parallel::map_in_order;
use crate::reading::QuestionArgs;
use crate::terminal::printable;

/// Where the boards come from, and the form of the answers.
#[derive(Debug, clap::Args)]
pub struct Inputs {
    /// Files or folders of JSON boards, FEN or EPD lines, tables, PGN games, or Popeye's or Olive's problems; - is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Analyse this position
    #[arg(long)]
    pub fen: Option<String>,

    /// The variant of each position that names none [default: standard]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,

    /// Print one JSON object a line, as the API does
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub(crate) reading: QuestionArgs,
}

impl Inputs {
    /// How they are read, if each game is asked about at `position`.
    pub(crate) fn reading(&self, position: GamePosition) -> Reading {
        self.reading.reading(position).with_variant(self.variant.as_deref())
    }

    /// Gives each question that it has `split` an entry into, and the bar, to `work`, and each answer to `print`. It reports the
    /// boards that get no answer, and returns how many they were.
    pub(crate) fn for_each<T: Send>(
        &self,
        reading: Reading,
        split: fn(Entry) -> Vec<Entry>,
        work: impl Fn(Question, &ProgressBar) -> Result<T, Problem> + Sync,
        mut print: impl FnMut(&mut Vec<u8>, &Origin, T) -> io::Result<()>,
    ) -> Result<usize, Failure> {
        let (boards, progress) = (self.open(reading)?, self.progress(reading, split)?);
        let mut refused = 0;
        let printed = map_in_order(
            boards.flat_map(|(origin, entry)| {
                split(entry).into_iter().map(move |it| (origin.clone(), it))
            }),
            |(origin, entry)| {
                let answer = entry.question.and_then(|question| {
                    let variant = question.variant.or_else(|| self.variant.clone());
                    work(Question { variant, ..question }, &progress)
                });
                progress.inc(1);
                (answer.map_err(|problem| origin.blame(problem)), origin, entry.excerpt)
            },
            |(answer, origin, excerpt)| {
                refused += usize::from(answer.is_err());
                let (mut text, mut complaint) = (Vec::new(), Vec::new());
                match answer {
                    Ok(answer) => print(&mut text, &origin, answer)?,
                    Err(problem) if self.json => output::write_json(&mut text, &problem)?,
                    Err(problem) => {
                        let palette = Palette::for_stderr();
                        boards::write_problem(
                            &mut complaint,
                            &problem,
                            excerpt.as_deref(),
                            &palette,
                        )?;
                    }
                }
                progress.suspend(|| {
                    io::stdout().write_all(&text)?;
                    io::stderr().write_all(&complaint)
                })
            },
        );
        progress.finish_and_clear();
        printed?;
        Ok(refused)
    }

    fn open(&self, reading: Reading) -> Result<BoardInputs, Failure> {
        let boards = BoardInputs::new(&self.paths, self.fen.as_deref(), reading)?;
        // That bar follows the reading, which here is over long before the work.
        boards.progress().set_draw_target(ProgressDrawTarget::hidden());
        Ok(boards)
    }

    /// A bar that counts boards. It has an end if the inputs can be read twice.
    fn progress(
        &self,
        reading: Reading,
        split: fn(Entry) -> Vec<Entry>,
    ) -> Result<ProgressBar, Failure> {
        if !io::stderr().is_terminal() {
            return Ok(ProgressBar::hidden());
        }
        let is_stored =
            |path: &PathBuf| path.as_os_str() != "-" && (path.is_file() || path.is_dir());
        let (bar, template) = if !self.paths.is_empty() && self.paths.iter().all(is_stored) {
            let count = self.open(reading)?.map(|(_, entry)| split(entry).len() as u64).sum();
            (ProgressBar::new(count), "{wide_bar} {pos}/{len} {elapsed} {msg}")
        } else {
            (ProgressBar::no_length(), "{spinner} {pos} done {elapsed} {msg}")
        };
        bar.set_style(
            ProgressStyle::with_template(template).expect("the templates are well formed"),
        );
        bar.enable_steady_tick(Duration::from_millis(200));
        Ok(bar)
    }
}

/// Moves from where `start` stands, as a score sheet has them: `7... Kh8 8. Nf7#`.
pub(crate) fn numbered(start: &dyn AnyGame, line: &[MoveDocument]) -> String {
    numbered_from(
        2 * u64::from(start.move_number()) + u64::from(start.turn() == Color::Black),
        line,
    )
}

/// As [`numbered`]. White's first move is ply 2.
pub(crate) fn numbered_from(first_ply: u64, line: &[MoveDocument]) -> String {
    let words = (first_ply..).zip(line).map(|(ply, m)| match ply % 2 {
        0 => format!("{}. {}", ply / 2, m.san),
        _ if ply == first_ply => format!("{}... {}", ply / 2, m.san),
        _ => m.san.clone(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Writes each warning on an indented line.
pub(crate) fn write_warnings(
    out: &mut impl Write,
    warnings: &[WarningDocument],
    palette: &Palette,
) -> io::Result<()> {
    let style = palette.warning;
    warnings.iter().try_for_each(|warning| {
        writeln!(out, "  {style}warning:{style:#} {}", printable(&warning.message))
    })
}
