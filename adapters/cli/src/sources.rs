//! A command's inputs, with a progress bar over them all.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use checkmate_readers::text::Encoding;
use checkmate_sources::Sources;
use indicatif::ProgressBar;

use crate::output::{self, Failure};

/// Smaller inputs are done before a bar could be seen.
const PROGRESS_FROM_BYTES: u64 = 1 << 20;

/// The inputs at `paths`, or with none standard input, and a bar that moves as they are read.
pub fn open(
    paths: &[PathBuf],
    extensions: &'static [&'static str],
    encoding: Option<Encoding>,
) -> Result<(Sources, ProgressBar), Failure> {
    if paths.is_empty() && io::stdin().is_terminal() {
        return Err(Failure::usage("name a file or a folder, or pipe the input in; see --help"));
    }
    let piped = [PathBuf::from("-")];
    let sources = Sources::new(if paths.is_empty() { &piped } else { paths }, extensions, encoding);
    let total = sources.bytes();
    let is_small = total.is_some_and(|bytes| bytes < PROGRESS_FROM_BYTES);
    let progress = if is_small { ProgressBar::hidden() } else { output::progress_bar(total) };
    let bar = progress.clone();
    Ok((sources.metered(move |reader| Box::new(bar.wrap_read(reader))), progress))
}
