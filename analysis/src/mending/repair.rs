//! A plan as people read it: its edits, a message, and comments for the game.

use std::fmt::Write;

use checkmate_domain::pgn::{Correction, GameResult, Scoresheet};
use checkmate_domain::{AnyGame, Language, Move, MoveNumber};

use super::slip::Slip;

/// A message names so many slips, and counts the rest.
const MOST_SENTENCES: usize = 8;
/// So much of a word is repeated. It is more than any move has.
const MOST_CHARS: usize = 64;

/// One way to make a whole game legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// What it changes, in the order of the game. There is none if the game may stand as it is.
    pub edits: Vec<Edit>,
    /// The same in sentences.
    pub message: String,
    /// The position in which the repaired game ends.
    pub fen: String,
    /// The repaired game, for [`Scoresheet::corrected`].
    pub line: Vec<Correction>,
    /// Whether the opponent's scoresheet has another move somewhere, or another result.
    pub is_disputed: bool,
}

/// A move that is not as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// Its place in the repaired game, counted from 1 and for each side. For a word that is taken
    /// out, it is that of the move that follows.
    pub ply: usize,
    /// What stood there, unless the move was left out.
    pub written: Option<String>,
    /// The move in SAN, unless the word is taken out.
    pub meant: Option<String>,
    /// How it came about.
    pub slip: Slip,
}

/// What a plan makes of one entry, or a move that it adds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub entry: Option<usize>,
    pub played: Option<Move>,
    pub slip: Option<Slip>,
    /// Why the entry is not taken in its turn.
    pub moved: Option<Slip>,
}

impl Repair {
    /// `choices` are legal from `start`, and read `sheet` in `language`.
    pub(super) fn new(
        sheet: &Scoresheet<'_>,
        start: &dyn AnyGame,
        language: Language,
        choices: &[Choice],
        is_disputed: bool,
    ) -> Option<Self> {
        let (mut game, mut entries) = (start.boxed_clone(), sheet.entries().iter().enumerate());
        let (mut edits, mut line, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
        let (mut last_moved, mut is_translated) = (None, false);
        let mut signals = 0;
        // What only the opponent wrote, and is not played, is no edit of this sheet.
        let own = choices.iter().filter(|it| it.entry.is_some() || it.played.is_some());
        for &Choice { entry, played, slip, moved } in own {
            // What stood in its place, which is another entry if it has been moved.
            let stood = entry.and_then(|_| entries.next());
            let moved = moved.filter(|_| stood.map(|(index, _)| index) != entry);
            let written = stood.map(|(_, it)| String::from_iter(it.word.chars().take(MOST_CHARS)));
            let is_foreign = language != sheet.language()
                && played.is_some()
                && written
                    .as_ref()
                    .is_some_and(|word| is_translation(word, language, sheet.language()));
            let mut remark = None;
            if let Some(kind) = moved.or(slip).or(is_foreign.then_some(Slip::OtherLanguage)) {
                let meant = played.map(|m| game.san(m));
                let edit = Edit { ply: game.ply() + 1, written, meant, slip: kind };
                let is_routine = is_foreign && moved.or(slip).is_none();
                if is_routine && !std::mem::replace(&mut is_translated, true) {
                    let word = edit.written.as_deref().unwrap_or_default();
                    let sentence = format!(
                        "The piece letters are those of the language {language}, as in {word}."
                    );
                    sentences.insert(0, sentence.clone());
                    remark = Some(sentence);
                } else if !is_routine {
                    // One sentence tells of a whole slide, and of both moves of a swap.
                    let goes_on = match moved {
                        Some(Slip::Slid) => last_moved == moved,
                        Some(_) => entry < stood.map(|(index, _)| index),
                        None => false,
                    };
                    let at = game.number_at(game.ply() + signals);
                    signals += usize::from(kind == Slip::KingsToCentre);
                    sentences.extend((!goes_on).then(|| edit.sentence(at)));
                    remark = Some(edit.remark());
                }
                edits.push(edit);
            }
            last_moved = moved;
            if let Some(m) = played {
                game.play(m).ok()?;
            }
            line.push(Correction { entry, played, remark });
        }
        Some(Self { edits, message: message(&sentences), fen: game.fen(), line, is_disputed })
    }

    /// Adds that the opponent wrote another `result`.
    pub(super) fn against_result(mut self, result: GameResult) -> Self {
        _ = write!(self.message, " The opponent's scoresheet gives the result as {result}.");
        Self { is_disputed: true, ..self }
    }
}

impl Edit {
    fn sentence(&self, at: MoveNumber) -> String {
        let MoveNumber { number, turn } = at;
        let written = self.written.as_deref().unwrap_or_default();
        match (self.slip, &self.meant) {
            (Slip::KingsToCentre, _) => {
                format!("{at} {written} is taken for no move, but for a king put in the centre.")
            }
            (Slip::WrittenTwice, _) => {
                format!("{written} was written twice, before {turn}'s move {number}.")
            }
            (_, None) => {
                format!("\"{written}\" is one word too many, before {turn}'s move {number}.")
            }
            (Slip::LeftOut, Some(meant)) => format!("{at} {meant} was left out."),
            (Slip::Slid, Some(meant)) => format!("From {at} {meant} on, a column has slid by one."),
            (Slip::Swapped, Some(meant)) => format!("{at} {meant} changed places with {written}."),
            (_, Some(meant)) => format!("{at} {meant} was written as \"{written}\"."),
        }
    }

    fn remark(&self) -> String {
        match (&self.written, self.slip) {
            (None, _) => "Mended: this move was not written.".to_owned(),
            (Some(written), Slip::KingsToCentre) => {
                format!(
                    "Mended: {written} was taken out, as the record of a king put in the centre."
                )
            }
            (Some(written), _) if self.meant.is_none() => {
                format!("Mended: \"{written}\" was taken out.")
            }
            (Some(written), _) => format!("Mended: written as {written}"),
        }
    }
}

fn is_translation(word: &str, language: Language, said: Language) -> bool {
    let [ours, theirs] = [language, said].map(|it| it.to_english(word).unwrap_or_default());
    // A translation spells out that `bxc3` is a pawn's move.
    ours.trim_start_matches('P') != theirs.trim_start_matches('P')
}

fn message(sentences: &[String]) -> String {
    let (named, rest) = sentences.split_at(sentences.len().min(MOST_SENTENCES));
    let mut message = named.join(" ");
    match rest.len() {
        0 if named.is_empty() => message.push_str("The moves are right as they are written."),
        0 => {}
        more => _ = write!(message, " It makes {more} more such edits."),
    }
    message
}
