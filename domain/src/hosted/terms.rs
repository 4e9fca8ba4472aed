use super::TimeControl;
use crate::Color;

/// What is agreed before a game. Start from `default()`: two people, no clock, FIDE's rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// White's seat and Black's.
    pub seats: [Seat; 2],
    /// How a repetition or fifty quiet moves end the game.
    pub rules: DrawRules,
    /// The clock, if there is one.
    pub time_control: Option<TimeControl>,
    /// How long both sides have for their first moves, after which the game is aborted.
    pub start_within_ms: Option<i64>,
    /// Whether people who do not know its id may find it.
    pub is_listed: bool,
    /// Its creator's PGN tags, such as `Event`, as names and values.
    pub tags: Box<[(String, String)]>,
    /// The hash of the arbiter's token, if it has one.
    pub arbiter_token_hash: Option<[u8; 32]>,
}

impl Terms {
    /// The seat of `side`.
    pub fn seat(&self, side: Color) -> &Seat {
        &self.seats[side.index()]
    }
}

/// One side of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// The name to show.
    pub name: Option<Box<str>>,
    /// Who chooses its moves.
    pub player: Player,
}

impl Seat {
    /// A seat for `player`.
    pub fn new(name: Option<&str>, player: Player) -> Self {
        Self { name: name.map(Into::into), player }
    }

    /// The engine that has the seat, if one does.
    pub fn engine(&self) -> Option<&EngineChoice> {
        match &self.player {
            Player::Person { .. } => None,
            Player::Engine(engine) => Some(engine),
        }
    }
}

/// Who chooses a seat's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// Whoever holds the seat's token.
    Person {
        /// The token's hash.
        token_hash: [u8; 32],
    },
    /// A program that the host runs.
    Engine(EngineChoice),
}

impl Default for Player {
    fn default() -> Self {
        Self::Person { token_hash: [0; 32] }
    }
}

/// Which engine plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineChoice {
    /// The built-in one, at this level.
    Level(u8),
    /// One that the host knows by this name.
    Named(Box<str>),
}

/// How threefold repetition and the fifty-move rule apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawRules {
    /// A player must claim them (articles 9.2 and 9.3).
    #[default]
    Fide,
    /// They end the game by themselves.
    Online,
}

impl DrawRules {
    /// `fide` or `online`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fide => "fide",
            Self::Online => "online",
        }
    }

    /// The rules with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Fide, Self::Online].into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }
}
