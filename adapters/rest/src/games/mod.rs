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
    GameDocument, GuestDocument, InvitationDocument, JoinRequest, MoveRequest, NewGameRequest,
    TokenDocument, pgn,
};
use checkmate_documents::position::PositionDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::hosted::{Action, Offer};
use checkmate_ports::inbound::arbiter::Arbiter;
use checkmate_ports::inbound::finder::{GameFilter, GameFinder};
use checkmate_ports::inbound::games::{GameActivity, GameError, Games, NewGame};
use poem::Request;
use poem::web::Accept;
use poem_openapi::auth::Bearer;
use poem_openapi::param::{Header, Path, Query};
use poem_openapi::{ApiResponse, Enum, OpenApi, ResponseContent, SecurityScheme};

use self::arbiter::{Credentials, Deleted, Seat};
use self::events::EventStream;
use self::handshake::Handshake;
use self::list::Listing;
use self::prefer::{GameAnswer, Prefer};
use self::socket::Upgrade;
use crate::accept::wants_plain_text;
use crate::access::Caller;
use crate::body::JsonBody;
use crate::json::Json;
use crate::memory::Buffer;
use crate::query::{choice, given};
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

/// A seat's token, from the answer that created the game.
#[derive(SecurityScheme)]
#[oai(ty = "bearer")]
struct SeatToken(Bearer);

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
        Json<CreatedDocument>,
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

type Acted = Result<GameAnswer, Refusal<400, 401, 403, 404, 409, 413, 422, 503>>;
type Intervened<T> = Result<T, Refusal<400, 404, 409, 413, 503>>;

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

    async fn act(
        &self,
        id: &str,
        seat: SeatToken,
        prefer: Prefer,
        action: Action,
        version: Option<u32>,
    ) -> Acted {
        let view = self.games.act(id, &seat.0.token, action, version).await.map_err(problem)?;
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
        caller: Caller,
        body: JsonBody<NewGameRequest>,
    ) -> Result<Created, Refusal<400, 413, 422, 503>> {
        let mut request = NewGame::try_from(body.0)?;
        let place = caller.admit(&mut request, &*self.games).await?;
        let created = match self.games.create(request).await {
            Ok(created) => created,
            Err(error) => return Err(self.not_created(error).await.into()),
        };
        caller.created(&created.view, place);
        let location = format!("/games/{}", created.view.id);
        Ok(Created::Game(Json(created.into()), location))
    }

    /// Find games
    ///
    /// Those that were created as `listed`, or for an admin key all, newest first. Names match whole,
    /// in any letter case.
    #[oai(path = "/games", method = "get", operation_id = "find_games")]
    #[expect(clippy::too_many_arguments, reason = "each is a documented parameter")]
    async fn find(
        &self,
        request: &Request,
        caller: Caller,
        /// `playing` or `over`.
        status: Query<Option<String>>,
        /// The name of either player.
        player: Query<Option<String>>,
        /// The `Event` tag.
        event: Query<Option<String>>,
        /// How many games a page may have, from 1 to 100. It is 20 by default.
        limit: Query<Option<String>>,
        /// The `next` of the page before.
        cursor: Query<Option<String>>,
        /// `json`, the default, or `pgn` for every match as one PGN, whatever the limit.
        format: Query<Option<String>>,
    ) -> Result<Listing, Refusal<400, 404, 503>> {
        let filter = GameFilter {
            is_over: choice("status", status.0, &[("playing", false), ("over", true)])?,
            player: player.0,
            event: event.0,
            includes_private: caller.is_admin(),
        };
        let cursor = given(cursor.0);
        Ok(match choice("format", format.0, &[("json", false), ("pgn", true)])? {
            Some(true) => Listing::pgn(self.finder.clone(), filter, cursor, caller).await?,
            _ => Listing::page(&*self.finder, &filter, cursor, given(limit.0), request).await?,
        })
    }

    /// Read a game
    #[oai(path = "/games/:id", method = "get", operation_id = "get_game")]
    async fn game(&self, id: Path<String>) -> Result<Json<GameDocument>, Refusal<404, 503>> {
        Ok(Json((&self.games.game(&id).await.map_err(problem)?).into()))
    }

    /// Export a game as PGN
    #[oai(path = "/games/:id/pgn", method = "get", operation_id = "get_game_pgn")]
    async fn pgn(&self, id: Path<String>, accept: Accept) -> Result<Pgn, Refusal<404, 503>> {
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
        id: Path<String>,
        /// How many moves have been played in it, counting each side's.
        ply: Path<u32>,
    ) -> Result<Json<PositionDocument>, Refusal<404, 503>> {
        let view = self.games.game(&id).await.map_err(problem)?;
        let past_end =
            || Problem::not_found(format!("The game has {} plies.", view.game.game().ply()));
        Ok(Json((&view.position_after(ply.0 as usize).ok_or_else(past_end)?).into()))
    }

    /// Play a move
    ///
    /// The answer comes once the move is stored. After a 503 the outcome is unknown: send the move
    /// again with its `version`, and it is played at most once. Like every action, it takes
    /// `Prefer: return=minimal`, for an answer that has only the last move.
    #[oai(path = "/games/:id/moves", method = "post", operation_id = "play_move")]
    async fn play(
        &self,
        id: Path<String>,
        seat: SeatToken,
        prefer: Prefer,
        body: JsonBody<MoveRequest>,
    ) -> Acted {
        self.act(&id, seat, prefer, Action::Move(body.0.text), body.0.version).await
    }

    /// Invite a guest to your seat
    ///
    /// The code is good for one join, so it can be sent where others may read it later. It replaces
    /// any earlier code for the seat. Your own token stays good.
    #[oai(path = "/games/:id/invitations", method = "post", operation_id = "invite")]
    async fn invite(
        &self,
        id: Path<String>,
        seat: SeatToken,
    ) -> Result<Json<InvitationDocument>, Refusal<401, 403, 404, 409, 413, 503>> {
        let code = self.games.invite(&id, &seat.0.token).await.map_err(problem)?;
        Ok(Json(InvitationDocument { code }))
    }

    /// Take up an invitation
    ///
    /// The guest gets a token of their own, and any earlier guest's stops working.
    #[oai(path = "/games/:id/join", method = "post", operation_id = "join")]
    async fn join(
        &self,
        id: Path<String>,
        body: JsonBody<JoinRequest>,
    ) -> Result<Json<GuestDocument>, Refusal<400, 403, 404, 409, 413, 503>> {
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
        id: Path<String>,
        seat: SeatToken,
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted {
        self.act(&id, seat, prefer, Action::Resign, body.0.version).await
    }

    /// Claim a draw
    ///
    /// By threefold repetition or fifty moves, for the player to move. A wrong claim changes nothing.
    #[oai(path = "/games/:id/claim", method = "post", operation_id = "claim_draw")]
    async fn claim(
        &self,
        id: Path<String>,
        seat: SeatToken,
        prefer: Prefer,
        body: JsonBody<ClaimRequest>,
    ) -> Acted {
        self.act(&id, seat, prefer, Action::Claim(body.0.intended), body.0.version).await
    }

    /// Offer a draw, an undo or a redo
    ///
    /// An offer stands until it is answered or its receiver moves. An engine accepts undo and redo,
    /// and declines draws.
    #[oai(path = "/games/:id/offers/:offer", method = "post", operation_id = "make_offer")]
    async fn offer(
        &self,
        id: Path<String>,
        offer: Path<OfferKind>,
        seat: SeatToken,
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted {
        self.act(&id, seat, prefer, Action::Offer(offer.0.into()), body.0.version).await
    }

    /// Accept an offer
    #[oai(path = "/games/:id/offers/:offer/accept", method = "post", operation_id = "accept_offer")]
    async fn accept(
        &self,
        id: Path<String>,
        offer: Path<OfferKind>,
        seat: SeatToken,
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted {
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
        id: Path<String>,
        offer: Path<OfferKind>,
        seat: SeatToken,
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Acted {
        self.act(&id, seat, prefer, Action::Decline(offer.0.into()), body.0.version).await
    }

    /// Adjudicate a game
    ///
    /// The arbiter gives the result, whatever the board says.
    #[oai(path = "/games/:id/adjudicate", method = "post", operation_id = "adjudicate_game")]
    async fn adjudicate(
        &self,
        id: Path<String>,
        by: Credentials,
        prefer: Prefer,
        body: JsonBody<AdjudicationRequest>,
    ) -> Intervened<GameAnswer> {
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
        id: Path<String>,
        by: Credentials,
        prefer: Prefer,
        body: JsonBody<ActionRequest>,
    ) -> Intervened<GameAnswer> {
        let view = self.arbiter.abort(&id, by.authority(), body.0.version).await;
        Ok(prefer.answer(&view.map_err(problem)?))
    }

    /// Reissue a seat's token
    ///
    /// The old one stops working at once, on every server. After a 503 it may have: ask again.
    #[oai(path = "/games/:id/tokens/:seat", method = "post", operation_id = "reissue_token")]
    async fn reissue(
        &self,
        id: Path<String>,
        seat: Path<Seat>,
        by: Credentials,
    ) -> Intervened<Json<TokenDocument>> {
        let token = self.arbiter.reissue(&id, by.authority(), seat.0.into()).await;
        Ok(Json(token.map_err(problem)?.into()))
    }

    /// Delete a game
    ///
    /// Finished or not. Its streams end.
    #[oai(path = "/games/:id", method = "delete", operation_id = "delete_game")]
    async fn delete(
        &self,
        id: Path<String>,
        by: Credentials,
    ) -> Result<Deleted, Refusal<404, 503>> {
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
        id: Path<String>,
        /// The last version seen. If it is recent, the changes since then replace the state.
        #[oai(name = "Last-Event-ID")]
        seen: Header<Option<String>>,
        caller: Caller,
    ) -> Result<EventStream, Refusal<404, 503>> {
        let seen = seen.0.and_then(|text| text.trim().parse().ok());
        let updates = caller.stream()?.hold(self.games.watch(&id, seen).await.map_err(problem)?);
        Ok(EventStream::new(updates, &self.shutdown))
    }

    /// Watch and play over a WebSocket
    ///
    /// The server sends what the event stream does. A player sends `SocketRequest`s, `authenticate`
    /// first, and gets a `SocketAnswer` to each.
    #[oai(path = "/games/:id/socket", method = "get", operation_id = "open_game_socket")]
    async fn socket(
        &self,
        id: Path<String>,
        handshake: Handshake,
        caller: Caller,
    ) -> Result<Upgrade, Refusal<400, 404, 503>> {
        let updates = caller.stream()?.hold(self.games.watch(&id, None).await.map_err(problem)?);
        Ok(Upgrade::new(handshake, Arc::clone(&self.games), id.0, caller, updates, &self.shutdown))
    }

    /// List the engines
    #[oai(path = "/engines", method = "get", operation_id = "list_engines")]
    async fn engines(&self) -> Json<EnginesDocument> {
        Json(self.games.engines().into())
    }
}
