//! The `explain` parameter.

use poem::{Request, RequestBody};
use poem_openapi::param::Query;
use poem_openapi::registry::{MetaParamIn, MetaSchemaRef, Registry};
use poem_openapi::{ApiExtractor, ApiExtractorType, ExtractParamOptions};

use crate::flag::Flag;

/// A `Query<Flag>` that also works in a request with no query which has gone round the router.
pub(super) struct Explain(pub bool);

impl<'a> ApiExtractor<'a> for Explain {
    const TYPES: &'static [ApiExtractorType] = Query::<Flag>::TYPES;
    type ParamType = Flag;
    type ParamRawType = ();

    fn register(registry: &mut Registry) {
        Query::<Flag>::register(registry);
    }

    fn param_in() -> Option<MetaParamIn> {
        Query::<Flag>::param_in()
    }

    fn param_schema_ref() -> Option<MetaSchemaRef> {
        Query::<Flag>::param_schema_ref()
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: ExtractParamOptions<Flag>,
    ) -> poem::Result<Self> {
        if request.uri().query().is_none() {
            return Ok(Self(false));
        }
        Ok(Self(Query::from_request(request, body, options).await?.is_on()))
    }
}
