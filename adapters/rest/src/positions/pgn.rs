//! A PGN file in one request.

use std::io::Read;

use bytes::Bytes;
use checkmate_analysis::mending::{Evidence, MOST_WORK};
use checkmate_documents::archive::{GameEntry, PuzzleDocument, WithNodes};
use checkmate_documents::notes::WarningDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::Language;
use checkmate_domain::pgn::{Batch, Cause, PgnError, RecordedGame, Scoresheet, Splitter, Token};
use checkmate_domain::puzzles::Finder;
use checkmate_ports::inbound::mending::{GameState, MendOptions, Mended, Mender};
use checkmate_ports::inbound::puzzles::{PuzzleFinder, PuzzleSearch};
use checkmate_ports::inbound::referee::{CheckedGame, Referee};
use checkmate_readers::text::{self, Encoding};
use checkmate_readers::{TAGS, not_pgn};
use poem::{Request, RequestBody};
use poem_openapi::{ApiExtractor, ExtractParamOptions};

use crate::advice::ADVICE;
use crate::body::RawBody;
use crate::memory::{JsonWriter, Loan};
use crate::openapi::{Content, request_body};
use crate::refusal;

const MAX_BYTES: usize = 2 << 20;
const MAX_GAMES: usize = 10_000;
const MAX_MOVES: usize = 100_000;
const MAX_PUZZLES: usize = 2_000;
const MOST_WARNINGS: usize = 10;
/// No search for repairs is begun once a request has had so much work.
const MAX_MENDING_WORK: u64 = 20 * MOST_WORK;

/// The memory for a byte of the file, which is decoded and cut into games.
const DECODED_BYTES: usize = 8;
/// The memory for a move in a game's tree, and for a comment.
const NODE_BYTES: usize = 400;
const COMMENT_BYTES: usize = 96;
/// The memory for the search for one game's repairs, and for a byte of that game.
const SEARCH_BYTES: usize = 16 << 20;
const MENDED_BYTES: usize = 24;

const LARGER: &str = "`checkmate pgn` and `checkmate puzzles` read files of any size.";
const EXAMPLE: &str = "[White \"Fool\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4?? (2. e4) Qh4# 0-1\n";

/// A body of PGN, as it was sent.
pub(super) struct PgnBody(pub Bytes);

impl<'a> ApiExtractor<'a> for PgnBody {
    request_body!(Content::file(EXAMPLE), required: true);

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        match RawBody::<String, MAX_BYTES>::from_request(request, body, options).await {
            Ok(body) => Ok(Self(body.bytes)),
            Err(error) if error.status() == 413 => Err(refusal::error(too_large(format!(
                "The body is over the limit of {} MiB.",
                MAX_BYTES >> 20
            )))),
            Err(error) => Err(error),
        }
    }
}

/// What is asked about a file.
pub(super) struct PgnQuery {
    pub game: Option<usize>,
    pub moves: bool,
    pub finder: Option<Finder>,
    /// If the games are to be mended, what is known of them.
    pub mend: Option<Evidence>,
    pub encoding: Option<Encoding>,
    pub language: Language,
}

/// The use cases that answer it.
#[derive(Clone, Copy)]
pub(super) struct PgnPorts<'a> {
    pub referee: &'a dyn Referee,
    pub puzzles: &'a dyn PuzzleFinder,
    pub mender: &'a dyn Mender,
}

impl PgnQuery {
    /// The `ArchiveDocument` as JSON, written a game at a time. Its warnings end with `unknown`.
    pub fn answer(
        &self,
        body: &[u8],
        unknown: Vec<WarningDocument>,
        PgnPorts { referee, puzzles, mender }: PgnPorts<'_>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Bytes, Problem> {
        let (mut warnings, mut number, mut moves) = (Vec::new(), 0, 0);
        let mut answer = JsonWriter::new(r#"{"games":["#);
        let mut list = self.finder.map(|finder| PuzzleList::new(puzzles.begin(finder, false)));
        let mut mending = self.mend.as_ref().map(|it| Mending::new(mender, it)).transpose()?;
        let _decoded = Loan::for_job(DECODED_BYTES * body.len())?;
        let batches = self.batches(body)?;
        for piece in batches.iter().flat_map(|batch| batch.pieces(0)) {
            if self.game.is_some_and(|wanted| number >= wanted) {
                break;
            }
            let Some(checked) = referee.check_games(&piece).next() else { continue };
            if let Err(stray) = &checked
                && *stray.cause() == Cause::StrayText
            {
                warnings.push(WarningDocument::new("stray_text", stray.to_string()));
                warnings.truncate(MOST_WARNINGS);
                continue;
            }
            number += 1;
            if number > MAX_GAMES {
                return Err(too_large(format!("A file may have at most {MAX_GAMES} games.")));
            }
            if self.game.is_some_and(|wanted| number != wanted) {
                continue;
            }
            let needs_sheet = mending.is_some() || checked.is_err();
            let sheet = needs_sheet.then(|| mender.scoresheets(&piece).next()).flatten();
            let _mended =
                Loan::for_job(MENDED_BYTES * sheet.as_ref().map_or(0, Scoresheet::bytes))?;
            let mended = mending.as_mut().zip(sheet.as_ref());
            let mended = mended.map(|(it, sheet)| it.mend(sheet, checked.as_ref(), is_cancelled()));
            let game = GameEntry::new(number, &piece, checked.as_ref(), sheet.as_ref(), mended);
            match (&checked, sheet.as_ref().filter(|sheet| sheet.start().is_some())) {
                _ if !self.moves && self.game.is_none() => answer.item(&game)?,
                (Ok(good), _) => write_with_nodes(&mut answer, game, &good.record, &mut moves)?,
                (Err(_), Some(sheet)) => {
                    let kept = sheet.corrected(&sheet.legal_part(), sheet.language(), "");
                    write_with_nodes(&mut answer, game, &kept.record(), &mut moves)?;
                }
                (Err(_), None) => answer.item(&game)?,
            }
            if let (Ok(good), Some(list)) = (&checked, &mut list) {
                list.add(number, good, is_cancelled)?;
            }
        }
        if number == 0 {
            return Err(Problem::malformed_request("The body holds no game."));
        } else if self.game.is_some_and(|wanted| number < wanted) {
            return Err(Problem::not_found(format!("The file's last game is number {number}.")));
        }
        answer.text(br#"],"warnings":"#)?;
        answer.value(&[warnings, unknown].concat())?;
        if let Some(list) = list {
            answer.text(&list.finish()?)?;
        }
        if let Some(Mending { is_complete, .. }) = mending {
            answer.text(format!(r#","repairs_complete":{is_complete}"#).as_bytes())?;
        }
        answer.finish("}")
    }

    fn batches(&self, body: &[u8]) -> Result<Vec<Batch>, Problem> {
        let mut pgn = Vec::with_capacity(body.len());
        text::decoder(body, self.encoding).read_to_end(&mut pgn).map_err(|_| refusal::bug())?;
        not_pgn(&pgn[..pgn.len().min(64 << 10)]).map_or(Ok(()), |it| Err(ADVICE.on(it)))?;
        let mut splitter = Splitter::default();
        let batches = splitter.push(&pgn).into_iter().chain([splitter.finish()]);
        Ok(batches.map(|batch| batch.with_language(self.language).with_tags(TAGS)).collect())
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
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Problem> {
        let tags = game.record.tags();
        for puzzle in self.search.find(game.record.game(), &|| self.is_full || is_cancelled()) {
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

fn too_large(cause: String) -> Problem {
    Problem::too_large(cause).with_advice(LARGER)
}
