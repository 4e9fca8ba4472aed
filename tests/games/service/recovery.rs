//! A store that goes back, or loses a game, under a server that has it in its cache.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use checkmate_domain::hosted::{Action, EngineChoice, Offer, Refusal};
use checkmate_ports::inbound::games::{
    CreatedGame, GameError, Games, WatcherMessage, WatcherMessages,
};
use futures_util::{FutureExt, StreamExt};

use super::rig::{Node, Rig, change};
use crate::client::{BLACK, WHITE};

async fn play_all(node: &Node, game: &CreatedGame, moves: &str) {
    for (ply, text) in moves.split(' ').enumerate() {
        node.play(game, ply % 2, text, None).await.unwrap();
    }
}

/// The moves of the state that the watcher has just been sent.
fn fresh_state(watcher: &mut WatcherMessages) -> String {
    let Some(Some(WatcherMessage::State(view))) = watcher.next().now_or_never() else {
        panic!("the watcher has no fresh state");
    };
    view.game.moves_from(0).into_iter().map(|played| played.san).collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn a_move_never_follows_a_history_that_a_restore_has_replaced() {
    let rig = Rig::new();
    let (one, other) = (rig.node(), rig.node());
    let game = one.create(|_| ()).await;
    play_all(&one, &game, "e4 e5 Nf3 Nc6").await;
    let mut watcher = one.watch(&game).await;
    rig.restore(&game, 3).await;
    play_all(&other, &game, "d4 exd4").await;

    let refused = one.play(&game, WHITE, "Nxe5", None).await.unwrap_err();
    assert!(matches!(refused, GameError::Refused(Refusal::IllegalMove(_))), "{refused}");
    assert_eq!(fresh_state(&mut watcher), "e4 e5 d4 exd4");
    one.play(&game, WHITE, "Qxd4", None).await.unwrap();
    assert_eq!(change(&mut watcher).await.new_moves[0].san, "Qxd4");
    assert_eq!(rig.node().games.game(&game.view.id).await.unwrap().game.version(), 6);
}

#[tokio::test]
async fn watchers_learn_of_a_restore_though_nobody_asks_their_server() {
    let rig = Rig::new();
    let (one, other) = (rig.node(), rig.node());
    let game = one.create(|_| ()).await;
    play_all(&one, &game, "e4 e5 Nf3 Nc6").await;
    let mut watcher = one.watch(&game).await;
    rig.pass(200).await;

    // The next move's place in the log gives it away at once.
    rig.restore(&game, 3).await;
    play_all(&other, &game, "d4").await;
    rig.pass(200).await;
    assert_eq!(fresh_state(&mut watcher), "e4 e5 d4");

    // With no move at all, it takes a few seconds.
    rig.restore(&game, 2).await;
    rig.pass(3000).await;
    assert_eq!(fresh_state(&mut watcher), "e4");
}

#[tokio::test]
async fn a_frozen_store_piles_up_no_work() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node.create(|_| ()).await;
    let _watcher = node.watch(&game).await;
    // Each round of the feed now asks for every watched game to be read.
    rig.loses_feed.store(true, SeqCst);
    rig.is_frozen.send_replace(true);
    let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
    let before = tasks();
    for _ in 0..50 {
        rig.pass(200).await;
    }
    assert_eq!(tasks(), before + 2, "one reads, and one waits");
}

#[tokio::test]
async fn retention_spares_a_game_that_was_played_in_after_it_was_listed() {
    let rig = Rig::new();
    let _tidier = rig.node_with(|settings| settings.retention = Some(Duration::from_secs(10)));
    let node = rig.node();
    let (played, idle) = (node.create(|_| ()).await, node.create(|_| ()).await);
    rig.are_deletions_frozen.send_replace(true);
    rig.pass(11_000).await;
    node.play(&played, WHITE, "e4", None).await.unwrap();
    rig.are_deletions_frozen.send_replace(false);
    rig.pass(0).await;
    assert_eq!(node.games.game(&played.view.id).await.unwrap().game.version(), 2);
    assert_eq!(node.games.game(&idle.view.id).await.unwrap_err(), GameError::NotFound);
}

#[tokio::test]
async fn a_game_that_is_deleted_just_after_an_action_is_not_found() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node.create(|game| game.seats[BLACK].engine = Some(EngineChoice::Level(1))).await;
    // The offer is stored, and the game is gone when the engine declines it.
    rig.deletes_before_append.store(true, SeqCst);
    let token = game.tokens[WHITE].as_deref().unwrap();
    let offered = node.games.act(&game.view.id, token, Action::Offer(Offer::Draw), None).await;
    assert_eq!(offered.unwrap_err(), GameError::NotFound);
    assert_eq!(node.games.activity().games, 0);
}
