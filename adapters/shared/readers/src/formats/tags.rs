//! What a game's tags say about where it starts and what is asked.

use checkmate_domain::pgn::{Tag, TagContext, TagReader, TaggedStart};
use checkmate_domain::{Position, Warning};

use super::fen;
use crate::question::{Board, Field, Question};

/// Has a reader of PGN honour or refuse each tag that changes the question, before it plays a move.
pub const TAGS: TagReader = TagReader { heeds: |name| field(name).is_some(), start };

/// The game reads its own `Variant` tag and moves, and its time is not the solver's.
fn field(name: &str) -> Option<Field> {
    let is_own = |field: &Field| {
        matches!(field, Field::Moves | Field::Seconds) || name.eq_ignore_ascii_case("Variant")
    };
    Field::named(name).filter(|field| !is_own(field))
}

/// The question before the first move. `variant` is what the `Variant` tag means.
pub(super) fn question(
    tags: &[Tag<'_>],
    variant: Option<&str>,
    has_moves: bool,
) -> Result<Question, String> {
    let mut question = Question { variant: variant.map(Into::into), ..Question::default() };
    // Most tags are those that every game has, which need not be looked up.
    let tags = tags.iter().filter(|tag| {
        !matches!(&*tag.name, "Event" | "Site" | "Date" | "Round" | "White" | "Black" | "Result")
    });
    let mut fields = Vec::from_iter(tags.filter_map(|it| Some((field(&it.name)?, &*it.value))));
    fields.retain(|(field, text)| !field.is_board() || !matches!(text.trim(), "" | "?"));
    let given = |wanted| fields.iter().find(|(field, _)| *field == wanted).map(|it| it.1);
    match given(Field::Fen).or_else(|| given(Field::Epd)) {
        Some(text) => match fen::read(text, &mut question) {
            // Its variant says what is wrong with it.
            Err(_) if question.board.is_none() => question.board = Some(Board::Fen(text.into())),
            read => read?,
        },
        None if fields.iter().any(|(field, _)| field.is_board()) => {
            return Err("A tag lists pieces. Give the position in a FEN tag.".into());
        }
        None => {
            question.board = Some(Board::Start);
            // White began, so a side is that of a player or of the last position.
            fields.retain(|(field, _)| !has_moves || *field != Field::Turn);
        }
    }
    if !question.moves.is_empty() {
        return Err("The FEN tag has moves. Write them after the tags.".into());
    }
    Field::arrange(&mut fields);
    fields.into_iter().try_for_each(|(field, text)| question.set(field, text))?;
    Ok(question)
}

fn start(tags: &[Tag<'_>], context: TagContext<'_>) -> Result<TaggedStart, String> {
    let mut question = question(tags, context.tagged_variant, true)?;
    let variant = question.variant.clone().filter(|name| Some(&**name) != context.tagged_variant);
    if let Some(given) = context.stipulation
        && question.task_mut().stipulation().is_ok_and(|stated| stated.is_none())
    {
        question.task_mut().stipulations.push(given.to_string());
    }
    let is_as_tagged = question.turn.is_none()
        && question.beside.is_empty()
        && question.task.is_none()
        && tags.iter().any(|tag| tag.name.eq_ignore_ascii_case("FEN"));
    if is_as_tagged {
        return Ok(TaggedStart { variant, ..TaggedStart::default() });
    }
    // The moves are those of the diagram.
    question.task.iter_mut().for_each(|task| task.twins.clear());
    question.variant.get_or_insert_with(|| context.usual_variant.into());
    let (start, notes) = question.into_start().map_err(|problem| problem.detail.clone())?;
    let position = start.fen.as_ref().and_then(|fen| fen.parse::<Position>().ok());
    let assumed = position.map(|position| Warning::CastlingAssumed(position.castling_rooks()));
    let assumed = assumed.filter(|it| notes.warnings.iter().any(|noted| noted.code == it.code()));
    Ok(TaggedStart { variant, fen: start.fen, warnings: Vec::from_iter(assumed) })
}
