//! The service in process: exact times, outages, and several servers.

mod clocks;
mod overload;
mod recovery;
mod rig;

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use checkmate_application::games::Settings;
use checkmate_domain::hosted::{Action, EngineChoice, EventKind, Offer, Refusal};
use checkmate_domain::{Color, DrawReason, Status};
use checkmate_ports::inbound::games::{GameError, Games};
use checkmate_ports::outbound::game_log::GameLog;
use futures_util::{FutureExt, StreamExt};

use self::rig::{Rig, change};
use crate::client::{BLACK, WHITE};

const WHITE_FLAGGED: EventKind = EventKind::Flagged { side: Color::White, lost: true };

#[tokio::test]
async fn a_flag_falls_on_time_and_is_stored_once_though_two_servers_see_it() {
    let rig = Rig::new();
    let (one, other) = (rig.node(), rig.node());
    let game = one.timed("60").await;
    let mut watchers = [one.watch(&game).await, other.watch(&game).await];
    rig.pass(59_999).await;
    assert!(watchers[0].next().now_or_never().is_none());
    rig.pass(1).await;
    for watcher in &mut watchers {
        let event = change(watcher).await.event;
        assert_eq!((event.what, event.at_ms), (WHITE_FLAGGED, 60_000));
    }
    let log = rig.read(&game.view.id, 0).await.unwrap();
    let rows: Vec<_> =
        log.iter().map(|it| (&*it.kind, it.result.as_deref(), it.white_ms)).collect();
    assert_eq!(rows[2..], [("moved", None, Some(60_000)), ("flagged", Some("0-1"), Some(0))]);
}

#[tokio::test]
async fn a_move_that_arrives_in_time_stands_however_long_the_reads_before_it_take() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node.timed("60").await;
    rig.is_frozen.send_replace(true);
    let thaw = async {
        rig.pass(61_000).await;
        rig.is_frozen.send_replace(false);
    };
    let read = || node.games.game(&game.view.id);
    let (_, _, moved, ()) =
        tokio::join!(read(), read(), node.play(&game, WHITE, "Nf3", None), thaw);
    assert_eq!(moved.unwrap().game.game().ply(), 3);
}

#[tokio::test]
async fn another_server_replays_a_drop_and_a_promotion_to_a_king() {
    for (variant, fen, text) in [
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[Nq] w", "N@f6"),
        ("antichess", "8/P7/8/8/8/8/7p/8 w", "a8=K"),
    ] {
        let rig = Rig::new();
        let node = rig.node();
        let game = node
            .create(|game| (game.variant, game.fen) = (Some(variant.into()), Some(fen.into())))
            .await;
        let played = node.play(&game, WHITE, text, None).await.unwrap();
        let replayed = rig.node().games.game(&game.view.id).await.unwrap();
        assert_eq!(replayed.game.game().fen(), played.game.game().fen());
        assert_eq!(replayed.game.game().ply(), 1);
    }
}

#[tokio::test]
async fn a_flag_against_a_bare_king_is_a_draw() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node
        .create(|game| {
            (game.fen, game.time_control) =
                (Some("7k/8/8/8/8/8/8/R3K3 w".into()), "60".parse().ok());
        })
        .await;
    node.play(&game, WHITE, "Ra2", None).await.unwrap();
    node.play(&game, BLACK, "Kg8", None).await.unwrap();
    let other = rig.node();
    drop(node);
    rig.pass(3_600_000).await;
    let status = other.games.game(&game.view.id).await.unwrap().game.status();
    assert_eq!(status, Status::Draw(DrawReason::TimeoutWithoutMatingChance));
}

#[tokio::test]
async fn a_stale_cache_neither_answers_nor_refuses_nor_flags() {
    let rig = Rig::new();
    let (one, other) = (rig.node(), rig.node());
    let game = one.timed("60").await;
    rig.pass(50_000).await;
    other.play(&game, WHITE, "Nf3", None).await.unwrap();
    rig.pass(20_000).await;
    one.play(&game, BLACK, "Nc6", Some(4)).await.unwrap();
    other.play(&game, WHITE, "Bb5", None).await.unwrap();
    let refused = one.play(&game, WHITE, "Bc4", None).await.unwrap_err();
    assert_eq!(refused, Refusal::NotYourTurn(Color::Black).into());
    one.play(&game, BLACK, "a6", None).await.unwrap();
    let view = other.games.game(&game.view.id).await.unwrap();
    assert_eq!(view.game.clock_at(view.now_ms).unwrap().remaining_ms, [10_000, 40_000]);
    assert_eq!(view.game.version(), 7);
}

#[tokio::test]
async fn a_move_whose_fate_is_unknown_is_played_once_and_announced() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node.create(|_| ()).await;
    let mut watcher = node.watch(&game).await;
    for (switch, side, text, version) in
        [(&rig.is_down, WHITE, "e4", 1), (&rig.loses_replies, BLACK, "e5", 2)]
    {
        switch.store(true, SeqCst);
        let failed = node.play(&game, side, text, Some(version)).await;
        assert!(matches!(failed, Err(GameError::Store(_))));
        switch.store(false, SeqCst);
        let repeated = node.play(&game, side, text, Some(version)).await.unwrap();
        assert_eq!(repeated.game.version(), version + 1);
        assert_eq!(change(&mut watcher).await.new_moves[0].san, text);
    }
    assert!(watcher.next().now_or_never().is_none());
}

#[tokio::test]
async fn one_query_a_round_follows_any_number_of_watched_games() {
    let rig = Rig::new();
    let (one, other) = (rig.node(), rig.node());
    let mut watched = Vec::new();
    for _ in 0..100 {
        let game = one.create(|_| ()).await;
        watched.push((other.watch(&game).await, game));
    }
    rig.pass(200).await;
    rig.calls.store(0, SeqCst);
    for _ in 0..5 {
        rig.pass(200).await;
    }
    assert_eq!(rig.calls.load(SeqCst), 5);

    let (watcher, game) = &mut watched[42];
    for (side, text) in [(WHITE, "e4"), (BLACK, "e5")] {
        one.play(game, side, text, None).await.unwrap();
        rig.pass(200).await;
        assert_eq!(change(watcher).await.new_moves[0].san, text);
        rig.loses_feed.store(true, SeqCst);
    }
}

#[tokio::test]
async fn a_slow_watcher_is_dropped_and_slows_nobody() {
    let rig = Rig::new();
    let node = rig.node_with(|settings| settings.watcher_backlog = 2);
    let game = node.create(|_| ()).await;
    let (slow, mut quick) = (node.watch(&game).await, node.watch(&game).await);
    for (ply, text) in ["e4", "e5", "Nf3", "Nc6"].into_iter().enumerate() {
        node.play(&game, ply % 2, text, None).await.unwrap();
        assert_eq!(change(&mut quick).await.live_state.ply, ply + 1);
    }
    assert_eq!(slow.count().await, 2);
}

#[tokio::test]
async fn another_server_takes_an_engines_turn_over_after_a_deadline() {
    let rig = Rig::new();
    let (failing, other) = (rig.node(), rig.node());
    let game = failing.create(|game| game.seats[BLACK].engine = Some(EngineChoice::Level(1))).await;
    // The move lands, but its server never learns of it and then stops.
    rig.loses_replies.store(true, SeqCst);
    failing.play(&game, WHITE, "e4", None).await.unwrap_err();
    rig.loses_replies.store(false, SeqCst);
    drop(failing);

    let mut watcher = other.watch(&game).await;
    rig.pass(2999).await;
    assert_eq!(other.games.activity().searches, 0);
    assert!(watcher.next().now_or_never().is_none());
    rig.pass(1).await;
    assert_eq!(change(&mut watcher).await.live_state.ply, 2);
}

#[tokio::test]
async fn an_offer_that_an_engine_could_not_answer_is_answered_later() {
    let rig = Rig::new();
    let node = rig.node();
    let game = node.create(|game| game.seats[BLACK].engine = Some(EngineChoice::Level(1))).await;
    let (mut watcher, token) = (node.watch(&game).await, game.tokens[WHITE].as_deref().unwrap());
    rig.loses_replies.store(true, SeqCst);
    node.games.act(&game.view.id, token, Action::Offer(Offer::Draw), None).await.unwrap_err();
    rig.loses_replies.store(false, SeqCst);
    rig.pass(1000).await;
    change(&mut watcher).await;
    assert_eq!(
        change(&mut watcher).await.event.what,
        EventKind::Declined(Color::Black, Offer::Draw)
    );
}

#[tokio::test]
async fn an_expired_game_is_deleted_and_its_streams_end_on_every_server() {
    let rig = Rig::new();
    let keep = |settings: &mut Settings| {
        settings.retention = Some(Duration::from_secs(100));
    };
    let (one, other) = (rig.node_with(keep), rig.node_with(keep));
    let (old, young) = (one.create(|_| ()).await, one.create(|_| ()).await);
    let watchers = [one.watch(&old).await, other.watch(&old).await];
    rig.pass(90_000).await;
    one.play(&young, WHITE, "e4", None).await.unwrap();
    rig.pass(30_000).await;
    for mut watcher in watchers {
        assert!(matches!(watcher.next().now_or_never(), Some(None)));
    }
    assert_eq!(other.play(&old, WHITE, "e4", None).await.unwrap_err(), GameError::NotFound);
    assert_eq!(other.games.game(&young.view.id).await.unwrap().game.version(), 2);
}
