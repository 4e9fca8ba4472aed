//! The one shape of every error: an RFC 9457 problem.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use serde::Serialize;

use crate::repair::RepairDocument;

// Boxed, so that a `Result` that may hold one stays small. `NewType` would copy a plain doc comment
// into every response's schema.
#[doc = concat!("Why a request or an input was refused. ", "Its fields are those of [`Details`].")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::NewType),
    oai(from_multipart = false, from_parameter = false, to_header = false)
)]
#[serde(transparent)]
pub struct Problem(Box<Details>);

/// An error, as in RFC 9457. Act on `code`, and show `detail` to people.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "Problem", example, skip_serializing_if_is_none)
)]
pub struct Details {
    /// A page about the kind of error, on the server that answered: `/problems/` and the `code`.
    #[serde(rename = "type")]
    #[cfg_attr(feature = "openapi", oai(rename = "type"))]
    pub type_uri: String,
    /// The HTTP status.
    pub status: u16,
    /// A stable name for the kind of error, such as `invalid_board`. New ones may appear.
    pub code: String,
    /// The kind of error, in words.
    pub title: String,
    /// What went wrong this time.
    pub detail: String,
    /// `detail` without its advice on flags, routes and fields, where it has any. A page with
    /// controls of its own shows this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Each fault, where there can be several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", oai(default, skip_serializing_if_is_empty))]
    pub errors: Vec<Fault>,
    /// A stable name for why a move is illegal, why a text cannot be read, or which limit was met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Which item of a list is at fault, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    /// The `id` that the board at fault was given, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The line of the text at fault, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The column in that line, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The file and line that the input came from. Only the command line gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Which game of a PGN file is at fault, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<usize>,
    /// The move at fault, as it was written.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(rename = "move"))]
    pub move_text: Option<String>,
    /// The position at the fault of a PGN game, which may be in a variation. From
    /// `/positions/read`, the pieces of an invalid board that have a square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The place in its line of the move that was due there, counted from 1 and for each side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// The ways to mend that game, the likeliest first, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repairs: Option<Vec<RepairDocument>>,
    /// How many seconds to wait, where that is known. The `Retry-After` header says the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u64>,
}

/// One of the faults behind a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "ProblemFault", skip_serializing_if_is_none)
)]
pub struct Fault {
    /// A stable name for the fault, such as `missing_king`. New ones may appear.
    pub code: String,
    /// The fault, in words.
    pub message: String,
    /// A JSON pointer to the part of the request at fault. Empty for the whole document.
    pub pointer: String,
    /// The line that this part is on, counted from 1, if it cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The squares of a board that the fault is about, such as `e4`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", oai(default, skip_serializing_if_is_empty))]
    pub squares: Vec<String>,
}

impl Fault {
    /// A fault of the part of the document at `pointer`, such as `/pieces/3`.
    pub fn new(
        code: impl Into<String>,
        message: impl Into<String>,
        pointer: impl Into<String>,
    ) -> Self {
        Self {
            code: code.into(),
            message: message.into(),
            pointer: pointer.into(),
            line: None,
            squares: Vec::new(),
        }
    }
}

macro_rules! kinds {
    ($($status:literal $code:ident $title:literal $meaning:literal;)*) => {
        impl Problem {
            /// Every `code`, in the order of their statuses.
            pub const CODES: &[&str] = &[$(stringify!($code)),*];

            $(
                #[doc = concat!($title, ": status ", $status, ". ", $meaning)]
                pub fn $code(detail: impl Into<String>) -> Self {
                    Self::new($status, stringify!($code), $title, detail.into())
                }
            )*

            /// The kind of problem that has this code, with what it means as its `detail`.
            pub fn of_code(code: &str) -> Option<Self> {
                match code {
                    $(stringify!($code) => Some(Self::$code($meaning)),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    400 malformed_request "Malformed request" "The request cannot be read, or its body stalled.";
    401 missing_token "Missing token" "Send the game's token as `Authorization: Bearer TOKEN`.";
    401 missing_key "Missing key" "This server needs a key: send it as `X-API-Key: KEY`.";
    403 wrong_token "Wrong token" "The token is not this game's, is another role's, or was reissued.";
    403 wrong_key "Wrong key" "This server has no such key.";
    403 admin_only "Admin only" "This needs an admin key, or the token of the game's arbiter.";
    403 unknown_host "Unknown host" "The `Host` header has a name that is not in the server's `hosts`.";
    403 foreign_origin "Foreign origin" "A page of a site that is not in `cors_origins` sent the request.";
    404 not_found "Not found" "There is no such route or game.";
    405 method_not_allowed "Method not allowed" "The `Allow` header lists the route's methods.";
    409 not_your_turn "Not your turn" "Only the side to move may do this.";
    409 game_over "The game is over" "A finished game takes no more actions.";
    409 stale_version "Stale version" "The game has changed since that `version`: read it again.";
    409 no_offer "No such offer" "No such offer stands.";
    409 too_late "Too late" "A game in which both sides have moved cannot be cancelled, nor an offer of a draw withdrawn.";
    409 nothing_to_undo "Nothing to undo" "The player has no move to take back.";
    409 nothing_to_redo "Nothing to redo" "No move that was taken back can be played again.";
    413 too_large "Too large" "The request is over a limit, which `detail` names.";
    415 unsupported_media_type "Unsupported media type" "The body is a form or is compressed: send the document itself.";
    422 invalid_board "Invalid board" "The board has no single answer: `errors` lists each fault.";
    422 illegal_move "Illegal move" "The rules forbid the move: `reason` says why.";
    422 invalid_claim "Invalid claim" "No draw may be claimed in this position.";
    429 rate_limited "Rate limited" "The client is at a limit. Try again after `Retry-After` seconds.";
    500 internal_error "Internal error" "A bug. The server's log has the cause.";
    503 store_unavailable "The store is unavailable" "Try again after `Retry-After` seconds.";
    503 at_capacity "At capacity" "The server is full. Try again after `Retry-After` seconds.";
}

impl Problem {
    fn new(status: u16, code: &str, title: &str, detail: String) -> Self {
        let type_uri = ["/problems/", code].concat();
        let (code, title) = (code.to_owned(), title.to_owned());
        Self(Box::new(Details { type_uri, status, code, title, detail, ..Details::default() }))
    }

    /// A malformed request whose field `key` is at fault.
    pub fn bad_field(key: &str, cause: impl fmt::Display) -> Self {
        let fault = Fault::new("malformed_request", cause.to_string(), format!("/{key}"));
        Self::malformed_request(format!("`{key}`: {cause}")).with_errors([fault])
    }

    /// Lists the faults behind it.
    #[must_use]
    pub fn with_errors(mut self, errors: impl IntoIterator<Item = Fault>) -> Self {
        self.errors.extend(errors);
        self
    }

    /// Ends the `detail` with what a caller can do about it.
    #[must_use]
    pub fn with_advice(mut self, advice: &str) -> Self {
        let Details { cause, detail, .. } = &mut *self;
        cause.get_or_insert_with(|| detail.clone());
        detail.extend([" ", advice]);
        self
    }

    /// Names why a move is illegal.
    #[must_use]
    pub fn with_reason(mut self, reason: impl Into<String>) -> Self {
        self.reason = Some(reason.into());
        self
    }

    /// Names the item of a list that is at fault, counted from 0.
    #[must_use]
    pub fn with_index(mut self, index: usize) -> Self {
        self.index = Some(index);
        self
    }

    /// Names the line at fault, counted from 1.
    #[must_use]
    pub fn with_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Names the column at fault, counted from 1.
    #[must_use]
    pub fn with_column(mut self, column: usize) -> Self {
        self.column = Some(column);
        self
    }

    /// Names the file and line that the input came from.
    #[must_use]
    pub fn with_source(mut self, source: impl Into<String>) -> Self {
        self.source = Some(source.into());
        self
    }

    /// Names the game of a PGN file, counted from 1.
    #[must_use]
    pub fn with_game(mut self, game: usize) -> Self {
        self.game = Some(game);
        self
    }

    /// Names the move at fault, as it was written.
    #[must_use]
    pub fn with_move(mut self, text: impl Into<String>) -> Self {
        self.move_text = Some(text.into());
        self
    }

    /// Says how long to wait, rounded up to a whole second.
    #[must_use]
    pub fn with_retry_after(mut self, wait: Duration) -> Self {
        self.retry_after = Some((wait.as_secs() + u64::from(wait.subsec_nanos() > 0)).max(1));
        self
    }
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Problem {}

#[cfg(feature = "openapi")]
impl poem_openapi::types::Example for Details {
    fn example() -> Self {
        let fault = Fault::new("missing_king", "Black has no king.", "");
        *Problem::invalid_board("Black has no king.").with_errors([fault]).0
    }
}
