use std::io::Write;
use std::net::{Shutdown, TcpStream};

use crate::common::{Server, eventually};
use crate::detector::{BATCH, DETECTOR, SCHOLARS_MATE};
use crate::wire::{assert_closed, open, reply};

const LIMIT: usize = 256 << 10;
const PATIENT: &str = "[http]\nbody_seconds = 600\nshutdown_seconds = 600";

fn head(path: &str, length: usize) -> String {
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
fn large_bodies_share_one_allowance_and_give_it_back() {
    let server = Server::with_config(&[], PATIENT);
    let most = vec![b' '; (32 << 20) - 1];
    let upload = |_| {
        let mut stream = open(&server, head(BATCH, 32 << 20));
        stream.write_all(&most).unwrap();
        stream
    };
    let unfinished: Vec<_> = (0..8).map(upload).collect();

    // This also sends its whole body before it reads the refusal, as most libraries do.
    let status = || server.post(BATCH, [b"\0", &most[..3 << 20]].concat()).status;
    eventually("the allowance is used up", || (status() == 503).then_some(()));
    server.post(DETECTOR, SCHOLARS_MATE).expect(200);
    drop(unfinished);
    eventually("the allowance is back", || (status() == 400).then_some(()));
}

#[test]
fn an_answer_draws_on_that_allowance_until_it_is_read() {
    let server = Server::with_config(&[], PATIENT);
    let filler = vec![b' '; 30 << 20];
    let upload = |_| open(&server, [head(BATCH, 32 << 20).as_bytes(), &filler].concat());
    let _unfinished: Vec<_> = (0..8).map(upload).collect();

    // What is left has room for one such answer, and that is more than the sockets swallow.
    let (path, board) = (format!("{BATCH}?explain"), "6rk/5Npp/8/8/8/8/8/K7\n");
    let boards = (11 << 20) / server.post(&path, board).text.len();
    let batch = board.repeat(boards);
    let counted = || server.get("/checkmate/stats").expect(200)["win_distribution"]["white"].take();
    let unread = open(&server, head(&path, batch.len()) + &batch);
    eventually("it has been judged", || (counted() == boards + 1).then_some(()));

    server.post(&path, &batch).problem(503, "at_capacity");
    assert_eq!(counted(), boards + 1);
    drop(unread);
    eventually("the allowance is back", || {
        (server.post(&path, &batch).status == 200).then_some(())
    });
}

#[test]
fn broken_chunks_and_short_bodies_are_malformed() {
    let server = Server::with_config(&[], PATIENT);
    let broken = String::from_utf8(chunked(b"{}", 2)).unwrap().replace("\r\n2\r\n", "\r\nzz\r\n");
    reply(&open(&server, broken)).problem(400, "malformed_request");

    let short = open(&server, head(DETECTOR, 100) + "{");
    short.shutdown(Shutdown::Write).unwrap();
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
