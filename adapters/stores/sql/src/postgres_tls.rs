//! Verifies a PostgreSQL server wherever `psql` would, given the same URL and environment.

use std::ffi::OsString;
use std::{env, fs};

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::Address;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};

/// Each file's options, and its variable.
const AUTHORITY: (&[&str], &str) = (&["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT");
const CERTIFICATE: (&[&str], &str) = (&["sslcert", "ssl-cert"], "PGSSLCERT");
const KEY: (&[&str], &str) = (&["sslkey", "ssl-key"], "PGSSLKEY");

/// sqlx looks at an authority only in the modes that verify, a certificate does not make it insist
/// on TLS, and it takes a `PGSSLMODE` that it cannot read for `prefer`.
pub(crate) fn secure(
    address: &Address,
    mut connect: PgConnectOptions,
) -> StoreResult<PgConnectOptions> {
    let option = |names: &[&str]| names.iter().find_map(|name| address.options.get(name));
    let has_mode = option(&["sslmode", "ssl-mode"]).is_some();
    if option(&["sslmode"]).and(option(&["ssl-mode"])).is_some() {
        return Err(address.misconfigured(&"it has both `sslmode` and `ssl-mode`"));
    }
    if let Some(mode) = variable("PGSSLMODE").filter(|_| !has_mode)
        && mode.to_string_lossy().parse::<PgSslMode>().is_err()
    {
        return Err(address.misconfigured(&format!(
            "PGSSLMODE is {mode:?}, and not disable, allow, prefer, require, verify-ca or verify-full"
        )));
    }
    let file =
        |(names, name): (_, &str)| option(names).map(OsString::from).or_else(|| variable(name));
    let at_home = || Some(env::home_dir()?.join(".postgresql/root.crt")).filter(|it| it.exists());
    let authority = file(AUTHORITY).or_else(|| at_home().map(OsString::from));
    let is_public = authority.as_ref().is_some_and(|authority| authority == "system");
    let asks_for_tls =
        is_public || [AUTHORITY, CERTIFICATE, KEY].iter().any(|it| option(it.0).is_some());
    let mode = match connect.get_ssl_mode() {
        // sqlx's check of the authority alone panics.
        PgSslMode::VerifyCa | PgSslMode::VerifyFull => PgSslMode::VerifyFull,
        PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer if !asks_for_tls => {
            return Ok(connect);
        }
        PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer if has_mode => {
            return Err(address.misconfigured(
                &"it names a certificate, but its `sslmode` allows a plain connection: use verify-full",
            ));
        }
        _ if authority.is_some() => PgSslMode::VerifyFull,
        _ => PgSslMode::Require,
    };
    let authority = authority.filter(|_| !is_public);
    // sqlx's own error names no file. It takes a variable that holds the certificate itself.
    let is_path = |text: &OsString| !text.to_string_lossy().contains("-----BEGIN");
    for (what, path) in
        [(AUTHORITY, &authority), (CERTIFICATE, &file(CERTIFICATE)), (KEY, &file(KEY))]
    {
        if let Some((path, Err(error))) =
            path.as_ref().filter(|it| is_path(it)).map(|it| (it, fs::read(it)))
        {
            let (name, path) = (what.0[0], path.display());
            return Err(address.misconfigured(&format!("cannot read the {name} {path}: {error}")));
        }
    }
    connect = match authority {
        Some(path) if is_path(&path) => connect.ssl_root_cert(path),
        Some(pem) => connect.ssl_root_cert_from_pem(pem.into_encoded_bytes()),
        // sqlx always trusts the public authorities, and adds these.
        None => connect.ssl_root_cert_from_pem(Vec::new()),
    };
    Ok(connect.ssl_mode(mode))
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
