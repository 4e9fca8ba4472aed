//! The shell turns `--out r?.pgn` into `--out r1.pgn r2.pgn r3.pgn`, where `r1.pgn` was meant as an
//! input. Only the arguments and the file itself can tell that from a command that is run again.

use std::ffi::OsStr;
use std::path::Path;

use checkmate_analysis::names::bare;
use checkmate_domain::pgn::Splitter;
use checkmate_ports::inbound::referee::Referee;
use checkmate_readers::TAGS;

/// Whether a pattern may have given `out`, a file that begins with `start`. An earlier output is
/// taken to be meant, unless it is one of a series with the file that follows it.
pub(super) fn may_have_given(out: &Path, start: &[u8], referee: &dyn Referee) -> bool {
    let next = std::env::args_os().skip_while(|word| word != "--out").nth(2);
    next.is_some_and(|next| {
        let [first, second] = [out.as_os_str(), &next].map(OsStr::to_string_lossy);
        could_follow(&first, &second)
            && (is_series(&first, &second) || !is_earlier_output(start, referee))
    })
}

/// Whether one pattern could list these two in this order, which depends on the shell's language.
fn could_follow(first: &str, second: &str) -> bool {
    let [a, b] = [first, second].map(Path::new);
    let counts_up = is_series(first, second) && first.len() < second.len();
    !second.starts_with('-')
        && (a.extension(), a.components().count()) == (b.extension(), b.components().count())
        && (first < second || bare(first) < bare(second) || counts_up)
}

/// Whether two names differ only in their numbers, or in one character.
fn is_series(first: &str, second: &str) -> bool {
    let [a, b] = [first, second].map(|name| Vec::from_iter(name.chars()));
    let differences = a.iter().zip(&b).filter(|(a, b)| a != b).count();
    let words = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_numbered = |name: &str| name.contains(|c: char| c.is_ascii_digit());
    (a.len() == b.len() && differences == 1)
        || (is_numbered(first) && is_numbered(second) && words(first) == words(second))
}

/// Whether its first game stands exactly as `--out` would write it.
fn is_earlier_output(start: &[u8], referee: &dyn Referee) -> bool {
    let mut splitter = Splitter::default();
    let batch = splitter.push(start).unwrap_or_else(|| splitter.finish()).with_tags(TAGS);
    let first = referee.check_games(&batch).next().and_then(Result::ok);
    first.is_some_and(|game| start.starts_with(game.record.pgn().to_string().as_bytes()))
}
