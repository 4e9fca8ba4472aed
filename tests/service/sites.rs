//! No other site's page gets in, by its own name for the server or by posting to ours.

use crate::common::{self, Reply, Server, file_with};
use crate::detector::{DETECTOR, SCHOLARS_MATE};
use crate::wire::{open, reply};

const MEMORY: [&str; 2] = ["--store", "memory"];
const FOREIGN: &str = "https://stranger.example";

fn ask_by_name(server: &Server, host: &str) -> Reply {
    reply(&open(server, format!("GET /checkmate/stats HTTP/1.1\r\nHost: {host}\r\n\r\n")))
}

fn post_from(server: &Server, host: &str, origin: &str) -> Reply {
    let head = format!("POST /games HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\n\r\n");
    reply(&open(server, head))
}

fn open_socket_from(server: &Server, origin: &str) -> Reply {
    let id = server.post("/games", "").expect(201)["game"]["id"].take();
    let head = format!(
        "GET /games/{}/socket HTTP/1.1\r\nHost: localhost:8080\r\nOrigin: {origin}\r\n\
         Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
        id.as_str().unwrap()
    );
    reply(&open(server, head))
}

#[test]
fn a_name_that_a_stranger_could_own_is_refused_on_any_address() {
    for address in ["127.0.0.1:0", "0.0.0.0:0"] {
        let mut server = Server::start(&["--store", "memory", "--listen", address]);
        server.address = server.address.replace("0.0.0.0", "127.0.0.1");
        for host in
            ["localhost", "LocalHost.:80", "192.0.2.1:8080", "[::1]:80", "[::ffff:1.2.3.4]", "web"]
        {
            assert_eq!(ask_by_name(&server, host).status, 200, "{host}");
        }
        for host in ["stranger.example", "localhost.example:8080", "127.0.0.1.example", "example."]
        {
            let problem = ask_by_name(&server, host).problem(403, "unknown_host");
            assert!(problem["detail"].as_str().unwrap().contains("`hosts`"), "{problem}");
        }
        let rebound = [("host", "stranger.example"), ("origin", "http://stranger.example")];
        server.send("POST", DETECTOR, &rebound, SCHOLARS_MATE).problem(403, "unknown_host");
    }
}

#[test]
fn listed_names_pass_and_behind_a_proxy_with_no_list_any_does() {
    let (listed, proxy) =
        ("http.hosts = ['Chess.example']\n", "access.trusted_proxies = ['127.0.0.1']\n");
    for (toml, other) in [(listed, 403), (proxy, 200), (&[listed, proxy].concat(), 403)] {
        let server = Server::with_config(&MEMORY, toml);
        let hosts = ["chess.example:8443", "CHESS.example.", "localhost", "www.chess.example"];
        assert_eq!(hosts.map(|host| ask_by_name(&server, host).status), [200, 200, 200, other]);
    }
}

#[test]
fn a_listed_name_that_could_never_match_is_refused() {
    for name in ["https://chess.example", "chess.example:8443", "*.example", ""] {
        let file = file_with(format!("listen = '0'\nstore = 'memory'\nhttp.hosts = ['{name}']"));
        let run = common::run(&["serve", "--config", file.path().to_str().unwrap()]);
        assert!(run.code == 2 && run.stderr.contains("is not a host's name"), "{run:?}");
    }
}

#[test]
fn another_sites_page_can_neither_post_nor_open_a_socket() {
    let server = Server::start(&MEMORY);
    for origin in [FOREIGN, "null", "http://localhost:3000", "http://localhost", ""] {
        post_from(&server, "localhost:8080", origin).problem(403, "foreign_origin");
        open_socket_from(&server, origin).problem(403, "foreign_origin");
    }
    let foreign = [("origin", FOREIGN), ("sec-fetch-site", "cross-site")];
    server.send("POST", DETECTOR, &foreign, SCHOLARS_MATE).problem(403, "foreign_origin");
    server.send("DELETE", "/games/any", &foreign, "").problem(403, "foreign_origin");
    assert_eq!(server.get("/checkmate/stats").expect(200)["win_distribution"]["white"], 0);
}

#[test]
fn the_servers_own_page_can_also_through_a_proxy() {
    let server = Server::with_config(&MEMORY, "access.trusted_proxies = ['127.0.0.1']");
    for (host, origin) in [
        ("localhost:8080", "http://localhost:8080"),
        ("[::1]:8080", "http://[::1]:8080"),
        ("Chess.example:8443", "https://chess.example:8443"),
        ("chess.example:443", "https://chess.example"),
    ] {
        post_from(&server, host, origin).expect(201);
    }
    assert_eq!(open_socket_from(&server, "http://localhost:8080").status, 101);
    assert_eq!(server.get("/").header("referrer-policy"), Some("same-origin"));
    let rewritten = [("origin", "https://chess.example"), ("sec-fetch-site", "same-origin")];
    server.send("POST", "/games", &rewritten, "").expect(201);
    post_from(&server, "chess.example", FOREIGN).problem(403, "foreign_origin");
}

#[test]
fn a_listed_sites_page_can() {
    for (listed, other) in [(FOREIGN, 403), ("*", 201)] {
        let server = Server::start(&["--store", "memory", "--cors-origin", listed]);
        post_from(&server, "localhost", FOREIGN).expect(201);
        assert_eq!(open_socket_from(&server, FOREIGN).status, 101);
        assert_eq!(post_from(&server, "localhost", "https://other.example").status, other);
    }
}
