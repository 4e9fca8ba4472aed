//! Verifies a PostgreSQL server wherever `psql` would, given the same URL and environment.

use std::env;
use std::path::PathBuf;

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::Address;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};

/// sqlx looks at an authority only in the modes that verify, a certificate does not make it insist
/// on TLS, and it takes a `PGSSLMODE` that it cannot read for `prefer`.
pub(crate) fn secure(
    address: &Address,
    mut connect: PgConnectOptions,
) -> StoreResult<PgConnectOptions> {
    let has = |names: &[&str]| names.iter().any(|name| address.option(name).is_some());
    let has_mode = has(&["sslmode", "ssl-mode"]);
    let has_authority = has(&["sslrootcert", "ssl-root-cert", "ssl-ca"]);
    let has_certificate = has(&["sslcert", "ssl-cert", "sslkey", "ssl-key"]);
    if address.option("sslmode").is_some() && address.option("ssl-mode").is_some() {
        return Err(address.misconfigured(&"it has both `sslmode` and `ssl-mode`"));
    }
    if let Some(mode) = variable("PGSSLMODE").filter(|_| !has_mode)
        && mode.to_string_lossy().parse::<PgSslMode>().is_err()
    {
        return Err(address.misconfigured(&format!(
            "PGSSLMODE is {mode:?}, and not disable, allow, prefer, require, verify-ca or verify-full"
        )));
    }
    let usual_authority = usual_authority().filter(|_| !has_authority);
    let mode = match connect.get_ssl_mode() {
        // sqlx's check of the authority alone panics.
        PgSslMode::VerifyCa | PgSslMode::VerifyFull => PgSslMode::VerifyFull,
        PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer
            if !has_authority && !has_certificate =>
        {
            return Ok(connect);
        }
        PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer if has_mode => {
            return Err(address.misconfigured(
                &"it names a certificate, but its `sslmode` allows a plain connection: use verify-full",
            ));
        }
        _ if has_authority || usual_authority.is_some() => PgSslMode::VerifyFull,
        _ => PgSslMode::Require,
    };
    if let Some(authority) = usual_authority {
        connect = connect.ssl_root_cert(authority);
    }
    Ok(connect.ssl_mode(mode))
}

/// Where libpq looks when a URL names none.
fn usual_authority() -> Option<PathBuf> {
    let at_home = || Some(env::home_dir()?.join(".postgresql/root.crt")).filter(|it| it.exists());
    variable("PGSSLROOTCERT").map(PathBuf::from).or_else(at_home)
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
