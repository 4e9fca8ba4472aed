//! A database that can lose what it confirms is asked not to, or is refused.

use serde_json::json;

use super::start::refusal;
use super::{command, judge, judge_until_stored, save, tally, totals};
use crate::common::eventually;
use crate::probe;
use crate::rig::{Kind, Rig};

/// Changes the running server's settings, and changes them back however the case ends.
struct Changed<'a>(&'a Rig<'a>, &'static str);

impl<'a> Changed<'a> {
    fn by(rig: &'a Rig<'a>, change: &str, undo: &'static str) -> Self {
        probe::configure(rig, change);
        Self(rig, undo)
    }
}

impl Drop for Changed<'_> {
    fn drop(&mut self) {
        probe::configure(self.0, self.1);
    }
}

/// What makes the rig's database lose writes, what undoes that, and what a refusal must name.
fn lossy_settings(kind: Kind) -> &'static [[&'static str; 3]] {
    match kind {
        Kind::Postgres => &[["fsync = off", "fsync = on", "`fsync = on`"]],
        Kind::Redis => &[
            ["appendonly no", "appendonly yes", "`appendonly yes`"],
            ["appendfsync no", "appendfsync always", "`appendfsync always`"],
            ["maxmemory-policy allkeys-lru", "maxmemory-policy noeviction", "noeviction"],
        ],
        _ => &[["durable_writes = false", "durable_writes = true", "`durable_writes = true`"]],
    }
}

pub fn a_database_that_loses_writes_is_only_read_unless_the_url_accepts_it(rig: &Rig) {
    save(&*rig.open(), 0, tally(1));
    for (&[change, undo, remedy], writer) in lossy_settings(rig.kind).iter().zip(1..) {
        let _changed = Changed::by(rig, change, undo);
        let message = refusal(rig.url());
        assert!(message.contains(remedy) && message.contains("durability=unchecked"), "{message}");
        assert_eq!(command(rig, &["stats", "--json"])[0]["win_distribution"]["white"], writer);
        let store = rig.open_at(&format!("{}?durability=unchecked", rig.url()));
        save(&*store, writer.into(), tally(1));
        assert_eq!(totals(&*store), tally(writer + 1));
    }
}

pub fn a_database_that_comes_back_losing_writes_is_down_until_it_is_mended(rig: &Rig) {
    let (server, [change, undo, remedy]) = (rig.serve(), lossy_settings(rig.kind)[0]);
    judge_until_stored(&server);
    let changed = Changed::by(rig, change, undo);
    probe::disconnect_clients(rig);
    eventually("counts are held", || (!judge(&server)).then_some(()));
    eventually("the log names the setting", || {
        let is_refused = server.get("/readyz").status == 503;
        (is_refused && server.log().contains(remedy)).then_some(())
    });
    drop(changed);
    judge_until_stored(&server);
}

/// Each answered write is on disk, although the database would confirm it sooner.
pub fn a_client_asks_for_the_disk_where_it_can(rig: &Rig) {
    let _changed = match rig.kind {
        Kind::Postgres => Changed::by(rig, "synchronous_commit = off", "synchronous_commit = on"),
        _ => Changed::by(rig, "appendfsync everysec", "appendfsync always"),
    };
    let store = rig.open();
    for total in 1..=3 {
        save(&*store, 1, tally(total));
        assert!(probe::is_flushed(rig), "write {total} is not on disk");
    }
}

pub fn a_database_that_hides_its_settings_is_taken_with_a_warning(rig: &Rig) {
    let user = &rig.namespace;
    probe::load(
        rig,
        &json!(["ACL", "SETUSER", user, "on", ">pawn", "~*", "+@all", "-@dangerous"]).to_string(),
    );
    let (_, host) = rig.url().split_once('@').unwrap();
    let server = rig.serve_at(&format!("redis://{user}:pawn@{host}"));
    server.await_log("its durability is unchecked");
    let sent = judge_until_stored(&server);
    let backup = command(&rig.as_user(user, "pawn"), &["store", "export"]);
    assert_eq!(backup[1]["writer"]["counts"]["white"], sent);
}
