//! The check before each route.

use checkmate_documents::problem::Problem;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use poem::endpoint::{BoxEndpoint, DynEndpoint};
use poem::http::Method;
use poem::{Request, Response};

use super::caller::Caller;
use super::rules::{Cost, Rule};
use crate::refusal;

/// `endpoint`, behind the rule for its route.
pub(crate) fn guarded(
    method: &Method,
    pattern: &str,
    endpoint: BoxEndpoint<'static>,
) -> BoxEndpoint<'static> {
    Box::new(Guard { rule: Rule::of(method, pattern), endpoint })
}

struct Guard {
    rule: Rule,
    endpoint: BoxEndpoint<'static>,
}

/// Not a plain `Endpoint`, whose future would be boxed again even with no policy.
impl DynEndpoint for Guard {
    type Output = Response;

    fn call(&self, request: Request) -> BoxFuture<'_, poem::Result<Response>> {
        let Some(caller) = request.data::<Caller>().cloned() else {
            return self.endpoint.call(request);
        };
        async move { self.check_and_call(&caller, request).await.map_err(refusal::error)? }.boxed()
    }
}

impl Guard {
    async fn check_and_call(
        &self,
        caller: &Caller,
        request: Request,
    ) -> Result<poem::Result<Response>, Problem> {
        // Counted first, so that guessing keys is limited too.
        match self.rule.cost {
            Cost::Paced(weight) => caller.pace(weight).await,
            Cost::Request | Cost::Analysis => caller.request().await?,
        }
        caller.authorize(self.rule.needs, &request)?;
        let answer = self.endpoint.call(request);
        match &caller.allowance {
            Some(allowance) if self.rule.cost == Cost::Analysis => allowance.analysis(answer).await,
            _ => Ok(answer.await),
        }
    }
}
