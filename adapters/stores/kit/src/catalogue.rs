//! What the catalogue knows of a game, and how it is built and mended from the logs.

use async_trait::async_trait;
use checkmate_ports::outbound::catalogue::{Section, SortKey, format_2_key, search_key};
use checkmate_ports::outbound::game_log::{EventRecord, GameLog, SetupRecord};
use checkmate_ports::outbound::{StoreError, StoreResult};
use futures_util::FutureExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::format::{self, CATALOGUED_MS, REKEYED_MS};
use crate::{backup, codec, deadline};

const GAMES_AT_ONCE: usize = 2000;

/// One game in the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CatalogueEntry {
    /// Where it stands.
    pub sort_key: SortKey,
    /// Whether it is listed.
    pub is_listed: bool,
    /// Whether it is over.
    pub is_over: bool,
    /// The search keys of White's name and Black's. A seat with no name has an empty one.
    pub players: [String; 2],
    /// The search key of its event.
    pub event: Option<String>,
    /// The same keys as format 2 had them, if any was different.
    former_keys: Option<([String; 2], Option<String>)>,
}

impl CatalogueEntry {
    /// The entry of the game that `log` starts.
    pub fn of(game: &str, log: &[EventRecord]) -> StoreResult<Self> {
        let first = log.first().and_then(|first| Some((first.at_ms, first.setup.as_deref()?)));
        let (created_ms, setup) = first.ok_or_else(|| codec::damaged("variant"))?;
        let is_over = log.last().is_some_and(|last| last.result.is_some());
        Ok(Self { is_over, ..Self::new(game, created_ms, setup) })
    }

    /// The entry of a game in play.
    pub fn new(game: &str, created_ms: i64, setup: &SetupRecord) -> Self {
        // An engine with no name of its own is found by the one that it is shown under.
        let names = [&setup.white, &setup.black].map(|seat| {
            let built_in = seat.engine_level.map(|level| format!("checkmate level {level}"));
            seat.name.clone().or(seat.engine_name.clone()).or(built_in).unwrap_or_default()
        });
        let event = setup.tags.iter().find(|(name, _)| name == "Event");
        let [former, keys] = [format_2_key, search_key].map(|key| {
            (names.each_ref().map(|name| key(name)), event.map(|(_, event)| key(event)))
        });
        Self {
            sort_key: SortKey::new(created_ms, game),
            is_listed: setup.is_listed,
            is_over: false,
            former_keys: (former != keys).then_some(former),
            players: keys.0,
            event: keys.1,
        }
    }

    /// The [name](section_name) of each section that has the game while it is in play, or once it
    /// is over: up to six, for a store that keeps a list for each.
    pub fn sections(&self, is_over: bool) -> Vec<String> {
        let mut players = vec![None];
        players.extend(self.players.iter().filter(|key| !key.is_empty()).cloned().map(Some));
        players.dedup();
        let (is_listed, mut names) = (self.is_listed, Vec::new());
        for event in [None].into_iter().chain(self.event.clone().map(Some)) {
            let mut section = Section { is_listed, is_over, player: None, event };
            for player in &players {
                section.player.clone_from(player);
                names.push(section_name(&section));
            }
        }
        names
    }

    /// The other sections that have the game if it was entered in format 2. Such a store takes it
    /// out of these whenever it enters the game again, ends it or deletes it.
    pub fn former_sections(&self, is_over: bool) -> Vec<String> {
        let Some((players, event)) = self.former_keys.clone() else { return Vec::new() };
        let mut names = Self { players, event, ..self.clone() }.sections(is_over);
        let current = self.sections(is_over);
        names.retain(|name| !current.contains(name));
        names
    }
}

/// Whether a stored key is one of format 2 that must change.
pub fn is_former_key(key: &str) -> bool {
    search_key(key) != key
}

/// [`Repair::with_former_keys`], for a store that must work the keys out from each game's `entry`.
pub async fn with_former_keys<'a, F>(
    games: &'a [String],
    entry: impl Fn(&'a String) -> F,
) -> StoreResult<Vec<String>>
where
    F: Future<Output = StoreResult<Option<CatalogueEntry>>>,
{
    let entries = backup::each(games, |game| entry(game).map(unless_damaged)).await?;
    let changed = entries.into_iter().flatten().filter(|entry| entry.former_keys.is_some());
    Ok(changed.map(|entry| entry.sort_key.game().to_owned()).collect())
}

/// As it is stored. `over` sorts first, so the lesser of two is the later.
pub fn status(is_over: bool) -> &'static str {
    if is_over { "over" } else { "playing" }
}

/// Such as `listed,over,player=ann%20lee`.
pub fn section_name(section: &Section) -> String {
    let access = if section.is_listed { "listed" } else { "private" };
    let mut name = format!("{access},{}", status(section.is_over));
    for (what, key) in [(",player=", &section.player), (",event=", &section.event)] {
        if let Some(key) = key {
            name.push_str(what);
            name.extend(utf8_percent_encode(key, NON_ALPHANUMERIC));
        }
    }
    name
}

/// What every sort key that follows `after` is less than. Each starts with a digit.
pub fn bound(after: Option<&SortKey>) -> &str {
    after.map_or("a", SortKey::as_str)
}

/// What a store offers, so that its catalogue can be mended from its logs.
#[async_trait]
pub trait Repair: GameLog {
    /// The format versions, and the markers beside them.
    async fn recorded(&self) -> StoreResult<Vec<(String, i64)>>;

    /// Records a number, unless a greater one is there.
    async fn record(&self, name: &str, number: i64) -> StoreResult<()>;

    /// Up to `limit` games whose last event is at or after `from_ms`, and before `to_ms`.
    async fn changed_between(
        &self,
        from_ms: i64,
        to_ms: i64,
        limit: usize,
    ) -> StoreResult<Vec<String>>;

    /// Those of `games` that may be entered under keys of format 2 that must change.
    async fn with_former_keys(&self, games: &[String]) -> StoreResult<Vec<String>>;

    /// Enters a game, in place of any entry of format 2. One that is entered as over stays so.
    async fn enter(&self, entry: &CatalogueEntry) -> StoreResult<()>;

    /// Takes out a sort key that should not be in `section`, if entries can outlive their games.
    async fn remove(&self, _section: &Section, _sort_key: &SortKey) -> StoreResult<()> {
        Ok(())
    }
}

/// `Catalogue::correct`, for any store.
pub async fn correct(
    store: &impl Repair,
    section: &Section,
    sort_key: &SortKey,
) -> StoreResult<()> {
    match enter_from_log(store, sort_key.game()).await? {
        Some(entry) if (&entry.sort_key, entry.is_over) == (sort_key, section.is_over) => Ok(()),
        _ => store.remove(section, sort_key).await,
    }
}

/// `Catalogue::catch_up`, for any store.
pub async fn catch_up(store: &impl Repair) -> StoreResult<()> {
    let recorded = store.recorded().await?;
    if !format::is_catalogued(&recorded) {
        let from_ms = format::number(&recorded, CATALOGUED_MS).unwrap_or(0);
        enter_since(store, CATALOGUED_MS, from_ms).await?;
    }
    enter_since(store, REKEYED_MS, format::number(&recorded, REKEYED_MS).unwrap_or(i64::MAX)).await
}

/// Enters the games that have changed since a marker's time, and moves the marker on as it goes.
/// Not every database can sort by time, so it narrows a window of time until the games in it are
/// few enough.
async fn enter_since(store: &impl Repair, marker: &str, mut from_ms: i64) -> StoreResult<()> {
    let mut width_ms = deadline::now_ms().saturating_sub(from_ms).max(1);
    while from_ms < i64::MAX {
        // The last window has no end, so a game that is played in meanwhile cannot slip past it.
        let is_last = from_ms + width_ms >= deadline::now_ms();
        let to_ms = if is_last { i64::MAX } else { from_ms + width_ms };
        let limit = if width_ms == 1 { i32::MAX as usize } else { GAMES_AT_ONCE };
        let games = store.changed_between(from_ms, to_ms, limit).await?;
        if games.len() == limit {
            width_ms = (width_ms / 2).max(1);
            continue;
        }
        for games in games.chunks(GAMES_AT_ONCE) {
            let games = match marker {
                REKEYED_MS => &store.with_former_keys(games).await?,
                _ => games,
            };
            backup::each(games, |game| enter_from_log(store, game)).await?;
        }
        store.record(marker, to_ms).await?;
        from_ms = to_ms;
        if games.len() < GAMES_AT_ONCE / 2 {
            width_ms *= 2;
        }
    }
    Ok(())
}

/// `GameLog::last_event_ms`, by bisection, since not every database can sort by time.
pub async fn last_event_ms(store: &impl Repair) -> StoreResult<Option<i64>> {
    let has_any_from =
        async |ms| StoreResult::Ok(!store.changed_between(ms, i64::MAX, 1).await?.is_empty());
    if !has_any_from(0).await? {
        return Ok(None);
    }
    // No event is later than the year 4000.
    let (mut reached_ms, mut unreached_ms) = (0_i64, 1 << 46);
    while unreached_ms - reached_ms > 1 {
        let middle_ms = reached_ms.midpoint(unreached_ms);
        *(if has_any_from(middle_ms).await? { &mut reached_ms } else { &mut unreached_ms }) =
            middle_ms;
    }
    Ok(Some(reached_ms))
}

async fn enter_from_log(store: &impl Repair, game: &str) -> StoreResult<Option<CatalogueEntry>> {
    let entry = store.read(game, 0).await.and_then(|log| CatalogueEntry::of(game, &log).map(Some));
    let Some(entry) = unless_damaged(entry)? else { return Ok(None) };
    store.enter(&entry).await.map(|()| Some(entry))
}

/// A damaged game is passed over, or it would hold up every later one for ever.
fn unless_damaged<T>(read: StoreResult<Option<T>>) -> StoreResult<Option<T>> {
    match read {
        Err(StoreError::Corrupt(_)) => Ok(None),
        read => read,
    }
}
