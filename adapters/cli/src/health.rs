//! `checkmate health`: a probe for an image that has no `curl`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use ureq::http::{StatusCode, Uri};

use crate::output::{self, Exit, Failure, Outcome};
use crate::terminal::printable;

const EXAMPLES: &str = "Examples:
  checkmate health
  checkmate health --ready http://10.0.0.5:8080

Exit status: 0 if the server answers 200, 1 if it does not, 2 for wrong usage.";

const DEADLINE: Duration = Duration::from_secs(4);
const MOST_BYTES: u64 = 16 << 10;

/// Ask a running server whether it is alive, or ready
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The server [default: where `serve` would listen, by the same settings]
    url: Option<String>,

    /// Ask /readyz, which also needs the store to take a write, in place of /healthz
    #[arg(long)]
    ready: bool,

    /// Where the server listens
    #[arg(long, value_name = "HOST:PORT", env = "CHECKMATE_LISTEN")]
    listen: Option<String>,

    /// The server's TOML file of settings
    #[arg(long, value_name = "FILE", env = "CHECKMATE_CONFIG")]
    pub config: Option<PathBuf>,
}

/// Asks the server that `args` name, or else the one that is set to `listen` there.
pub fn run(args: &Args, listen: &str) -> Outcome {
    let server = args.url.as_deref().or(args.listen.as_deref()).unwrap_or(listen);
    let url = probe_url(server.trim(), if args.ready { "/readyz" } else { "/healthz" })?;
    let agent = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(None)
        .timeout_global(Some(DEADLINE));
    let answer = ureq::Agent::from(agent.build()).get(&url).call();
    let mut answer = answer.map_err(|error| match error {
        ureq::Error::Io(cause) => Failure::error(format!("{url} does not answer: {cause}")),
        other => Failure::error(format!("{url} does not answer: {other}")),
    })?;
    if answer.status() != StatusCode::OK {
        let body = answer.body_mut().with_config().limit(MOST_BYTES).read_to_vec();
        let problem: serde_json::Value =
            serde_json::from_slice(&body.unwrap_or_default()).unwrap_or_default();
        let detail = problem["detail"].as_str().map(|it| format!(": {}", printable(it)));
        let (status, detail) = (answer.status(), detail.unwrap_or_default());
        return Err(Failure::error(format!("{url} answers {status}{detail}")));
    }
    let mut out = output::stdout();
    writeln!(out, "{url} answers 200 OK")?;
    out.flush()?;
    Ok(Exit::Answered)
}

/// From a URL, or from an address as `--listen` takes it. A URL that ends with a probe keeps it,
/// unless readiness is asked for.
fn probe_url(server: &str, route: &str) -> Result<String, Failure> {
    let url = match (server.parse::<u16>(), server.parse::<SocketAddr>()) {
        (Ok(port), _) => format!("http://localhost:{port}"),
        (_, Ok(address)) => {
            format!("http://{}", SocketAddr::new(reachable(address.ip()), address.port()))
        }
        _ if server.contains("://") => server.to_owned(),
        _ => format!("http://{server}"),
    };
    // It is not quoted, since it may be a store's, with its password.
    let url = url.parse::<Uri>().ok().filter(|_| !url.contains('@'));
    let Some((Some("http"), Some(host), path)) =
        url.as_ref().map(|url| (url.scheme_str(), url.authority(), url.path()))
    else {
        return Err(Failure::usage(
            "give the server's own address, as in http://localhost:8080: it has no TLS and no login",
        ));
    };
    let path = path.trim_end_matches('/');
    let route = if path.ends_with("/readyz") { "/readyz" } else { route };
    Ok(format!(
        "http://{host}{}{route}",
        path.trim_end_matches("/healthz").trim_end_matches("/readyz")
    ))
}

fn reachable(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_is_named_as_it_listens_or_by_its_url() {
        for (server, url) in [
            ("8080", "http://localhost:8080/healthz"),
            ("localhost:81", "http://localhost:81/healthz"),
            ("0.0.0.0:81", "http://127.0.0.1:81/healthz"),
            ("[::]:81", "http://[::1]:81/healthz"),
            ("http://club/chess/", "http://club/chess/healthz"),
            ("http://club/healthz", "http://club/healthz"),
            ("http://club/readyz", "http://club/readyz"),
        ] {
            assert_eq!(probe_url(server, "/healthz").unwrap(), url);
        }
        for wrong in ["https://club", "redis://:secret@club", "ann:secret@club", "two words"] {
            assert!(probe_url(wrong, "/healthz").is_err(), "{wrong}");
        }
    }
}
