//! `checkmate store`: export, import, copy and migrate.

mod backup;
mod backup_file;
mod lineage;
mod progress;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::pin::pin;

use self::backup::BackupWriter;
use checkmate_ports::inbound::transfer::{Imported, Records, Transfer};
use checkmate_ports::outbound::StoreError;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use self::backup_file::BACKUP;
pub use self::backup_file::CheckedBackup;
use self::lineage::Lineage;
use self::progress::Progress;
use crate::out_file::{Contents, Inputs, OutFile};
use crate::output::{self, Exit, Failure, Outcome};
use crate::store::StoreArgs;
use crate::terminal::Escaping;

const EXAMPLES: &str = "Examples:
  checkmate store export --store sqlite://checkmate.db --out backup.jsonl
  checkmate store import --store postgres://localhost/chess backup.jsonl
  checkmate store copy --from sqlite://checkmate.db --to postgres://localhost/chess
  checkmate store migrate --store postgres://owner@localhost/chess

Servers may run meanwhile. An import or a copy can be repeated, and overwrites nothing.
A game that was deleted on either side stays deleted.";

/// So that one store reads while the other writes.
const CHUNKS_AT_ONCE: usize = 2;
const EMPTY: &str = "the store that was read is empty: check its URL and its namespace";

/// Back up a store, restore it, copy it to another, or prepare its schema
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to do.
    #[command(subcommand)]
    pub action: Action,
}

/// The actions.
#[derive(Debug, clap::Subcommand)]
#[expect(missing_docs, reason = "a comment here would replace the help that each one's flags give")]
pub enum Action {
    Export(ExportArgs),
    Import(ImportArgs),
    Copy(CopyArgs),
    Migrate(MigrateArgs),
}

/// Create or upgrade a store's schema, so that its servers need no right to do so
#[derive(Debug, clap::Args)]
pub struct MigrateArgs {
    /// The store to prepare.
    #[command(flatten)]
    pub store: StoreArgs,
}

/// Write a store's statistics and games as JSON Lines
#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// The store to read.
    #[command(flatten)]
    pub store: StoreArgs,

    /// The file to write, which is replaced only by a whole backup [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Let --out replace a file that it would keep, though never the settings or a store
    #[arg(long)]
    force: bool,
}

/// Add a backup's statistics and games to a store
#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    /// The store to add to.
    #[command(flatten)]
    pub store: StoreArgs,

    /// The backup, which may be compressed, or - for standard input
    file: Option<PathBuf>,
}

/// Add one store's statistics and games to another
#[derive(clap::Args)]
pub struct CopyArgs {
    /// The store to read
    #[arg(long, value_name = "URL", env = "CHECKMATE_FROM", hide_env_values = true)]
    pub from: String,

    /// The store to add to
    #[arg(long, value_name = "URL", env = "CHECKMATE_TO", hide_env_values = true)]
    pub to: String,

    /// The installation in both [default: checkmate]
    #[arg(long, value_name = "NAME", env = "CHECKMATE_NAMESPACE")]
    pub namespace: Option<String>,

    /// Another one in the store to add to
    #[arg(long, value_name = "NAME")]
    pub to_namespace: Option<String>,
}

// By hand, because the URLs may hold passwords.
impl std::fmt::Debug for CopyArgs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CopyArgs").field("namespace", &self.namespace).finish_non_exhaustive()
    }
}

/// Writes a backup of `store`.
pub async fn export(args: &ExportArgs, store: &dyn Transfer) -> Outcome {
    let progress = Progress::new(store.count_games().await);
    let write = async |out: &mut dyn Write, lineage: &mut Lineage| {
        let (mut backup, mut chunks) = (BackupWriter::new(out)?, store.export());
        while let Some(records) = chunks.try_next().await.map_err(cannot_read)? {
            progress.add(&records);
            lineage.add(&records);
            backup.write(records)?;
        }
        Ok::<_, Failure>(backup.finish()?)
    };
    match args.out.as_deref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let inputs = Inputs { sources: None, settings: args.store.config.as_deref() };
            let mut file = OutFile::create(path, &BACKUP, inputs, args.force)?;
            let mut lineage = Lineage::of(file.old_start().unwrap_or_default());
            write(&mut BufWriter::with_capacity(64 << 10, &mut file), &mut lineage).await?;
            file.finish(match lineage {
                _ if progress.is_empty() => Contents::Empty(EMPTY),
                Lineage::Shared => Contents::Whole,
                _ => Contents::Faulty("it is the backup of another store"),
            })?;
        }
        None => write(&mut Escaping::for_stdout(output::stdout()), &mut Lineage::Shared).await?,
    }
    writeln!(io::stderr(), "Exported {}.", progress.finish())?;
    if progress.is_empty() {
        writeln!(io::stderr(), "warning: {EMPTY}")?;
    }
    Ok(Exit::Answered)
}

/// Adds `backup` to `store`.
pub async fn import(backup: &CheckedBackup, store: &dyn Transfer) -> Outcome {
    add(stream::iter(backup.chunks()?), Some(backup.games()), store).await
}

/// Adds one store to another.
pub async fn copy(from: &dyn Transfer, to: &dyn Transfer) -> Outcome {
    let signature = to.sign().await.map_err(cannot_write)?;
    if from.signature().await.map_err(cannot_read)? == Some(signature) {
        return Err(onto_itself());
    }
    add(from.export().map_err(cannot_read), from.count_games().await, to).await
}

/// Reports that a store of this kind has the current `formats`.
pub fn migrated(kind: &str, formats: &[(&str, i64)]) -> Outcome {
    let formats = Vec::from_iter(formats.iter().map(|(data, it)| format!("{data} in format {it}")));
    let mut out = output::stdout();
    writeln!(out, "The {kind} store is up to date, with {}.", formats.join(" and "))?;
    out.flush()?;
    Ok(Exit::Answered)
}

/// The refusal of a copy from a store to itself.
pub fn onto_itself() -> Failure {
    Failure::error("--from and --to are the same store: name another, or give --to-namespace")
}

async fn add(
    chunks: impl Stream<Item = Result<Records, Failure>>,
    games: Option<u64>,
    store: &dyn Transfer,
) -> Outcome {
    let (progress, mut imported, mut refused) = (Progress::new(games), Imported::default(), 0);
    let results = chunks.map(|records| async {
        let records = records?;
        progress.add(&records);
        store.import(records).await.map_err(cannot_write)
    });
    let mut results = pin!(results.buffered(CHUNKS_AT_ONCE));
    while let Some(mut result) = results.try_next().await? {
        for id in std::mem::take(&mut result.refused) {
            progress.tell(&format!(
                "{id}: refused, since the store has a different game under this id"
            ))?;
            refused += 1;
        }
        imported += result;
    }
    let boards = store.totals().await.map_err(cannot_write)?.boards();
    let Imported { added, continued, unchanged, deleted, .. } = imported;
    let mut out = output::stdout();
    writeln!(out, "Read {}.", progress.finish())?;
    writeln!(
        out,
        "Games: {added} added, {continued} continued, {unchanged} already there, {refused} refused."
    )?;
    if deleted > 0 {
        writeln!(out, "Games that had been deleted, and stay so: {deleted}.")?;
    }
    writeln!(out, "Boards in the store's statistics: {boards}.")?;
    out.flush()?;
    if progress.is_empty() {
        writeln!(io::stderr(), "warning: {EMPTY}")?;
    }
    Ok(Exit::faulty_if(refused > 0))
}

fn cannot_read(error: StoreError) -> Failure {
    Failure::error(format!("cannot read the store: {error}"))
}

fn cannot_write(error: StoreError) -> Failure {
    Failure::error(format!(
        "cannot write to the store: {error}. Running this again counts nothing twice"
    ))
}
