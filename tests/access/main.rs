//! Keys, limits for each client and the arbiter, through the real binary.

#[path = "../games/client.rs"]
#[allow(dead_code, reason = "the games' own tests use the rest")]
mod client;
#[path = "../common/mod.rs"]
mod common;

mod arbiter;
mod defaults;
mod keys;
mod limits;
mod privacy;
mod routes;

use common::Server;

/// A key, as `checkmate key` makes it.
struct Key {
    text: String,
    lines: String,
}

impl Key {
    fn new(args: &[&str]) -> Self {
        let printed = common::run(&[&["key"], args].concat()).stdout;
        let text = printed.lines().find(|line| line.starts_with("cmk_")).unwrap().to_owned();
        Self { text, lines: printed[printed.find("[access.keys").unwrap()..].to_owned() }
    }

    fn header(&self) -> [(&str, &str); 1] {
        [("x-api-key", &self.text)]
    }
}

/// A server with these `[access]` settings, a client's key and an admin's.
fn guarded(settings: &str) -> (Server, Key, Key) {
    let (client, admin) = (Key::new(&["club"]), Key::new(&["boss", "--admin"]));
    let toml = format!("[access]\n{settings}\n{}{}", client.lines, admin.lines);
    (
        Server::with_config(
            &["--store", "memory", "--log-requests", "--log-level", "trace"],
            &toml,
        ),
        client,
        admin,
    )
}
