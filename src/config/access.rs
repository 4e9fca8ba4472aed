//! `[access]`, as plain data. No error here quotes a value, which may be a key.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use hex::FromHex;
use ipnet::IpNet;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AccessConfig {
    pub require_key: bool,
    pub trusted_proxies: Vec<Network>,
    /// When absent, they hold if the server can be reached from a network.
    pub default_limits: Option<bool>,
    pub requests_per_second: Option<Rate>,
    pub games_per_client: Option<NonZeroU32>,
    pub engine_games_per_client: Option<NonZeroU32>,
    pub games_per_hour: Option<NonZeroU32>,
    pub connections_per_client: Option<NonZeroU32>,
    pub streams_per_client: Option<NonZeroU32>,
    pub analyses_per_client: Option<NonZeroU32>,
    pub threads_per_client: Option<NonZeroU32>,
    pub analysis_seconds_per_minute: Option<TimePerMinute>,
    pub keys: BTreeMap<String, KeyConfig>,
}

/// `[access.keys.NAME]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `sha256`, as `checkmate key NAME` prints")]
pub struct KeyConfig {
    pub sha256: Sha256,
    #[serde(default)]
    pub role: RoleName,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Sha256(pub [u8; 32]);

impl TryFrom<String> for Sha256 {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        FromHex::from_hex(text.trim()).map(Self).map_err(|_| {
            "`sha256` is not the key but its hash, in 64 hexadecimal digits: \
             `checkmate key NAME` prints both"
        })
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub enum RoleName {
    #[default]
    Client,
    Admin,
}

impl TryFrom<String> for RoleName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "client" => Ok(Self::Client),
            "admin" => Ok(Self::Admin),
            _ => Err("`role` is `client` or `admin`"),
        }
    }
}

/// A network, or one address.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Network(pub IpNet);

impl TryFrom<String> for Network {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let single = text.trim().parse::<IpAddr>().map(IpNet::from);
        let network = single.or_else(|_| text.trim().parse());
        network.map(Self).map_err(|_| "a proxy is an IP address or a network, such as 10.0.0.0/8")
    }
}

/// So many a second, as the time between two.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Rate(pub Duration);

impl TryFrom<f64> for Rate {
    type Error = &'static str;

    fn try_from(rate: f64) -> Result<Self, Self::Error> {
        let interval = (0.001..=1e6).contains(&rate).then(|| Duration::from_secs_f64(rate.recip()));
        interval.map(Self).ok_or("expected a rate from 0.001 to 1000000; leave it out for no limit")
    }
}

/// So many seconds of each minute.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct TimePerMinute(pub Duration);

impl TryFrom<f64> for TimePerMinute {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let share = (0.001..=60.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds));
        share.map(Self).ok_or("expected from 0.001 to 60 seconds; leave it out for no limit")
    }
}
