//! The answer of `POST /pgn`: a file's games, with their repairs and their puzzles.

use bytes::Bytes;
use checkmate_analysis::filter::Players;
use checkmate_analysis::mending::{Evidence, MOST_WORK};
use checkmate_documents::archive::{GameEntry, PuzzleDocument, WithNodes};
use checkmate_documents::notes::WarningDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::{PgnError, RecordedGame, Scoresheet, Token};
use checkmate_domain::puzzles::Finder;
use checkmate_ports::inbound::mending::{GameState, MendOptions, Mended, Mender};
use checkmate_ports::inbound::puzzles::PuzzleSearch;
use checkmate_ports::inbound::referee::CheckedGame;
use checkmate_ports::inbound::selection::{Choice, Selection, Sifted};

use super::ArchivePorts;
use super::file::{MAX_BYTES, PgnFile, too_large};
use crate::memory::{JsonWriter, Loan};

const MAX_MOVES: usize = 100_000;
const MAX_PUZZLES: usize = 2_000;
/// No search for repairs is begun once a request has had so much work.
const MAX_MENDING_WORK: u64 = 20 * MOST_WORK;

/// The memory for a move in a game's tree, and for a comment.
const NODE_BYTES: usize = 400;
const COMMENT_BYTES: usize = 96;
/// The memory for the search for one game's repairs, and for a byte of that game.
const SEARCH_BYTES: usize = 16 << 20;
const MENDED_BYTES: usize = 24;

/// What is asked about a file.
pub(super) struct GamesQuery {
    pub game: Option<usize>,
    pub moves: bool,
    pub finder: Option<Finder>,
    pub only_missed: bool,
    /// If the games are to be mended, what is known of them.
    pub mend: Option<Evidence>,
    pub selection: Box<dyn Selection>,
}

impl GamesQuery {
    /// The `ArchiveDocument` as JSON, written a game at a time. Its warnings end with `unknown`.
    pub fn answer(
        &self,
        file: &PgnFile,
        unknown: Vec<WarningDocument>,
        ArchivePorts { referee, puzzles, mender, .. }: &ArchivePorts,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Bytes, Problem> {
        let (mut answer, mut moves) = (JsonWriter::new(r#"{"games":["#), 0);
        let mut list = self.finder.map(|it| PuzzleList::new(puzzles.begin(it, self.only_missed)));
        let mut mending = self.mend.as_ref().map(|it| Mending::new(&**mender, it)).transpose()?;
        let sifting = file.sift(&*self.selection, self.game, |number, piece, sifted| {
            let (checked, choice) = match sifted {
                _ if self.game.is_some_and(|wanted| number != wanted) => return Ok(()),
                Ok(Sifted::Chosen(record, choice)) => (Ok(referee.check(record)), choice),
                Ok(_) => return Ok(()),
                Err(error) => (Err(error), Choice::default()),
            };
            let needs_sheet = mending.is_some() || checked.is_err();
            let sheet = needs_sheet.then(|| mender.scoresheets(piece).next()).flatten();
            let _mended =
                Loan::for_job(MENDED_BYTES * sheet.as_ref().map_or(0, Scoresheet::bytes))?;
            let mended = mending.as_mut().zip(sheet.as_ref());
            let mended = mended.map(|(it, sheet)| it.mend(sheet, checked.as_ref(), is_cancelled()));
            let game = GameEntry::new(number, piece, checked.as_ref(), sheet.as_ref(), mended)
                .with_choice(choice);
            match (&checked, sheet.as_ref().filter(|sheet| sheet.start().is_some())) {
                _ if !self.moves && self.game.is_none() => answer.item(&game)?,
                (Ok(good), _) => write_with_nodes(&mut answer, game, &good.record, &mut moves)?,
                (Err(_), Some(sheet)) => {
                    let kept = sheet.corrected(&sheet.legal_part(), sheet.language(), "");
                    write_with_nodes(&mut answer, game, &kept.record(), &mut moves)?;
                }
                (Err(_), None) => answer.item(&game)?,
            }
            match (&checked, &mut list) {
                (Ok(good), Some(list)) => {
                    list.add(number, good, choice.found.players, is_cancelled)
                }
                _ => Ok(()),
            }
        })?;
        if self.game.is_some_and(|wanted| sifting.games < wanted) {
            return Err(Problem::not_found(format!(
                "The file's last game is number {}.",
                sifting.games
            )));
        }
        answer.text(br#"],"warnings":"#)?;
        answer.value(&[sifting.warnings, unknown].concat())?;
        if let Some(selection) = sifting.selection {
            answer.text(br#","selection":"#)?;
            answer.value(&selection)?;
        }
        if let Some(list) = list {
            answer.text(&list.finish()?)?;
        }
        if let Some(Mending { is_complete, .. }) = mending {
            answer.text(format!(r#","repairs_complete":{is_complete}"#).as_bytes())?;
        }
        answer.finish("}")
    }
}

/// The mending of a file's games, which share one allowance of work.
struct Mending<'a> {
    mender: &'a dyn Mender,
    evidence: &'a Evidence,
    work: u64,
    is_complete: bool,
    _search: Loan,
}

impl<'a> Mending<'a> {
    fn new(mender: &'a dyn Mender, evidence: &'a Evidence) -> Result<Self, Problem> {
        Ok(Self {
            mender,
            evidence,
            work: 0,
            is_complete: true,
            _search: Loan::for_job(SEARCH_BYTES)?,
        })
    }

    fn mend(
        &mut self,
        sheet: &Scoresheet<'_>,
        checked: Result<&CheckedGame<'_>, &PgnError>,
        is_cancelled: bool,
    ) -> Mended {
        let searches = self.work < MAX_MENDING_WORK && !is_cancelled;
        let options = MendOptions { evidence: self.evidence, searches, writes_repairs: true };
        let mended = self.mender.mend(sheet, checked, options);
        self.work += mended.work;
        self.is_complete &= searches || mended.state == GameState::Sound;
        mended
    }
}

/// A file's puzzles, as far as they fit in an answer.
struct PuzzleList<'a> {
    search: Box<dyn PuzzleSearch + 'a>,
    written: JsonWriter,
    count: usize,
    /// The bytes of tags that the puzzles repeat.
    tag_bytes: usize,
    is_full: bool,
}

impl<'a> PuzzleList<'a> {
    fn new(search: Box<dyn PuzzleSearch + 'a>) -> Self {
        let written = JsonWriter::new(r#","puzzles":["#);
        Self { search, written, count: 0, tag_bytes: 0, is_full: false }
    }

    fn add(
        &mut self,
        number: usize,
        game: &CheckedGame<'_>,
        players: Players,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Problem> {
        let tags = game.record.tags();
        for puzzle in
            self.search.find(game.record.game(), players, &|| self.is_full || is_cancelled())
        {
            self.is_full = self.count == MAX_PUZZLES || self.tag_bytes > 2 * MAX_BYTES;
            if !self.is_full && self.search.list(&puzzle) {
                self.count += 1;
                self.tag_bytes +=
                    tags.iter().map(|it| it.name.len() + it.value.len()).sum::<usize>();
                self.written.item(&PuzzleDocument::new(&puzzle, tags, Some(number)))?;
            }
        }
        Ok(())
    }

    /// The answer's last fields.
    fn finish(self) -> Result<Bytes, Problem> {
        self.written.finish(match (self.is_full, self.search.summary().is_cut_short) {
            (true, _) => r#"],"puzzles_complete":false,"puzzles_cut_by":"size""#,
            (_, true) => r#"],"puzzles_complete":false,"puzzles_cut_by":"time""#,
            _ => r#"],"puzzles_complete":true"#,
        })
    }
}

/// Writes `game` with the moves of `record`, and adds them to those that the answer has.
fn write_with_nodes(
    answer: &mut JsonWriter,
    game: GameEntry,
    record: &RecordedGame<'_>,
    moves: &mut usize,
) -> Result<(), Problem> {
    let mut bytes = 0;
    for token in record.tokens() {
        match token {
            Token::Move(_) => (*moves, bytes) = (*moves + 1, bytes + NODE_BYTES),
            Token::Comment(text) => bytes += COMMENT_BYTES + 2 * text.len(),
            _ => {}
        }
    }
    if *moves > MAX_MOVES {
        return Err(too_large(format!(
            "An answer may have at most {MAX_MOVES} moves: ask for one `game`."
        )));
    }
    let _tree = Loan::for_job(bytes)?;
    answer.item(&WithNodes { game, nodes: record.tree() })
}
