//! What a client can do about a text that cannot be read.

use checkmate_readers::{Advice, Mishap};

pub(crate) const ADVICE: Advice = Advice(|mishap| match mishap {
    Mishap::Stripped => Some("`curl -d @file` strips them: use `--data-binary @file`."),
    Mishap::NotUtf8 => {
        Some("Unpack a compressed file. /positions/read and /pgn take an `encoding`.")
    }
    Mishap::SeveralQuestions => Some("Many go to /checkmate/detector/batch or /positions/batch."),
    Mishap::NotGames => Some("/positions/read says what it holds."),
    Mishap::UnknownFormat => None,
});
