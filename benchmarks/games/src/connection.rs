//! Just enough HTTP for the server's own answers, so that the load costs little to make.

use std::net::{Ipv4Addr, SocketAddr};

use memchr::memmem;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::Fallible;

pub struct Connection {
    stream: TcpStream,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Fallible<Self> {
        Self::over(TcpStream::connect(address).await?)
    }

    pub async fn open_from(source: Ipv4Addr, address: SocketAddr) -> Fallible<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((source, 0).into())?;
        Self::over(socket.connect(address).await?)
    }

    fn over(stream: TcpStream) -> Fallible<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { stream, buffer: Vec::new() })
    }

    /// The body of the answer, which must be a success.
    pub async fn post(&mut self, path: &str, token: &str, body: &str) -> Fallible<&str> {
        let length = body.len();
        let request = format!(
            "POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\
             Prefer: return=minimal\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        self.buffer.clear();
        self.stream.write_all(request.as_bytes()).await?;
        let start = self.read_past(b"\r\n\r\n").await?;
        let head = str::from_utf8(&self.buffer[..start])?;
        let length: usize = between(head, "content-length: ", '\r')?.parse()?;
        while self.buffer.len() < start + length {
            self.read_more().await?;
        }
        let body = str::from_utf8(&self.buffer[start..])?;
        if self.buffer.starts_with(b"HTTP/1.1 20") { Ok(body) } else { Err(body.into()) }
    }

    /// Asks for a game's event stream.
    pub async fn watch(&mut self, game: &str) -> Fallible {
        let request = format!("GET /games/{game}/events HTTP/1.1\r\nHost: localhost\r\n\r\n");
        self.stream.write_all(request.as_bytes()).await?;
        self.read_past(b"\r\n\r\n").await?;
        let is_open = self.buffer.starts_with(b"HTTP/1.1 200");
        if is_open { Ok(()) } else { Err(String::from_utf8_lossy(&self.buffer).into()) }
    }

    /// The id of the next event, once all of it has come. The server sends each as one chunk.
    pub async fn event(&mut self) -> Fallible<usize> {
        loop {
            let end = self.read_past(b"\n\n").await?;
            let id = between(str::from_utf8(&self.buffer[..end])?, "\nid: ", '\n').map(str::parse);
            self.buffer.drain(..end);
            if let Ok(id) = id {
                return Ok(id?);
            }
        }
    }

    async fn read_past(&mut self, mark: &[u8]) -> Fallible<usize> {
        loop {
            match memmem::find(&self.buffer, mark) {
                Some(start) => return Ok(start + mark.len()),
                None => self.read_more().await?,
            }
        }
    }

    async fn read_more(&mut self) -> Fallible {
        self.buffer.reserve(4096);
        match self.stream.read_buf(&mut self.buffer).await? {
            0 => Err("the server closed a connection".into()),
            _ => Ok(()),
        }
    }
}

/// The text after the first `start`, up to `end`.
pub fn between<'a>(text: &'a str, start: &str, end: char) -> Fallible<&'a str> {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(found.ok_or("an answer lacks a field")?.0)
}
