//! Services on one store, with a time that the test moves and a store that it can break.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use checkmate_application::games::{Background, Dependencies, Engines, GameService, Settings};
use checkmate_application::mating::MatingJudge;
use checkmate_chasolver::Chasolver;
use checkmate_domain::hosted::Action;
use checkmate_domain::variants::Variants;
use checkmate_engines::BuiltIn;
use checkmate_memory::MemoryStore;
use checkmate_pool::Pool;
use checkmate_ports::inbound::games::{
    CreatedGame, EventReport, GameError, GameView, Games, NewGame, WatcherMessage, WatcherMessages,
};
use checkmate_ports::outbound::backup::{BackupStore, GameRecord, Page};
use checkmate_ports::outbound::game_log::{
    Append, Changes, EventId, EventRecord, FeedCursor, GameLog,
};
use checkmate_ports::outbound::marks::{Mark, MarkList, MarkStore};
use checkmate_ports::outbound::time::Time;
use checkmate_ports::outbound::{StoreError, StoreResult};
use futures_util::StreamExt;
use tokio::sync::watch;

use crate::common::PATIENCE;

#[derive(Default)]
pub struct Rig {
    now_ms: watch::Sender<i64>,
    store: MemoryStore,
    /// The part of the feed that a restore wrote.
    unreported: Mutex<Option<(FeedCursor, FeedCursor)>>,
    pub is_down: AtomicBool,
    /// Appends land, but their answers are lost.
    pub loses_replies: AtomicBool,
    /// The feed cannot say what has changed.
    pub loses_feed: AtomicBool,
    /// Reads wait while it is set.
    pub is_frozen: watch::Sender<bool>,
    /// Reads of a whole log wait while it is set.
    pub are_replays_frozen: watch::Sender<bool>,
    /// Deletions wait while it is set.
    pub are_deletions_frozen: watch::Sender<bool>,
    /// A game is deleted just before any append but an offer.
    pub deletes_before_append: AtomicBool,
    pub calls: AtomicUsize,
    /// How many times a whole log has been read.
    pub replays: AtomicUsize,
}

pub struct Node {
    pub games: GameService,
    _background: Background,
}

impl Rig {
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    pub fn node(self: &Arc<Self>) -> Node {
        self.node_with(|_| ())
    }

    pub fn node_with(self: &Arc<Self>, adjust: impl FnOnce(&mut Settings)) -> Node {
        self.node_of(|dependencies| adjust(&mut dependencies.settings))
    }

    pub fn node_of(self: &Arc<Self>, adjust: impl FnOnce(&mut Dependencies)) -> Node {
        let mut dependencies = Dependencies {
            openings: Arc::new(checkmate_openings::LichessOpenings),
            log: self.clone(),
            marks: self.clone(),
            time: self.clone(),
            variants: Variants::built_in(),
            engines: Engines { levels: vec![Arc::new(BuiltIn::LEVELS[0])], ..Engines::default() },
            judge: MatingJudge::new(Arc::new(Chasolver)),
            pool: Pool::default(),
            // Its clock moves in leaps, which are no outages unless a test says so.
            settings: Settings { leeway: Duration::MAX, ..Settings::default() },
        };
        adjust(&mut dependencies);
        let (games, _background) = GameService::start(dependencies);
        Node { games, _background }
    }

    /// Moves the time on, and lets the background work run before and after. A test has one
    /// thread, on which every task that is ready gets its turns when the test yields.
    pub async fn pass(&self, ms: i64) {
        let idle = async || {
            for _ in 0..100 {
                tokio::task::yield_now().await;
            }
        };
        idle().await;
        self.now_ms.send_modify(|now_ms| *now_ms += ms);
        idle().await;
    }

    /// Takes a game back to its first `length` events, with no word to the feed.
    pub async fn restore(&self, game: &CreatedGame, length: usize) {
        let (id, cursor) = (&game.view.id, self.store.changes(None).await.unwrap().cursor);
        let events = self.store.read(id, 0).await.unwrap()[..length].to_vec();
        self.store.delete_if_idle(id, i64::MAX).await.unwrap();
        self.store.add_games(&[GameRecord { id: id.clone(), events }]).await.unwrap();
        let now = self.store.changes(None).await.unwrap().cursor;
        *self.unreported.lock().unwrap() = Some((cursor, now));
    }

    fn call(&self) -> StoreResult<()> {
        self.calls.fetch_add(1, SeqCst);
        fail_if(&self.is_down)
    }
}

fn fail_if(switch: &AtomicBool) -> StoreResult<()> {
    if switch.load(SeqCst) { Err(StoreError::Unavailable("it is down".into())) } else { Ok(()) }
}

impl Node {
    pub async fn create(&self, adjust: impl FnOnce(&mut NewGame)) -> CreatedGame {
        let mut request = NewGame::default();
        adjust(&mut request);
        self.games.create(request).await.unwrap()
    }

    /// With the clock running, after one move each.
    pub async fn timed(&self, control: &str) -> CreatedGame {
        let game = self.create(|game| game.time_control = control.parse().ok()).await;
        self.play(&game, 0, "e4", None).await.unwrap();
        self.play(&game, 1, "e5", None).await.unwrap();
        game
    }

    pub async fn play(
        &self,
        game: &CreatedGame,
        side: usize,
        text: &str,
        version: Option<u32>,
    ) -> Result<GameView, GameError> {
        let token = game.tokens[side].as_deref().unwrap();
        self.games.act(&game.view.id, token, Action::Move(text.into()), version).await
    }

    /// The changes from now on.
    pub async fn watch(&self, game: &CreatedGame) -> WatcherMessages {
        let mut updates = self.games.watch(&game.view.id, None).await.unwrap();
        assert!(matches!(updates.next().await, Some(WatcherMessage::State(_))));
        updates
    }
}

pub async fn change(updates: &mut WatcherMessages) -> Arc<EventReport> {
    match tokio::time::timeout(PATIENCE, updates.next()).await {
        Ok(Some(WatcherMessage::Change(change))) => change,
        other => panic!("expected a change, and got {other:?}"),
    }
}

#[async_trait]
impl Time for Rig {
    fn now_ms(&self) -> i64 {
        *self.now_ms.borrow()
    }

    async fn sleep_until(&self, moment_ms: i64) {
        self.now_ms.subscribe().wait_for(|&now_ms| now_ms >= moment_ms).await.unwrap();
    }
}

#[async_trait]
impl GameLog for Rig {
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append> {
        self.call()?;
        if self.deletes_before_append.load(SeqCst) && event.kind != "offered" {
            self.store.delete_if_idle(game, i64::MAX).await?;
        }
        let outcome = self.store.append(game, after, event).await;
        fail_if(&self.loses_replies).and(outcome)
    }

    async fn announce(&self, game: &str, length: u32) -> StoreResult<()> {
        self.store.announce(game, length).await
    }

    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>> {
        self.call()?;
        thawed(&self.is_frozen).await;
        if from == 0 {
            self.replays.fetch_add(1, SeqCst);
            thawed(&self.are_replays_frozen).await;
        }
        self.store.read(game, from).await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes> {
        self.call()?;
        let unreported = self.unreported.lock().unwrap().clone();
        let skipped = unreported.filter(|(start, _)| Some(start) == cursor).map(|(_, end)| end);
        let changes = self.store.changes(skipped.as_ref().or(cursor)).await?;
        Ok(match self.loses_feed.load(SeqCst) {
            true => Changes { games: Vec::new(), complete: false, ..changes },
            false => changes,
        })
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>> {
        self.call()?;
        self.store.idle_games(before_ms, limit).await
    }

    async fn last_event_ms(&self) -> StoreResult<Option<i64>> {
        self.store.last_event_ms().await
    }

    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool> {
        self.call()?;
        thawed(&self.are_deletions_frozen).await;
        self.store.delete_if_idle(game, before_ms).await
    }
}

#[async_trait]
impl MarkStore for Rig {
    async fn set_mark(&self, list: MarkList<'_>, name: &str, at_ms: i64) -> StoreResult<()> {
        fail_if(&self.is_down)?;
        self.store.set_mark(list, name, at_ms).await
    }

    async fn mark(&self, list: MarkList<'_>, name: &str) -> StoreResult<Option<i64>> {
        fail_if(&self.is_down)?;
        self.store.mark(list, name).await
    }

    async fn marks(&self, list: MarkList<'_>, cursor: Option<&str>) -> StoreResult<Page<Mark>> {
        fail_if(&self.is_down)?;
        self.store.marks(list, cursor).await
    }
}

async fn thawed(is_frozen: &watch::Sender<bool>) {
    is_frozen.subscribe().wait_for(|is_frozen| !is_frozen).await.unwrap();
}
