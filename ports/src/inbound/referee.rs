//! The stateless referee: positions, recorded games and perft.

use checkmate_domain::pgn::{Batch, Mate, PgnError, RecordedGame, ScoreWarning};
use checkmate_domain::variants::{UnknownVariant, Variants};
use checkmate_domain::{
    AnyGame, Color, DrawReason, IllegalMove, Language, Move, PlacedPiece, Pockets, PositionError,
    Status, Warning,
};

/// Applies the rules to positions and records that the caller brings. It stores nothing.
pub trait Referee: Send + Sync {
    /// The game that stands at `start`, with what was assumed or dropped in reading its position.
    fn start(&self, start: &Start) -> Result<(Box<dyn AnyGame>, Vec<Warning>), RefereeError>;

    /// Reports on that game.
    fn replay(&self, start: &Start) -> Result<PositionReport, RefereeError>;

    /// Replays each game of a part of a PGN stream, in order, on the calling thread.
    fn check_games<'a>(&'a self, batch: &'a Batch) -> CheckedGames<'a>;

    /// Holds a game that has been replayed against its final position.
    fn check<'a>(&self, record: RecordedGame<'a>) -> CheckedGame<'a>;

    /// Counts the sequences of `depth` legal moves from `start`, on the calling thread.
    fn perft(&self, start: &Start, depth: u32) -> Result<Perft, RefereeError>;
}

/// Where a question is asked: a position of any variant, and the moves that are played from it first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The variant's name. Standard chess if absent. Castling rights that only its shuffled form
    /// can have choose that form.
    pub variant: Option<String>,
    /// The position. The variant's own start if absent.
    pub fen: Option<String>,
    /// The moves, as they were written.
    pub moves: Vec<String>,
    /// The language of their piece letters.
    pub language: Language,
}

impl Start {
    /// The game after the moves, with what was assumed or dropped in reading its position. Every
    /// use case that takes a position gets it here, so all give the same answer or refusal.
    pub fn game(
        &self,
        variants: &Variants,
    ) -> Result<(Box<dyn AnyGame>, Vec<Warning>), RefereeError> {
        let rules = variants.find_or_standard(self.variant.as_deref())?;
        let rules = self.fen.as_ref().map_or(rules, |fen| variants.by_castling_rights(rules, fen));
        let (mut game, warnings) = rules.start(self.fen.as_deref())?;
        let language = self.language.beside(self.fen.as_deref().unwrap_or_default(), &*game);
        for (index, text) in self.moves.iter().enumerate() {
            let played = language.to_english(text).and_then(|it| game.play_text(&it));
            played.map_err(|cause| RefereeError::Move { index, text: text.clone(), cause })?;
        }
        Ok((game, warnings))
    }
}

/// Why the referee gives no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RefereeError {
    /// No variant has that name.
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    /// The FEN is malformed, or its board is invalid.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move cannot be played.
    #[error("{cause}")]
    Move {
        /// Its place in the list, from 0.
        index: usize,
        /// The move as it was written.
        text: String,
        /// Why not.
        cause: IllegalMove,
    },
}

/// How a game stands, and how it got there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionReport {
    /// How it stands.
    pub summary: PositionSummary,
    /// The moves played.
    pub moves: Vec<NamedMove>,
}

impl PositionReport {
    /// The report on replayed moves. Like a score sheet, it lists legal moves even after a draw.
    pub fn new(game: &dyn AnyGame, status: Status, warnings: Vec<ScoreWarning>) -> Self {
        let moves = game.moves_from(0).into_iter().map(NamedMove::from).collect();
        Self {
            summary: PositionSummary { warnings, ..PositionSummary::new(game, status, true) },
            moves,
        }
    }
}

/// How a game stands, without its history: its size does not grow with the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionSummary {
    /// The position.
    pub fen: String,
    /// The variant's name.
    pub variant: &'static str,
    /// The side to move.
    pub turn: Color,
    /// Whether play goes on, and if not, why.
    pub status: Status,
    /// The draws that the side to move may claim as the position stands.
    pub claimable: Vec<DrawReason>,
    /// What is odd about the start or the moves.
    pub warnings: Vec<ScoreWarning>,
    /// The legal moves, ordered by their UCI.
    pub legal_moves: Vec<NamedMove>,
    /// The pieces on the board.
    pub pieces: Vec<PlacedPiece>,
    /// The pieces in hand, in a variant with drops.
    pub pockets: Option<Pockets>,
    /// How many more checks White and Black must give, in a variant that counts them.
    pub checks_left: Option<[u8; 2]>,
}

impl PositionSummary {
    /// Of a hosted game, whose `status` the board may not show. Once over, it has no legal moves.
    pub fn hosted(game: &dyn AnyGame, status: Status) -> Self {
        Self::new(game, status, !status.is_over())
    }

    fn new(game: &dyn AnyGame, status: Status, lists_moves: bool) -> Self {
        let moves = if lists_moves { game.sorted_legal_moves() } else { Vec::new() };
        Self {
            fen: game.fen(),
            variant: game.variant_name(),
            turn: game.turn(),
            status,
            claimable: if status.is_over() { Vec::new() } else { game.claimable_draws() },
            warnings: Vec::new(),
            legal_moves: moves.into_iter().map(|m| (m, game.san(m)).into()).collect(),
            pieces: game.pieces(),
            pockets: game.pockets(),
            checks_left: game.checks_left(),
        }
    }
}

/// A move with its SAN, which only the position that it is played in can give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedMove {
    /// The move. It displays as UCI.
    pub value: Move,
    /// Its SAN.
    pub san: String,
}

impl From<(Move, String)> for NamedMove {
    fn from((value, san): (Move, String)) -> Self {
        Self { value, san }
    }
}

/// The games of a batch, each replayed when it is asked for.
pub type CheckedGames<'a> = Box<dyn Iterator<Item = Result<CheckedGame<'a>, PgnError>> + 'a>;

/// A game from PGN whose moves are all legal.
#[derive(Clone, Debug)]
pub struct CheckedGame<'a> {
    /// Its tags and moves.
    pub record: RecordedGame<'a>,
    /// How its final position stands.
    pub status: Status,
    /// What is odd about it, such as a result that the board contradicts.
    pub warnings: Vec<ScoreWarning>,
    /// How it was mated, if it was.
    pub mate: Option<Mate>,
}

impl<'a> CheckedGame<'a> {
    /// Holds `record` against the `status` of its final position.
    pub fn new(record: RecordedGame<'a>, status: Status) -> Self {
        let mate = status.winner().and_then(|_| Mate::of(record.game()));
        Self { warnings: record.warnings(status), mate, record, status }
    }
}

/// A count of move sequences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Perft {
    /// How many there are.
    pub total: u64,
    /// How many begin with each move, ordered by the move's UCI. Empty at depth 0.
    pub by_first_move: Vec<(Move, u64)>,
    /// What is odd about the start.
    pub warnings: Vec<ScoreWarning>,
}
