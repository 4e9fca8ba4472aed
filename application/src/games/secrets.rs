//! Ids and tokens, which nobody can guess.

use std::str::FromStr;

use checkmate_domain::Color;
use checkmate_domain::hosted::HostedGame;
use checkmate_ports::inbound::games::GameError;
use sha2::{Digest, Sha256};

/// Five bits a character, with none that is read for another.
const ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

/// Names a game: 80 random bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct GameId([u8; 16]);

impl GameId {
    pub(super) fn random() -> Self {
        Self(random_text())
    }

    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("an id is ASCII")
    }
}

impl FromStr for GameId {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        text.as_bytes().try_into().ok().filter(|_| is_plain).map(Self).ok_or(GameError::NotFound)
    }
}

/// A token: 160 random bits, so a plain hash of it is as hard to reverse.
pub(super) fn token() -> String {
    random_text::<32>().map(char::from).iter().collect()
}

pub(super) fn hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

/// The token that a guest gets for `code`. With the same `nonce` it is the same, so a join can be repeated.
pub(super) fn guest_token(code: &str, nonce: &str) -> String {
    spell(hash(&format!("{code} {nonce}"))).map(char::from).iter().collect()
}

/// Comparing hashes needs no constant time: what it could leak says nothing of the token.
pub(super) fn seat_of(game: &HostedGame, token_hash: &[u8; 32]) -> Result<Color, GameError> {
    game.seat_of(*token_hash).ok_or(GameError::WrongToken)
}

pub(super) fn random_number() -> i64 {
    i64::from_le_bytes(random_bytes())
}

fn random_text<const N: usize>() -> [u8; N] {
    spell(random_bytes())
}

fn spell<const N: usize>(bytes: [u8; N]) -> [u8; N] {
    bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()])
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
