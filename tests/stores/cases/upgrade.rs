//! Stores that the first release wrote, from the dumps in tests/fixtures/format-1.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use super::{command, judge_until_stored};
use crate::common::{self, assert_holds, timeless};
use crate::probe;
use crate::rig::Rig;

struct Fixture {
    /// The statements that make an empty store.
    schema: String,
    data: String,
    /// What that release answered.
    served: Value,
}

impl Fixture {
    fn new(rig: &Rig) -> Self {
        let path = format!("{}/tests/fixtures/format-1/{}", env!("CARGO_MANIFEST_DIR"), rig.kind);
        let read = |kind| fs::read_to_string(format!("{path}.{kind}")).unwrap().replace('\r', "");
        let dump = read("dump").replace("recorded", &rig.namespace);
        let (schema, data) = dump.split_once("\n\n").unwrap();
        Self { schema: schema.into(), data: data.into(), served: read("json").parse().unwrap() }
    }

    fn check(&self, rig: &Rig) {
        let [mated, resigned, playing] =
            [0, 1, 2].map(|at| &self.served["games"][at]["game"]["id"]);
        let found = |filter: &[&str]| {
            let games = command(rig, &[&["games", "--json"], filter].concat());
            Value::from_iter(games.iter().map(|game| game["id"].clone()))
        };
        assert_eq!(found(&[]), json!([playing, resigned, mated]));
        assert_eq!(found(&["--status", "over", "--player", "ANN ÆRØ"]), json!([resigned, mated]));

        let server = rig.serve();
        for game in self.served["games"].as_array().unwrap().iter().map(|it| &it["game"]) {
            let path = format!("/games/{}", game["id"].as_str().unwrap());
            assert_holds(&timeless(server.get(&path).expect(200)), &timeless(game.clone()));
        }
        assert_eq!(server.get("/games").expect(200), json!({"games": [], "next": null}));
        let token = self.served["games"][2]["tokens"]["white"].as_str().unwrap();
        let resign = format!("/games/{}/resign", playing.as_str().unwrap());
        server.post_as(token, &resign, "{}").expect(200);
        assert_eq!(found(&["--status", "over"]), json!([playing, resigned, mated]));

        assert_holds(&server.get("/checkmate/stats").expect(200), &self.served["statistics"]);
        let mates = judge_until_stored(&server);
        let white = |query| {
            server.get(&format!("/checkmate/stats{query}")).expect(200)["win_distribution"]["white"]
                .clone()
        };
        assert_eq!([white(""), white("?from=1970-01-01")], [mates + 1, mates]);
    }
}

pub fn released_data_opens_whole_after_killed_and_racing_upgrades(rig: &Rig) {
    let fixture = Fixture::new(rig);
    probe::load(rig, &(fixture.schema.clone() + "\n" + &fixture.data));
    for lifetime_ms in [10, 25, 60, 150] {
        let mut upgrade = common::checkmate();
        upgrade.args(["games", "--store", rig.url(), "--namespace", &rig.namespace]);
        let mut upgrade = upgrade.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(lifetime_ms));
        upgrade.kill().unwrap();
        upgrade.wait().unwrap();
    }
    thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| drop(rig.open())))));
    fixture.check(rig);
}

pub fn what_a_released_server_writes_afterwards_is_found(rig: &Rig) {
    let fixture = Fixture::new(rig);
    probe::load(rig, &fixture.schema);
    rig.open();
    probe::load(rig, &fixture.data);
    fixture.check(rig);
}
