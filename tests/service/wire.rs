//! HTTP by hand, for what no client library would send.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;

use crate::common::{Reply, Server};

pub const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";

/// Opens a connection and sends `bytes`.
pub fn open(server: &Server, bytes: impl AsRef<[u8]>) -> TcpStream {
    let mut stream = server.connect();
    stream.write_all(bytes.as_ref()).unwrap();
    stream
}

/// Reads one response.
pub fn reply(stream: &TcpStream) -> Reply {
    let mut reader = BufReader::with_capacity(1, stream);
    let mut lines = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let status = lines.next().expect("a response").split(' ').nth(1).unwrap().parse().unwrap();
    let headers = lines.map(|line| {
        let (name, value) = line.split_once(": ").unwrap();
        (name.parse::<ureq::http::HeaderName>().unwrap(), value.parse().unwrap())
    });
    let mut reply = Reply { status, headers: headers.collect(), text: String::new() };
    let length = reply.header("content-length").map_or(0, |length| length.parse().unwrap());
    reader.take(length).read_to_string(&mut reply.text).unwrap();
    reply
}

/// Waits for the server to close the connection.
#[track_caller]
pub fn assert_closed(mut stream: &TcpStream) {
    if let Err(error) = std::io::copy(&mut stream, &mut std::io::sink()) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
}
