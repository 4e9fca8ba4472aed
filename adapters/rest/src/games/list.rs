//! The games that a search finds: a page of JSON, or all of them as a stream of PGN.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use checkmate_documents::game::{GameListDocument, pgn};
use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::finder::{GameFilter, GameFinder, GamePage, MAX_PAGE};
use futures_util::{StreamExt, stream};
use poem::{Body, Request};
use poem_openapi::payload::Binary;
use poem_openapi::types::{ParseFromParameter, ParseResult};
use poem_openapi::{ApiResponse, Enum, NewType, ResponseContent};

use super::problem;
use crate::access::Caller;
use crate::json::Written;
use crate::memory::{Buffer, Purpose};
use crate::query::unknown_parameters;

const DEFAULT_LIMIT: usize = 20;
const PARAMETERS: [&str; 6] = ["status", "player", "event", "limit", "cursor", "format"];

const _: () = assert!(MAX_PAGE == 100, "the schema's maximum has to be a literal");

#[derive(NewType)]
#[oai(from_multipart = false, from_parameter = false, to_header = false)]
pub(super) struct Limit(u32);

/// What is no number reads as 0, which the finder refuses by naming the range.
impl ParseFromParameter for Limit {
    fn parse_from_parameter(text: &str) -> ParseResult<Self> {
        Ok(Self(text.parse().unwrap_or(0)))
    }
}

/// Whether a game goes on.
#[derive(Enum, PartialEq)]
#[oai(rename = "GameStage", rename_all = "lowercase")]
pub(super) enum Stage {
    Playing,
    Over,
}

/// The form of a list of games.
#[derive(Enum)]
#[oai(rename = "ListFormat", rename_all = "lowercase")]
pub(super) enum Format {
    Json,
    Pgn,
}

#[derive(ApiResponse)]
pub(super) enum Listing {
    /// The games. A PGN that cannot be finished ends as a broken transfer.
    #[oai(status = 200)]
    Games(
        Content,
        /// For a PGN, a name to save it under.
        #[oai(header = "Content-Disposition")]
        Option<String>,
    ),
}

#[derive(ResponseContent)]
pub(super) enum Content {
    Page(Written<GameListDocument>),
    #[oai(content_type = "application/x-chess-pgn; charset=utf-8")]
    Pgn(Binary<Body>),
}

impl Listing {
    pub(super) async fn page(
        finder: &dyn GameFinder,
        filter: &GameFilter,
        cursor: Option<String>,
        limit: Option<Limit>,
        request: &Request,
    ) -> Result<Self, Problem> {
        let limit = limit.map_or(DEFAULT_LIMIT, |Limit(limit)| limit as usize);
        let page = finder.find(filter, cursor.as_deref(), limit).await.map_err(problem)?;
        let mut document = GameListDocument::from(&page);
        document.warnings.extend(unknown_parameters(request, &PARAMETERS));
        Ok(Self::Games(Content::Page(Written::at_once(&document)?), None))
    }

    /// Each page is read when the client has taken the one before.
    pub(super) async fn pgn(
        finder: Arc<dyn GameFinder>,
        filter: GameFilter,
        cursor: Option<String>,
        caller: Caller,
    ) -> Result<Self, Problem> {
        let place = caller.stream()?;
        // Before the head is sent, so that a bad search or a dead store gets its problem.
        let first = finder.find(&filter, cursor.as_deref(), MAX_PAGE).await.map_err(problem)?;
        let rest = stream::try_unfold(first.next.clone(), move |cursor| {
            let (finder, filter, caller) = (Arc::clone(&finder), filter.clone(), caller.clone());
            async move {
                let Some(cursor) = cursor else { return Ok(None) };
                caller.await_turn().await;
                let page = finder.find(&filter, Some(&cursor), MAX_PAGE).await.map_err(problem)?;
                Ok(Some((text(&page)?, page.next)))
            }
        });
        let pages = stream::iter([Ok(text(&first)?)]).chain(rest);
        let pages = pages
            .map(|page| page.map_err(|problem: Problem| io::Error::other(problem.detail.clone())));
        let pages = place.hold(pages.boxed());
        let name = r#"attachment; filename="games.pgn""#.to_owned();
        Ok(Self::Games(Content::Pgn(Binary(Body::from_bytes_stream(pages))), Some(name)))
    }
}

/// A line that starts with `%` is one that every reader of PGN passes over.
fn text(page: &GamePage) -> Result<Bytes, Problem> {
    let notes =
        page.unreadable.iter().map(|(id, _)| format!("% The game {id} cannot be read.\n\n"));
    let mut text = Buffer::new(Purpose::Answer);
    notes.chain(page.games.iter().map(pgn)).try_for_each(|part| text.extend(part.as_bytes()))?;
    Ok(text.freeze())
}
