//! A scoresheet with other moves than were written, and everything else kept.

use std::io::Write;
use std::ops::Range;

use super::{Entry, MAX_COMMENT_BYTES, RecordedGame, Scoresheet};
use crate::move_text::{glyphs, looks_like_move};
use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::pgn_syntax::replay::in_english;
use crate::pgn_syntax::text::decode;
use crate::{AnyGame, Language, Move, Signs};

/// What becomes of one entry of a scoresheet, or a move that it lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Correction {
    /// The index of the entry, whose comments and variations follow it.
    pub entry: Option<usize>,
    /// The move, unless the entry stands for none.
    pub played: Option<Move>,
    /// A comment to add.
    pub remark: Option<String>,
}

/// A scoresheet that has been made legal.
#[derive(Clone, Debug)]
pub struct Corrected<'a> {
    sheet: &'a Scoresheet<'a>,
    /// In English, and without numbers or result.
    movetext: Vec<u8>,
    game: Box<dyn AnyGame>,
    language: Language,
    lost_variations: usize,
}

impl Scoresheet<'_> {
    /// Its main line as it is written, as far as that is legal. A remark keeps each blank, false
    /// sign and gap in the numbers, which would be lost when the moves are written afresh.
    pub fn legal_part(&self) -> Vec<Correction> {
        let (mut game, mut line) = (self.start.clone(), Vec::<Correction>::new());
        let mut board = self.start.search_line();
        for (index, entry) in self.entries.iter().enumerate() {
            let mut play = || game.play_text(&self.language().to_english(&entry.word)?);
            let Ok(played) = (!entry.is_mark).then(&mut play).transpose() else {
                // A mark just before the fault is likely to stand for a move.
                while line.pop_if(|last| last.played.is_none()).is_some() {}
                break;
            };
            played.into_iter().for_each(|m| board.push(m));
            let (word, number) = (&entry.word, entry.number.filter(|_| entry.gap_after.is_some()));
            let is_false =
                |m| Signs::of(word).first_false(m, board.is_check(), || game.status()).is_some();
            let remark = match number {
                _ if entry.is_blank => Some(format!("A move is written as {word}")),
                Some(number) => Some(format!("Written as {number} {word}")),
                None => played.is_some_and(is_false).then(|| format!("Written as {word}")),
            };
            line.push(Correction { entry: Some(index), played, remark });
        }
        line
    }

    /// The game with the moves of `line`, as far as they are legal. The entries after the last that
    /// it names are kept in a comment, and `remark` follows. So is a variation that cannot be
    /// played, when it is read with the piece letters of `language`.
    pub fn corrected(
        &self,
        line: &[Correction],
        language: Language,
        remark: &str,
    ) -> Corrected<'_> {
        let (movetext, game) = (Vec::new(), self.start.clone());
        let mut done = Corrected { sheet: self, movetext, game, language, lost_variations: 0 };
        let start_of = |index: usize| self.entries.get(index).map_or(self.end, |it| it.start);
        done.annotate(self.movetext.at..start_of(0));
        let mut next = 0;
        for Correction { entry, played, remark } in line {
            if let Some(m) = *played {
                let san = done.game.san(m);
                if done.game.play(m).is_err() {
                    break;
                }
                done.word(san.as_bytes());
            }
            match entry.map(|index| &self.entries[index]) {
                Some(mark) if played.is_none() && remark.is_none() => {
                    done.annotate(mark.span.clone());
                }
                Some(written) if played.is_some() && looks_like_move(&written.word) => {
                    let nags = glyphs::after_move(&written.word);
                    nags.for_each(|nag| _ = writeln!(done.movetext, "${nag}"));
                }
                _ => {}
            }
            remark.iter().for_each(|remark| done.comment("", remark));
            if let Some(index) = *entry {
                done.annotate(self.entries[index].span.end..start_of(index + 1));
                next = next.max(index + 1);
            }
        }
        let heading = match self.entries.get(next) {
            Some(Entry { number: None, .. }) => {
                format!("Not played: {} ", done.game.number_at(done.game.ply()))
            }
            _ => "Not played: ".to_owned(),
        };
        done.comment(&heading, &decode(&self.movetext.text()[start_of(next)..self.end]));
        done.comment("", remark);
        if !self.is_too_large() {
            done.comment("As written: ", &decode(self.unread));
        }
        done
    }
}

impl Corrected<'_> {
    /// The game, to write out or to walk through.
    pub fn record(&self) -> RecordedGame<'_> {
        let sheet = self.sheet;
        let [before, after] = sheet.remarks.clone();
        let mut movetext = Lexer::new(&self.movetext, 0, &[]);
        movetext.tagged_result = sheet.movetext.tagged_result;
        RecordedGame {
            line: 1,
            tags: sheet.tags.clone(),
            game: self.game.clone(),
            first_position: sheet.rules.first_position,
            start_warnings: Vec::new(),
            movetext,
            ending: sheet.ending,
            before_tags: before.comments,
            after_result: after.comments,
            unread: None,
        }
    }

    /// How many variations could not be played, and became comments.
    pub fn lost_variations(&self) -> usize {
        self.lost_variations
    }

    /// Each has a line to itself, as a comment after `;` or `%` needs.
    fn word(&mut self, word: &[u8]) {
        self.movetext.extend(word);
        self.movetext.push(b'\n');
    }

    /// PGN has no escape for a brace, and a line of a comment could pass for the next game's tag.
    fn comment(&mut self, heading: &str, text: &str) {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let text = text.replace('{', "<").replace('}', ">");
        let (mut heading, mut rest) = (heading, &*text);
        while !rest.is_empty() {
            let (part, more) = rest.split_at(rest.floor_char_boundary(MAX_COMMENT_BYTES / 2));
            _ = writeln!(self.movetext, "{{{heading}{part}}}");
            (heading, rest) = ("", more);
        }
    }

    fn lexer<'t>(&self, text: &'t [u8], range: Range<usize>) -> Lexer<'t> {
        let mut lexer = Lexer::new(&text[..range.end], range.start, &[]);
        lexer.language = self.language;
        lexer
    }

    /// Copies the comments, signs and variations that stand in `range`.
    fn annotate(&mut self, range: Range<usize>) {
        let text = self.sheet.movetext.text();
        let mut lexer = self.lexer(text, range);
        while let Some(lexeme) = lexer.next() {
            match lexeme {
                Lexeme::Open => {
                    let (start, mut depth) = (lexer.last, 1);
                    while depth > 0
                        && let Some(inner) = lexer.next()
                    {
                        depth += usize::from(inner == Lexeme::Open);
                        depth -= usize::from(inner == Lexeme::Close);
                    }
                    self.variation(start..lexer.at);
                }
                Lexeme::Comment(_) | Lexeme::Nag(_) | Lexeme::Sign(_) | Lexeme::Unread(_) => {
                    self.copy(lexeme, &lexer);
                }
                _ => self.comment("", &decode(lexer.read())),
            }
        }
    }

    fn variation(&mut self, range: Range<usize>) {
        let text = self.sheet.movetext.text();
        let mut lexer = self.lexer(text, range.clone());
        let has_move = self.game.undo().is_some();
        let can_be_played = (self.sheet.rules.replay)(&*self.game, &mut lexer.clone()).is_ok();
        if has_move {
            self.game.redo();
        }
        if !can_be_played {
            self.lost_variations += 1;
            return self.comment("Cannot be played: ", &decode(&text[range]));
        }
        while let Some(lexeme) = lexer.next() {
            self.copy(lexeme, &lexer);
        }
    }

    fn copy(&mut self, lexeme: Lexeme<'_>, lexer: &Lexer<'_>) {
        match lexeme {
            Lexeme::Move(word) => {
                self.word(in_english(word, self.language).unwrap_or_default().as_bytes());
            }
            // At the start of a line, or without what followed it, it could be read otherwise.
            Lexeme::Unread(text) => self.comment("", &decode(text)),
            _ => self.word(lexer.read()),
        }
    }
}
