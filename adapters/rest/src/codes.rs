//! Sets of problem codes, with which each operation declares its errors.

use checkmate_documents::problem::Problem;

/// One bit for each of [`Problem::CODES`].
pub(crate) type Codes = u64;

/// What any request can meet before its route: a wrong `Host`, and the limits on connections.
pub(crate) const ANY: Codes = code("unknown_host") | code("rate_limited") | AT_CAPACITY;
/// For a `KeyHolder`, an `Analyst` or a `Scraper`.
pub(crate) const KEY: Codes = ANY | code("missing_key") | code("wrong_key");
/// For a `Spectator`, whose game comes from the store.
pub(crate) const GAME: Codes = ANY | code("wrong_key") | NOT_FOUND | STORE;
/// For a `Player`.
pub(crate) const SEAT: Codes = GAME | code("missing_token") | WRONG_TOKEN | FOREIGN_ORIGIN;
/// For the arbiter's `Credentials`.
pub(crate) const ARBITER: Codes = SEAT | KEY | code("admin_only");
/// For a request with a body.
pub(crate) const BODY: Codes =
    MALFORMED_REQUEST | TOO_LARGE | code("unsupported_media_type") | FOREIGN_ORIGIN;
/// For a request that needs the games' store, where a damaged record is an internal error.
pub(crate) const STORE: Codes = STORE_UNAVAILABLE | code("internal_error");

pub(crate) const MALFORMED_REQUEST: Codes = code("malformed_request");
pub(crate) const WRONG_TOKEN: Codes = code("wrong_token");
pub(crate) const FOREIGN_ORIGIN: Codes = code("foreign_origin");
pub(crate) const NOT_FOUND: Codes = code("not_found");
pub(crate) const NOT_YOUR_TURN: Codes = code("not_your_turn");
pub(crate) const GAME_OVER: Codes = code("game_over");
pub(crate) const STALE_VERSION: Codes = code("stale_version");
pub(crate) const NO_OFFER: Codes = code("no_offer");
pub(crate) const TOO_LATE: Codes = code("too_late");
pub(crate) const NOTHING_TO_UNDO: Codes = code("nothing_to_undo");
pub(crate) const NOTHING_TO_REDO: Codes = code("nothing_to_redo");
pub(crate) const TOO_LARGE: Codes = code("too_large");
pub(crate) const INVALID_BOARD: Codes = code("invalid_board");
pub(crate) const ILLEGAL_MOVE: Codes = code("illegal_move");
pub(crate) const INVALID_CLAIM: Codes = code("invalid_claim");
pub(crate) const STORE_UNAVAILABLE: Codes = code("store_unavailable");
pub(crate) const AT_CAPACITY: Codes = code("at_capacity");

/// A name that is no code does not compile.
const fn code(name: &str) -> Codes {
    let mut index = 0;
    while !Problem::CODES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    1 << index
}

/// Each kind of problem in the set, with what it means, in the order of their statuses.
pub(crate) fn kinds(codes: Codes) -> Vec<Problem> {
    let names = Problem::CODES.iter().filter(|name| codes & code(name) != 0);
    names.filter_map(|name| Problem::of_code(name)).collect()
}
