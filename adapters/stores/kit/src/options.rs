//! What follows a URL's `?`, and what to say of an option that belongs to another program.

use checkmate_ports::outbound::{StoreError, StoreResult};
use percent_encoding::percent_decode_str;

/// Names that mean the same on every store.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &["pgbouncer"],
        "Remove it: it is Prisma's, and checkmate needs no option to work behind PgBouncer",
    ),
    (
        &["sslrootcert", "ssl_ca_certs", "cacert", "tlsCAFile"],
        "For your own authority, write `ca_file=ca.pem`",
    ),
    (
        &["user", "username", "password"],
        "Write the login before the host, as in user:password@host",
    ),
];

/// These may be given several times.
const LISTS: [&str; 2] = ["options", "readPreferenceTags"];

/// Each option's name and value, decoded. It has no `Debug`, since one may be a password.
#[derive(Clone, Default)]
pub struct Options(pub(crate) Vec<(String, String)>);

impl Options {
    /// Reads `name=value&name=value`.
    pub fn read(query: &str) -> Self {
        let options = query.split('&').filter(|option| !option.is_empty()).map(|option| {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            (decode(name), decode(value))
        });
        Self(options.collect())
    }

    /// The value of the option with this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The path that an option names, and the bytes of that file.
    pub fn file(&self, name: &str) -> StoreResult<Option<(&str, Vec<u8>)>> {
        let Some(path) = self.get(name) else { return Ok(None) };
        let unreadable = |error| wrong(format!("cannot read the {name} {path}: {error}"));
        Ok(Some((path, std::fs::read(path).map_err(unreadable)?)))
    }

    /// Refuses other options than `known`: a misspelt `tls` must not mean a plain connection. `advice`
    /// says what to write in place of some.
    pub fn allow(&self, known: &[&str], advice: &[(&[&str], &str)]) -> StoreResult<()> {
        for (place, (name, value)) in self.0.iter().enumerate() {
            if !is_among(name, known) {
                return Err(wrong(self.unknown(place, known, advice)));
            }
            // Nor must `tls=true&tls=false`.
            if !is_among(name, &LISTS) && self.get(name) != Some(value) {
                return Err(wrong(format!("the URL gives `{name}` twice")));
            }
        }
        Ok(())
    }

    fn unknown(&self, place: usize, known: &[&str], advice: &[(&[&str], &str)]) -> String {
        let name = &self.0[place].0;
        if name.starts_with("amp;") {
            return "the URL has `&amp;`, as a web page writes it: write `&`".into();
        }
        let advice = advice.iter().chain(ADVICE).find(|(names, _)| is_among(name, names));
        let distance =
            |known: &&&str| strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase());
        let nearest =
            known.iter().min_by_key(distance).filter(|it| distance(it) <= 1 + it.len() / 8);
        let is_plain = name.len() <= 40
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
        let follows_secret = self.0[..place].last().is_some_and(|(before, _)| is_secret(before));
        let remedy = match (advice, nearest) {
            (Some((_, advice)), _) => (*advice).to_owned(),
            (_, Some(nearest)) => format!("Write `{nearest}`"),
            // It may be the rest of a password.
            _ if !is_plain || follows_secret => {
                let number = place + 1;
                return format!(
                    "the URL's option number {number} is unknown: in a value, write `&` as %26"
                );
            }
            _ if name.to_lowercase().contains("timeout") => {
                "Remove it, since checkmate keeps its own deadlines, of 5 seconds for a call".into()
            }
            _ if known.len() <= 4 => format!("Remove it: this store takes {}", known.join(", ")),
            _ => "Remove it".into(),
        };
        format!("the URL has the unknown option `{name}`. {remedy}")
    }
}

pub(crate) fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(crate) fn is_secret(option: &str) -> bool {
    option.to_ascii_lowercase().contains("pass")
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn wrong(message: String) -> StoreError {
    StoreError::Misconfigured(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_option_is_named_unless_it_may_be_part_of_a_password() {
        let refusal =
            |query| Options::read(query).allow(&["tls", "password"], &[]).unwrap_err().to_string();
        assert_eq!(refusal("tsl=true"), "the URL has the unknown option `tsl`. Write `tls`");
        assert!(refusal("password=a&pgbouncer=true").contains("`pgbouncer`"));
        for query in ["password=a&s3cret=b", "s3cret%0A=1"] {
            assert!(!refusal(query).contains("s3cret"), "{query}");
        }
        assert!(Options::read("TLS=true").allow(&["tls"], &[]).is_ok());
    }
}
