//! Work that takes as long as the test likes holds up no other.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use checkmate_application::mating::MatingJudge;
use checkmate_domain::hosted::{Action, EngineChoice, EventKind};
use checkmate_domain::{AnyGame, Color, DrawReason, Move, Position, Status};
use checkmate_pool::{DEFAULT_QUEUE, Pool};
use checkmate_ports::inbound::games::{Games, NewGame};
use checkmate_ports::outbound::engine::{Engine, EngineError};
use checkmate_ports::outbound::mating::{Finding, MatingChances};
use futures_util::future::join_all;

use super::rig::{Node, Rig, change};
use crate::client::{BLACK, WHITE};

const LOCKED: &str = "8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/1K6/8 w";

/// A search, or an engine's thought, that lasts until the test ends it.
#[derive(Default)]
struct Endless {
    has_ended: Mutex<bool>,
    ended: Condvar,
    begun: AtomicUsize,
}

impl Endless {
    fn wait(&self) {
        self.begun.fetch_add(1, SeqCst);
        drop(self.ended.wait_while(self.has_ended.lock().unwrap(), |has_ended| !*has_ended));
    }

    fn end(&self) {
        *self.has_ended.lock().unwrap() = true;
        self.ended.notify_all();
    }

    async fn has_begun(&self) {
        while self.begun.load(SeqCst) == 0 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }
}

impl MatingChances for Endless {
    fn rules_out(&self, _: &Position, _: Color) -> bool {
        false
    }

    fn search(&self, _: &Position, _: Color) -> Finding {
        self.wait();
        Finding::Impossible
    }
}

impl Engine for Endless {
    fn plays(&self, _: &str) -> bool {
        true
    }

    fn choose(
        &self,
        game: &dyn AnyGame,
        _: Duration,
        _: &dyn Fn() -> bool,
    ) -> Result<Move, EngineError> {
        self.wait();
        Ok(game.legal_moves()[0])
    }
}

/// A server with one thread for each kind of work. Its level 2 and its full search never end.
fn node(rig: &Arc<Rig>, endless: &Arc<Endless>) -> Node {
    rig.node_of(|dependencies| {
        dependencies.pool = Pool::new(Some(NonZeroUsize::MIN), DEFAULT_QUEUE);
        dependencies.judge = MatingJudge::new(endless.clone());
        dependencies.engines.levels.push(endless.clone());
    })
}

#[tokio::test]
async fn hard_resignations_wait_for_their_proof_and_hold_up_no_flag() {
    let (rig, endless) = (Rig::new(), Arc::<Endless>::default());
    let node = node(&rig, &endless);
    let hard = join_all((0..12).map(|_| node.create(|game| game.fen = Some(LOCKED.into())))).await;
    let resigning = join_all(hard.iter().map(|game| {
        node.games.act(&game.view.id, game.tokens[BLACK].as_ref().unwrap(), Action::Resign, None)
    }));
    let meanwhile = async {
        endless.has_begun().await;
        let ordinary = node.timed("60").await;
        let mut watcher = node.watch(&ordinary).await;
        rig.pass(60_000).await;
        let flagged = EventKind::Flagged { side: Color::White, lost: true };
        assert_eq!(change(&mut watcher).await.event.what, flagged);
        assert!(node.games.game(&hard[0].view.id).await.unwrap().is_result_pending);
        tokio::join!(node.play(&hard[0], WHITE, "Kc2", None), async { endless.end() }).0
    };
    let (resigned, moved) = tokio::join!(resigning, meanwhile);
    assert!(moved.unwrap_err().to_string().starts_with("The game is over"));
    for view in resigned.into_iter().map(Result::unwrap) {
        assert_eq!(view.game.status(), Status::Draw(DrawReason::ResignationWithoutMatingChance));
        assert!(!view.is_result_pending);
    }
    assert_eq!(endless.begun.load(SeqCst), 1, "one position is searched once");
}

#[tokio::test]
async fn an_engine_that_gets_no_thread_moves_before_its_clock_runs_down() {
    let (rig, endless) = (Rig::new(), Arc::<Endless>::default());
    let node = node(&rig, &endless);
    let level = |side: usize, level| {
        move |game: &mut NewGame| game.seats[side].engine = Some(EngineChoice::Level(level))
    };
    let engines_alone =
        |game: &mut NewGame| [WHITE, BLACK].into_iter().for_each(|side| level(side, 2)(game));
    node.create(engines_alone).await;
    endless.has_begun().await;

    // A match between engines takes no thread from a person's game.
    let timed = |game: &mut NewGame| game.time_control = "3".parse().ok();
    let game = node.create(|game| (level(BLACK, 1)(game), timed(game)).0).await;
    let mut watcher = node.watch(&game).await;
    node.play(&game, WHITE, "Nf3", None).await.unwrap();
    change(&mut watcher).await;
    assert_eq!(change(&mut watcher).await.live_state.ply, 2);

    // Another person's game does, and then the engine moves without thinking.
    endless.begun.store(0, SeqCst);
    node.create(level(WHITE, 2)).await;
    endless.has_begun().await;
    node.play(&game, WHITE, "Nc3", None).await.unwrap();
    change(&mut watcher).await;
    assert_eq!(change(&mut watcher).await.live_state.ply, 4);
    endless.end();
}

#[tokio::test]
async fn watchers_that_resume_share_one_replay_and_hold_up_no_player() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node.timed("60").await;
    rig.are_replays_frozen.send_replace(true);
    let resuming = join_all((0..50).map(|_| node.games.watch(&game.view.id, Some(2))));
    let meanwhile = async {
        rig.pass(0).await;
        node.play(&game, WHITE, "Nf3", None).await.unwrap();
        rig.are_replays_frozen.send_replace(false);
    };
    for watcher in &mut tokio::join!(resuming, meanwhile).0 {
        for san in ["e5", "Nf3"] {
            assert_eq!(change(watcher.as_mut().unwrap()).await.new_moves[0].san, san);
        }
    }
    assert_eq!(rig.replays.load(SeqCst), 1);
}
