//! No game is lost to the server's own failure, or to its limits.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use checkmate_application::games::Settings;
use checkmate_domain::Status;
use checkmate_ports::inbound::games::{
    CreatedGame, Creator, GameError, Games, NewGame, WatcherMessage,
};
use futures_util::StreamExt;

use super::WHITE_FLAGGED;
use super::rig::{Node, Rig, change};
use crate::client::{BLACK, WHITE};

const HOUR_MS: i64 = 3_600_000;

fn watchful(settings: &mut Settings) {
    settings.leeway = Settings::default().leeway;
}

async fn tick(rig: &Rig, seconds: usize) {
    for _ in 0..seconds {
        rig.pass(1000).await;
    }
}

async fn clocks(node: &Node, game: &CreatedGame) -> [i64; 2] {
    let view = node.games.game(&game.view.id).await.unwrap();
    view.game.clock_at(view.now_ms).unwrap().remaining_ms
}

#[tokio::test]
async fn an_outage_is_taken_off_the_clock_and_the_watchers_are_told() {
    let rig = Rig::new();
    let node = rig.node_with(watchful);
    let game = node.timed("60").await;
    let mut watcher = node.watch(&game).await;
    tick(&rig, 10).await;
    rig.is_down.store(true, SeqCst);
    tick(&rig, 70).await;
    assert!(matches!(node.play(&game, WHITE, "Nf3", Some(3)).await, Err(GameError::Store(_))));
    let calls = rig.calls.load(SeqCst);
    rig.pass(0).await;
    assert_eq!(rig.calls.load(SeqCst), calls, "it retries without a pause");

    rig.is_down.store(false, SeqCst);
    tick(&rig, 1).await;
    let Some(WatcherMessage::State(told)) = watcher.next().await else { panic!("no state") };
    assert_eq!(told.game.clock_at(told.now_ms).unwrap().remaining_ms, [50_000, 60_000]);
    tick(&rig, 49).await;
    assert_eq!(clocks(&node, &game).await, [1000, 60_000]);
    tick(&rig, 1).await;
    assert_eq!(change(&mut watcher).await.event.what, WHITE_FLAGGED);
}

#[tokio::test]
async fn a_stop_is_charged_only_while_another_server_runs() {
    let rig = Rig::new();
    let (first, second) = (rig.node_with(watchful), rig.node_with(watchful));
    let game = first.timed("60").await;
    drop(first);
    tick(&rig, 20).await;
    let third = rig.node_with(watchful);
    assert_eq!(clocks(&third, &game).await, [40_000, 60_000]);

    drop((second, third));
    rig.pass(HOUR_MS).await;
    let fourth = rig.node_with(watchful);
    fourth.play(&game, WHITE, "Nf3", Some(3)).await.unwrap();
    tick(&rig, 5).await;
    assert_eq!(clocks(&rig.node_with(watchful), &game).await, [40_000, 55_000]);
}

#[tokio::test]
async fn a_server_that_holds_no_game_hides_no_outage() {
    let rig = Rig::new();
    let (idle, busy) = (rig.node_with(watchful), rig.node_with(watchful));
    let game = busy.timed("3").await;
    tick(&rig, 1).await;
    rig.is_down.store(true, SeqCst);
    tick(&rig, 3).await;
    rig.is_down.store(false, SeqCst);
    tick(&rig, 1).await;
    for node in [idle, busy] {
        assert_eq!(clocks(&node, &game).await, [2000, 3000]);
    }
}

#[tokio::test]
async fn a_jump_of_the_system_clock_costs_nobody_any_time() {
    for jump_ms in [HOUR_MS, -HOUR_MS] {
        let rig = Rig::new();
        rig.pass(2 * HOUR_MS).await;
        let node = rig.node_with(watchful);
        let (game, waiting) =
            (node.timed("60").await, node.create(|it| it.time_control = "60".parse().ok()).await);
        rig.pass(jump_ms).await;
        node.play(&game, WHITE, "Nf3", None).await.unwrap();
        node.play(&waiting, WHITE, "e4", None).await.unwrap();
        rig.pass(1000).await;
        assert_eq!(clocks(&node, &game).await, [60_000, 59_000], "{jump_ms}");
    }
}

#[tokio::test]
async fn clocks_run_again_once_a_wrong_system_clock_is_put_right() {
    let rig = Rig::new();
    let node = rig.node_with(watchful);
    let game = node.timed("60").await;
    rig.pass(HOUR_MS).await;
    node.play(&game, WHITE, "Nf3", None).await.unwrap();
    rig.pass(5000 - HOUR_MS).await;
    node.play(&game, BLACK, "Nc6", None).await.unwrap();
    rig.pass(1000).await;
    assert_eq!(clocks(&node, &game).await, [59_000, 60_000]);
}

#[tokio::test]
async fn a_game_of_three_days_a_move_is_neither_aborted_nor_deleted_while_it_has_time() {
    let rig = Rig::new();
    let node = rig.node_with(|settings| settings.retention = Some(Duration::from_secs(86_400)));
    let game = node.create(|game| game.time_control = "3db3d".parse().ok()).await;
    for (side, text) in [(WHITE, "e4"), (BLACK, "e5"), (WHITE, "Nf3")] {
        rig.pass(71 * HOUR_MS).await;
        node.play(&game, side, text, None).await.unwrap();
    }
    rig.pass(73 * HOUR_MS).await;
    let status = node.games.game(&game.view.id).await.unwrap().game.status();
    assert!(matches!(status, Status::Timeout { .. }), "{status:?}");
    rig.pass(25 * HOUR_MS).await;
    assert_eq!(node.games.game(&game.view.id).await.err(), Some(GameError::NotFound));
}

#[tokio::test]
async fn an_abandoned_game_is_kept_but_leaves_its_creator_room_after_a_day() {
    let rig = Rig::new();
    let node = rig.node();
    let creator = Some(Creator { name: "club".into(), max_games: 1 });
    let create = || node.games.create(NewGame { creator: creator.clone(), ..NewGame::default() });
    let first = create().await.unwrap();
    rig.pass(23 * HOUR_MS).await;
    let room_in = Some(Duration::from_secs(3600));
    assert_eq!(create().await.err(), Some(GameError::TooManyGames { limit: 1, room_in }));
    rig.pass(HOUR_MS).await;
    create().await.unwrap();
    node.play(&first, WHITE, "e4", None).await.unwrap();
}
