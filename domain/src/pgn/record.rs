use std::borrow::Cow;

use super::variant_tag::has_pawns_at_home;
use super::writer::own_tag_name;
use super::{GameResult, ScoreWarning, Tag};
use crate::move_text::glyphs;
use crate::pgn_syntax::entries;
use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::pgn_syntax::positions::FirstPosition;
use crate::pgn_syntax::score::Score;
use crate::pgn_syntax::tags;
use crate::pgn_syntax::text::decode;
use crate::{AnyGame, Color, Status, Warning};

/// A game that was read from PGN. Every move of it is legal, in its variations too.
#[derive(Clone, Debug)]
pub struct RecordedGame<'a> {
    pub(super) line: usize,
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) game: Box<dyn AnyGame>,
    pub(super) first_position: FirstPosition,
    pub(super) start_warnings: Vec<Warning>,
    /// At the start of the moves, but with the false sign and the last number that it found in them.
    pub(super) movetext: Lexer<'a>,
    /// The result that follows the moves.
    pub(super) ending: Option<Score>,
    /// The comments before and among its tags, and those after its result.
    pub(super) before_tags: Vec<&'a [u8]>,
    pub(super) after_result: Vec<&'a [u8]>,
    pub(super) unread: Option<ScoreWarning>,
}

impl<'a> RecordedGame<'a> {
    /// The line on which it begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its tags, in order. Of two with one name, the later value stands.
    pub fn tags(&self) -> &[Tag<'a>] {
        &self.tags
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name).map(|tag| &*tag.value)
    }

    /// Gives a tag a value, in its place if the game has it, and otherwise last. The tags that say
    /// how the game begins or ends, such as `FEN` and `Result`, are not set here.
    pub fn set_tag(&mut self, name: &str, value: impl Into<Cow<'a, str>>) {
        let Some(name) = own_tag_name(name) else { return };
        match self.tags.iter_mut().find(|tag| tag.name.eq_ignore_ascii_case(&name)) {
            Some(tag) => tag.value = value.into(),
            None => self.tags.push(Tag { name: name.into(), value: value.into(), offset: 0 }),
        }
    }

    /// About how many bytes its annotations take: those that people write, such as comments and
    /// variations, and then commands such as `[%clk 0:03:00]`.
    pub fn annotation_bytes(&self) -> (usize, usize) {
        let outside = self.before_tags.iter().chain(&self.after_result).map(|it| it.len());
        let (mut written, mut commands) = (outside.sum(), 0);
        let (mut lexer, mut depth) = (self.movetext.clone(), 0);
        while let Some(lexeme) = lexer.next() {
            match lexeme {
                Lexeme::Open => depth += 1,
                Lexeme::Close => depth -= 1,
                Lexeme::Comment(text) if is_only_commands(text) => commands += text.len(),
                Lexeme::Move([.., last]) if depth == 0 => {
                    written += usize::from(b"!?".contains(last))
                }
                _ => written += lexer.read().iter().filter(|&&byte| byte > b' ').count(),
            }
        }
        (written, commands)
    }

    /// The main line, played to its end.
    pub fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    /// The main line, to keep or to play on.
    pub fn into_game(self) -> Box<dyn AnyGame> {
        self.game
    }

    /// The result on record: the `Result` tag's, or failing that the one after the moves.
    /// A forfeit is a win. Another that PGN lacks, such as `0-1/2` or `0-0`, is [`Unknown`](GameResult::Unknown) here.
    pub fn result(&self) -> GameResult {
        self.score().result()
    }

    /// The result on record as text. Beside PGN's four it may be `1/2-0`, `0-1/2` or `0-0`
    /// (article 10.2), or a forfeit: `+/-`, `-/+` or `-/-`.
    pub fn result_text(&self) -> &'static str {
        self.score().as_str()
    }

    /// What is odd about it, given how its final position stands. That is `self.game().status()`,
    /// unless the caller knows more, such as that the position is dead.
    pub fn warnings(&self, status: Status) -> Vec<ScoreWarning> {
        let mut warnings: Vec<_> =
            self.start_warnings.iter().copied().map(ScoreWarning::Start).collect();
        warnings.extend(ScoreWarning::played_past_draw(self.game()));
        warnings.extend(self.unread);
        if self.movetext.false_sign.is_some() || !self.ends_on_its_number() {
            warnings.extend(self.traces_of_slips());
        }
        warnings.extend(ScoreWarning::kings_to_centre(self.game(), self.result()));
        let tagged = self.movetext.tagged_result;
        warnings.extend(ScoreWarning::results_disagree(tagged, self.ending));
        // A bare list of moves is not expected to have one, nor is a game that was not played.
        if self.ending.is_none() && !self.tags.is_empty() && !self.score().is_forfeit() {
            warnings.push(ScoreWarning::MissingResult);
        }
        if tagged.or(self.ending).is_some() {
            warnings.extend(self.contradiction(status));
        }
        warnings
    }

    /// The movetext as it was written, with its comments and variations.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut lexer = self.movetext.clone();
        std::iter::from_fn(move || lexer.next()).flat_map(|lexeme| {
            let mut nags = Vec::new();
            let token = match lexeme {
                Lexeme::Move(word) => Some(Token::Move(decode(word))),
                Lexeme::Comment(text) | Lexeme::Unread(text) => {
                    Some(Token::Comment(decode(text.trim_ascii())))
                }
                Lexeme::Nag(nag) => Some(Token::Nag(nag)),
                Lexeme::Sign(signs) => {
                    nags.extend(glyphs::of_signs(&decode(signs)));
                    None
                }
                Lexeme::Open => Some(Token::StartVariation),
                Lexeme::Close => Some(Token::EndVariation),
                Lexeme::UnclosedComment | Lexeme::UnopenedBracket(_) => None,
            };
            token.into_iter().chain(nags.into_iter().map(Token::Nag))
        })
    }

    /// Whether the last number that is written, if any, is that of the last move. Then no number
    /// was left out, and the others need not be read.
    fn ends_on_its_number(&self) -> bool {
        let digits = self.movetext.text()[self.movetext.last_number..].iter();
        let digits = digits.map_while(|&byte| char::from(byte).to_digit(10));
        let written = digits.fold(0u32, |sum, digit| sum.saturating_mul(10).saturating_add(digit));
        let last = self.game.move_number() - u32::from(self.game.turn() == Color::White);
        self.movetext.last_number == 0 || written == last
    }

    /// The first false sign, and the first gap in the move numbers.
    #[cold]
    fn traces_of_slips(&self) -> impl Iterator<Item = ScoreWarning> {
        let (entries, _) = entries::read(&mut self.movetext.clone(), self.game.number_at(0));
        let sign = self.movetext.false_sign.and_then(|(ply, sign)| {
            let entry = entries.iter().filter(|entry| !entry.is_mark).nth(ply as usize)?;
            Some(ScoreWarning::false_sign(self.game.number_at(ply as usize), &entry.word, sign))
        });
        sign.into_iter().chain(ScoreWarning::move_number_gap(&entries))
    }

    fn score(&self) -> Score {
        Score::on_record(self.movetext.tagged_result, self.ending)
    }

    /// The result to write after the moves.
    pub(super) fn written_result(&self) -> &'static str {
        match self.ending {
            Some(ending) => ending.as_ending(self.movetext.tagged_result),
            None if self.score().is_forfeit() => self.result().as_str(),
            None => self.result_text(),
        }
    }

    /// Whether it starts from a diagram. Nobody played it, so `*` is its usual result.
    fn is_puzzle(&self) -> bool {
        !has_pawns_at_home(&self.game.start_fen())
    }

    fn contradiction(&self, status: Status) -> Option<ScoreWarning> {
        let score = self.score();
        match score.result() {
            recorded if status.is_over() => {
                let is_fine =
                    recorded == status.into() || (score == Score::UNKNOWN && self.is_puzzle());
                let text = score.as_str();
                (!is_fine).then_some(ScoreWarning::ResultContradictsBoard {
                    recorded,
                    text,
                    status,
                })
            }
            GameResult::Win(winner)
                if !score.is_forfeit() && !self.game.has_winning_material(winner) =>
            {
                Some(ScoreWarning::WinnerCannotMate(winner))
            }
            _ => None,
        }
    }
}

fn is_only_commands(comment: &[u8]) -> bool {
    let mut parts = comment.split(|&byte| byte == b']').map(<[u8]>::trim_ascii);
    parts.all(|part| part.is_empty() || part.starts_with(b"[%"))
}

/// A part of a game's movetext.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token<'a> {
    /// A move, as it was written.
    Move(Cow<'a, str>),
    /// A comment, with any commands in it, such as `[%clk 0:03:00]`.
    Comment(Cow<'a, str>),
    /// A numeric annotation glyph, such as `$1` for a good move.
    Nag(u8),
    /// What follows is played in place of the last move.
    StartVariation,
    /// The innermost variation ends.
    EndVariation,
}
