//! What a text holds.

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use checkmate_documents::question::QuestionDocument;
use checkmate_ports::inbound::referee::Referee;
use checkmate_readers::{Entry, Questions, Reading};
use poem::{Request, RequestBody};
use poem_openapi::types::Example;
use poem_openapi::{ApiExtractor, ExtractParamOptions, Object, Union};
use serde::Serialize;

use super::batch::{MAX_BYTES, MAX_POSITIONS, too_many};
use crate::body::{PARSED_BYTES, RawBody};
use crate::memory::{JsonWriter, Loan};
use crate::openapi::{Content, request_body};

const EXAMPLE: &str = "id,fen,stipulation\nMorphy,kbK5/pp6/1P6/8/8/8/8/R7,#2\n";

/// A text in any format, as it was sent.
pub(super) struct TextBody(pub Bytes);

impl<'a> ApiExtractor<'a> for TextBody {
    request_body!(Content::file(EXAMPLE), required: true);

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        options: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        Ok(Self(RawBody::<String, MAX_BYTES>::from_request(request, body, options).await?.bytes))
    }
}

/// What a text holds.
#[derive(Object, Serialize)]
#[oai(example)]
pub(super) struct Contents {
    /// `json`, `fen`, `table`, `pgn`, `popeye` or `olive`; null if the text is in none of them.
    #[oai(nullable)]
    format: Option<String>,
    /// One for each question, in order.
    questions: Vec<ReadResult>,
}

/// A question, which has `fen`, or a problem, which has `code`.
#[derive(Serialize, Union)]
#[serde(untagged)]
enum ReadResult {
    Question(Box<QuestionDocument>),
    Problem(Problem),
}

impl Example for Contents {
    fn example() -> Self {
        let questions = vec![ReadResult::Question(Box::new(Example::example()))];
        Self { format: Some("table".to_owned()), questions }
    }
}

/// The [`Contents`] as JSON.
pub(super) fn answer(
    body: &[u8],
    reading: Reading,
    referee: &dyn Referee,
) -> Result<Bytes, Problem> {
    let _loan = Loan::for_job(PARSED_BYTES * body.len())?;
    let questions = Questions::new(body, reading);
    let format = questions.format().map_or("null".to_owned(), |format| format!("\"{format}\""));
    let mut results = JsonWriter::new(&format!(r#"{{"format":{format},"questions":["#));
    for (index, entry) in questions.flat_map(Entry::into_twins).enumerate() {
        if index == MAX_POSITIONS {
            return Err(too_many());
        }
        let line = entry.line;
        results.item(&match describe(entry, referee) {
            Ok(question) => ReadResult::Question(Box::new(question)),
            Err(mut problem) => {
                problem.line.get_or_insert(line);
                ReadResult::Problem(problem)
            }
        })?;
    }
    results.finish("]}")
}

fn describe(entry: Entry, referee: &dyn Referee) -> Result<QuestionDocument, Problem> {
    let mut question = entry.question?.with_position()?;
    let task = question.task_mut().clone();
    let blame = |problem| question.notes.blame(problem);
    let (stipulation, max_moves) =
        (task.stipulation().map_err(blame)?, task.max_moves().map_err(blame)?);
    let (written, diagram) = (question.fen(None).ok().flatten(), question.diagram_as_given());
    // An editor shows an invalid board, to have it put right.
    let with_diagram = |mut problem: Problem| {
        problem.fen = diagram.clone().filter(|_| problem.code == "invalid_board");
        problem
    };
    let (start, notes) = question.into_start().map_err(with_diagram)?;
    let (game, warnings) =
        referee.start(&start).map_err(|error| with_diagram(notes.blame(error.into())))?;
    Ok(QuestionDocument {
        line: entry.line,
        id: notes.id,
        tags: entry.tags.map(FromIterator::from_iter),
        variant: game.variant_name().to_owned(),
        fen: written.unwrap_or_else(|| game.start_fen()),
        moves: game.played().iter().map(ToString::to_string).collect(),
        final_fen: game.fen(),
        stipulation: stipulation.map(|stipulation| stipulation.to_string()),
        max_moves,
        solutions: task.intended_solutions(),
        twin: task.twin,
        warnings: notes.warnings.into_iter().chain(warnings.into_iter().map(Into::into)).collect(),
    })
}
