//! Hosted games.

mod arbiter;
mod events;
mod handshake;
mod list;
mod message;
mod prefer;
mod socket;

use std::sync::Arc;

use checkmate_documents::game::{
    ActionRequest, AdjudicationRequest, ClaimRequest, CreatedDocument, EnginesDocument,
    GameDocument, GuestDocument, HeldSeatDocument, InvitationDocument, JoinRequest, MoveRequest,
    NewGameRequest, TokenDocument, pgn,
};
use checkmate_documents::notes::Notes;
use checkmate_documents::position::PositionDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::hosted::{Action, Offer};
use checkmate_ports::inbound::arbiter::Arbiter;
use checkmate_ports::inbound::finder::{GameFilter, GameFinder};
use checkmate_ports::inbound::games::{GameActivity, GameError, Games, NewGame};
use poem::Request;
use poem::web::Accept;
use poem_openapi::param::{Path, Query};
use poem_openapi::{ApiResponse, Enum, OpenApi, ResponseContent};

use self::arbiter::{Deleted, Seat};
use self::events::{EventStream, LastSeen};
use self::handshake::Handshake;
use self::list::{Format, Limit, Listing, Stage};
use self::prefer::{GameAnswer, Prefer};
use self::socket::{Session, Upgrade};
use crate::accept::wants_plain_text;
use crate::access::{Credentials, KeyHolder, Player, Spectator};
use crate::body::JsonBody;
use crate::codes::{
    ARBITER, BODY, Codes, FOREIGN_ORIGIN, GAME, GAME_OVER, ILLEGAL_MOVE, INVALID_BOARD,
    INVALID_CLAIM, KEY, MALFORMED_REQUEST, NO_OFFER, NOT_YOUR_TURN, NOTHING_TO_REDO,
    NOTHING_TO_UNDO, SEAT, STALE_VERSION, STORE, TOO_LARGE, TOO_LATE, WRONG_TOKEN,
};
use crate::flag::Flag;
use crate::json::{Json, Written};
use crate::memory::Buffer;
use crate::query::{Given, given};
use crate::refusal::Refusal;
use crate::response::Text;
use crate::{Context, Shutdown, Tag, log};

/// The routes under `/games`.
pub struct GamesApi {
    games: Arc<dyn Games>,
    finder: Arc<dyn GameFinder>,
    arbiter: Arc<dyn Arbiter>,
    shutdown: Shutdown,
}

/// What needs both players' consent.
#[derive(Clone, Copy, Enum)]
#[oai(rename_all = "lowercase")]
enum OfferKind {
    Draw,
    Undo,
    Redo,
}

impl From<OfferKind> for Offer {
    fn from(kind: OfferKind) -> Self {
        match kind {
            OfferKind::Draw => Self::Draw,
            OfferKind::Undo => Self::Undo,
            OfferKind::Redo => Self::Redo,
        }
    }
}

#[derive(ApiResponse)]
enum Created {
    /// The game, and its tokens.
    #[oai(status = 201)]
    Game(
        Written<CreatedDocument>,
        /// The game's path.
        #[oai(header = "Location")]
        String,
    ),
}

#[derive(ApiResponse)]
enum Pgn {
    /// The game in export format.
    #[oai(status = 200)]
    Text(
        PgnText,
        /// A name to save it under.
        #[oai(header = "Content-Disposition")]
        String,
    ),
}

#[derive(ResponseContent)]
enum PgnText {
    #[oai(content_type = "application/x-chess-pgn; charset=utf-8")]
    Pgn(Text),
    Plain(Text),
}

/// What any action of a player's can meet. A game that is at its limit of changes is `too_large`.
const ACTION: Codes = SEAT | BODY | GAME_OVER | STALE_VERSION;
const INTERVENTION: Codes = ARBITER | BODY | GAME_OVER | STALE_VERSION;
const MOVE: Codes = NOT_YOUR_TURN | ILLEGAL_MOVE;

type Acted<const CODES: Codes> = Result<GameAnswer, Refusal<CODES>>;

impl GamesApi {
    /// Builds the routes, and reports the games, watchers and searches as metrics.
    pub fn new(
        games: Arc<dyn Games>,
        finder: Arc<dyn GameFinder>,
        arbiter: Arc<dyn Arbiter>,
        context: &Context,
    ) -> Self {
        let gauge = |name, help, read: fn(GameActivity) -> usize| {
            let games = Arc::clone(&games);
            context.metrics.gauge(name, help, move || read(games.activity()) as u64);
        };
        gauge("checkmate_games", "Games in this server's cache.", |now| now.games);
        gauge("checkmate_watchers", "Open event streams and sockets.", |now| now.watchers);
        gauge("checkmate_engine_searches", "Engine searches that run or wait.", |now| now.searches);
        Self { games, finder, arbiter, shutdown: context.shutdown.clone() }
    }

    /// Why a game was not created, and if the server is full, for how long.
    async fn not_created(&self, error: GameError) -> Problem {
        let is_full = matches!(error, GameError::AtCapacity(_));
        let wait = if is_full { self.games.room_in().await } else { None };
        wait.into_iter().fold(problem(error), Problem::with_retry_after)
    }

    async fn act<const CODES: Codes>(
        &self,
        id: &str,
        seat: Player,
        prefer: Prefer,
        action: Action,
        version: Option<u32>,
    ) -> Acted<CODES> {
        let view = self.games.act(id, &seat.0, action, version).await.map_err(problem)?;
        Ok(prefer.answer(&view))
    }
}

/// Logs a store's failure, whose cause the client is not told.
fn problem(error: GameError) -> Problem {
    if let GameError::Store(cause) = &error {
        let cause = log::without_ids(&cause.to_string());
        tracing::warn!(%cause, "the store failed a game");
    }
    error.into()
}

#[OpenApi(tag = "Tag::Games")]
impl GamesApi {
    /// Create a game
    ///
    /// Each seat is a person, who gets a token, or an engine. The creator also gets the arbiter's token.
    #[oai(path = "/games", method = "post", operation_id = "create_game")]
    async fn create(
        &self,
        KeyHolder(caller): KeyHolder,
        body: JsonBody<NewGameRequest>,
    ) -> Result<Created, Refusal<{ KEY | BODY | INVALID_BOARD | STORE }>> {
        let mut request = NewGame::try_from(body.0)?;
        let place = caller.admit(&mut request, &*self.games).await?;
        let created = match self.games.create(request).await {
            Ok(created) => created,
            Err(error) => return Err(self.not_created(error).await.into()),
        };
        caller.created(&created.view, place);
        let location = format!("/games/{}", created.view.id);
        Ok(Created::Game(Written::at_once(&created.into())?, location))
    }

    /// Find games
    ///
    /// Those that were created as `listed`, or for an admin key all, newest first. Names match whole,
    /// in any letter case, with or without their accents.
    #[oai(path = "/games", method = "get", operation_id = "find_games")]
    #[expect(clippy::too_many_arguments, reason = "each is a documented parameter")]
    async fn find(
        &self,
        KeyHolder(caller): KeyHolder,
        request: &Request,
        /// Only the games that go on, or only those that are over.
        status: Given<Stage>,
        /// The name of either player.
        player: Query<Option<String>>,
        /// The `Event` tag.
        event: Query<Option<String>>,
        /// How many games a page may have. It is 20 by default.
        #[oai(validator(minimum(value = "1"), maximum(value = "100")))]
        limit: Given<Limit>,
        /// The `next` of the page before.
        cursor: Query<Option<String>>,
        /// `json`, the default, or `pgn` for every match as one PGN, whatever the limit.
        format: Given<Format>,
    ) -> Result<Listing, Refusal<{ KEY | MALFORMED_REQUEST | STORE }>> {
        let filter = GameFilter {
            is_over: status.0.map(|stage| stage == Stage::Over),
            player: player.0,
            event: event.0,
            includes_private: caller.is_admin(),
        };
        let cursor = given(cursor.0);
        Ok(match format.0 {
            Some(Format::Pgn) => Listing::pgn(self.finder.clone(), filter, cursor, caller).await?,
            _ => Listing::page(&*self.finder, &filter, cursor, limit.0, request).await?,
        })
    }

    /// Read a game
    #[oai(path = "/games/:id", method = "get", operation_id = "get_game")]
    async fn game(
        &self,
        _caller: Spectator,
        id: Path<String>,
    ) -> Result<Json<GameDocument>, Refusal<GAME>> {
        Ok(Json((&self.games.game(&id).await.map_err(problem)?).into()))
    }

    /// Export a game as PGN
    #[oai(path = "/games/:id/pgn", method = "get", operation_id = "get_game_pgn")]
    async fn pgn(
        &self,
        _caller: Spectator,
        id: Path<String>,
        accept: Accept,
    ) -> Result<Pgn, Refusal<GAME>> {
        let view = self.games.game(&id).await.map_err(problem)?;
        let is_plain = wants_plain_text(&accept, "application/x-chess-pgn");
        let text = Text(Buffer::hold(pgn(&view).into())?);
        let text = if is_plain { PgnText::Plain } else { PgnText::Pgn }(text);
        Ok(Pgn::Text(text, format!("inline; filename=\"{}.pgn\"", view.id)))
    }

    /// Read an earlier position of a game
    #[oai(path = "/games/:id/positions/:ply", method = "get", operation_id = "get_game_position")]
    async fn position(
        &self,
        _caller: Spectator,
        id: Path<String>,
        /// How many moves have been played in it, counting each side's.
        ply: Path<u32>,
    ) -> Result<Json<PositionDocument>, Refusal<GAME>> {
        let view = self.games.game(&id).await.map_err(problem)?;
        let past_end =
            || Problem::not_found(format!("The game has {} plies.", view.game.game().ply()));
        let report = view.position_after(ply.0 as usize).ok_or_else(past_end)?;
        Ok(Json(PositionDocument::new(&report, Notes::default())))
    }

    /// Play a move
    ///
    /// The answer comes once the move is stored. After a 503 the outcome is unknown: send the move
    /// again with its `version`, and it is played at most once. Like every action, it takes
    /// `Prefer: return=minimal`, for an answer that has only the last move.
    #[oai(path = "/games/:id/moves", method = "post", operation_id = "play_move")]
    async fn play(
        &self,
        seat: Player,
        id: Path<String>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<MoveRequest>,
    ) -> Acted<{ ACTION | MOVE }> {
        self.act(&id, seat, prefer, Action::Move(body.0.text), body.0.version).await
    }

    /// Ask which seat a token holds
    #[oai(path = "/games/:id/seat", method = "get", operation_id = "get_seat")]
    async fn seat(
        &self,
        seat: Player,
        id: Path<String>,
    ) -> Result<Json<HeldSeatDocument>, Refusal<{ SEAT & !FOREIGN_ORIGIN }>> {
        Ok(Json(self.games.seat(&id, &seat.0).await.map_err(problem)?.into()))
    }

    /// Invite a guest to your seat
    ///
    /// The code is good for one join, so it can be sent where others may read it later. It replaces
    /// any earlier code for the seat. Your own token stays good.
    #[oai(path = "/games/:id/invitations", method = "post", operation_id = "invite")]
    async fn invite(
        &self,
        seat: Player,
        id: Path<String>,
    ) -> Result<Json<InvitationDocument>, Refusal<{ SEAT | GAME_OVER | TOO_LARGE }>> {
        let code = self.games.invite(&id, &seat.0).await.map_err(problem)?;
        Ok(Json(InvitationDocument { code }))
    }

    /// Take up an invitation
    ///
    /// The guest gets a token of their own, and any earlier guest's stops working.
    #[oai(path = "/games/:id/join", method = "post", operation_id = "join")]
    async fn join(
        &self,
        _caller: Spectator,
        id: Path<String>,
        body: JsonBody<JoinRequest>,
    ) -> Result<Json<GuestDocument>, Refusal<{ GAME | BODY | WRONG_TOKEN | GAME_OVER }>> {
        let JoinRequest { code, nonce } = body.0;
        let guest = self.games.join(&id, code.trim(), nonce.as_deref()).await;
        Ok(Json(guest.map_err(problem)?.into()))
    }

    /// Resign
    ///
    /// It is a draw if the opponent could not mate by any series of legal moves.
    #[oai(path = "/games/:id/resign", method = "post", operation_id = "resign")]
    async fn resign(
        &self,
        seat: Player,
        id: Path<String>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<ACTION> {
        self.act(&id, seat, prefer, Action::Resign, body.0.version).await
    }

    /// Cancel a game that has not begun
    ///
    /// Until both sides have moved, either player may abort the game. It then has no result.
    #[oai(path = "/games/:id/cancel", method = "post", operation_id = "cancel_game")]
    async fn cancel(
        &self,
        seat: Player,
        id: Path<String>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<{ ACTION | TOO_LATE }> {
        self.act(&id, seat, prefer, Action::Cancel, body.0.version).await
    }

    /// Claim a draw
    ///
    /// By threefold repetition or fifty moves, for the player to move. A wrong claim changes nothing.
    #[oai(path = "/games/:id/claim", method = "post", operation_id = "claim_draw")]
    async fn claim(
        &self,
        seat: Player,
        id: Path<String>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ClaimRequest>,
    ) -> Acted<{ ACTION | MOVE | INVALID_CLAIM }> {
        self.act(&id, seat, prefer, Action::Claim(body.0.intended), body.0.version).await
    }

    /// Offer a draw, an undo or a redo
    ///
    /// An offer stands until it is answered or withdrawn, or its receiver moves. An engine accepts
    /// undo and redo, and declines draws.
    #[oai(path = "/games/:id/offers/:offer", method = "post", operation_id = "make_offer")]
    async fn offer(
        &self,
        seat: Player,
        id: Path<String>,
        offer: Path<OfferKind>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<{ ACTION | NOTHING_TO_UNDO | NOTHING_TO_REDO | INVALID_CLAIM }> {
        self.act(&id, seat, prefer, Action::Offer(offer.0.into()), body.0.version).await
    }

    /// Accept an offer
    #[oai(path = "/games/:id/offers/:offer/accept", method = "post", operation_id = "accept_offer")]
    async fn accept(
        &self,
        seat: Player,
        id: Path<String>,
        offer: Path<OfferKind>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<{ ACTION | NO_OFFER | INVALID_CLAIM }> {
        self.act(&id, seat, prefer, Action::Accept(offer.0.into()), body.0.version).await
    }

    /// Decline an offer
    #[oai(
        path = "/games/:id/offers/:offer/decline",
        method = "post",
        operation_id = "decline_offer"
    )]
    async fn decline(
        &self,
        seat: Player,
        id: Path<String>,
        offer: Path<OfferKind>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<{ ACTION | NO_OFFER }> {
        self.act(&id, seat, prefer, Action::Decline(offer.0.into()), body.0.version).await
    }

    /// Withdraw your request for an undo or a redo
    ///
    /// An offer of a draw cannot be withdrawn.
    #[oai(
        path = "/games/:id/offers/:offer/withdraw",
        method = "post",
        operation_id = "withdraw_offer"
    )]
    async fn withdraw(
        &self,
        seat: Player,
        id: Path<String>,
        offer: Path<OfferKind>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<{ ACTION | NO_OFFER | TOO_LATE }> {
        self.act(&id, seat, prefer, Action::Withdraw(offer.0.into()), body.0.version).await
    }

    /// Adjudicate a game
    ///
    /// The arbiter gives the result, whatever the board says.
    #[oai(path = "/games/:id/adjudicate", method = "post", operation_id = "adjudicate_game")]
    async fn adjudicate(
        &self,
        by: Credentials,
        id: Path<String>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<AdjudicationRequest>,
    ) -> Acted<INTERVENTION> {
        let (winner, note, version) = (body.0.winner()?, body.0.note.as_deref(), body.0.version);
        let view = self.arbiter.adjudicate(&id, by.authority(), winner, note, version).await;
        Ok(prefer.answer(&view.map_err(problem)?))
    }

    /// Abort a game
    ///
    /// The arbiter ends it with no result.
    #[oai(path = "/games/:id/abort", method = "post", operation_id = "abort_game")]
    async fn abort(
        &self,
        by: Credentials,
        id: Path<String>,
        /// `return=minimal` asks for the game with only its last move.
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted<INTERVENTION> {
        let view = self.arbiter.abort(&id, by.authority(), body.0.version).await;
        Ok(prefer.answer(&view.map_err(problem)?))
    }

    /// Reissue a seat's token
    ///
    /// The old one stops working at once, on every server. After a 503 it may have: ask again.
    #[oai(path = "/games/:id/tokens/:seat", method = "post", operation_id = "reissue_token")]
    async fn reissue(
        &self,
        by: Credentials,
        id: Path<String>,
        seat: Path<Seat>,
    ) -> Result<Json<TokenDocument>, Refusal<{ ARBITER | MALFORMED_REQUEST | GAME_OVER | TOO_LARGE }>>
    {
        let token = self.arbiter.reissue(&id, by.authority(), seat.0.into()).await;
        Ok(Json(token.map_err(problem)?.into()))
    }

    /// Delete a game
    ///
    /// Finished or not. Its streams end.
    #[oai(path = "/games/:id", method = "delete", operation_id = "delete_game")]
    async fn delete(&self, by: Credentials, id: Path<String>) -> Result<Deleted, Refusal<ARBITER>> {
        self.arbiter.delete(&id, by.authority()).await.map_err(problem)?;
        Ok(Deleted::Done)
    }

    /// Watch a game as server-sent events
    ///
    /// A `StateMessage`, then a `ChangeMessage` for each change, with its `version` as the event's
    /// id. The stream stays open after the game has ended.
    #[oai(path = "/games/:id/events", method = "get", operation_id = "watch_game")]
    async fn events(
        &self,
        Spectator(caller): Spectator,
        id: Path<String>,
        /// The last version seen. If it is recent, the changes since then replace the state.
        #[oai(name = "Last-Event-ID")]
        seen: LastSeen,
    ) -> Result<EventStream, Refusal<GAME>> {
        let updates = caller.stream()?.hold(self.games.watch(&id, seen.0).await.map_err(problem)?);
        Ok(EventStream::new(updates, &self.shutdown))
    }

    /// Watch and play over a WebSocket
    ///
    /// The server sends what the event stream does. A player first sends
    /// `{"type": "authenticate", "token": TOKEN}`, and then actions such as
    /// `{"type": "move", "move": "e4"}`. Each is answered with a `result` or a `problem`.
    #[oai(path = "/games/:id/socket", method = "get", operation_id = "open_game_socket")]
    async fn socket(
        &self,
        Spectator(caller): Spectator,
        id: Path<String>,
        /// Asks for `{"type": "heartbeat"}` each second, by which a client can tell that the
        /// connection has died.
        heartbeat: Flag,
        handshake: Handshake,
    ) -> Result<Upgrade, Refusal<{ GAME | MALFORMED_REQUEST | FOREIGN_ORIGIN }>> {
        let updates = caller.stream()?.hold(self.games.watch(&id, None).await.map_err(problem)?);
        let session = Session::new(Arc::clone(&self.games), id.0, caller, heartbeat.0);
        Ok(Upgrade::new(handshake, session, updates, &self.shutdown))
    }

    /// List the engines
    #[oai(path = "/engines", method = "get", operation_id = "list_engines")]
    async fn engines(&self, _caller: KeyHolder) -> Result<Json<EnginesDocument>, Refusal<KEY>> {
        Ok(Json(self.games.engines().into()))
    }
}
