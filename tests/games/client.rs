//! A game, an event stream and a socket, as a client holds them.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

pub use crate::common::timeless;
use crate::common::{Reply, Server, eventually};

pub const WHITE: usize = 0;
pub const BLACK: usize = 1;

#[derive(Clone)]
pub struct Game<'a> {
    pub server: &'a Server,
    pub path: String,
    pub tokens: [String; 2],
    pub arbiter_token: String,
    /// As it was created.
    pub first: Value,
}

impl<'a> Game<'a> {
    #[track_caller]
    pub fn create(server: &'a Server, request: Value) -> Self {
        Self::from_answer(server, &server.post("/games", request.to_string()).expect(201))
    }

    pub fn from_answer(server: &'a Server, created: &Value) -> Self {
        let token = |side: &str| created["tokens"][side].as_str().unwrap_or_default().to_owned();
        Self {
            server,
            path: format!("/games/{}", created["game"]["id"].as_str().unwrap()),
            tokens: [token("white"), token("black")],
            arbiter_token: token("arbiter"),
            first: created["game"].clone(),
        }
    }

    #[track_caller]
    pub fn get(&self) -> Value {
        self.server.get(&self.path).expect(200)
    }

    pub fn pgn(&self) -> Reply {
        self.server.get(&format!("{}/pgn", self.path))
    }

    pub fn post(&self, side: usize, action: &str, body: Value) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.server.post_as(&self.tokens[side], &format!("{}/{action}", self.path), body)
    }

    pub fn act(&self, side: usize, action: &str) -> Reply {
        self.post(side, action, Value::Null)
    }

    /// Plays each move for the side whose turn it is, and gives the game after the last.
    #[track_caller]
    pub fn play(&self, moves: &str) -> Value {
        let mut game = self.get();
        for text in moves.split_whitespace() {
            let side = usize::from(game["turn"] == "black");
            game = self.post(side, "moves", json!({"move": text})).expect(200);
        }
        game
    }

    #[track_caller]
    pub fn await_field(&self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        eventually(&format!("{field} is {value}"), || {
            Some(self.get()).filter(|it| it[field] == value)
        })
    }

    /// Over HTTP/1.0, whose body has no chunks to undo.
    pub fn events(&self, seen: Option<&str>) -> Events {
        let resume = seen.map(|id| format!("Last-Event-ID: {id}\r\n")).unwrap_or_default();
        let mut stream = self.server.connect();
        write!(stream, "GET {}/events HTTP/1.0\r\n{resume}\r\n", self.path).unwrap();
        let mut events = Events(BufReader::new(stream));
        let head = events.block().unwrap().to_lowercase();
        assert!(head.contains(" 200 ") && head.contains("text/event-stream"), "{head}");
        events
    }

    pub fn socket(&self) -> Socket {
        self.socket_with("")
    }

    pub fn socket_with(&self, query: &str) -> Socket {
        let url = format!("ws://{}{}/socket{query}", self.server.address, self.path);
        Socket(tungstenite::client(url, self.server.connect()).unwrap().0)
    }
}

pub struct Events(BufReader<TcpStream>);

impl Events {
    /// The lines up to an empty one.
    fn block(&mut self) -> Option<String> {
        let mut block = String::new();
        loop {
            let start = block.len();
            if self.0.read_line(&mut block).unwrap() == 0 {
                return None;
            } else if block[start..].trim().is_empty() {
                return Some(block);
            }
        }
    }
}

impl Iterator for Events {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let block = std::iter::from_fn(|| self.block()).find(|block| !block.starts_with(':'))?;
        let field = |name| block.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        let message: Value = serde_json::from_str(field("data: ")).unwrap();
        assert_eq!(field("id: "), message["version"].to_string());
        Some(message)
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn receive(&mut self) -> Value {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) => return serde_json::from_str(&text).unwrap(),
                other => assert!(other.is_ping(), "{other:?}"),
            }
        }
    }

    /// The next message, which must be the answer.
    pub fn ask(&mut self, request: Value) -> Value {
        self.0.send(Message::text(request.to_string())).unwrap();
        let answer = self.receive();
        assert_eq!(answer["id"], request["id"], "{answer}");
        answer
    }
}

/// The named fields of a document, as a list.
pub fn fields(document: &Value, names: &str) -> Value {
    let field = |name: &str| document.pointer(&format!("/{name}")).cloned();
    names
        .split(' ')
        .map(|name| field(name).unwrap_or_else(|| panic!("no {name} in {document}")))
        .collect()
}

/// Follows a change as the manual says a client should.
pub fn follow(game: &mut Value, change: &Value) {
    assert_eq!(change["version"], game["version"].as_u64().unwrap() + 1, "{change}");
    let moves = game["moves"].as_array_mut().unwrap();
    moves.extend(change["new_moves"].as_array().unwrap().iter().cloned());
    moves.truncate(change["ply"].as_u64().unwrap() as usize);
    for (name, value) in game.as_object_mut().unwrap() {
        if let Some(new) = change.get(name) {
            value.clone_from(new);
        }
    }
}
