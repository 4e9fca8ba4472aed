//! The rules, as the OpenAPI document states them.

use std::collections::HashMap;

use poem_openapi::registry::{MetaApi, MetaSecurityScheme, Registry};

use super::caller::KEY_HEADER;
use super::rules::{Needs, Rule};
use crate::refusal;

const KEY: &str = "ApiKey";
const ARBITER: &str = "ArbiterToken";

/// Adds to each operation how it is authorized, and how that may be refused.
pub(crate) fn describe_operations(apis: &mut [MetaApi]) {
    let scheme = |name| HashMap::from([(name, Vec::new())]);
    for path in apis.iter_mut().flat_map(|api| &mut api.paths) {
        for operation in &mut path.operations {
            let (security, statuses) = match Rule::of(&operation.method, &path.path).needs {
                Needs::Nothing => (Vec::new(), &[403, 429][..]),
                Needs::Game => (Vec::new(), &[403, 429][..]),
                Needs::Arbiter => (vec![scheme(ARBITER), scheme(KEY)], &[401, 403, 429][..]),
                // The empty one says that a server may do without.
                Needs::Key => (vec![HashMap::new(), scheme(KEY)], &[401, 403, 429][..]),
            };
            operation.security.extend(security);
            let responses = &mut operation.responses.responses;
            responses.extend(statuses.iter().copied().map(refusal::describe));
            responses.sort_by_key(|response| response.status);
            responses.dedup_by_key(|response| response.status);
        }
    }
}

pub(crate) fn describe_schemes(registry: &mut Registry) {
    let scheme = |ty, description| MetaSecurityScheme {
        ty,
        description: Some(description),
        name: None,
        key_in: None,
        scheme: None,
        bearer_format: None,
        flows: None,
        openid_connect_url: None,
    };
    let key = scheme("apiKey", "A key from the server's operator, if the server requires one.");
    let key = MetaSecurityScheme { name: Some(KEY_HEADER), key_in: Some("header"), ..key };
    registry.create_security_scheme(KEY, key);
    let token = scheme("http", "The arbiter's token, from the answer that created the game.");
    registry
        .create_security_scheme(ARBITER, MetaSecurityScheme { scheme: Some("bearer"), ..token });
}
