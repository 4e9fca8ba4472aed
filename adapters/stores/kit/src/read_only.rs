//! A store that is only read, in whichever format it has.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use async_trait::async_trait;
use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::catalogue::{Catalogue, Section, SortKey};
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_ports::outbound::statistics::{StatisticsStore, WriterId, WriterRecord, merged};
use checkmate_ports::outbound::{Store, StoreError, StoreResult};
use checkmate_ports::{Day, DayRange};
use tokio::sync::OnceCell;

use crate::catalogue::{self, CatalogueEntry};
use crate::format::{self, Step};
use crate::{Namespace, deadline};

/// Refuses every write, and makes up for the parts that an earlier format lacks.
pub struct ReadOnly<S> {
    store: S,
    missing: Vec<Step>,
    /// Every writer, once it has been read from a store that has no sums.
    writers: OnceCell<Vec<WriterRecord>>,
    /// Each section's games, for a store whose own catalogue is not complete.
    sections: Option<OnceCell<HashMap<String, BTreeSet<SortKey>>>>,
}

impl<S: Store + 'static> ReadOnly<S> {
    /// Reads `store`, which has `recorded` its formats unless it does not exist.
    pub fn over(
        store: S,
        recorded: &[(String, i64)],
        namespace: &Namespace,
    ) -> StoreResult<Arc<dyn Store>> {
        let missing = format::missing(recorded)?;
        if missing.contains(&Step::First) {
            return Err(StoreError::Misconfigured(format!(
                "it has nothing in the namespace `{namespace}`: check the URL and the namespace"
            )));
        }
        let is_catalogued = !missing.contains(&Step::Catalogue) && format::is_catalogued(recorded);
        let sections = (!is_catalogued).then(OnceCell::new);
        Ok(Arc::new(Self { store, missing, writers: OnceCell::new(), sections }))
    }

    /// Every writer, if the store's format has no sums.
    async fn unsummed(&self) -> StoreResult<Option<&Vec<WriterRecord>>> {
        if !self.missing.contains(&Step::Sums) {
            return Ok(None);
        }
        self.writers.get_or_try_init(|| self.read_writers()).await.map(Some)
    }

    async fn read_writers(&self) -> StoreResult<Vec<WriterRecord>> {
        let (mut writers, mut cursor) = (Vec::new(), None);
        loop {
            let page = self.store.writers(cursor.as_deref()).await?;
            writers.extend(page.items);
            cursor = page.next;
            if cursor.is_none() {
                return Ok(merged(writers));
            }
        }
    }

    async fn read_sections(&self) -> StoreResult<HashMap<String, BTreeSet<SortKey>>> {
        let (mut sections, mut cursor) = (HashMap::<_, BTreeSet<_>>::new(), None);
        loop {
            let page =
                deadline::within(deadline::OPEN, self.store.games(cursor.as_deref())).await?;
            for entry in page.items.iter().flat_map(|it| CatalogueEntry::of(&it.id, &it.events)) {
                for name in entry.sections(entry.is_over) {
                    sections.entry(name).or_default().insert(entry.sort_key.clone());
                }
            }
            cursor = page.next;
            if cursor.is_none() {
                return Ok(sections);
            }
        }
    }
}

fn refused<T>() -> StoreResult<T> {
    Err(StoreError::Misconfigured("the store was opened for reading only".into()))
}

#[async_trait]
impl<S: Store + 'static> Store for ReadOnly<S> {
    async fn close(&self) -> StoreResult<()> {
        self.store.close().await
    }
}

#[async_trait]
impl<S: Store + 'static> StatisticsStore for ReadOnly<S> {
    fn name(&self) -> &'static str {
        self.store.name()
    }

    async fn save(&self, _: &[WriterRecord]) -> StoreResult<()> {
        refused()
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        let Some(writers) = self.unsummed().await? else { return self.store.saved(writer).await };
        Ok(writers.iter().find(|it| it.id == writer).map(|it| it.totals).unwrap_or_default())
    }

    async fn totals(&self) -> StoreResult<Tally> {
        let Some(writers) = self.unsummed().await? else { return self.store.totals().await };
        let mut totals = Tally::default();
        writers.iter().for_each(|writer| totals += writer.totals);
        Ok(totals)
    }

    async fn days(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let Some(writers) = self.unsummed().await? else { return self.store.days(range).await };
        let mut days = BTreeMap::<_, Tally>::new();
        for (day, totals) in writers.iter().filter_map(|it| Some((it.day?, it.totals))) {
            *days.entry(day).or_default() += totals;
        }
        Ok(days.into_iter().filter(|&(day, _)| range.contains(day)).collect())
    }

    async fn ping(&self) -> StoreResult<()> {
        refused()
    }
}

#[async_trait]
impl<S: Store + 'static> GameLog for ReadOnly<S> {
    async fn append(&self, _: &str, _: Option<EventId>, _: &EventRecord) -> StoreResult<Append> {
        refused()
    }

    async fn announce(&self, _: &str, _: u32) -> StoreResult<()> {
        refused()
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        self.store.read(game, from).await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
        self.store.changes(cursor).await
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        self.store.idle_games(before_ms, limit).await
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        self.store.last_event_ms().await
    }

    async fn delete_if_idle(&self, _: &str, _: i64) -> StoreResult<bool> {
        refused()
    }
}

#[async_trait]
impl<S: Store + 'static> Catalogue for ReadOnly<S> {
    async fn find(
        &self,
        section: &Section,
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<SortKey>> {
        let Some(sections) = &self.sections else {
            return self.store.find(section, after, limit).await;
        };
        let sections = sections.get_or_try_init(|| self.read_sections()).await?;
        let Some(games) = sections.get(&catalogue::section_name(section)) else {
            return Ok(Vec::new());
        };
        let older = after.map_or(games.range(..), |after| games.range(..after));
        Ok(older.rev().take(limit).cloned().collect())
    }

    async fn correct(&self, _: &Section, _: &SortKey) -> StoreResult<()> {
        refused()
    }

    async fn catch_up(&self) -> StoreResult<()> {
        refused()
    }
}

#[async_trait]
impl<S: Store + 'static> MarkStore for ReadOnly<S> {
    async fn set_mark(&self, _: MarkList<'_>, _: &str, _: i64) -> StoreResult<()> {
        refused()
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        if self.missing.contains(&Step::Marks) {
            return Ok(None);
        }
        self.store.mark(list, name).await
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        if self.missing.contains(&Step::Marks) {
            return Ok(Page { items: Vec::new(), next: None });
        }
        self.store.marks(list, cursor).await
    }
}

#[async_trait]
impl<S: Store + 'static> BackupStore for ReadOnly<S> {
    async fn writers(&self, cursor: Option<&str>) -> StoreResult<Page<WriterRecord>> {
        self.store.writers(cursor).await
    }

    async fn games(&self, cursor: Option<&str>) -> StoreResult<Page<GameRecord>> {
        self.store.games(cursor).await
    }

    async fn count_games(&self) -> StoreResult<Option<u64>> {
        self.store.count_games().await
    }

    async fn add_games(&self, _: &[GameRecord]) -> StoreResult<Vec<bool>> {
        refused()
    }
}
