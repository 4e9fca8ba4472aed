use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use crate::common::{self, BINARY, Server, eventually};
use crate::wire::{HEALTH, assert_closed, open, reply};

fn await_connections(server: &Server, count: f64) {
    // The scrape is itself a connection.
    let open = || server.metric("checkmate_http_connections");
    eventually("the connections are counted", || (open() == Some(count + 1.0)).then_some(()));
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let run = common::run(&["serve", "--listen", &address]);
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains(&format!("{address}: the address is already in use")), "{run:?}");
}

#[test]
fn an_address_without_a_port_shows_the_form() {
    let run = common::run(&["serve", "--listen", "127.0.0.1"]);
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("HOST:PORT"), "{run:?}");
}

#[test]
fn localhost_is_every_loopback_address_that_the_machine_has() {
    let server = Server::start(&["--listen", "localhost:0"]);
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    let has_ipv6 = TcpListener::bind("[::1]:0").is_ok();
    assert_eq!(TcpStream::connect(format!("[::1]:{port}")).is_ok(), has_ipv6);
}

#[test]
fn idle_and_stalled_connections_are_closed() {
    let server = Server::with_config(&[], "[http]\nidle_seconds = 2");
    let silent = server.connect();
    let half_a_head = open(&server, "GET /healthz HTTP/1.1\r\nHo");
    let kept_alive = open(&server, HEALTH);
    assert_eq!(reply(&kept_alive).status, 200);
    for stream in [&silent, &half_a_head, &kept_alive] {
        assert_closed(stream);
    }
}

#[test]
fn a_head_that_trickles_for_ever_is_cut_off() {
    let server = Server::with_config(&[], "[http]\nidle_seconds = 0.5");
    let mut stream = open(&server, "GET /healthz HTTP/1.1\r\nX-Slow: ");
    eventually("the connection is closed", || stream.write_all(b"a").err());
}

#[test]
fn a_client_that_never_reads_loses_its_connection() {
    let server = Server::with_config(&[], "[http]\nidle_seconds = 2");
    let _deaf = open(&server, "GET /docs HTTP/1.1\r\nHost: test\r\n\r\n".repeat(100));
    let served = || server.metric(r#"checkmate_http_requests_total{route="/docs",status="200"}"#);
    eventually("it is being served", served);
    await_connections(&server, 0.0);
    assert!(served() < Some(100.0));
}

#[test]
fn bytes_that_are_not_http_and_huge_heads_are_refused() {
    let server = Server::start(&[]);
    assert_eq!(reply(&open(&server, b"\x16\x03\x01\x02\x00\r\n\r\n")).status, 400);
    let head = |length: usize| {
        let (start, end) = ("GET /healthz HTTP/1.1\r\nCookie: ", "\r\n\r\n");
        [start, &"a".repeat(length - start.len() - end.len()), end].concat()
    };
    for (length, status) in [(65_536, 200), (65_537, 431), (100_000, 431), (200_000, 431)] {
        assert_eq!(reply(&open(&server, head(length))).status, status, "{length}");
    }
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn connections_past_the_limit_are_told_to_retry() {
    let server = Server::with_config(&[], "[http]\nmax_connections = 3\nidle_seconds = 600");
    let mut held: Vec<_> = (0..3).map(|_| open(&server, HEALTH)).collect();
    assert!(held.iter().all(|stream| reply(stream).status == 200));

    let refused = server.get("/healthz");
    refused.problem(503, "at_capacity");
    assert_eq!(refused.header("retry-after"), Some("1"));
    assert!(refused.header("x-request-id").is_some());

    held.pop();
    eventually("a place is free", || (server.get("/healthz").status == 200).then_some(()));
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_descriptors_neither_spins_nor_kills_it() {
    let mut command = common::isolated("sh");
    command.args(["-c", r#"ulimit -n 32 && exec "$0" serve"#, BINARY]);
    let server = Server::spawn(command);
    let crowd: Vec<_> = (0..100).map(|_| server.connect()).collect();
    server.await_log("cannot accept connections");

    // Processor time, in hundredths of a second. A busy machine can only lower it.
    let used = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.pid())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let before = used();
    std::thread::sleep(Duration::from_secs(1));
    assert!(used() - before < 10);

    drop(crowd);
    eventually("it serves again", || (server.get("/healthz").status == 200).then_some(()));
}

#[test]
fn a_stop_closes_idle_connections_without_waiting_for_them() {
    let config = "[http]\nidle_seconds = 600\nshutdown_seconds = 600";
    let mut server = Server::with_config(&[], config);
    let (unused, kept_alive) = (server.connect(), open(&server, HEALTH));
    reply(&kept_alive);
    await_connections(&server, 2.0);
    server.signal("INT");
    assert!(server.wait().success());
    assert_closed(&unused);
    assert_closed(&kept_alive);
}
