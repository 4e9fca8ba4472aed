//! Finding games: the catalogue names candidates, and their logs say what they are.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::finder::{GameFilter, GameFinder, GamePage, MAX_PAGE};
use checkmate_ports::inbound::games::{GameError, GameView, Games};
use checkmate_ports::outbound::catalogue::{Section, SortKey, format_2_key, search_key};
use checkmate_ports::outbound::marks::MarkList;
use checkmate_ports::outbound::openings::OpeningNames;
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{Store, StoreResult};
use futures_util::future::{join_all, try_join_all};
use tokio::sync::{OnceCell, Semaphore};

use super::outages::Outages;
use super::replay::Replay;
use super::service::GameService;
use super::uptime;

/// For all searches together, so that they leave the store's connections to the players.
const READS_AT_ONCE: usize = 6;
/// Each holds up to a page of whole games, so the others wait with none.
const SEARCHES_AT_ONCE: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const CATCH_UP_RETRY_MS: i64 = 10_000;

/// The [`GameFinder`] use case.
pub struct FinderService {
    store: Arc<dyn Store>,
    variants: Variants,
    openings: Arc<dyn OpeningNames>,
    time: Arc<dyn Time>,
    games: Option<Arc<GameService>>,
    /// With no server to keep them up to date, they are read once.
    outages: OnceCell<Arc<Outages>>,
    searches: Semaphore,
    reads: Semaphore,
}

impl FinderService {
    /// A server gives its `games`, which rule on a flag that fell with nobody looking before the
    /// game is shown. With none, each game is shown as it is stored.
    pub fn new(
        store: Arc<dyn Store>,
        variants: Variants,
        openings: Arc<dyn OpeningNames>,
        time: Arc<dyn Time>,
        games: Option<Arc<GameService>>,
    ) -> Self {
        Self {
            store,
            variants,
            openings,
            time,
            games,
            outages: OnceCell::new(),
            searches: Semaphore::new(SEARCHES_AT_ONCE),
            reads: Semaphore::new(READS_AT_ONCE),
        }
    }

    /// Completes the catalogue of a store that was upgraded, through any number of failures.
    pub async fn catch_up(&self) {
        while let Err(error) = self.store.catch_up().await {
            tracing::debug!(%error, "cannot bring the catalogue up to date for now");
            self.time.sleep_until(self.time.now_ms() + CATCH_UP_RETRY_MS).await;
        }
    }

    /// The newest `limit` games of each section, merged.
    async fn candidates<'a>(
        &self,
        sections: &'a [Section],
        after: Option<&SortKey>,
        limit: usize,
    ) -> StoreResult<Vec<(SortKey, &'a Section)>> {
        let _permit = self.reads.acquire().await;
        let mut candidates = Vec::new();
        // In order, so that a game that ends or gets new keys meanwhile is seen at least once.
        let stage = |it: &Section| Section { is_listed: true, ..it.clone() };
        for sections in sections.chunk_by(|one, other| stage(one) == stage(other)) {
            let found = sections.iter().map(|section| self.store.find(section, after, limit));
            for (sort_keys, section) in try_join_all(found).await?.into_iter().zip(sections) {
                candidates.extend(sort_keys.into_iter().map(|sort_key| (sort_key, section)));
            }
        }
        candidates.sort_by(|one, other| other.0.cmp(&one.0));
        candidates.dedup_by(|one, other| one.0 == other.0);
        Ok(candidates)
    }

    /// The game with `sort_key`, unless it is gone.
    async fn look(&self, sort_key: &SortKey, section: &Section) -> StoreResult<Option<GameView>> {
        let _permit = self.reads.acquire().await;
        let (id, now_ms) = (sort_key.game(), self.time.now_ms());
        let game = Replay::of(&self.store.read(id, 0).await?, &self.variants)?.map(|it| it.game);
        // An id can be used again, by an import after the game has expired.
        let game = game.filter(|game| SortKey::new(game.created_at_ms(), id) == *sort_key);
        if game.as_ref().map(|game| game.status().is_over()) != Some(section.is_over)
            && let Err(error) = self.store.correct(section, sort_key).await
        {
            tracing::debug!(%error, "cannot correct the catalogue for now");
        }
        let Some(mut game) = game else { return Ok(None) };
        if game.deadline_ms().is_some() {
            let own = Outages::read(&*self.store, MarkList::OutagesOf(id)).await?;
            uptime::excuse(&mut game, &*self.outages(now_ms).await?, &own, now_ms);
        }
        if let Some(games) = self.games.as_ref().filter(|_| game.due(now_ms).is_some())
            && let Ok(ruled) = games.game(id).await
        {
            return Ok(Some(ruled));
        }
        let opening = self.openings.of(game.game());
        Ok(Some(GameView { id: id.to_owned(), game, now_ms, is_result_pending: false, opening }))
    }

    async fn outages(&self, now_ms: i64) -> StoreResult<Arc<Outages>> {
        if let Some(GameService(host)) = self.games.as_deref() {
            return host.uptime.confirm(None).await;
        }
        let read = async || uptime::outages_until(&*self.store, now_ms).await.map(Arc::new);
        self.outages.get_or_try_init(read).await.cloned()
    }
}

#[async_trait]
impl GameFinder for FinderService {
    async fn find(
        &self,
        filter: &GameFilter,
        cursor: Option<&str>,
        limit: usize,
    ) -> Result<GamePage, GameError> {
        if !(1..=MAX_PAGE).contains(&limit) {
            return Err(GameError::BadRequest(format!("`limit` is 1 to {MAX_PAGE}.")));
        }
        let unknown =
            |_| GameError::BadRequest("`cursor` is the `next` of an earlier page.".into());
        let after: Option<SortKey> = cursor.map(str::parse).transpose().map_err(unknown)?;
        let sections = sections(filter)?;
        let busy = |_| GameError::AtCapacity("Too many searches for games are waiting.".into());
        let _turn =
            tokio::time::timeout(LONGEST_WAIT, self.searches.acquire()).await.map_err(busy)?;
        let mut candidates = self.candidates(&sections, after.as_ref(), limit + 1).await?;

        let next = (candidates.len() > limit).then(|| candidates[limit - 1].0.to_string());
        let mut page = GamePage { next, ..GamePage::default() };
        candidates.truncate(limit);
        let matches = |view: &GameView| {
            (filter.includes_private || view.game.terms().is_listed)
                && filter.is_over.is_none_or(|is_over| is_over == view.game.status().is_over())
        };
        // A few at a time, so that a store that is down costs one deadline and not a hundred.
        for candidates in candidates.chunks(2 * READS_AT_ONCE) {
            let games =
                join_all(candidates.iter().map(|(sort_key, from)| self.look(sort_key, from)));
            for (game, (sort_key, _)) in games.await.into_iter().zip(candidates) {
                match game {
                    Ok(game) => page.games.extend(game.filter(matches)),
                    Err(error) if error.is_outage() => return Err(error.into()),
                    Err(error) => page.unreadable.push((sort_key.game().to_owned(), error)),
                }
            }
        }
        Ok(page)
    }
}

/// The sections that hold the matches, in the order in which a game can pass through them.
fn sections(filter: &GameFilter) -> Result<Vec<Section>, GameError> {
    let names = [name("player", &filter.player)?, name("event", &filter.event)?];
    let mut keys = vec![names.map(|it| it.map(format_2_key)), names.map(|it| it.map(search_key))];
    keys.dedup();
    let mut sections = Vec::new();
    for is_over in [false, true].into_iter().filter(|&it| filter.is_over.unwrap_or(it) == it) {
        for [player, event] in &keys {
            for is_listed in [true, false].into_iter().filter(|&it| it || filter.includes_private) {
                let (player, event) = (player.clone(), event.clone());
                sections.push(Section { is_listed, is_over, player, event });
            }
        }
    }
    Ok(sections)
}

fn name<'a>(what: &str, given: &'a Option<String>) -> Result<Option<&'a str>, GameError> {
    match given.as_deref().map(str::trim) {
        Some(name) if name.contains(char::is_control) => {
            Err(GameError::BadRequest(format!("The {what}'s name holds a control character.")))
        }
        name => Ok(name.filter(|name| !name.is_empty())),
    }
}
