//! The API's own description.

use std::sync::LazyLock;

use checkmate_documents::problem::Problem;
use poem::Request;
use poem::error::NotFoundError;
use poem::http::StatusCode;
use poem_openapi::OpenApi;
use poem_openapi::param::Path;
use poem_openapi::payload::{Binary, PlainText, Response};

use crate::access::Anybody;

type LargeAnswer = Anybody<25>;

/// `/docs`, `/problems/...` and the OpenAPI document, each written when it is first asked for.
pub(crate) struct ManualApi {
    pub swagger_ui: &'static LazyLock<String>,
    pub yaml: &'static LazyLock<String>,
    pub json: &'static LazyLock<String>,
}

#[OpenApi]
impl ManualApi {
    #[oai(path = "/docs", method = "get", hidden)]
    async fn docs(&self, _caller: LargeAnswer) -> Fixed {
        fixed(self.swagger_ui, "text/html; charset=utf-8")
    }

    // With no wildcard the macro drops the slash, and this would take the place of `/docs`.
    #[oai(path = "/docs/*rest", method = "get", hidden)]
    async fn docs_folder(&self, _caller: Anybody, request: &Request) -> poem::Result<Response<()>> {
        if request.uri().path() != "/docs/" {
            return Err(NotFoundError.into());
        }
        // Relative, so that it holds behind a proxy too.
        Ok(Response::new(()).status(StatusCode::PERMANENT_REDIRECT).header("location", "../docs"))
    }

    /// Where a problem's `type` leads.
    #[oai(path = "/problems/:code", method = "get", hidden)]
    async fn problem(
        &self,
        _caller: Anybody,
        code: Path<String>,
    ) -> poem::Result<PlainText<String>> {
        let kind = Problem::of_code(&code).ok_or(NotFoundError)?;
        Ok(PlainText(format!("{} ({} {})\n\n{kind}\n", kind.title, kind.status, kind.code)))
    }

    #[oai(path = "/openapi.yaml", method = "get", hidden)]
    async fn yaml(&self, _caller: LargeAnswer) -> Fixed {
        fixed(self.yaml, "application/yaml")
    }

    #[oai(path = "/openapi.json", method = "get", hidden)]
    async fn json(&self, _caller: LargeAnswer) -> Fixed {
        fixed(self.json, "application/json")
    }
}

/// Swagger UI's page with our title, a link back, and a width that fits a phone. Its requests go to
/// the folder that it was served from, which behind a proxy is not the root.
pub(crate) fn as_ours(swagger_ui: &str) -> String {
    const HEAD: &str = r#"<title>API · checkmate</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="assets/favicon.svg">
    <style>body { margin: 0; } #ui :is(.opblock-body, .model-container) { overflow-x: auto; }</style>"#;
    const BODY: &str = r#"<nav style="max-width: 1420px; margin: 16px auto 0; padding: 0 20px; font: 600 16px sans-serif">
    <a href="./" style="color: #2563a8">← checkmate</a>
</nav>
<div id="ui"></div>"#;
    const SPEC: &str =
        r#"spec: { ...spec, servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] },"#;
    swagger_ui
        .replacen(r#"<html charset="UTF-8">"#, r#"<!doctype html><html lang="en">"#, 1)
        .replacen("<title>Swagger UI</title>", HEAD, 1)
        .replacen(r#"<div id="ui"></div>"#, BODY, 1)
        .replacen("spec: spec,", SPEC, 1)
}

type Fixed = Response<Binary<&'static str>>;

fn fixed(text: &'static str, content_type: &'static str) -> Fixed {
    Response::new(Binary(text)).header("content-type", content_type)
}
