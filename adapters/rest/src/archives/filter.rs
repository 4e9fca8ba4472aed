//! The query parameters that choose games.

use checkmate_analysis::filter::{Condition, Filter};
use checkmate_documents::problem::Problem;
use poem::{Request, RequestBody};
use poem_openapi::types::Type;
use poem_openapi::{ApiExtractor, ApiExtractorType, ExtractParamOptions, Object};

use crate::openapi::hidden::{MetaParamIn, MetaSchemaRef, Registry};
use crate::{flag, refusal};

/// Each property is a parameter of its own, as in `?white=Morphy&opening=C50-C59`. A game must pass
/// every one. Give one several times to let any of its values pass.
#[derive(Object)]
#[oai(rename = "GameFilter")]
struct FilterSchema {
    /// A player whose name holds these words, in any order, letter case or accents.
    player: Option<String>,
    /// The same, with White.
    white: Option<String>,
    /// The same, with Black.
    black: Option<String>,
    /// The same, and with `puzzles` only the mates that this player missed.
    missed_by: Option<String>,
    /// A tag that holds a text, as `Event=Linares`.
    tag: Option<String>,
    /// A year, a month, a day, or a range such as `2025-09..2026-06`.
    date: Option<String>,
    /// Both players' ratings, as `2000..` or `1600..2000`.
    elo: Option<String>,
    /// The result on record, such as `1-0`.
    result: Option<String>,
    /// A part of a name, or ECO codes such as `B20-B99`.
    opening: Option<String>,
    /// A FEN. Its pieces count, and the side to move if it has one.
    reaches: Option<String>,
    /// Some pieces on their squares, White's in capitals, as `Ke1 Pd4 pe6`.
    has: Option<String>,
    /// Two armies, as `KRPvKR`. The first is the chosen player's, if there is one.
    material: Option<String>,
    /// `pawn`, `knight`, `bishop`, `rook`, `queen`, `minor` or `opposite-bishops`.
    ending: Option<String>,
    /// The name of the mate, such as `smothered`.
    pattern: Option<String>,
    /// The piece that mates, such as `knight`.
    piece: Option<String>,
    /// How many positions in a row must meet `has`, `material` and `ending`.
    #[oai(validator(minimum(value = "1"), maximum(value = "20000")))]
    lasting: Option<u32>,
    /// Whether only whole names match.
    exact_names: Option<bool>,
    /// Whether the game must end in checkmate.
    mate: Option<bool>,
    /// Whether only one copy of each game is kept, which is the most annotated.
    unique: Option<bool>,
}

/// The filter that a request's parameters give. One that is blank is not given.
pub(super) struct FilterQuery(pub Filter);

impl FilterQuery {
    /// The names of its parameters, and a route's `own`.
    pub fn beside<'a>(own: &[&'a str]) -> Vec<&'a str> {
        [own, &Condition::NAMES, &Condition::FLAGS].concat()
    }

    fn read(query: &str) -> Result<Self, Problem> {
        let mut conditions = Vec::new();
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            if let Some(condition) = Condition::flag(&name) {
                conditions.extend(flag::read(&name, &text)?.then_some(condition));
            } else if Condition::NAMES.contains(&&*name) && !text.trim().is_empty() {
                let refuse = |cause| Problem::malformed_request(format!("`{name}`: {cause}"));
                conditions.push(Condition::read(&name, &text).map_err(refuse)?);
            }
        }
        Filter::new(conditions)
            .map(Self)
            .map_err(|cause| Problem::malformed_request(cause.to_string()))
    }
}

impl<'a> ApiExtractor<'a> for FilterQuery {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::Parameter];
    type ParamType = ();
    type ParamRawType = ();

    fn register(registry: &mut Registry) {
        FilterSchema::register(registry);
    }

    fn param_in() -> Option<MetaParamIn> {
        Some(MetaParamIn::Query)
    }

    fn param_schema_ref() -> Option<MetaSchemaRef> {
        Some(FilterSchema::schema_ref())
    }

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        Self::read(request.uri().query().unwrap_or_default()).map_err(refusal::error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_has_every_condition() {
        let schema = Registry::new().create_fake_schema::<FilterSchema>();
        let mut described = Vec::from_iter(schema.properties.iter().map(|(name, _)| *name));
        let mut read = FilterQuery::beside(&[]);
        described.sort_unstable();
        read.sort_unstable();
        assert_eq!(described, read);
    }
}
