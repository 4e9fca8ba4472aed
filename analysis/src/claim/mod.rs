//! Rules on a claim of a draw by threefold repetition or fifty moves (articles 9.2, 9.3 and 9.5.3).
//!
//! ```
//! use checkmate_analysis::claim;
//! use checkmate_domain::Game;
//!
//! let mut game: Game = Game::default();
//! for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1".split(' ') {
//!     game.play_text(text)?;
//! }
//! assert!(!claim::rule(&game, None, None)?.is_valid());
//! assert_eq!(claim::rule(&game, None, Some("Ng8"))?.occurrences, [0, 4, 8]);
//! # Ok::<(), checkmate_domain::IllegalMove>(())
//! ```

mod message;
mod near_miss;

use checkmate_domain::{AnyGame, Color, DrawReason, IllegalMove, Move, MoveNumber, Status};

pub use self::near_miss::{Difference, NearMiss};

/// Fifty moves by each player.
const FIFTY_MOVES: u32 = 100;

/// The decision on a claim, with all that an arbiter has to tell the players.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The rules by which the game is drawn. There is none if the claim is wrong.
    pub grounds: Vec<DrawReason>,
    /// The rule that had drawn the game without a claim, and after how many plies.
    pub drawn_already: Option<(usize, DrawReason)>,
    /// The move that was due when the claim was made.
    pub at: MoveNumber,
    /// The player who claims.
    pub by: Color,
    /// The move that was announced, with its SAN.
    pub intended: Option<(Move, String)>,
    /// The position that is judged, which is the one after that move.
    pub fen: String,
    /// The number of plies played each time that it stood, this time included.
    pub occurrences: Vec<usize>,
    /// The latest times that the pieces stood so, though the position was another.
    pub near_misses: Vec<NearMiss>,
    /// The plies since the last capture or pawn move. A variant with drops has no such count.
    pub quiet_plies: Option<u32>,
    /// The moves that the player to move could announce for a good claim, ordered by their UCI.
    pub good_moves: Vec<(Move, String)>,
    /// Whether the intended move must now be played (article 9.5.3).
    pub must_play: bool,
    /// All that in sentences.
    pub message: String,
    /// The same without the verdict, for one who only asks whether a claim could be made.
    pub reasons: String,
}

impl Ruling {
    /// Whether the claim is correct.
    pub fn is_valid(&self) -> bool {
        !self.grounds.is_empty()
    }

    /// How many more plies without a capture or a pawn move would make fifty moves.
    pub fn missing_plies(&self) -> Option<u32> {
        self.quiet_plies.map(|plies| FIFTY_MOVES.saturating_sub(plies))
    }
}

/// Rules on a claim in the present position of `game`. It is made `by` the player to move, unless
/// another is named, who may announce the move that he or she `intends`.
pub fn rule(
    game: &dyn AnyGame,
    by: Option<Color>,
    intends: Option<&str>,
) -> Result<Ruling, IllegalMove> {
    let by = by.unwrap_or(game.turn());
    // A game that is drawn by rule has no need of a claim, but does not make one wrong.
    let is_open =
        |status: Status| matches!(status, Status::Active | Status::Check | Status::Draw(_));
    let may_claim = by == game.turn() && is_open(game.status());
    let mut judged = game.boxed_clone();
    let intended = intends.filter(|_| by == game.turn()).map(|text| judged.play_text(text));
    let intended = intended.transpose()?.map(|m| (m, game.san(m)));

    let grounds_in = |game: &dyn AnyGame| match game.status().winner() {
        None => game.grounds_for_claim(),
        Some(_) => Vec::new(),
    };
    let (mut trial, mut good_moves) = (game.boxed_clone(), Vec::new());
    for m in game.sorted_legal_moves() {
        trial.play(m)?;
        good_moves.extend((!grounds_in(&*trial).is_empty()).then(|| (m, game.san(m))));
        trial.undo();
    }
    let mut occurrences = judged.earlier_occurrences();
    occurrences.reverse();
    occurrences.push(judged.ply());
    let grounds = if may_claim { grounds_in(&*judged) } else { Vec::new() };
    let drawn_now = game.status().draw_reason().map(|reason| (game.ply(), reason));
    let drawn_already = game.first_automatic_draw().or(drawn_now);
    let goes_on = grounds.is_empty() && drawn_already.is_none() && !game.status().is_over();
    let mut ruling = Ruling {
        must_play: goes_on && intended.is_some(),
        drawn_already,
        grounds,
        at: game.number_at(game.ply()),
        by,
        intended,
        fen: judged.fen(),
        near_misses: near_miss::all(&*judged, &occurrences),
        occurrences,
        quiet_plies: judged.pockets().is_none().then(|| judged.halfmove_clock()),
        good_moves,
        message: String::new(),
        reasons: String::new(),
    };
    ruling.reasons = message::reasons(&ruling, game, &*judged);
    ruling.message = format!("{} {}", message::verdict(&ruling, game), ruling.reasons);
    Ok(ruling)
}
