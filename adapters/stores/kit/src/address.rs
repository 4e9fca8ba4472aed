//! A database's URL, read once, so that no driver can echo a password.

use std::error::Error;
use std::fmt;

use checkmate_ports::outbound::{StoreError, StoreResult};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::options::{Options, decode, is_secret};

const LONGEST_URL: usize = 8192;

/// `scheme://user:password@host1,host2:port/path?option=value`, with its parts decoded.
#[derive(Clone)]
pub struct Address {
    /// In lower case.
    pub scheme: String,
    /// Who logs in.
    pub user: Option<String>,
    /// Never to be shown.
    pub password: Option<String>,
    /// Empty when the URL names none.
    pub hosts: Vec<Host>,
    /// The database or keyspace.
    pub path: Option<String>,
    /// What follows the `?`.
    pub options: Options,
    after_login: String,
}

/// One server of an [`Address`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    name: String,
    port: Option<u16>,
}

impl Address {
    /// Reads `url`. An error never quotes it.
    pub fn parse(url: &str) -> StoreResult<Self> {
        if url.len() > LONGEST_URL {
            return Err(wrong(format!("the URL is longer than {LONGEST_URL} bytes")));
        }
        let (scheme, rest) =
            url.trim().split_once("://").ok_or_else(|| wrong("the URL lacks its `://`"))?;
        let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
        let options = Options::read(query);
        // Otherwise the start of a password would be taken for the host, and shown.
        let is_name =
            |name: &str| ["appname", "application_name", "user"].contains(&&*name.to_lowercase());
        let mut values = query.split('&').map(|it| it.split_once('=').unwrap_or(("", it)));
        if path.contains('@')
            || values
                .any(|(name, value)| name.contains('@') || value.contains('@') && !is_name(name))
        {
            return Err(wrong(
                "the URL has an `@` after its host: in a password or an option, write `/` as \
                 %2F, `?` as %3F, `#` as %23 and `@` as %40",
            ));
        }
        let (login, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        // The database's refusal would quote them.
        if path.contains('=') && path.contains(['&', ';']) {
            return Err(wrong("the URL's options must start with `?`, and be joined by `&`"));
        }
        let present = |text: &str| (!text.is_empty()).then(|| decode(text));
        Ok(Self {
            scheme: scheme.to_ascii_lowercase(),
            user: present(user),
            password: present(password),
            hosts: hosts.split_terminator(',').map(Host::parse).collect::<Result<_, _>>()?,
            path: present(path.trim_matches('/')),
            options,
            after_login: format!("{hosts}{}", tail.replace('@', "%40")),
        })
    }

    /// The URL for a driver that reads one, with the login properly escaped.
    pub fn url(&self) -> String {
        let user = escaped(self.user.as_deref().unwrap_or_default());
        let login = match (&self.user, &self.password) {
            (None, None) => String::new(),
            (_, None) => format!("{user}@"),
            (_, Some(password)) => format!("{user}:{}@", escaped(password)),
        };
        format!("{}://{login}{}", self.scheme, self.after_login)
    }

    /// The URL of one of its hosts, or of none, with the options' names in lower case, and with only
    /// those that are `wanted`. Its login is among the options, where it needs no host.
    pub fn url_of(&self, host: Option<&Host>, wanted: impl Fn(&str) -> bool) -> String {
        let tail = self.after_login.trim_start_matches(|c| !matches!(c, '/' | '?'));
        let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
        let login = [("user", &self.user), ("password", &self.password)]
            .map(|(name, value)| Some(format!("{name}={}", escaped(value.as_deref()?))));
        let options = query.split('&').filter_map(|option| {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let name = decode(name).to_ascii_lowercase();
            wanted(&name).then(|| format!("{name}={value}"))
        });
        let options = Vec::from_iter(login.into_iter().flatten().chain(options)).join("&");
        format!("{}://{}{path}?{options}", self.scheme, host.map(Host::shown).unwrap_or_default())
    }

    /// Tells this database from others, whatever its passwords, its TLS and its tuning are.
    pub fn identity(&self) -> String {
        let kind = match self.scheme.split('+').next().unwrap_or_default() {
            "postgresql" => "postgres",
            "rediss" => "redis",
            "bolt" => "neo4j",
            other => other,
        };
        // `options` may name a schema.
        let options = ["host", "hostaddr", "port", "dbname", "db", "user", "options"];
        let options = options.map(|name| self.options.get(name).unwrap_or_default());
        format!("{kind} {:?} {self} {:?} {options:?}", self.user, self.path)
    }

    /// The only host, for a driver that takes one.
    pub fn host(&self) -> StoreResult<&Host> {
        match self.hosts.as_slice() {
            [host] => Ok(host),
            _ => Err(wrong("the URL must name exactly one host")),
        }
    }

    /// The path and the bytes of the certificates that `?ca_file=` names, to be trusted.
    pub fn ca_file(&self, tls: bool) -> StoreResult<Option<(&str, Vec<u8>)>> {
        if !tls && self.options.get("ca_file").is_some() {
            return Err(wrong("the URL has a ca_file, but does not ask for TLS"));
        }
        let Some((path, pem)) = self.options.file("ca_file")? else { return Ok(None) };
        if !String::from_utf8_lossy(&pem).contains("-----BEGIN CERTIFICATE-----") {
            return Err(wrong(format!("the ca_file {path} holds no PEM certificate")));
        }
        Ok(Some((path, pem)))
    }

    /// A driver's failure, with its causes and without any password.
    pub fn unavailable(&self, error: &(dyn Error + 'static)) -> StoreError {
        self.failed(error, false)
    }

    /// The same, where the database may have answered and refused.
    pub fn failed(&self, error: &(dyn Error + 'static), is_refused: bool) -> StoreError {
        let mut text = error.to_string();
        for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
            let cause = cause.to_string();
            if !text.contains(&cause) {
                text = format!("{text}: {cause}");
            }
        }
        // Every driver passes the refusal of a certificate on as a failure to connect, in rustls's words.
        match is_refused || text.contains("invalid peer certificate") {
            true => StoreError::Refused(self.redact(&text)),
            false => StoreError::Unavailable(self.redact(&text)),
        }
    }

    /// A driver's complaint about the URL, without any password.
    pub fn misconfigured(&self, error: &dyn fmt::Display) -> StoreError {
        wrong(format!("the URL cannot be used: {}", self.redact(&error.to_string())))
    }

    /// `text` with the passwords starred out of any URL that it quotes. The rest is the database's
    /// own message, in which stars would show what a weak password is.
    fn redact(&self, text: &str) -> String {
        let mut text = text.replace(&self.url(), "the URL");
        let mut star = |before: &str, secret: &str, after: &str| {
            for secret in [&escaped(secret), secret] {
                let quoted = format!("{before}{secret}{after}");
                text = text.replace(&quoted, &format!("{before}***{after}"));
            }
        };
        if let Some(password) = &self.password {
            star(":", password, "@");
            star("password=", password, "");
        }
        for (name, value) in &self.options.0 {
            if is_secret(name) && !value.is_empty() {
                star("=", value, "");
            }
        }
        text
    }
}

/// The hosts alone, which are safe to show.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.hosts.iter().map(Host::shown).collect::<Vec<_>>().join(","))
    }
}

impl Host {
    fn parse(text: &str) -> StoreResult<Self> {
        if text.contains(['$', '<', '{']) {
            return Err(wrong("the URL's host is still a placeholder, such as ${HOST} or <host>"));
        }
        let (name, port) = match text.rsplit_once(':') {
            Some((name, port)) if !text.ends_with(']') => (name, Some(port)),
            _ => (text, None),
        };
        let port = port.map(str::parse).transpose().map_err(|_| {
            wrong("the URL's port is not a number up to 65535 (a login ends with `@`)")
        })?;
        let bracketed = name.starts_with('[') && name.ends_with(']');
        let allowed =
            |c: char| c.is_alphanumeric() || "-._%".contains(c) || bracketed && "[:]".contains(c);
        if name.is_empty() && port.is_some() {
            return Err(wrong("the URL has a port and no host: write the host before it"));
        }
        if name.is_empty() || !name.chars().all(allowed) {
            return Err(wrong("the URL's host is neither a name nor an IP address"));
        }
        Ok(Self { name: name.into(), port })
    }

    fn shown(&self) -> String {
        self.port.map_or(self.name.clone(), |port| self.with_port(port))
    }

    /// The name or the IP address, without brackets.
    pub fn name(&self) -> &str {
        self.name.trim_matches(['[', ']'])
    }

    /// The port, if the URL gives one.
    pub fn port(&self) -> Option<u16> {
        self.port
    }

    /// `name:port`, with `default` when the URL gives no port.
    pub fn with_port(&self, default: u16) -> String {
        format!("{}:{}", self.name, self.port.unwrap_or(default))
    }
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

fn wrong(message: impl Into<String>) -> StoreError {
    StoreError::Misconfigured(message.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_decoded() {
        let address = Address::parse(" Cassandra://ann:p%2Fw@d@a,[::1]:9/club?TLS=true\n").unwrap();
        assert_eq!(address.user.as_deref(), Some("ann"));
        assert_eq!(address.password.as_deref(), Some("p/w@d"));
        assert_eq!(address.to_string(), "a,[::1]:9");
        assert_eq!(address.path.as_deref(), Some("club"));
        assert_eq!(address.options.get("tls"), Some("true"));
        assert_eq!(address.url(), "cassandra://ann:p%2Fw%40d@a,[::1]:9/club?TLS=true");
    }

    #[test]
    fn one_host_keeps_the_values_of_the_options_as_they_were_written() {
        let address =
            Address::parse("postgres://a,b:1/db?sslMode=require&own=1&options=-c+a%3Db").unwrap();
        let url = address.url_of(address.hosts.last(), |name| name != "own");
        assert_eq!(url, "postgres://b:1/db?sslmode=require&options=-c+a%3Db");
    }

    #[test]
    fn a_database_keeps_its_identity_when_its_url_is_tuned() {
        let identity = |url| Address::parse(url).unwrap().identity();
        let first = identity("postgres://ann:a@host/db");
        assert_eq!(first, identity("postgresql://ann:b@host/db?pool_size=4&sslmode=require"));
        for other in ["postgres://ann@host/db?dbname=other", "postgres://ann@host/other"] {
            assert_ne!(first, identity(other));
        }
    }

    #[test]
    fn a_name_in_an_option_may_have_an_at_sign() {
        let address = Address::parse("mongodb://ann:a@host/?appName=@ann@").unwrap();
        assert_eq!(address.url(), "mongodb://ann:a@host/?appName=%40ann%40");
    }

    #[test]
    fn a_broken_url_is_never_quoted() {
        for url in [
            "redis://ann:s3cret",
            "redis://ann:1/s3cret@host",
            "redis://ann:s3cret#@host",
            "redis://ann:s3cret:6379",
            "redis:ann:s3cret@host",
            "redis://ann:s3cret@host:99999",
        ] {
            let message = Address::parse(url).err().expect(url).to_string();
            assert!(!message.contains("s3cret"), "{message}");
        }
    }

    #[test]
    fn passwords_are_starred_out_of_a_quoted_url_and_nothing_else() {
        let address = Address::parse("postgres://ann:a%20b@host/db?password=second").unwrap();
        let quoted = "//ann:a b@host, //ann:a%20b@host?password=second";
        assert_eq!(address.redact(quoted), "//ann:***@host, //ann:***@host?password=***");
        let own = r#"database "second" does not exist"#;
        assert_eq!(address.redact(own), own);
    }
}
