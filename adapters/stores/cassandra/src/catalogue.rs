//! For each section, a tree of partitions by time.
//!
//! A game is entered before the write that creates or ends it, and leaves a section after. So a
//! crash leaves an entry too many, which a reader corrects, and never one too few.

use std::sync::Weak;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_store_kit::catalogue::{self, CatalogueEntry, Repair};
use checkmate_store_kit::deadline;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, try_join_all};

use crate::CassandraStore;
use crate::connect::{Database, is_applied, text};
use crate::migrate::formats;

/// How many digits of a sort key the partitions of each level share.
const PREFIXES: [usize; 3] = [0, 4, 8];

/// An entry that is younger than this may be waiting for its game's write.
const SETTLED_MS: i64 = 60_000;

#[async_trait]
impl Catalogue for CassandraStore {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        self.database.find(section, after, limit).await
    }

    async fn correct(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()> {
        catalogue::correct(self, section, sort_key).await
    }

    async fn catch_up(&self) -> StoreResult<()> {
        catalogue::catch_up(self).await
    }
}

#[async_trait]
impl Repair for CassandraStore {
    async fn recorded(&self) -> StoreResult<Vec<(String, i64)>> {
        formats(&self.database.run(&self.database.statements.read_formats, ()).await?)
    }

    async fn record(&self, name: &str, number: i64) -> StoreResult<()> {
        let (database, statements) = (&self.database, &self.database.statements);
        if !is_applied(&database.run(&statements.add_format, (name, number)).await?) {
            database.run(&statements.raise_format, (number, name, number)).await?;
        }
        Ok(())
    }

    async fn changed_between(
        &self,
        from_ms: i64,
        to_ms: i64,
        limit: usize,
    ) -> StoreResult<Vec<String>> {
        // CQL refuses a limit of zero.
        let values = (from_ms, to_ms, row_limit(limit.max(1)));
        let rows = self.database.run(&self.database.statements.changed_between, values).await?;
        rows.iter().take(limit).map(|row| text(row, 0, "game")).collect()
    }

    async fn with_former_keys(&self, games: &[String]) -> StoreResult<Vec<String>> {
        catalogue::with_former_keys(games, |game| deadline::call(self.database.entry(game))).await
    }

    async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()> {
        self.database.enter(entry).await?;
        self.database.leave_sections(&entry.sort_key, entry.former_sections(entry.is_over)).await?;
        if entry.is_over { self.database.leave(entry, false).await } else { Ok(()) }
    }

    async fn remove(&self, section: &Section, sort_key: &SortKey) -> StoreResult<()> {
        self.database
            .prune(&catalogue::section_name(section), leaf(sort_key), sort_key.as_str())
            .await
    }
}

/// Games that end within a minute leave empty periods among those in play, which a reading prunes.
/// With no reader they would pile up, until a page took longer than its deadline.
pub(crate) async fn prune_periods(database: Weak<Database>) {
    loop {
        tokio::time::sleep(Duration::from_millis(SETTLED_MS.unsigned_abs())).await;
        let Some(database) = database.upgrade() else { return };
        for is_listed in [true, false] {
            let _ = database.find(&Section { is_listed, ..Section::default() }, None, 100).await;
        }
    }
}

impl Database {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let (section, mut found) = (catalogue::section_name(section), Vec::new());
        let walk = self.walk(&section, "", catalogue::bound(after), limit, &mut found);
        deadline::call(walk).await.map(|()| found)
    }

    pub(crate) async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()> {
        let (sort_key, sections) = (entry.sort_key.as_str(), entry.sections(entry.is_over));
        let ends = [PREFIXES[1], PREFIXES[2], sort_key.len()];
        let rows = sections.iter().flat_map(|section| {
            PREFIXES
                .into_iter()
                .zip(ends)
                .map(move |(start, end)| (section, &sort_key[..start], &sort_key[..end]))
        });
        let writes: Vec<_> = rows.map(|row| self.run(&self.statements.enter, row)).collect();
        try_join_all(writes).await.map(drop)
    }

    /// Takes a game out of the sections of one status.
    pub(crate) async fn leave(&self, entry: &CatalogueEntry, is_over: bool) -> StoreResult<()> {
        let sections = [entry.sections(is_over), entry.former_sections(is_over)];
        self.leave_sections(&entry.sort_key, sections.concat()).await
    }

    /// Takes a game out of each section, and its period too if it was the last there.
    async fn leave_sections(&self, sort_key: &SortKey, sections: Vec<String>) -> StoreResult<()> {
        let (sort_key, period) = (sort_key.as_str(), leaf(sort_key));
        let leave = |section: String| async move {
            self.run(&self.statements.leave, (&section, period, sort_key)).await?;
            let any_other = (&section, period, catalogue::bound(None), 1);
            if self.run(&self.statements.find, any_other).await?.is_empty() {
                self.prune(&section, &sort_key[..PREFIXES[1]], period).await?;
            }
            Ok(())
        };
        try_join_all(sections.into_iter().map(leave)).await.map(drop)
    }

    /// Deletes a row as of a while ago, so that one written since is kept.
    async fn prune(&self, section: &str, prefix: &str, entry: &str) -> StoreResult<()> {
        let microseconds = (deadline::now_ms() - SETTLED_MS) * 1000;
        self.run(&self.statements.leave_if_old, (microseconds, section, prefix, entry))
            .await
            .map(drop)
    }

    /// Adds the sort keys under `prefix` that are less than `before` to `found`, until it has `limit`.
    fn walk<'a>(
        &'a self,
        section: &'a str,
        prefix: &'a str,
        before: &'a str,
        limit: usize,
        found: &'a mut Vec<SortKey>,
    ) -> BoxFuture<'a, StoreResult<()>> {
        async move {
            let mut below = before.to_owned();
            while found.len() < limit {
                let wanted = limit - found.len();
                let values = (section, prefix, &below, row_limit(wanted));
                let rows = self.run(&self.statements.find, values).await?;
                if rows.is_empty() && below == before && !before.starts_with(prefix) {
                    // Every game of this period has left, so later readers need not look.
                    if let Some(&parent) = PREFIXES.iter().rfind(|&&digits| digits < prefix.len()) {
                        let _ = self.prune(section, &prefix[..parent], prefix).await;
                    }
                }
                for row in &rows {
                    below = text(row, 0, "entry")?;
                    if prefix.len() == PREFIXES[2] {
                        found.push(below.parse()?);
                    } else {
                        self.walk(section, &below, before, limit, found).await?;
                    }
                }
                if rows.len() < wanted {
                    break;
                }
            }
            Ok(())
        }
        .boxed()
    }
}

fn leaf(sort_key: &SortKey) -> &str {
    &sort_key.as_str()[..PREFIXES[2]]
}

fn row_limit(limit: usize) -> i32 {
    limit.try_into().unwrap_or(i32::MAX)
}
