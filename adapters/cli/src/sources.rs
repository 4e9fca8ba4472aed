//! A command's inputs, with a progress bar over them all.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Once;

use checkmate_sources::Sources;
use indicatif::ProgressBar;

use crate::output::{self, Failure, Palette};
use crate::terminal::printable;

/// Smaller inputs are done before a bar could be seen.
const PROGRESS_FROM_BYTES: u64 = 1 << 20;

/// The inputs at `paths`, or with none standard input, and a bar that moves as they are read.
pub fn open(
    paths: &[PathBuf],
    extensions: &'static [&'static str],
) -> Result<(Sources, ProgressBar), Failure> {
    if paths.is_empty() && io::stdin().is_terminal() {
        return Err(Failure::usage("name a file or a folder, or pipe the input in; see --help"));
    }
    let piped = [PathBuf::from("-")];
    let sources = Sources::new(if paths.is_empty() { &piped } else { paths }, extensions);
    warn_of_repeats(&sources);
    let total = sources.bytes();
    Ok(with_progress(sources, total))
}

/// `sources`, and a bar that moves as their `total` of bytes is read.
pub fn with_progress(sources: Sources, total: Option<u64>) -> (Sources, ProgressBar) {
    let is_small = total.is_some_and(|bytes| bytes < PROGRESS_FROM_BYTES);
    let progress = if is_small { ProgressBar::hidden() } else { output::progress_bar(total) };
    (metered(sources, &progress), progress)
}

/// `sources`, whose bytes move `progress` as they are read.
pub fn metered(sources: Sources, progress: &ProgressBar) -> Sources {
    let bar = progress.clone();
    sources.metered(move |reader| Box::new(bar.wrap_read(reader)))
}

fn warn_of_repeats(sources: &Sources) {
    // A command may open its inputs twice, to count them first.
    static WARNING: Once = Once::new();
    let [first, others @ ..] = sources.repeats() else { return };
    WARNING.call_once(|| {
        let (name, style) = (printable(first), Palette::for_stderr().warning);
        let others = match others.len() {
            0 => String::new(),
            count => format!(" The same goes for {count} more."),
        };
        let _ = writeln!(
            io::stderr(),
            "{name}: {style}warning:{style:#} This file is among the inputs already, and is read once.{others}"
        );
    });
}
