//! The file of settings, and the file that holds a store's URL. No error quotes either.

use std::io::Read;
use std::path::Path;

use checkmate_cli::output::Failure;
use serde::de::DeserializeOwned;

const FILE_LIMIT: u64 = 1 << 20;

/// The text of a file that holds `what`.
pub fn read(path: &Path, what: &str) -> Result<String, Failure> {
    let fail = |cause: String| Failure::usage(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(FILE_LIMIT + 1).read_to_end(&mut bytes))
        .map_err(|error| fail(format!("cannot read {what}: {error}")))?;
    if bytes.len() as u64 > FILE_LIMIT {
        return Err(fail(format!("a file of settings may have up to {FILE_LIMIT} bytes")));
    }
    let text = checkmate_readers::text::decode(&bytes);
    text.map(String::from).map_err(|_| fail("save the file as UTF-8".into()))
}

pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Failure> {
    let fail = |error| Failure::usage(format!("{}: {}", path.display(), explain(&error, text)));
    toml::from_str(text).map_err(fail)
}

pub fn store_url(path: &Path) -> Result<String, Failure> {
    // The next error would show it.
    if path.to_string_lossy().contains("://") {
        return Err(Failure::usage(
            "CHECKMATE_STORE_FILE names a file that holds the URL: give the URL itself in CHECKMATE_STORE",
        ));
    }
    let text = read(path, "the store's URL")?;
    match Vec::from_iter(text.trim().lines())[..] {
        [url] => Ok(url.to_owned()),
        _ => Err(Failure::usage(format!(
            "{}: it must hold one line, the store's URL",
            path.display()
        ))),
    }
}

/// The parser's own rendering quotes the line, which may hold the store's password or a key.
fn explain(error: &toml::de::Error, text: &str) -> String {
    let before = &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
    let line = before.matches('\n').count() + 1;
    let message = error.message();
    let message = unknown_key(message).unwrap_or_else(|| without_value(message));
    format!("line {line}: {message}")
}

/// Serde quotes a text of the wrong type, which may be a key or the store's URL in the wrong place.
fn without_value(message: &str) -> String {
    match (message.split_once(" \""), message.rsplit_once('"')) {
        (Some((before, _)), Some((_, after))) if before.ends_with(": string") => {
            format!("{before}{after}")
        }
        _ => message.to_owned(),
    }
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`" with a suggestion.
fn unknown_key(message: &str) -> Option<String> {
    let mut quoted = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let key = quoted.next()?;
    let known: Vec<&str> = quoted.collect();
    let likeness = |name: &&str| strsim::jaro_winkler(&key.to_lowercase(), name);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Some(match nearest.filter(|name| likeness(name) > 0.75) {
        Some(name) => format!("unknown key `{key}`; did you mean `{name}`?"),
        None => format!("unknown key `{key}`; the keys here are {}", known.join(", ")),
    })
}
