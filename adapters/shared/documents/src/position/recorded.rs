//! Games that were read from PGN. They borrow their text, since a collection may hold millions.

use std::fmt::Display;

use checkmate_domain::pgn::{Cause, PgnError, Tag};
use checkmate_domain::variants::Crazyhouse;
use checkmate_domain::{Bitboard, Color, DrawReason, PlacedPiece, Setup};
use checkmate_ports::inbound::mending::Mended;
use checkmate_ports::inbound::referee::CheckedGame;
use checkmate_ports::inbound::selection::Choice;
use serde::{Serialize, Serializer};

use super::{bad_fen, illegal_move};
use crate::notes::WarningDocument;
use crate::opening::OpeningDocument;
use crate::problem::Problem;
use crate::repair::RepairDocument;
use crate::verdict::PieceDocument;

/// A game from PGN, and how its final position stands.
#[derive(Serialize)]
pub struct RecordedGameDocument<'a> {
    #[serde(serialize_with = "as_text")]
    source: &'a dyn Display,
    #[serde(serialize_with = "as_object")]
    tags: &'a [Tag<'a>],
    variant: &'static str,
    fen: String,
    status: &'static str,
    winner: Option<&'static str>,
    reason: Option<&'static str>,
    result: &'static str,
    ply: usize,
    warnings: Vec<WarningDocument>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attackers: Option<Vec<PieceDocument>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patterns: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<Option<OpeningDocument>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matched_ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<Vec<RepairDocument>>,
}

impl<'a> RecordedGameDocument<'a> {
    /// The document for a game that begins at `source`, a file and line, and may have been `mended`.
    pub fn new(
        checked: &'a CheckedGame<'a>,
        source: &'a dyn Display,
        choice: Choice,
        mended: Option<&Mended>,
    ) -> Self {
        let CheckedGame { record, status, warnings, mate, .. } = checked;
        let objection = mended.and_then(|it| it.objection).map(WarningDocument::from);
        Self {
            source,
            tags: record.tags(),
            variant: record.game().variant_name(),
            fen: record.game().fen(),
            status: status.name(),
            winner: status.winner().map(Color::name),
            reason: status.draw_reason().map(DrawReason::name),
            result: record.result_text(),
            ply: record.game().ply(),
            warnings: warnings.iter().map(WarningDocument::from).chain(objection).collect(),
            attackers: mate.as_ref().map(|it| it.attackers.iter().map(|&at| at.into()).collect()),
            patterns: mate.as_ref().map(|it| it.patterns.iter().map(|name| name.name()).collect()),
            opening: choice.opening.map(|it| it.map(Into::into)),
            matched_ply: choice.found.ply,
            repairs: mended.and_then(RepairDocument::all),
        }
    }
}

fn as_text<S: Serializer>(value: &dyn Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn as_object<S: Serializer>(tags: &[Tag<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|tag| (&tag.name, &tag.value)))
}

/// The problem with the game numbered `game`, from 1, of a PGN file.
pub fn bad_game(game: usize, error: &PgnError) -> Problem {
    let mut problem = match error.cause() {
        Cause::Move { text, cause, .. } => illegal_move(text, cause),
        Cause::Position(error) => bad_fen(error),
        cause if cause.is_limit() => Problem::too_large(""),
        _ => Problem::malformed_request(""),
    };
    let advice = if let Cause::Move { cause, .. } = error.cause() { cause.advice() } else { None };
    let cause = error.cause().to_string();
    problem.detail = format!("Game {game}, line {}: {cause}", error.line());
    problem.cause = Some(cause.trim_end_matches(advice.unwrap_or_default()).trim_end().to_owned());
    (problem.fen, problem.ply) = (error.fen().map(str::to_owned), error.ply());
    problem.with_game(game).with_line(error.line())
}

/// The pieces of a FEN of any variant, as a game's final position. Its other fields do not count.
pub fn final_position(fen: &str) -> Result<Vec<PlacedPiece>, String> {
    let pieces = match <Setup>::from_fen(fen) {
        Ok(setup) => setup.placement().pieces_on(Bitboard::ALL).collect(),
        Err(error) => {
            let board = fen.split_whitespace().next().unwrap_or_default();
            let setup = Setup::<Crazyhouse>::from_fen(board).map_err(|_| error.to_string())?;
            setup.placement().pieces_on(Bitboard::ALL).collect()
        }
    };
    Ok(pieces)
}
