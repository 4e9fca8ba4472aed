//! The commands that describe checkmate itself: `openapi`, `completions` and `man`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use crate::Cli;
use crate::out_file::{self, Contents, Inputs, OutFile};
use crate::output::{self, Exit, Failure, Outcome};

/// Print the OpenAPI document of the HTTP API
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  checkmate openapi > openapi.yaml")]
pub struct OpenapiArgs {
    /// Print JSON instead of YAML
    #[arg(long)]
    pub json: bool,
}

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  source <(checkmate completions bash)")]
pub struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for each command
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  checkmate man | man -l -\n  checkmate man ~/.local/share/man/man1"
)]
pub struct ManArgs {
    /// The folder to write the pages to
    folder: Option<PathBuf>,

    /// Let a page replace a file that is no man page, though never a store
    #[arg(long)]
    force: bool,
}

/// Prints the completion script.
pub fn completions(args: &CompletionsArgs) -> Outcome {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "checkmate", &mut script);
    print(&script)
}

/// Prints or writes the man pages.
pub fn man(args: &ManArgs) -> Outcome {
    let Some(folder) = &args.folder else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        return print(&page);
    };
    std::fs::create_dir_all(folder).map_err(|error| {
        Failure::error(format!("cannot write to {}: {error}", folder.display()))
    })?;
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    // All are drafted first, so that a refusal of one page changes none.
    let mut pages = Vec::new();
    draft_pages(command, folder, args.force, &mut pages)?;
    pages.into_iter().try_for_each(|page| page.finish(Contents::Whole))?;
    Ok(Exit::Answered)
}

/// Adds the pages of `command` and of each command under it.
fn draft_pages(
    command: clap::Command,
    folder: &Path,
    force: bool,
    pages: &mut Vec<OutFile>,
) -> Result<(), Failure> {
    for inner in command.get_subcommands() {
        draft_pages(inner.clone(), folder, force, pages)?;
    }
    let (page, mut text) = (clap_mangen::Man::new(command), Vec::new());
    page.render(&mut text)?;
    let path = folder.join(page.get_filename());
    let mut file = OutFile::create(&path, &out_file::MAN_PAGE, Inputs::default(), force)?;
    file.write_all(&text)?;
    pages.push(file);
    Ok(())
}

/// Prints a finished document.
pub fn print(document: &[u8]) -> Outcome {
    let mut out = output::stdout();
    out.write_all(document)?;
    out.flush()?;
    Ok(Exit::Answered)
}
