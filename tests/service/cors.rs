use crate::common::{self, Reply, Server};

const SITE: &str = "https://club.example";
const ALLOWED: &str = "access-control-allow-origin";

fn preflight(server: &Server, origin: &str) -> Reply {
    let headers = [("origin", origin), ("access-control-request-method", "POST")];
    server.send("OPTIONS", "/checkmate/stats", &headers, "")
}

#[test]
fn cors_is_off_by_default() {
    let server = Server::start(&[]);
    let reply = server.send("GET", "/checkmate/stats", &[("origin", SITE)], "");
    assert_eq!((reply.status, reply.header(ALLOWED)), (200, None));
    assert_eq!(preflight(&server, SITE).header(ALLOWED), None);
}

#[test]
fn a_listed_origin_may_read_answers_and_errors() {
    let server =
        Server::start(&["--cors-origin", "https://other.example,https://Club.example:443/"]);
    let permission = preflight(&server, SITE);
    assert_eq!((permission.status, permission.header(ALLOWED)), (204, Some(SITE)));
    let headers = permission.header("access-control-allow-headers").unwrap().split(", ");
    let wanted = ["Authorization", "Idempotency-Key", "traceparent"];
    assert_eq!(Vec::from_iter(headers.filter(|name| wanted.contains(name))), wanted);

    for path in ["/checkmate/stats", "/nowhere"] {
        let reply = server.send("GET", path, &[("origin", SITE)], "");
        assert_eq!(reply.header(ALLOWED), Some(SITE));
        assert!(reply.headers.get_all("vary").iter().any(|name| name == "Origin"));
        assert!(reply.header("access-control-expose-headers").unwrap().contains("Statistics"));
    }
    assert_eq!(preflight(&server, "https://club.example.org").header(ALLOWED), None);
}

#[test]
fn the_servers_own_page_works_while_others_are_listed() {
    let server = Server::start(&["--cors-origin", SITE]);
    assert_eq!(server.send("GET", "/healthz", &[("origin", &server.url(""))], "").status, 200);
}

#[test]
fn a_star_allows_any_origin() {
    let server = Server::with_config(&[], "[http]\ncors_origins = ['*']");
    assert_eq!(preflight(&server, SITE).header(ALLOWED), Some(SITE));
}

#[test]
fn what_no_browser_would_send_as_an_origin_is_refused() {
    for origin in ["club.example", "https://club.example/play", "https://*.example"] {
        let run = common::run(&["serve", "--listen", "127.0.0.1:0", "--cors-origin", origin]);
        assert_eq!(run.code, 2);
        assert!(run.stderr.contains("is not an origin"), "{run:?}");
    }
}
