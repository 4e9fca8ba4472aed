//! The body of PGN that the routes take, and its games as a filter sifts them.

use std::io::Read;

use bytes::Bytes;
use checkmate_documents::archive::{DuplicateDocument, SelectionDocument};
use checkmate_documents::notes::WarningDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::{Batch, Cause, PgnError, Splitter};
use checkmate_ports::inbound::selection::{Selection, SelectionSummary, Sifted};
use checkmate_readers::{Reading, TAGS, not_pgn, text};
use poem::{Request, RequestBody};
use poem_openapi::{ApiExtractor, ExtractParamOptions};

use crate::advice::ADVICE;
use crate::body::RawBody;
use crate::memory::Loan;
use crate::openapi::{Content, request_body};
use crate::refusal;

pub(super) const MAX_BYTES: usize = 2 << 20;
const MAX_GAMES: usize = 10_000;
pub(super) const MOST_WARNINGS: usize = 10;

/// The memory for a byte of the file, which is decoded and cut into games.
const DECODED_BYTES: usize = 8;

const LARGER: &str =
    "`checkmate pgn`, `checkmate puzzles` and `checkmate explore` read files of any size.";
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

/// A file, decoded.
pub(super) struct PgnFile {
    batches: Vec<Batch>,
    _decoded: Loan,
}

/// What is known of a file once it has been sifted.
pub(super) struct Sifting {
    /// How many games have been read, good or bad.
    pub games: usize,
    /// The first texts that belong to no game.
    pub warnings: Vec<WarningDocument>,
    /// How the filter chose, if there is one.
    pub selection: Option<SelectionDocument>,
}

impl PgnFile {
    pub fn decode(body: &[u8], reading: &Reading) -> Result<Self, Problem> {
        let _decoded = Loan::for_job(DECODED_BYTES * body.len())?;
        let mut pgn = Vec::with_capacity(body.len());
        text::decoder(body, reading.encoding).read_to_end(&mut pgn).map_err(|_| refusal::bug())?;
        not_pgn(&pgn[..pgn.len().min(64 << 10)]).map_or(Ok(()), |it| Err(ADVICE.on(it)))?;
        let mut splitter = Splitter::default();
        let batches = splitter.push(&pgn).into_iter().chain([splitter.finish()]);
        let batches = batches.map(|batch| batch.with_language(reading.language).with_tags(TAGS));
        Ok(Self { batches: batches.collect(), _decoded })
    }

    /// Gives `take` each game up to number `last`: its number, its text, and what becomes of it.
    pub fn sift(
        &self,
        selection: &dyn Selection,
        last: Option<usize>,
        mut take: impl FnMut(usize, &Batch, Result<Sifted<'_>, PgnError>) -> Result<(), Problem>,
    ) -> Result<Sifting, Problem> {
        // Each piece counts as an input of its own, so that a place names the piece.
        let pieces = || (0..).zip(self.batches.iter().flat_map(|batch| batch.pieces(0)));
        if selection.filter().is_unique() {
            // Some pieces hold no game.
            for (input, piece) in pieces().take(4 * MAX_GAMES) {
                selection.remember(selection.survey(input, &piece), true);
            }
        }
        let (mut inputs, mut warnings) = (Vec::new(), Vec::new());
        let (mut summary, mut duplicates) = (SelectionSummary::default(), Vec::new());
        for (input, piece) in pieces() {
            if last.is_some_and(|last| inputs.len() >= last && !selection.filter().is_unique()) {
                break;
            }
            let Some(sifted) = selection.sift(input, &piece).next() else { continue };
            if let Err(stray) = &sifted
                && *stray.cause() == Cause::StrayText
            {
                warnings.push(WarningDocument::new("stray_text", stray.to_string()));
                warnings.truncate(MOST_WARNINGS);
                continue;
            }
            inputs.push(input);
            if inputs.len() > MAX_GAMES {
                return Err(too_large(format!("A file may have at most {MAX_GAMES} games.")));
            }
            sifted.iter().for_each(|game| summary.add(game));
            if let Ok(Sifted::Duplicate(_, original)) = &sifted {
                duplicates.push((inputs.len(), original.place.input));
            }
            take(inputs.len(), &piece, sifted)?;
        }
        if inputs.is_empty() {
            return Err(Problem::malformed_request("The body holds no game."));
        }
        let cited = |(number, kept)| DuplicateDocument {
            number,
            duplicate_of: inputs.partition_point(|&it| it <= kept),
        };
        let (games, duplicates) = (inputs.len(), duplicates.into_iter().map(cited).collect());
        let selection = selection
            .filter()
            .chooses()
            .then(|| SelectionDocument::new(games, &summary, duplicates));
        Ok(Sifting { games, warnings, selection })
    }
}

pub(super) fn too_large(cause: String) -> Problem {
    Problem::too_large(cause).with_advice(LARGER)
}
