//! The commands that describe checkmate itself: `openapi`, `completions` and `man`.

use std::io::Write;
use std::path::PathBuf;

use clap::CommandFactory;

use crate::Cli;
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
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| {
            Failure::error(format!("cannot write to {}: {error}", folder.display()))
        })?;
    Ok(Exit::Answered)
}

/// Prints a finished document.
pub fn print(document: &[u8]) -> Outcome {
    let mut out = output::stdout();
    out.write_all(document)?;
    out.flush()?;
    Ok(Exit::Answered)
}
