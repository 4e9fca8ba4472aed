use super::writer::ROSTER;
use super::{Entry, GameResult, MAX_GAME_BYTES, ScoreWarning, Tag};
use crate::pgn_syntax::lexer::Lexer;
use crate::pgn_syntax::remarks::Remarks;
use crate::pgn_syntax::score::Score;
use crate::pgn_syntax::{entries, tags};
use crate::variants::Rules;
use crate::{AnyGame, Language};

/// A game as it was written down, before a move of it is played. A
/// [`Reader`](super::Reader::next_scoresheet) gives one for every game, whatever its faults.
#[derive(Clone, Debug)]
pub struct Scoresheet<'a> {
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) rules: Rules,
    pub(super) start: Box<dyn AnyGame>,
    pub(super) movetext: Lexer<'a>,
    pub(super) entries: Vec<Entry<'a>>,
    /// Where the moves end, before any result.
    pub(super) end: usize,
    pub(super) ending: Option<Score>,
    /// The comments before its tags, and those after its result.
    pub(super) remarks: [Remarks<'a>; 2],
    /// The whole text of a game whose tags give no start.
    pub(super) unread: &'a [u8],
    is_whole: bool,
}

impl<'a> Scoresheet<'a> {
    pub(super) fn new(
        tags: Vec<Tag<'a>>,
        rules: Rules,
        start: Box<dyn AnyGame>,
        movetext: Lexer<'a>,
        remarks: [Remarks<'a>; 2],
    ) -> Self {
        let mut lexer = movetext.clone();
        let (entries, is_whole) = entries::read(&mut lexer, start.number_at(0));
        let (end, ending) = (lexer.last, lexer.result);
        Self { tags, rules, start, movetext, entries, end, ending, remarks, unread: &[], is_whole }
    }

    /// A game with no moves that keeps `text`, and those of its `tags` that can do no harm.
    pub(super) fn unreadable(
        mut tags: Vec<Tag<'a>>,
        rules: Rules,
        start: Box<dyn AnyGame>,
        text: &'a [u8],
    ) -> Self {
        tags.retain(|tag| ROSTER.iter().any(|(name, _)| tag.name == *name));
        let movetext = Lexer::new(&[], 0, &tags);
        let empty = Self::new(tags, rules, start, movetext, Default::default());
        Self { unread: text, is_whole: false, ..empty }
    }

    /// Its tags, in order.
    pub fn tags(&self) -> &[Tag<'a>] {
        &self.tags
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name).map(|tag| &*tag.value)
    }

    /// The game before its first move, unless its tags or its size are at fault.
    pub fn start(&self) -> Option<&dyn AnyGame> {
        self.unread.is_empty().then_some(&*self.start)
    }

    /// What is written for the moves of the main line.
    pub fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    /// Whether those are sure to be all. An unmatched bracket may hide some, or add some.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether it has more than [`MAX_GAME_BYTES`], so that its text cannot be kept.
    pub fn is_too_large(&self) -> bool {
        self.unread.len() > MAX_GAME_BYTES
    }

    /// About how many bytes its moves and annotations take.
    pub fn bytes(&self) -> usize {
        self.end - self.movetext.at + self.unread.len()
    }

    /// The language that its moves were said to be in.
    pub fn language(&self) -> Language {
        self.movetext.language
    }

    /// The result on record.
    pub fn result(&self) -> GameResult {
        self.score().result()
    }

    /// The same, with forfeits and the other results that PGN lacks.
    pub fn score(&self) -> Score {
        Score::on_record(self.movetext.tagged_result, self.ending)
    }

    /// The warning, if its `Result` tag and the result after its moves disagree.
    pub fn results_disagree(&self) -> Option<ScoreWarning> {
        ScoreWarning::results_disagree(self.movetext.tagged_result, self.ending)
    }
}
