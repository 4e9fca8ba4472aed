//! The games that a command works on: its inputs, as the filters sift them.

mod filters;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_domain::pgn::{PgnError, RecordedGame};
use checkmate_ports::inbound::selection::{Original, Selection, SelectionSummary, Sifted};
use checkmate_sources::{Part, Parts, Sources};
use indicatif::ProgressBar;

pub(crate) use self::filters::{FilterArgs, condition};
use crate::output::Failure;
use crate::parallel::map_in_order;
use crate::printer::{PartOutput, counted};
use crate::reading::ReadingArgs;
use crate::sources;
use crate::terminal::printable;

const EXTENSIONS: &[&str] = &["pgn"];
const SHOWN_NAMES: usize = 10;

/// A command's inputs, before any is read.
pub(crate) struct ArchiveInputs<'a> {
    paths: &'a [PathBuf],
    reading: ReadingArgs,
    pub sources: Sources,
    pub progress: ProgressBar,
}

impl<'a> ArchiveInputs<'a> {
    pub fn open(paths: &'a [PathBuf], reading: ReadingArgs) -> Result<Self, Failure> {
        let (sources, progress) = sources::open(paths, EXTENSIONS)?;
        Ok(Self { paths, reading, sources, progress })
    }
}

/// The sifting of a command's inputs.
pub(crate) struct Sifter {
    selection: Box<dyn Selection>,
    /// The names of the inputs, by their numbers, if a duplicate may have to cite one.
    names: Mutex<Vec<Arc<str>>>,
}

impl Sifter {
    pub fn new(selection: Box<dyn Selection>) -> Self {
        Self { selection, names: Mutex::default() }
    }

    /// The parts of `inputs`, each of which is ready to be sifted. For `--unique`, files are first read
    /// to their end. A pipe can be read only once, so there each part is surveyed as it comes.
    pub fn parts(&self, inputs: ArchiveInputs<'_>) -> impl Iterator<Item = Part> + Send + use<'_> {
        let ArchiveInputs { paths, reading, sources, progress } = inputs;
        let parts = |sources| Parts::new(sources, reading.encoding, reading.moves.language);
        let (is_unique, bytes) = (self.selection.filter().is_unique(), sources.bytes());
        if let Some(bytes) = bytes.filter(|_| is_unique) {
            progress.inc_length(bytes);
            let again = sources::metered(Sources::new(paths, EXTENSIONS), &progress);
            let Ok(()) = map_in_order(
                parts(again).inspect(|part| self.note_name(part)),
                |part| part.games.map(|batch| self.selection.survey(part.input, &batch)),
                |survey| {
                    survey.into_iter().for_each(|it| self.selection.remember(it, true));
                    Ok::<_, std::convert::Infallible>(())
                },
            );
        }
        let mut is_first = true;
        parts(sources).inspect(move |part| {
            if let Some(batch) = part.games.as_ref().filter(|_| is_unique && bytes.is_none()) {
                self.note_name(part);
                self.selection.remember(
                    self.selection.survey(part.input, batch),
                    std::mem::take(&mut is_first),
                );
            }
        })
    }

    /// What becomes of each game of `part`.
    pub fn sift<'a>(
        &'a self,
        part: &'a Part,
    ) -> impl Iterator<Item = Result<Sifted<'a>, PgnError>> {
        part.games.iter().flat_map(|batch| self.selection.sift(part.input, batch))
    }

    /// Counts a game, and says so in `report` if it is dropped as a duplicate.
    pub fn account(
        &self,
        game: &Sifted<'_>,
        report: &mut PartOutput,
        summary: &mut SelectionSummary,
    ) -> io::Result<()> {
        summary.add(game);
        let Sifted::Duplicate(record, Original { place, is_less_annotated }) = game else {
            return Ok(());
        };
        let kept = self.names().get(place.input as usize).cloned().unwrap_or_default();
        let advice = if *is_less_annotated {
            " It has more annotations, and would be kept from a file."
        } else {
            ""
        };
        let (kept, line) = (printable(&kept), place.line);
        report.remark(
            record.line(),
            format_args!("{} is dropped as a duplicate of {kept}:{line}.{advice}", players(record)),
        )
    }

    /// The end of a command's counts, which is empty if nothing is chosen by.
    pub fn counts(&self, summary: &SelectionSummary) -> String {
        let SelectionSummary { chosen, duplicates, not_replayed, .. } = *summary;
        let (filter, mut counts) = (self.selection.filter(), String::new());
        counts.extend(
            (not_replayed > 0)
                .then(|| format!("; {not_replayed} ruled out early and not replayed")),
        );
        counts.extend(
            filter.is_unique().then(|| format!("; {} dropped", counted(duplicates, "duplicate"))),
        );
        counts.extend(filter.chooses().then(|| format!("; {chosen} chosen")));
        counts
    }

    /// The lines under the counts: whose games and which openings were chosen, or that none was.
    pub fn write_summary(
        &self,
        out: &mut impl Write,
        summary: &SelectionSummary,
        games: usize,
    ) -> io::Result<()> {
        let filter = self.selection.filter();
        if summary.chosen == 0 && games > 0 && filter.chooses() {
            let advice = " `pgn --name-openings` shows how the games' openings are named.";
            let advice = if filter.has_openings() { advice } else { "" };
            return writeln!(out, "No game passes the filters.{advice}");
        }
        write_names(out, "Players:", &summary.players(), summary.has_more_players)?;
        write_names(out, "Openings:", &summary.openings(), false)
    }

    fn note_name(&self, part: &Part) {
        let mut names = self.names();
        if names.len() == part.input as usize {
            names.push(part.name.clone());
        }
    }

    fn names(&self) -> MutexGuard<'_, Vec<Arc<str>>> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write_names(
    out: &mut impl Write,
    label: &str,
    names: &[(&str, usize)],
    has_more: bool,
) -> io::Result<()> {
    let shown = names.iter().take(SHOWN_NAMES);
    let shown = Vec::from_iter(shown.map(|(name, games)| format!("{} ({games})", printable(name))))
        .join("; ");
    match names.len().saturating_sub(SHOWN_NAMES) {
        _ if names.is_empty() => Ok(()),
        0 => writeln!(out, "{label:16}{shown}"),
        more => writeln!(
            out,
            "{label:16}{shown}; and {}{more} more",
            if has_more { "over " } else { "" }
        ),
    }
}

/// As in `Morphy, Paul - NN`, and fit for a terminal.
pub(crate) fn players(record: &RecordedGame<'_>) -> impl std::fmt::Display {
    let [white, black] =
        ["White", "Black"].map(|side| printable(record.tag(side).unwrap_or("?").trim()));
    std::fmt::from_fn(move |f| write!(f, "{white} - {black}"))
}
