//! The main line as it was written, found without playing a move.

use std::borrow::Cow;
use std::ops::Range;

use super::error::{Cause, Fault};
use super::lexer::{Lexeme, Lexer};
use super::text::decode;
use crate::move_text::glyphs;
use crate::{Color, MAX_PLIES, MoveNumber};

/// A longer text that is no move is a remark, and holds no move's place.
const MAX_PLACEHOLDER_BYTES: usize = 8;

/// What stands in one move's place on a scoresheet.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The text.
    pub word: Cow<'a, str>,
    /// The move number that is written before it.
    pub number: Option<MoveNumber>,
    /// Whether it is a mark such as `?` or `___`, which a reader passes over. It may stand for a
    /// move that could not be read.
    pub is_mark: bool,
    /// Whether it is a mark, and the move numbers leave it a move's place.
    pub is_blank: bool,
    /// Whether a sign, a variation or a comment follows it. A clock's reading is none.
    pub is_annotated: bool,
    /// If numbers were left out just before its own, the last that was written.
    pub gap_after: Option<u32>,
    /// Where it begins, with its number.
    pub(crate) start: usize,
    /// Where its word stands.
    pub(crate) span: Range<usize>,
}

/// The entries of a game that begins with the move `first`, and whether they are sure to be all.
pub(crate) fn read<'a>(lexer: &mut Lexer<'a>, first: MoveNumber) -> (Vec<Entry<'a>>, bool) {
    let (text, mut entries) = (lexer.text(), Vec::<Entry<'a>>::new());
    let (mut depth, mut number, mut is_whole) = (0usize, None, true);
    while let (passed, Some(lexeme)) = (lexer.at, lexer.next()) {
        let (word, is_mark) = match lexeme {
            Lexeme::Move(word) => (Some(word), false),
            Lexeme::Sign(signs) if signs.iter().all(|&byte| byte == b'?') => (Some(signs), true),
            Lexeme::Unread(mark) if mark.len() <= MAX_PLACEHOLDER_BYTES => (Some(mark), true),
            _ => (None, false),
        };
        let start = word.map_or(lexer.last, |word| word.as_ptr().addr() - text.as_ptr().addr());
        if depth == 0 {
            number = decode(&text[passed..start]).parse().ok().or(number);
        }
        if let Some(last) = entries.last_mut().filter(|_| word.is_none()) {
            last.is_annotated |= !matches!(lexeme, Lexeme::Comment(text) if is_command(text));
        }
        match (lexeme, word) {
            (Lexeme::Open, _) => depth += 1,
            (Lexeme::Close, _) => depth -= 1,
            (Lexeme::UnclosedComment | Lexeme::UnopenedBracket(_), _) => is_whole = false,
            (_, Some(_)) if entries.len() > MAX_PLIES => is_whole = false,
            (_, Some(word)) if depth == 0 => entries.push(Entry {
                word: decode(word),
                number: number.take(),
                is_mark,
                is_blank: false,
                is_annotated: !is_mark && glyphs::after_move(&decode(word)).next().is_some(),
                gap_after: None,
                start: passed,
                span: start..start + word.len(),
            }),
            _ => {}
        }
    }
    mark_blanks(&mut entries);
    mark_gaps(&mut entries, first);
    (entries, is_whole && depth == 0)
}

/// Notes in `fault` that its move follows a blank, if it does, and so was read for the wrong side.
#[cold]
pub(crate) fn blame_blank(mut fault: Fault, movetext: &Lexer<'_>, first: MoveNumber) -> Fault {
    if let Cause::Move { in_variation: false, follows_blank, .. } = &mut fault.cause {
        let (entries, _) = read(&mut movetext.clone(), first);
        let before = &entries[..entries.partition_point(|it| it.span.end <= fault.offset)];
        *follows_blank = before.iter().rev().take_while(|it| it.is_blank).count() == 1;
    }
    fault
}

fn is_command(comment: &[u8]) -> bool {
    comment.trim_ascii_start().starts_with(b"[%")
}

/// A mark holds a move's place if it has a number of its own, or the next number counts it.
fn mark_blanks(entries: &mut [Entry<'_>]) {
    let numbered = entries.iter().enumerate().filter_map(|(index, it)| Some((index, it.number?)));
    let numbered = Vec::from_iter(numbered);
    entries.iter_mut().for_each(|it| it.is_blank = it.is_mark && it.number.is_some());
    for pair in numbered.windows(2) {
        let [(from, before), (to, number)] = *pair else { continue };
        if number.plies() - before.plies() == (to - from) as i64 {
            entries[from..to].iter_mut().for_each(|it| it.is_blank = it.is_mark);
        }
    }
    // No number follows Black's last move. Whoever sets signs apart from their moves means a sign.
    if let [earlier @ .., whites, last] = entries
        && whites.number.is_some_and(|it| it.turn == Color::White)
        && earlier.iter().all(|it| it.is_blank == it.is_mark)
    {
        last.is_blank = last.is_mark;
    }
}

/// A gap is a number that runs ahead of the moves, and that the next number goes on from. So a
/// mistyped number is none, nor is it one to give each side's move a number of its own.
fn mark_gaps(entries: &mut [Entry<'_>], first: MoveNumber) {
    let moves = entries.iter().enumerate().filter(|(_, entry)| !entry.is_mark).zip(0..);
    let numbers = Vec::from_iter(moves.filter_map(|((index, entry), ply)| {
        let written = entry.number?.number;
        Some((index, written, i64::from(written) - i64::from(first.after(ply).number)))
    }));
    let mut usual_lead = numbers.first().map_or(0, |&(.., lead)| lead);
    for (place, pair) in numbers.windows(2).enumerate() {
        let [(_, before, _), (index, written, lead)] = *pair else { continue };
        let next_lead = numbers.get(place + 2).map_or(lead, |&(.., lead)| lead);
        if lead > usual_lead && next_lead >= lead && written - 1 > before {
            entries[index].gap_after = Some(before);
        }
        usual_lead = if next_lead == lead { lead } else { usual_lead };
    }
}
