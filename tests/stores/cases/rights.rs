//! An account with only the rights that its page lists, and one with fewer.

use checkmate_store_kit::model::PASSWORD;

use super::model::paste;
use super::{judge, judge_until_stored, white_wins};
use crate::common::{self, Server, eventually};
use crate::probe;
use crate::rig::Rig;

/// The rig for a store that was built from its page, and for the page's account.
pub fn least<'a>(rig: &Rig<'a>) -> Rig<'a> {
    paste(rig, "Schema");
    account(rig)
}

/// The rig for the page's account, on a store that has its schema.
pub fn account<'a>(rig: &Rig<'a>) -> Rig<'a> {
    paste(rig, "Rights");
    rig.as_user(&format!("{}_server", rig.namespace), PASSWORD)
}

pub fn the_least_rights_show_durability_and_change_no_schema(rig: &Rig) {
    let least = least(rig);
    let server = least.serve();
    assert_eq!(judge_until_stored(&server), white_wins(&server));
    assert_eq!(server.get("/readyz").status, 200);
    assert!(!server.log().contains("hides"));
    let other = format!("{}other", rig.namespace);
    let migrate = common::run(&["store", "migrate", "--store", least.url(), "--namespace", &other]);
    assert_eq!(migrate.code, 1, "{migrate:?}");
}

pub fn an_account_that_cannot_count_is_not_ready(rig: &Rig) {
    let least = least(rig);
    probe::allow_counting(rig, false);
    let server = Server::start(&["--store", least.url(), "--namespace", &rig.namespace]);
    // Cassandra remembers a right for two seconds.
    eventually("it is not ready", || (server.get("/readyz").status == 503).then_some(()));
    assert_eq!(white_wins(&server), 0);
    assert!((0..3).all(|_| !judge(&server)));

    // Nothing was left half written.
    probe::allow_counting(rig, true);
    eventually("it is ready", || (server.get("/readyz").status == 200).then_some(()));
    assert_eq!(white_wins(&server), 3);
}
