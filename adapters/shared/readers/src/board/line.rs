//! A board as a line of text: a FEN or an EPD, and any moves that are played from it.

use checkmate_domain::variants::{Chess960, Standard, goes_by};
use checkmate_domain::{Epd, Game, Language, Setup, bare_fen};

use crate::text::quoted;
use checkmate_documents::position::{illegal_move, written_moves};
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::invalid_board;

/// The board, and the bare line if that is an EPD with operations or says more than the board.
pub(super) fn read(text: &str, language: Language) -> Result<(Setup, Option<String>), Problem> {
    let line =
        text.trim_end_matches(|c: char| c == '\0' || c.is_whitespace()).trim_end_matches(',');
    let unescaped = line.starts_with('"').then(|| serde_json::from_str::<String>(line).ok());
    let unescaped = unescaped.flatten();
    let unquoted = || line.strip_prefix('"')?.strip_suffix('"');
    let written = unescaped.as_deref().or_else(unquoted).unwrap_or(line);
    // Only a line that fails, or does not start with a rank, pays for the search for a wrapping.
    if written.bytes().find(|byte| !byte.is_ascii_alphanumeric()) == Some(b'/')
        && let read @ Ok(_) = read_bare(written, language)
    {
        return read;
    }
    let bare = bare_fen::<Standard>(written).map_err(malformed)?;
    if !bare.contains('/') {
        return Err(malformed(format!("{} is neither a JSON board nor a FEN.", quoted(written))));
    }
    read_bare(&bare, language)
}

fn read_bare(line: &str, language: Language) -> Result<(Setup, Option<String>), Problem> {
    let epd = Epd::new(line);
    let first_operation = epd.operations().next();
    if first_operation.is_some() && placements(line) > 1 {
        return Err(malformed(
            "This line holds several positions, and each needs a line of its own. \
            `curl -d @file` strips line ends: use `--data-binary @file`.",
        ));
    }
    let setup = Setup::from_fen(&epd.fen()).map_err(malformed)?;
    match first_operation {
        None if setup.has_omissions() => Ok((setup, Some(line.to_owned()))),
        None => Ok((setup, None)),
        Some((word, _)) if is_stray_move(&setup, line, word) => Err(malformed(format!(
            "The move {word} follows the FEN. Write `moves {word}` to play it, or `bm {word}` if it \
             is the answer."
        ))),
        // Only `moves` and `variant` need applying. Both have a `v`, and most lines have none.
        Some(_) if memchr::memchr2(b'v', b'V', line.as_bytes()).is_none() => {
            Ok((setup, Some(line.to_owned())))
        }
        Some(_) => Ok((apply(setup, epd, language)?, Some(line.to_owned()))),
    }
}

fn malformed(cause: impl ToString) -> Problem {
    Problem::malformed_request(cause.to_string())
}

/// `setup` after the operations that change the question.
fn apply(mut setup: Setup, epd: Epd, language: Language) -> Result<Setup, Problem> {
    for (opcode, operands) in epd.operations() {
        if opcode.eq_ignore_ascii_case("moves") {
            setup = after_moves(setup, operands, language)?;
        } else if opcode.eq_ignore_ascii_case("variant") {
            check_variant(operands)?;
        }
    }
    Ok(setup)
}

/// Whether `word`, a part of `line`, is a legal move that runs on from the FEN. After a semicolon
/// or a tab it is a remark or a column, and `c1` and `D1` are opcodes.
fn is_stray_move(setup: &Setup, line: &str, word: &str) -> bool {
    let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
    word.contains(|c: char| c.is_ascii_digit() || c == '-')
        && !matches!(word.as_bytes(), [b'c' | b'D', b'0'..=b'9'])
        && !before.contains([';', '\t'])
        && setup.clone().into_position().is_ok_and(|(start, _)| start.read_move(word).is_ok())
}

pub(super) fn after_moves(setup: Setup, moves: &str, language: Language) -> Result<Setup, Problem> {
    let (start, _) = setup.into_position().map_err(|board| invalid_board(&board))?;
    let mut game = Game::new(start);
    for text in written_moves(moves) {
        let played = language.to_english(text).and_then(|english| game.play_text(&english));
        played.map_err(|cause| illegal_move(text, &cause))?;
    }
    Ok((*game.position()).into())
}

/// A board is judged by the standard rules, which differ from Chess960's only in castling.
pub(super) fn check_variant(name: &str) -> Result<(), Problem> {
    if goes_by::<Standard>(name) || goes_by::<Chess960>(name) {
        return Ok(());
    }
    Err(malformed(format!(
        "This position is of the variant {}, and boards are judged as standard chess. \
             `checkmate position --variant` takes others.",
        quoted(name)
    )))
}

/// How many words outside quotes look like a FEN's first field.
pub(super) fn placements(line: &str) -> usize {
    let words = line.split('"').step_by(2).flat_map(|unquoted| unquoted.split([' ', '\t', ';']));
    words.filter(|word| is_placement(word)).count()
}

pub(super) fn is_placement(word: &str) -> bool {
    word.trim_start_matches('/').matches('/').count() >= 7
}
