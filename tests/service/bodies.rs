use std::io::Write;
use std::net::{Shutdown, TcpStream};

use crate::common::Server;
use crate::detector::{BATCH, DETECTOR, SCHOLARS_MATE};
use crate::wire::{assert_closed, open, reply};

const LIMIT: usize = 256 << 10;
const PATIENT: &str = "[http]\nbody_seconds = 600\nshutdown_seconds = 600";

pub fn head(path: &str, length: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n")
}

fn chunked(body: &[u8], size: usize) -> Vec<u8> {
    let mut request =
        format!("POST {DETECTOR} HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n")
            .into_bytes();
    for chunk in body.chunks(size).chain([&[][..]]) {
        request.extend([format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
    }
    request
}

/// A request that the server has begun to handle, and whose body it waits for.
fn in_progress(server: &Server) -> TcpStream {
    let head = head(DETECTOR, SCHOLARS_MATE.len()).replace("Host", "Expect: 100-continue\r\nHost");
    let stream = open(server, head);
    assert_eq!(reply(&stream).status, 100);
    stream
}

#[test]
fn a_body_is_read_whatever_its_content_type() {
    let server = Server::start(&[]);
    for headers in
        [&[][..], &[("content-type", "application/json")], &[("content-type", "image/png")]]
    {
        assert_eq!(
            server.send("POST", DETECTOR, headers, SCHOLARS_MATE).expect(200)["winner"],
            "white"
        );
    }
}

#[test]
fn empty_binary_and_deeply_nested_bodies_are_malformed() {
    let server = Server::start(&[]);
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..4096).map(|_| random.u8(..)).collect();
    let nested = format!(r#"{{"unknown": {}"#, "[".repeat(200_000));
    let objects = r#"{"a":"#.repeat(40_000);
    for body in [b"", &noise[..], nested.as_bytes(), objects.as_bytes(), b"[1"] {
        for path in [DETECTOR, BATCH, "/positions"] {
            // `/positions` needs no body.
            if !(body.is_empty() && path == "/positions") {
                server.post(path, body).problem(400, "malformed_request");
            }
        }
    }
    server.post(DETECTOR, SCHOLARS_MATE).expect(200);
}

#[test]
fn a_syntax_error_names_its_line_and_column() {
    let server = Server::start(&[]);
    for path in [DETECTOR, "/positions"] {
        let problem =
            server.post(path, "\u{feff}{\r\n  \"fen\": ?\r\n}").problem(400, "malformed_request");
        assert_eq!((&problem["line"], &problem["column"]), (&2.into(), &10.into()), "{path}");
    }
}

#[test]
fn the_size_limit_is_exact_with_a_length_or_in_chunks() {
    let server = Server::start(&[]);
    let padded =
        |length: usize| SCHOLARS_MATE.to_owned() + &" ".repeat(length - SCHOLARS_MATE.len());
    server.post(DETECTOR, padded(LIMIT)).expect(200);
    server.post(DETECTOR, padded(LIMIT + 1)).problem(413, "too_large");
    reply(&open(&server, chunked(padded(LIMIT).as_bytes(), 1000))).expect(200);
    reply(&open(&server, chunked(padded(LIMIT + 1).as_bytes(), 1000))).problem(413, "too_large");
}

#[test]
fn a_length_over_the_limit_is_refused_before_the_body_is_sent() {
    let server = Server::with_config(&[], PATIENT);
    reply(&open(&server, head(DETECTOR, LIMIT + 1))).problem(413, "too_large");
    reply(&open(&server, head(BATCH, (32 << 20) + 1))).problem(413, "too_large");
}

#[test]
fn broken_chunks_and_short_bodies_are_malformed() {
    let server = Server::with_config(&[], PATIENT);
    let broken = String::from_utf8(chunked(b"{}", 2)).unwrap().replace("\r\n2\r\n", "\r\nzz\r\n");
    reply(&open(&server, broken)).problem(400, "malformed_request");

    let short = open(&server, head(DETECTOR, 100) + "{");
    short.shutdown(Shutdown::Write).unwrap();
    reply(&short).problem(400, "malformed_request");
    assert_closed(&short);
    server.post(DETECTOR, SCHOLARS_MATE).expect(200);
}

#[test]
fn a_stalled_body_gets_a_problem_and_loses_its_connection() {
    let server = Server::with_config(&[], "[http]\nbody_seconds = 0.2\nidle_seconds = 600");
    let stalled = open(&server, head(DETECTOR, 100) + "{");
    let problem = reply(&stalled).problem(400, "malformed_request");
    assert_eq!(problem["detail"], "The body did not arrive within 200ms.");
    assert_closed(&stalled);
}

#[test]
fn a_stop_finishes_the_requests_in_progress_and_takes_no_more() {
    let mut server = Server::with_config(&[], PATIENT);
    let mut stream = in_progress(&server);
    server.signal("TERM");
    server.await_log("no longer accepting");

    stream.write_all(SCHOLARS_MATE.as_bytes()).unwrap();
    let answer = reply(&stream);
    assert_eq!((answer.status, answer.header("statistics")), (200, Some("stored")));
    assert_closed(&stream);
    assert!(server.wait().success());
}

#[test]
fn a_stop_does_not_wait_past_its_deadline() {
    let mut server = Server::with_config(&[], "[http]\nbody_seconds = 600\nshutdown_seconds = 0.2");
    let stream = in_progress(&server);
    assert!(server.stop().success());
    assert!(server.log().contains("did not finish in time connections=1"));
    assert_closed(&stream);
}
