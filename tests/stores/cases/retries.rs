//! A request with an `Idempotency-Key` counts once, wherever and whenever it is repeated.

use super::failures::serve_freezable;
use super::{MATE, command, is_stored, judge_until_stored, white_wins};
use crate::common::{self, Reply, Server, eventually};
use crate::rig::Rig;

fn judge(server: &Server, key: &str) -> Reply {
    server.send("POST", "/checkmate/detector", &[("idempotency-key", key)], MATE)
}

fn store(server: &Server, key: &str) {
    eventually("its count is stored", || is_stored(&judge(server, key)).then_some(()));
}

pub fn a_repeat_on_any_server_gets_the_same_answer_and_adds_nothing(rig: &Rig) {
    let servers = [rig.serve(), rig.serve()];
    let batch = |server: &Server| {
        server.send(
            "POST",
            "/checkmate/detector/batch",
            &[("idempotency-key", "a")],
            [MATE; 10].join("\n"),
        )
    };
    let answers = servers.each_ref().map(|server| [judge(server, "a").text, batch(server).text]);
    assert_eq!(answers[0], answers[1]);
    servers.iter().for_each(|server| store(server, "b"));
    assert_eq!(servers.each_ref().map(white_wins), [12; 2]);

    let (backup, moved) = (common::file_with(""), rig.sibling("moved"));
    let backup = backup.path().to_str().unwrap();
    command(rig, &["store", "export", "--out", backup]);
    let import = ["store", "import", backup, "--store", rig.url(), "--namespace", &moved.namespace];
    assert_eq!(common::run(&import).code, 0);
    let server = moved.serve();
    store(&server, "a");
    assert_eq!(white_wins(&server), 12);
}

pub fn a_repeat_counts_once_through_an_outage_and_kill_9(rig: &Rig) {
    let (mut server, freezer) = serve_freezable(rig);
    let before = judge_until_stored(&server);
    freezer.during(rig, || {
        assert!(["a", "a", "b", "c", "a"].iter().all(|key| !is_stored(&judge(&server, key))));
        server.kill();
    });
    store(&rig.serve(), "b");
    for _ in 0..2 {
        server.restart();
        store(&server, "a");
        assert_eq!(white_wins(&server), before + 3);
    }
}
