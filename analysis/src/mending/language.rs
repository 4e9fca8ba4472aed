//! Which language a scoresheet is really in.

use std::cmp::Reverse;

use checkmate_domain::pgn::Entry;
use checkmate_domain::{AnyGame, Language};

/// A language shows in so many moves.
const SAMPLE: usize = 200;

/// `said`, unless another language makes moves of at least two more of the words.
pub(super) fn of(entries: &[Entry<'_>], said: Language, start: &dyn AnyGame) -> Language {
    let line = start.search_line();
    let words = || entries.iter().filter(|entry| !entry.is_mark).take(SAMPLE);
    let in_english = |language: Language| words().map(move |it| language.to_english(&it.word).ok());
    let unread = |language| {
        in_english(language)
            .filter(|it| it.as_ref().and_then(|it| line.parse_move(it)).is_none())
            .count()
    };
    let Some(most) = unread(said).checked_sub(2) else { return said };
    // Several may have the same letters for other pieces.
    let legal = |language| {
        let mut game = start.boxed_clone();
        in_english(language).map_while(|word| game.play_text(&word?).ok()).count()
    };
    let better = Language::all().map(|it| (unread(it), it)).filter(|&(unread, _)| unread <= most);
    better.min_by_key(|&(unread, it)| (unread, Reverse(legal(it)))).map_or(said, |(_, it)| it)
}
