//! A game as it stands.

use std::collections::BTreeMap;

use checkmate_analysis::opening::Opening;
use checkmate_domain::Color;
use checkmate_domain::hosted::{ClockReading, EngineChoice, LiveState, Offer, PlayedMove, Seat};
use checkmate_ports::inbound::games::{CreatedGame, EngineOffer, GameView};
use checkmate_ports::inbound::referee::{NamedMove, PositionSummary};
use serde::Serialize;

use super::requests::EngineDocument;
use super::rfc3339;
use crate::notes::WarningDocument;
use crate::opening::OpeningDocument;
use crate::position::{MoveDocument, PositionSummaryDocument};

/// A hosted game. Times are RFC 3339, in UTC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Game", example))]
pub struct GameDocument {
    /// Anyone who knows it may watch.
    pub id: String,
    /// What changes as the game goes on.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub progress: ProgressDocument,
    /// Who plays White.
    pub white: SeatDocument,
    /// Who plays Black.
    pub black: SeatDocument,
    /// `fide` or `online`.
    pub rules: String,
    /// In seconds, such as `300+2`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub time_control: Option<String>,
    /// The position that it started from.
    pub start_fen: String,
    /// When it was created.
    pub created_at: String,
    /// Whether `GET /games` shows it.
    pub listed: bool,
    /// The PGN tags that its creator gave it.
    pub tags: BTreeMap<String, String>,
    /// Present, and true, while a resignation or a fallen flag awaits its ruling.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub result_pending: Option<bool>,
    /// The moves that stand. A minimal answer has only the last.
    pub moves: Vec<PlayedMoveDocument>,
}

impl From<&GameView> for GameDocument {
    fn from(view: &GameView) -> Self {
        Self::with_moves_from(0, view)
    }
}

impl GameDocument {
    /// The game with only its last move, so that the size does not grow with the game.
    pub fn minimal(view: &GameView) -> Self {
        Self::with_moves_from(view.game.game().ply().saturating_sub(1), view)
    }

    fn with_moves_from(first: usize, view: &GameView) -> Self {
        let GameView { id, game, now_ms, .. } = view;
        let terms = game.terms();
        let summary = PositionSummary::hosted(game.game(), game.status());
        let mut progress = ProgressDocument::new(&summary, &game.live_state(*now_ms), view.opening);
        if let Some(message) = terms.time_control.as_ref().and_then(|control| control.warning()) {
            let code = "short_time_control".to_owned();
            progress.summary.warnings.push(WarningDocument { code, message });
        }
        Self {
            id: id.clone(),
            progress,
            white: terms.seat(Color::White).into(),
            black: terms.seat(Color::Black).into(),
            rules: terms.rules.name().to_owned(),
            time_control: terms.time_control.as_ref().map(ToString::to_string),
            start_fen: game.game().start_fen(),
            created_at: rfc3339(game.created_at_ms()),
            listed: terms.is_listed,
            tags: terms.tags.iter().cloned().collect(),
            result_pending: view.is_result_pending.then_some(true),
            moves: game.moves_from(first).into_iter().map(Into::into).collect(),
        }
    }
}

/// The fields of a game that change, but for its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "GameProgress"))]
pub struct ProgressDocument {
    /// Starts at 1, and grows by one with every change, undo included.
    pub version: u32,
    /// How many moves stand, counting each side's.
    pub ply: usize,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// The position.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub summary: PositionSummaryDocument,
    /// Its last named position. Only standard chess has names.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub opening: Option<OpeningDocument>,
    /// The pieces that each side has taken.
    pub captured: CapturedDocument,
    /// Who has made each offer that stands.
    pub offers: OffersDocument,
    /// Whether there is an undo to reverse.
    pub can_redo: bool,
    /// The clock, if the game has one.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub clock: Option<ClockDocument>,
    /// When a timed game is aborted unless both sides have moved.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub aborts_at: Option<String>,
    /// Whether the arbiter adjudicated or aborted it.
    pub ended_by_arbiter: bool,
    /// The player who cancelled it, if one did: `white` or `black`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub cancelled_by: Option<String>,
    /// What the arbiter said of an adjudication. It is a user's text.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub note: Option<String>,
}

impl ProgressDocument {
    pub(super) fn new(
        summary: &PositionSummary,
        live_state: &LiveState,
        opening: Option<Opening>,
    ) -> Self {
        let taken_by = |side: Color| {
            let taken = live_state.captured.iter().filter(|(piece, _)| piece.color != side);
            taken.map(|&(_, name)| name.to_owned()).collect()
        };
        let by = |offer| live_state.offers.by(offer).map(|side: Color| side.name().to_owned());
        Self {
            version: live_state.version,
            ply: live_state.ply,
            result: summary.status.result().to_owned(),
            summary: summary.into(),
            opening: opening.map(Into::into),
            captured: CapturedDocument {
                white: taken_by(Color::White),
                black: taken_by(Color::Black),
            },
            offers: OffersDocument {
                draw: by(Offer::Draw),
                undo: by(Offer::Undo),
                redo: by(Offer::Redo),
            },
            can_redo: live_state.can_redo,
            clock: live_state.clock.map(Into::into),
            aborts_at: live_state.aborts_at_ms.map(rfc3339),
            ended_by_arbiter: live_state.is_ended_by_arbiter,
            cancelled_by: live_state.cancelled_by.map(|side| side.name().to_owned()),
            note: live_state.note.as_deref().map(str::to_owned),
        }
    }
}

/// One side's player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Seat"))]
pub struct SeatDocument {
    /// The name to show. It is a user's text.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub name: Option<String>,
    /// The engine that has the seat, or null for a person.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub engine: Option<EngineDocument>,
}

impl From<&Seat> for SeatDocument {
    fn from(seat: &Seat) -> Self {
        Self {
            name: seat.name.as_deref().map(str::to_owned),
            engine: seat.engine().map(Into::into),
        }
    }
}

/// What to call a seat's player: the name that was given, or else its engine's.
pub fn player_name(seat: &Seat) -> Option<String> {
    seat.name.as_deref().map(str::to_owned).or_else(|| {
        Some(match seat.engine()? {
            EngineChoice::Level(level) => format!("checkmate level {level}"),
            EngineChoice::Named(name) => name.to_string(),
        })
    })
}

/// A move of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "PlayedMove"))]
pub struct PlayedMoveDocument {
    /// The move.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub notation: MoveDocument,
    /// Who played it: `white` or `black`.
    pub player: String,
    /// `quiet`, `capture`, `double_step`, `en_passant`, `promotion`, `castle_kingside`,
    /// `castle_queenside` or `drop`.
    pub kind: String,
    /// When it reached the server.
    pub played_at: String,
    /// Its player's time after it, in a timed game.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub clock_ms: Option<i64>,
}

impl From<PlayedMove> for PlayedMoveDocument {
    fn from(PlayedMove { played, san, side, at_ms, clock_ms, .. }: PlayedMove) -> Self {
        Self {
            notation: (&NamedMove { value: played, san }).into(),
            player: side.name().to_owned(),
            kind: played.kind().name().to_owned(),
            played_at: rfc3339(at_ms),
            clock_ms,
        }
    }
}

/// The types of the pieces that each side has taken, in order. In Atomic that is all that the other
/// side has lost in explosions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Captured"))]
pub struct CapturedDocument {
    /// Black's pieces that White has taken.
    pub white: Vec<String>,
    /// White's pieces that Black has taken.
    pub black: Vec<String>,
}

/// Who has made each offer that stands: `white`, `black` or null.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Offers"))]
pub struct OffersDocument {
    /// To draw.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub draw: Option<String>,
    /// To take back the asker's last move, and any reply to it.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub undo: Option<String>,
    /// To reverse the last undo.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub redo: Option<String>,
}

/// What the clock showed at `as_of`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Clock"))]
pub struct ClockDocument {
    /// White's time.
    pub white_ms: i64,
    /// Black's time.
    pub black_ms: i64,
    /// Whose time is running: `white`, `black` or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub running: Option<String>,
    /// How much longer the running clock waits before it counts down, under a delay.
    pub delay_ms: i64,
    /// The time of the answer, or in a stream that of the change.
    pub as_of: String,
}

impl From<ClockReading> for ClockDocument {
    fn from(clock: ClockReading) -> Self {
        let [white_ms, black_ms] = clock.remaining_ms;
        let running = clock.running.map(|side| side.name().to_owned());
        Self {
            white_ms,
            black_ms,
            running,
            delay_ms: clock.delay_ms,
            as_of: rfc3339(clock.as_of_ms),
        }
    }
}

/// A new game, with its tokens.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "CreatedGame", example))]
pub struct CreatedDocument {
    /// The game. Only here do its `warnings` tell what was odd about the `fen`.
    pub game: GameDocument,
    /// Keep them: they are given only once.
    pub tokens: TokensDocument,
}

/// What each sends as `Authorization: Bearer TOKEN`. An engine's seat has none.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Tokens"))]
pub struct TokensDocument {
    /// White's token.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub white: Option<String>,
    /// Black's token.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub black: Option<String>,
    /// The arbiter's token, which can adjudicate, abort, reissue a seat's token and delete.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub arbiter: Option<String>,
}

impl From<CreatedGame> for CreatedDocument {
    fn from(created: CreatedGame) -> Self {
        let CreatedGame { view, tokens: [white, black], arbiter_token, warnings } = created;
        let mut game = GameDocument::from(&view);
        game.progress.summary.warnings.extend(warnings.into_iter().map(WarningDocument::from));
        Self { game, tokens: TokensDocument { white, black, arbiter: Some(arbiter_token) } }
    }
}

/// The engines that can take a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Engines", example))]
pub struct EnginesDocument {
    /// The built-in engine's levels, then the operator's engines.
    pub engines: Vec<EngineOfferDocument>,
}

/// An engine that can take a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "EngineOffer"))]
pub struct EngineOfferDocument {
    /// What to give as a seat's `engine`.
    pub engine: EngineDocument,
    /// The variants that it plays.
    pub variants: Vec<String>,
}

impl From<Vec<EngineOffer>> for EnginesDocument {
    fn from(offers: Vec<EngineOffer>) -> Self {
        let document = |offer: EngineOffer| EngineOfferDocument {
            engine: (&offer.choice).into(),
            variants: offer.variants.into_iter().map(str::to_owned).collect(),
        };
        Self { engines: offers.into_iter().map(document).collect() }
    }
}
