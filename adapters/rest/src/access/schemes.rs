//! Who may call an operation, and what it costs them. Each type checks its security scheme.

use std::num::NonZeroU32;
use std::ops::Deref;

use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::arbiter::Authority;
use poem::http::header;
use poem::{Request, RequestBody};
use poem_openapi::auth::{ApiKey, Bearer};
use poem_openapi::{ApiExtractor, ApiExtractorType, ExtractParamOptions, SecurityScheme};

use super::allowance::Meter;
use super::caller::Caller;
use crate::openapi::described_as;
use crate::refusal;

type Options = ExtractParamOptions<()>;

/// A key from the server's operator, if the server requires one.
#[derive(SecurityScheme)]
#[oai(rename = "ApiKey", ty = "api_key", key_name = "X-API-Key", key_in = "header")]
pub(crate) struct HeaderKey(#[expect(dead_code, reason = "the caller has read it")] ApiKey);

/// The same key as a bearer token, which is how Prometheus sends it.
#[derive(SecurityScheme)]
#[oai(ty = "bearer")]
pub(crate) struct BearerKey(#[expect(dead_code, reason = "the caller has read it")] Bearer);

/// A seat's token, from the answer that created the game.
#[derive(SecurityScheme)]
#[oai(ty = "bearer")]
pub(crate) struct SeatToken(Bearer);

/// The arbiter's token, from the answer that created the game.
#[derive(SecurityScheme)]
#[oai(ty = "bearer")]
pub(crate) struct ArbiterToken(Bearer);

/// No scheme at all, which the derive cannot say.
pub(crate) struct Open;

impl ApiExtractor<'_> for Open {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::SecurityScheme];
    type ParamType = ();
    type ParamRawType = ();

    fn has_security_fallback() -> bool {
        true
    }

    async fn from_request(_: &Request, _: &mut RequestBody, _: Options) -> poem::Result<Self> {
        Ok(Self)
    }
}

#[derive(SecurityScheme)]
#[expect(dead_code, reason = "the caller has read the key")]
pub(crate) enum OptionalKey {
    Key(HeaderKey),
    #[oai(fallback)]
    Nothing,
}

#[derive(SecurityScheme)]
#[expect(dead_code, reason = "the caller has read the key")]
pub(crate) enum OptionalKeyOrBearer {
    Key(HeaderKey),
    Bearer(BearerKey),
    #[oai(fallback)]
    Nothing,
}

#[derive(SecurityScheme)]
#[expect(dead_code, reason = "the caller has read the key")]
pub(crate) enum ArbiterTokenOrKey {
    Token(ArbiterToken),
    Key(HeaderKey),
}

/// Never refused, but slowed in a flood. Its `WEIGHT` is about 64 KiB of answer each.
pub(crate) struct Anybody<const WEIGHT: u32 = 1>;

/// Whoever knows a game's id.
pub(crate) struct Spectator(pub Caller);

/// Whoever shows a seat's token, which is for the game to judge.
pub(crate) struct Player(pub String);

/// An admin key, or else what is shown as the arbiter's token.
pub(crate) struct Credentials(Option<String>);

/// The holder of any key, or anybody on a server that requires none.
pub(crate) struct KeyHolder(pub Caller);

/// A [`KeyHolder`] whose key may be a bearer token.
pub(crate) struct Scraper;

/// A [`KeyHolder`] who is charged for the time until this is dropped.
pub(crate) struct Analyst(Caller, #[expect(dead_code, reason = "it charges")] Option<Meter>);

impl Deref for Analyst {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}

impl Credentials {
    pub(crate) fn authority(&self) -> Authority<'_> {
        self.0.as_deref().map_or(Authority::Admin, Authority::Token)
    }
}

/// The request's caller, once the request is counted.
async fn enter(request: &Request, needs_key: bool) -> poem::Result<Caller> {
    let Some(caller) = request.data::<Caller>() else { return Ok(Caller::default()) };
    caller.enter().await.map_err(refusal::error)?;
    if needs_key {
        caller.require_key().map_err(refusal::error)?;
    }
    Ok(caller.clone())
}

fn missing_token(advice: &str) -> poem::Error {
    refusal::error(Problem::missing_token(advice))
}

impl<'a, const WEIGHT: u32> ApiExtractor<'a> for Anybody<WEIGHT> {
    described_as!(Open);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: Options,
    ) -> poem::Result<Self> {
        if let Some((caller, weight)) = request.data::<Caller>().zip(NonZeroU32::new(WEIGHT)) {
            caller.pace(weight).await;
        }
        Ok(Self)
    }
}

impl<'a> ApiExtractor<'a> for Spectator {
    described_as!(Open);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: Options,
    ) -> poem::Result<Self> {
        enter(request, false).await.map(Self)
    }
}

impl<'a> ApiExtractor<'a> for Player {
    described_as!(SeatToken);

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: Options,
    ) -> poem::Result<Self> {
        enter(request, false).await?;
        let advice = "Send a player's token as `Authorization: Bearer TOKEN`.";
        let seat = SeatToken::from_request(request, body, options).await;
        Ok(Self(seat.map_err(|_| missing_token(advice))?.0.token))
    }
}

impl<'a> ApiExtractor<'a> for Credentials {
    described_as!(ArbiterTokenOrKey);

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: Options,
    ) -> poem::Result<Self> {
        let has_token = request.headers().contains_key(header::AUTHORIZATION);
        let caller = enter(request, !has_token).await?;
        if caller.is_admin() {
            return Ok(Self(None));
        } else if caller.has_key() && !has_token {
            return Err(refusal::error(Problem::admin_only(
                "This needs an admin key, or the arbiter's token as `Authorization: Bearer TOKEN`.",
            )));
        }
        let advice = "Send the arbiter's token as `Authorization: Bearer TOKEN`, or an admin key.";
        let arbiter = ArbiterToken::from_request(request, body, options).await;
        Ok(Self(Some(arbiter.map_err(|_| missing_token(advice))?.0.token)))
    }
}

impl<'a> ApiExtractor<'a> for KeyHolder {
    described_as!(OptionalKey);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: Options,
    ) -> poem::Result<Self> {
        enter(request, true).await.map(Self)
    }
}

impl<'a> ApiExtractor<'a> for Scraper {
    described_as!(OptionalKeyOrBearer);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: Options,
    ) -> poem::Result<Self> {
        enter(request, true).await.map(|_| Self)
    }
}

impl<'a> ApiExtractor<'a> for Analyst {
    described_as!(OptionalKey);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: Options,
    ) -> poem::Result<Self> {
        let caller = enter(request, true).await?;
        let Some(allowance) = &caller.allowance else { return Ok(Self(caller, None)) };
        let meter = allowance.analysis().await.map_err(refusal::error)?;
        Ok(Self(caller, meter))
    }
}
