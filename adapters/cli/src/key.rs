//! `checkmate key`: a new key, and the lines that tell a server of it.

use std::io::Write;

use sha2::{Digest, Sha256};

use crate::output::{self, Exit, Failure, Outcome};

const EXAMPLES: &str = "Examples:
  checkmate key club
  checkmate key referee --admin";

const LONGEST_NAME: usize = 64;

/// Make a key for the HTTP API
///
/// Prints the key, which is kept nowhere, and then the lines to add to the server's file of settings.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What the settings and the log call its holder
    #[arg(value_parser = name)]
    name: String,

    /// Let it act as any game's arbiter, and list private games
    #[arg(long)]
    admin: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Prints the key and its lines.
pub fn run(Args { name, admin, json }: &Args) -> Outcome {
    let mut random = [0; 24];
    getrandom::fill(&mut random).map_err(Failure::error)?;
    // The prefix lets a scanner for leaked secrets find it.
    let key = format!("cmk_{}", hex::encode(random));
    let sha256 = hex::encode(Sha256::digest(&key));
    let role = if *admin { "admin" } else { "client" };

    let mut out = output::stdout();
    if *json {
        let document =
            serde_json::json!({"name": name, "key": key, "sha256": sha256, "role": role});
        output::write_json(&mut out, &document)?;
    } else {
        writeln!(out, "The key, for the X-API-Key header. It cannot be shown again:\n\n{key}\n")?;
        writeln!(out, "Its lines for the file of settings:\n")?;
        writeln!(out, "[access.keys.{name}]\nsha256 = \"{sha256}\"\nrole = \"{role}\"")?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

/// Such a name needs no quotes in TOML.
fn name(text: &str) -> Result<String, String> {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_plain && (1..=LONGEST_NAME).contains(&text.len()) {
        return Ok(text.to_owned());
    }
    Err(format!("a name has up to {LONGEST_NAME} ASCII letters, digits, hyphens and underscores"))
}
