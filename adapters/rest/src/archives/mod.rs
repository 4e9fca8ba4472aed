//! Files of recorded games: checking them, choosing among them, and exploring their moves.

mod file;
mod filter;
mod games;

use std::sync::Arc;

use checkmate_analysis::explorer::MAX_DEPTH;
use checkmate_analysis::mending::Evidence;
use checkmate_documents::archive::{ArchiveDocument, ExplorerDocument};
use checkmate_documents::notes::WarningDocument;
use checkmate_documents::position::{bad_game, final_position, listed_moves};
use checkmate_documents::problem::Problem;
use checkmate_domain::puzzles::{Finder, MAX_MOVES};
use checkmate_pool::Work;
use checkmate_ports::inbound::explorer::MoveExplorer;
use checkmate_ports::inbound::mending::Mender;
use checkmate_ports::inbound::puzzles::PuzzleFinder;
use checkmate_ports::inbound::referee::{Referee, Start};
use checkmate_ports::inbound::selection::{GameSelector, Sifted};
use checkmate_readers::GamePosition;
use poem::Request;
use poem_openapi::OpenApi;
use poem_openapi::param::Query;

use self::file::{MOST_WARNINGS, PgnBody, PgnFile};
use self::filter::FilterQuery;
use self::games::GamesQuery;
use crate::access::Analyst;
use crate::codes::{BODY, ILLEGAL_MOVE, INVALID_BOARD, KEY, NOT_FOUND};
use crate::flag::Flag;
use crate::json::Written;
use crate::memory::Loan;
use crate::query::{Given, given, unknown_parameters};
use crate::reading::{FileQuery, refuse_question_in_query};
use crate::refusal::Refusal;
use crate::{Queue, Tag};

/// The most moves in an explorer's tree, and the memory for each.
const MOST_EXPLORED_MOVES: usize = 20_000;
const EXPLORED_MOVE_BYTES: usize = 400;

const _: () = assert!(MAX_MOVES == 5 && MAX_DEPTH == 40, "a schema's maximum has to be a literal");

/// `POST /pgn` and `POST /pgn/explore`.
pub struct ArchivesApi {
    /// The use cases that answer them.
    pub ports: Arc<ArchivePorts>,
    /// Where a request waits for its turn.
    pub queue: Queue,
}

/// The use cases that work on a file of games.
pub struct ArchivePorts {
    /// Chooses its games.
    pub selector: Box<dyn GameSelector>,
    /// Holds each against its final position.
    pub referee: Box<dyn Referee>,
    /// Searches them for mates.
    pub puzzles: Box<dyn PuzzleFinder>,
    /// Mends them.
    pub mender: Box<dyn Mender>,
    /// Counts their moves.
    pub explorer: Box<dyn MoveExplorer>,
}

#[OpenApi(tag = "Tag::Positions")]
impl ArchivesApi {
    /// Read a PGN file
    ///
    /// Replays up to 10,000 games and 2 MiB, and lists each with its fault or its mate, or only
    /// those that a filter chooses. Nothing is stored. For larger files, run `checkmate pgn` or `checkmate puzzles`.
    #[oai(path = "/pgn", method = "post", operation_id = "read_pgn")]
    #[expect(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn read_pgn(
        &self,
        caller: Analyst,
        /// Only this game of the file, counted from 1, with its `nodes`.
        #[oai(validator(minimum(value = "1")))]
        game: Given<u32>,
        /// Give every game's `nodes`, up to 100,000 moves in all.
        #[oai(default)]
        moves: Flag,
        /// Also find the mates in up to this many moves, 1 to 5, that have exactly one key. The
        /// search ends after the solver's default time, or 2,000 puzzles.
        #[oai(validator(minimum(value = "1"), maximum(value = "5")))]
        puzzles: Given<u32>,
        /// With `puzzles`: every mate that the player missed, however many keys it has.
        #[oai(default)]
        missed: Flag,
        /// Give each game's `opening`.
        #[oai(default)]
        name_openings: Flag,
        /// Which games are wanted.
        filter: FilterQuery,
        /// Also find the `repairs` of each game with a slip, and give every game as `pgn`. The
        /// search ends after a fixed amount of work, which is enough for some hundreds of slips.
        #[oai(default)]
        mend: Flag,
        /// With `mend`: a FEN with the pieces of the final position.
        ends_in: Query<Option<String>>,
        /// The file's encoding, such as `windows-1251`, unless it is UTF-8 or Latin-1.
        encoding: Query<Option<String>>,
        /// The language of the piece letters, such as `de`.
        language: Query<Option<String>>,
        /// PGN text.
        body: PgnBody,
        request: &Request,
    ) -> Result<Written<ArchiveDocument>, Refusal<{ KEY | BODY | NOT_FOUND }>> {
        let malformed = Problem::malformed_request;
        if game.0 == Some(0) {
            return Err(malformed("`game` is counted from 1.".to_owned()).into());
        }
        let finder = |length| {
            Finder::new(length).ok_or_else(|| malformed(format!("`puzzles` is 1 to {MAX_MOVES}.")))
        };
        let ends_in = given(ends_in.0).map(|fen| final_position(&fen)).transpose();
        let ends_in = ends_in.map_err(|cause| malformed(format!("`ends_in`: {cause}")))?;
        if ends_in.is_some() && !mend.0 {
            return Err(malformed("`ends_in` needs `mend=true`.".to_owned()).into());
        }
        let FilterQuery(filter) = filter;
        if mend.0 && filter.chooses() {
            return Err(malformed(
                "`mend` leaves no game out: mend first, and then choose games.".to_owned(),
            )
            .into());
        }
        let only_missed = missed.0 || filter.has_missed_by();
        if only_missed && puzzles.0.is_none() {
            return Err(malformed(
                "`missed` and `missed_by` need `puzzles`, such as `puzzles=3`.".to_owned(),
            )
            .into());
        }
        let takes = [
            "game",
            "moves",
            "puzzles",
            "missed",
            "name_openings",
            "mend",
            "ends_in",
            "encoding",
            "language",
        ];
        let takes = FilterQuery::beside(&takes);
        refuse_question_in_query(request, &takes)?;
        let file = FileQuery { format: None, encoding: encoding.0, language: language.0 };
        let reading = file.reading(GamePosition::Played, request, &body.0)?;
        let query = GamesQuery {
            game: game.0.map(|number| number as usize),
            moves: moves.0,
            finder: puzzles.0.map(finder).transpose()?,
            only_missed,
            mend: mend.0.then(|| Evidence { against: Vec::new(), ends_in }),
            selection: self.ports.selector.begin(filter, name_openings.0),
        };
        let (unknown, ports) = (unknown_parameters(request, &takes), Arc::clone(&self.ports));
        let kind = if query.finder.is_some() || mend.0 { Work::Analysis } else { Work::Batch };
        let answer = self.queue.run(&caller, kind, move |is_cancelled| {
            query.answer(&PgnFile::decode(&body.0, &reading)?, unknown, &ports, is_cancelled)
        });
        Ok(Written::new(answer.await?))
    }

    /// Explore a PGN file's moves
    ///
    /// Counts the moves that up to 10,000 games and 2 MiB played from a position, with their results,
    /// as Lichess's explorer does. Nothing is stored. For larger files, run `checkmate explore`.
    #[oai(path = "/pgn/explore", method = "post", operation_id = "explore_pgn")]
    #[expect(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn explore_pgn(
        &self,
        caller: Analyst,
        /// The moves that lead to the position, such as `1. e4 c5` or `e2e4,c7c5`.
        after: Query<Option<String>>,
        /// Where those moves start, unless it is the usual start.
        fen: Query<Option<String>>,
        /// The variant, unless it is standard chess.
        variant: Query<Option<String>>,
        /// How many plies to follow. The default is 1, and a tree has at most 20,000 moves.
        #[oai(validator(minimum(value = "1"), maximum(value = "40")))]
        depth: Given<u32>,
        /// Which games are counted.
        filter: FilterQuery,
        /// The file's encoding, such as `windows-1251`, unless it is UTF-8 or Latin-1.
        encoding: Query<Option<String>>,
        /// The language of the piece letters, such as `de`.
        language: Query<Option<String>>,
        /// PGN text.
        body: PgnBody,
        request: &Request,
    ) -> Result<Written<ExplorerDocument>, Refusal<{ KEY | BODY | INVALID_BOARD | ILLEGAL_MOVE }>>
    {
        let takes =
            FilterQuery::beside(&["after", "fen", "variant", "depth", "encoding", "language"]);
        refuse_question_in_query(request, &takes)?;
        let file = FileQuery { format: None, encoding: encoding.0, language: language.0 };
        let reading = file.reading(GamePosition::Played, request, &body.0)?;
        let start = Start {
            variant: given(variant.0),
            fen: given(fen.0),
            moves: listed_moves(&after.0.unwrap_or_default()),
            language: reading.language,
        };
        let (unknown, ports) = (unknown_parameters(request, &takes), Arc::clone(&self.ports));
        let depth = depth.0.map_or(1, |plies| plies as usize);
        let answer = self.queue.run(&caller, Work::Batch, move |_| {
            let tree = ports.explorer.begin(&start, depth, MOST_EXPLORED_MOVES)?;
            let most_moves = if depth == 1 { 0 } else { MOST_EXPLORED_MOVES.min(body.0.len() / 2) };
            let _tree = Loan::for_job(EXPLORED_MOVE_BYTES * most_moves)?;
            let (selection, mut faults) = (ports.selector.begin(filter.0, false), Vec::new());
            let sifting = PgnFile::decode(&body.0, &reading)?.sift(
                &*selection,
                None,
                |number, _, sifted| {
                    match sifted {
                        Ok(Sifted::Chosen(record, _)) => tree.add(&record)?,
                        Err(error) if faults.len() < MOST_WARNINGS => {
                            faults.push(WarningDocument::new(
                                "invalid_game",
                                bad_game(number, &error).detail.clone(),
                            ));
                        }
                        _ => {}
                    }
                    Ok(())
                },
            )?;
            let warnings = [faults, sifting.warnings, unknown].concat();
            Written::of(&ExplorerDocument {
                selection: sifting.selection,
                warnings,
                ..tree.report().into()
            })
        });
        Ok(answer.await?)
    }
}
