use std::ops::Range;

use super::other_tags::{HEEDED, KnownNames, STANDARD};
use super::{
    Batch, Glance, MAX_GAME_BYTES, PgnError, RecordedGame, ScoreWarning, Scoresheet, TagContext,
    TagReader, TaggedStart, variant_tag,
};
use crate::move_text::{is_numeric_move, looks_like_move};
use crate::pgn_syntax::entries;
use crate::pgn_syntax::error::{Cause, Fault};
use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::pgn_syntax::remarks::Remarks;
use crate::pgn_syntax::tags::{self, Header, Tag};
use crate::pgn_syntax::text::{
    Text, count_line_ends, count_line_feeds, count_lone_returns, decode,
};
use crate::solver::Stipulation;
use crate::variants::{Rules, Variants};
use crate::{AnyGame, Language, Warning};

/// A game's rules, its start unless that is the usual one, and what is odd about it.
type Beginning = (Rules, Option<Box<dyn AnyGame>>, Vec<Warning>);

/// The games of a PGN text in UTF-8 or Latin-1, replayed one at a time. See the [module](super).
#[derive(Debug)]
pub struct Reader<'a> {
    text: &'a [u8],
    /// The same, for its tags.
    source: Text<'a>,
    at: usize,
    /// An offset that has been passed, and its line.
    counted: (usize, usize),
    /// How its lines are counted, once that is known. Few texts need the slower way.
    count_lines: Option<fn(&[u8]) -> usize>,
    variants: &'a Variants,
    language: Language,
    /// The rules of a game that names none.
    usual_rules: Rules,
    stipulation: Option<Stipulation>,
    tag_reader: Option<TagReader>,
    names: KnownNames,
    /// Most games start here, which is then not parsed again.
    usual_start: Box<dyn AnyGame>,
}

impl<'a> Reader<'a> {
    /// Reads a whole text. A `Variant` tag may name any of `variants`.
    pub fn new(text: &'a [u8], variants: &'a Variants) -> Self {
        let usual_start = Box::new(<crate::Game>::default());
        Self {
            text,
            source: Text::new(text),
            at: 0,
            counted: (0, 1),
            count_lines: None,
            variants,
            language: Language::ENGLISH,
            usual_rules: variants.standard(),
            stipulation: None,
            tag_reader: None,
            names: KnownNames::default(),
            usual_start,
        }
    }

    /// Reads a part of a stream, with the stream's line numbers.
    pub fn of_batch(batch: &'a Batch, variants: &'a Variants) -> Self {
        Self {
            counted: (0, batch.first_line),
            tag_reader: batch.tag_reader,
            ..Self::new(&batch.text, variants)
        }
        .with_language(batch.language)
    }

    /// Reads the moves with the piece letters of `language`.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Plays each game whose tags name no variant by `rules`.
    #[must_use]
    pub fn with_variant(self, rules: Rules) -> Self {
        Self { usual_rules: rules, ..self }
    }

    /// Tells its [`TagReader`] the stipulation of each game that states none.
    #[must_use]
    pub fn with_stipulation(self, stipulation: Option<Stipulation>) -> Self {
        Self { stipulation, ..self }
    }

    /// Has `reader` say what a game's other tags change, before its moves are played.
    #[must_use]
    pub fn with_tags(self, reader: TagReader) -> Self {
        Self { tag_reader: Some(reader), names: KnownNames::default(), ..self }
    }

    /// The next game as it was written, whatever its faults. Text that is no game is passed over.
    pub fn next_scoresheet(&mut self) -> Option<Scoresheet<'a>> {
        while self.at < self.text.len() {
            let (before, header, mut lexer) = self.open_section();
            let (after, end) = close_section(self.text, &mut lexer.clone());
            let text = &self.text[std::mem::replace(&mut self.at, end)..end];
            if header.is_empty() {
                match untagged_start(self.text, lexer.clone()) {
                    None | Some(Err(Fault { cause: Cause::StrayText, .. })) => continue,
                    Some(_) => {}
                }
            }
            let is_readable = header.fault.is_none() && text.len() <= MAX_GAME_BYTES;
            let start = self.read_start(header.start, &header.tags, &mut lexer).ok();
            return Some(match start.filter(|_| is_readable) {
                Some((rules, set_up, _)) => {
                    let start = set_up.unwrap_or_else(|| self.usual_start.clone());
                    Scoresheet::new(header.tags, rules, start, lexer, [before, after])
                }
                None => {
                    let start = self.usual_start.clone();
                    Scoresheet::unreadable(header.tags, self.variants.standard(), start, text)
                }
            });
        }
        None
    }

    #[inline(always)]
    fn open_section(&mut self) -> (Remarks<'a>, Header<'a>, Lexer<'a>) {
        let (mut before, header, lexer) = open_section(&mut self.source, self.at);
        header.comments.iter().for_each(|comment| before.add(comment));
        header.overruled.iter().for_each(|tag| before.add_unread(tag));
        (before, header, lexer)
    }

    /// The next game, or `Ok(None)` in its place if its tags and a glance at its moves show that it is
    /// not `wanted`. Such a game is not replayed, but a fault in its tags is still an error.
    pub fn next_if(
        &mut self,
        mut wanted: impl FnMut(&[Tag<'a>], Glance<'_, 'a>) -> bool,
    ) -> Option<Result<Option<RecordedGame<'a>>, PgnError>> {
        while self.at < self.text.len() {
            if let Some(read) = self.read_section(&mut wanted) {
                let locate = |Fault { offset, cause, reached }| PgnError {
                    line: self.line_at(offset),
                    cause,
                    reached,
                };
                return Some(read.map_err(locate));
            }
        }
        None
    }

    /// Reads up to the next game's start. Blanks and comments alone give nothing.
    fn read_section(
        &mut self,
        wanted: &mut dyn FnMut(&[Tag<'a>], Glance<'_, 'a>) -> bool,
    ) -> Option<Result<Option<RecordedGame<'a>>, Fault>> {
        let (before, mut header, mut lexer) = self.open_section();
        let start = if header.is_empty() {
            untagged_start(self.text, lexer.clone())
        } else {
            Some(Ok(header.start))
        };
        let mut read = start.map(|start| {
            let start = header.fault.take().map_or(start, Err)?;
            let beginning = self.read_start(start, &header.tags, &mut lexer)?;
            if !wanted(&header.tags, Glance(beginning.1.is_none().then_some(&lexer))) {
                return Ok(None);
            }
            self.read_game(start, header.tags, beginning, &mut lexer).map(Some)
        });
        let (after, end) = close_section(self.text, &mut lexer);
        let section = std::mem::replace(&mut self.at, end)..end;
        if section.len() > MAX_GAME_BYTES {
            return Some(Err(Cause::GameTooLarge.at(header.start)));
        }
        if let Some(Ok(Some(record))) = &mut read {
            record.unread =
                before.first_unread.or(lexer.first_unread).or(after.first_unread).map(|text| {
                    let offset = text.as_ptr().addr() - self.text.as_ptr().addr();
                    ScoreWarning::unread_text(self.line_at(offset), &decode(text))
                });
            (record.before_tags, record.after_result) = (before.comments, after.comments);
        }
        read
    }

    /// What the tags of the game at `start` say of its beginning. It tells `lexer` the language.
    #[inline(always)]
    fn read_start(
        &mut self,
        start: usize,
        tags: &[Tag<'a>],
        lexer: &mut Lexer<'a>,
    ) -> Result<Beginning, Fault> {
        let kinds = self.names.kinds(self.text, tags, self.tag_reader);
        let given = |name| {
            let found = (kinds & STANDARD != 0).then(|| tags::find(tags, name)).flatten();
            found.filter(|tag| !matches!(tag.value.trim(), "" | "?"))
        };
        let fen = given("FEN");
        let tagged =
            given("Variant").map(|it| variant_tag::rules(self.variants, it, fen.is_some()));
        let tagged = tagged.transpose()?;
        let other = match self.tag_reader {
            Some(reader) if kinds & HEEDED != 0 => {
                let context = TagContext {
                    tagged_variant: tagged.map(|(rules, _)| rules.name()),
                    usual_variant: self.usual_rules.name(),
                    stipulation: self.stipulation,
                };
                (reader.start)(tags, context).map_err(|cause| Cause::Tags(cause).at(start))?
            }
            _ => TaggedStart::default(),
        };
        let (mut rules, may_be_shuffled) = match &other.variant {
            Some(name) => {
                (self.variants.find(name).map_err(|it| Cause::Variant(it).at(start))?, true)
            }
            None => tagged.unwrap_or((self.usual_rules, true)),
        };
        let position = other.fen.as_deref().or(fen.map(|tag| &*tag.value));
        if let Some(position) = position.filter(|_| may_be_shuffled) {
            rules = self.variants.by_castling_rights(rules, position);
        }
        lexer.language = self.language;
        let (set_up, mut start_warnings) =
            if position.is_none() && rules.name() == self.usual_start.variant_name() {
                (None, Vec::new())
            } else {
                let wrong = |error| Cause::Position(error).at(fen.map_or(start, |tag| tag.offset));
                let (first, warnings) = rules.start(position).map_err(wrong)?;
                lexer.language = self.language.beside(fen.map_or("", |tag| &tag.value), &*first);
                (Some(first), warnings)
            };
        start_warnings.extend(other.warnings);
        Ok((rules, set_up, start_warnings))
    }

    fn read_game(
        &mut self,
        start: usize,
        tags: Vec<Tag<'a>>,
        (rules, set_up, start_warnings): Beginning,
        lexer: &mut Lexer<'a>,
    ) -> Result<RecordedGame<'a>, Fault> {
        let mut movetext = lexer.clone();
        let first = set_up.as_deref().unwrap_or(&*self.usual_start);
        let game = (rules.replay)(first, lexer)
            .map_err(|fault| entries::blame_blank(fault, &movetext, first.number_at(0)))?;
        (movetext.false_sign, movetext.last_number) = (lexer.false_sign, lexer.last_number);
        let (line, first_position, ending) =
            (self.line_at(start), rules.first_position, lexer.result);
        Ok(RecordedGame {
            line,
            tags,
            game,
            first_position,
            start_warnings,
            movetext,
            ending,
            before_tags: Vec::new(),
            after_result: Vec::new(),
            unread: None,
        })
    }

    /// Counts from the offset that was last asked about, which is always near.
    fn line_at(&mut self, offset: usize) -> usize {
        let (known, line) = self.counted;
        let count = self.count_lines.get_or_insert_with(|| match count_lone_returns(self.text) {
            0 => count_line_feeds,
            _ => count_line_ends,
        });
        let between = count(&self.text[known.min(offset)..known.max(offset)]);
        self.counted = (offset, if offset < known { line - between } else { line + between });
        self.counted.1
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<RecordedGame<'a>, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_if(|_, _| true)?.transpose()
    }
}

/// Where a game without tags begins: text is one if it has a move or a result.
fn untagged_start(text: &[u8], mut lexer: Lexer<'_>) -> Option<Result<usize, Fault>> {
    let (mut first_word, mut first_sign) = (None, None);
    while let Some(lexeme) = lexer.next() {
        // A year in a title is no move, and has no move number.
        let is_numbered = || text[..lexer.last].trim_ascii_end().ends_with(b"1.");
        match lexeme {
            Lexeme::Move(word)
                if looks_like_move(&decode(word)) || (is_numeric_move(word) && is_numbered()) =>
            {
                return Some(Ok(first_word.unwrap_or(lexer.last)));
            }
            Lexeme::Move(_) => _ = first_word.get_or_insert(lexer.last),
            Lexeme::Unread(_) => _ = first_sign.get_or_insert(lexer.last),
            Lexeme::UnclosedComment => return Some(Err(Cause::UnclosedComment.at(lexer.last))),
            _ => {}
        }
    }
    match (first_word, lexer.result) {
        (Some(start), None) => Some(Err(Cause::StrayText.at(start))),
        (Some(start), Some(_)) => Some(Ok(start)),
        (None, Some(_)) => Some(Err(Cause::StrayText.at(lexer.last))),
        (None, None) => first_sign.map(|start| Err(Cause::StrayText.at(start))),
    }
}

/// The comments and the tags that begin a game at `at`, and a lexer for the rest of it.
pub(super) fn open_section<'a>(
    source: &mut Text<'a>,
    at: usize,
) -> (Remarks<'a>, Header<'a>, Lexer<'a>) {
    let text = source.bytes;
    let (before, at) = Remarks::before_tags(text, at);
    let header = Header::read(source, at);
    let lexer = Lexer::new(text, header.end, &header.tags);
    (before, header, lexer)
}

/// The comments after a game's result, and where the next section begins.
fn close_section<'a>(text: &'a [u8], lexer: &mut Lexer<'a>) -> (Remarks<'a>, usize) {
    lexer.finish();
    Remarks::after_result(text, lexer.at, lexer.result)
}

/// The stretches of `text` that a [`Reader`] takes one at a time, found without playing a move.
pub(super) fn sections(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut source, mut at) = (Text::new(text), 0);
    std::iter::from_fn(move || {
        let (_, end) = close_section(text, &mut open_section(&mut source, at).2);
        Some(std::mem::replace(&mut at, end)..end).filter(|section| !section.is_empty())
    })
}
