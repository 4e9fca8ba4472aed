//! Services on one store, with a time that the test moves and a store that it can break.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use async_trait::async_trait;
use checkmate_application::analysis::{MatingJudge, SearchLimits};
use checkmate_application::games::{Background, GameService, Parts, Settings};
use checkmate_application::pool::Pool;
use checkmate_chasolver::Chasolver;
use checkmate_domain::hosted::Action;
use checkmate_engines::BuiltIn;
use checkmate_memory::MemoryStore;
use checkmate_ports::inbound::games::{
    Change, CreatedGame, GameError, GameView, Games, NewGame, Update, Updates,
};
use checkmate_ports::outbound::game_log::{Append, Changes, EventRecord, FeedCursor, GameLog};
use checkmate_ports::outbound::store::StoreError;
use checkmate_ports::outbound::time::Time;
use futures_util::StreamExt;
use tokio::sync::watch;

use crate::common::PATIENCE;

#[derive(Default)]
pub struct Rig {
    now_ms: watch::Sender<i64>,
    store: MemoryStore,
    pub is_down: AtomicBool,
    /// Appends land, but their answers are lost.
    pub loses_replies: AtomicBool,
    /// The feed cannot say what has changed.
    pub loses_feed: AtomicBool,
    /// Reads wait while it is set.
    pub is_frozen: watch::Sender<bool>,
    pub calls: AtomicUsize,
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
        let judge = MatingJudge::new(Arc::new(Chasolver), SearchLimits::default());
        let mut parts = Parts::new(self.clone(), self.clone(), judge, Pool::default());
        parts.engines.levels.push(Arc::new(BuiltIn::LEVELS[0]));
        adjust(&mut parts.settings);
        let (games, _background) = GameService::start(parts);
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

    fn call(&self) -> Result<(), StoreError> {
        self.calls.fetch_add(1, SeqCst);
        fail_if(&self.is_down)
    }
}

fn fail_if(switch: &AtomicBool) -> Result<(), StoreError> {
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
    pub async fn watch(&self, game: &CreatedGame) -> Updates {
        let mut updates = self.games.watch(&game.view.id, None).await.unwrap();
        assert!(matches!(updates.next().await, Some(Update::State(_))));
        updates
    }
}

pub async fn change(updates: &mut Updates) -> Arc<Change> {
    match tokio::time::timeout(PATIENCE, updates.next()).await {
        Ok(Some(Update::Change(change))) => change,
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
    async fn append(&self, game: &str, at: u32, event: &EventRecord) -> Result<Append, StoreError> {
        self.call()?;
        let outcome = self.store.append(game, at, event).await;
        fail_if(&self.loses_replies).and(outcome)
    }

    async fn read(&self, game: &str, from: u32) -> Result<Vec<EventRecord>, StoreError> {
        self.call()?;
        self.is_frozen.subscribe().wait_for(|is_frozen| !is_frozen).await.unwrap();
        self.store.read(game, from).await
    }

    async fn changes(&self, cursor: Option<&FeedCursor>) -> Result<Changes, StoreError> {
        self.call()?;
        let changes = self.store.changes(cursor).await?;
        Ok(match self.loses_feed.load(SeqCst) {
            true => Changes { games: Vec::new(), complete: false, ..changes },
            false => changes,
        })
    }

    async fn idle_games(&self, before_ms: i64, limit: usize) -> Result<Vec<String>, StoreError> {
        self.call()?;
        self.store.idle_games(before_ms, limit).await
    }

    async fn delete(&self, game: &str) -> Result<(), StoreError> {
        self.call()?;
        self.store.delete(game).await
    }
}
