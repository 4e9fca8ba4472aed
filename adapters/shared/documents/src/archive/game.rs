//! One game of a file, and its tree of moves.

use std::collections::BTreeMap;

use checkmate_domain::pgn::{Batch, NodeId, PgnError, Scoresheet, Tag, Tree};
use checkmate_domain::{Color, DrawReason};
use checkmate_ports::inbound::mending::Mended;
use checkmate_ports::inbound::referee::{CheckedGame, NamedMove};
use checkmate_ports::inbound::selection::Choice;
use serde::{Serialize, Serializer};

use crate::notes::WarningDocument;
use crate::opening::OpeningDocument;
use crate::position::{MoveDocument, StatusName, bad_game};
use crate::problem::Problem;
use crate::repair::RepairDocument;
use crate::verdict::{ColorName, PieceDocument};

/// A game, which has `fen`, or one that cannot be replayed, which has `problem`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Union), oai(rename = "ArchiveEntry"))]
#[serde(untagged)]
pub enum GameEntry {
    /// Every move of it is legal.
    Good(Box<ArchivedGameDocument>),
    /// It has a fault.
    Bad(BadGameDocument),
}

impl GameEntry {
    /// The one game of `text`, which is `number` in its file, without its nodes. A bad one needs its
    /// `sheet`.
    pub fn new(
        number: usize,
        text: &Batch,
        checked: Result<&CheckedGame<'_>, &PgnError>,
        sheet: Option<&Scoresheet<'_>>,
        mended: Option<Mended>,
    ) -> Self {
        let repairs = mended.as_ref().and_then(RepairDocument::all);
        let (objection, pgn) = mended.map(|it| (it.objection, it.pgn)).unzip();
        match checked {
            Ok(game) => {
                let mut game = ArchivedGameDocument::new(number, game);
                game.warnings.extend(objection.flatten().map(WarningDocument::from));
                Self::Good(Box::new(ArchivedGameDocument { repairs, pgn, ..game }))
            }
            Err(error) => {
                let ((line, tags), mut problem) = (text.first_header(), bad_game(number, error));
                problem.repairs = repairs;
                let variant = sheet.and_then(Scoresheet::start).map(|it| it.variant_name().into());
                let tags = by_name(&tags);
                Self::Bad(BadGameDocument {
                    number,
                    line,
                    tags,
                    problem,
                    variant,
                    nodes: None,
                    pgn,
                })
            }
        }
    }

    /// The same, with what was found out in choosing it.
    #[must_use]
    pub fn with_choice(mut self, choice: Choice) -> Self {
        if let Self::Good(game) = &mut self {
            (game.opening, game.matched_ply) =
                (choice.opening.flatten().map(Into::into), choice.found.ply);
        }
        self
    }
}

/// A game from PGN, and how its final position stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "ArchivedGame"))]
pub struct ArchivedGameDocument {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The line that it begins on, from 1.
    pub line: usize,
    /// Its tags.
    pub tags: BTreeMap<String, String>,
    /// The variant's name.
    pub variant: String,
    /// The result on record, such as `1-0`, or `+/-` for a forfeit.
    pub result: String,
    /// How many moves its main line has, counting each side's.
    pub ply: usize,
    /// The final position.
    pub fen: String,
    /// How the final position stands. A resigned game is `active`.
    pub status: StatusName,
    /// The side that has won on the board.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub winner: Option<ColorName>,
    /// Why the final position is a `draw`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub reason: Option<String>,
    /// What is odd about it, such as a result that the board contradicts.
    pub warnings: Vec<WarningDocument>,
    /// The pieces that attack the mated king. Present for a mate in standard chess or Chess960.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub attackers: Option<Vec<PieceDocument>>,
    /// That mate's names, such as `smothered`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub patterns: Option<Vec<String>>,
    /// With `name_openings`: its last named position, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub opening: Option<OpeningDocument>,
    /// How many moves lead to the position that a filter asked for, counting each side's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub matched_ply: Option<usize>,
    /// The start and then every move, variations too, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub nodes: Option<Vec<NodeDocument>>,
    /// With `mend`: the ways to mend it, the likeliest first, if a warning shows a slip.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub repairs: Option<Vec<RepairDocument>>,
    /// With `mend`: the game as `checkmate pgn --mend --out` writes it. These texts, joined, are
    /// the mended file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub pgn: Option<String>,
}

impl ArchivedGameDocument {
    /// The game that is `number` in its file, without its nodes.
    pub fn new(number: usize, checked: &CheckedGame<'_>) -> Self {
        let CheckedGame { record, status, warnings, mate, .. } = checked;
        Self {
            number,
            line: record.line(),
            tags: by_name(record.tags()),
            variant: record.game().variant_name().to_owned(),
            result: record.result_text().to_owned(),
            ply: record.game().ply(),
            fen: record.game().fen(),
            status: (*status).into(),
            winner: status.winner().map(ColorName::from),
            reason: status.draw_reason().map(DrawReason::name).map(str::to_owned),
            warnings: warnings.iter().map(WarningDocument::from).collect(),
            attackers: mate.as_ref().map(|it| it.attackers.iter().map(|&at| at.into()).collect()),
            patterns: mate.as_ref().map(|it| it.patterns.iter().map(ToString::to_string).collect()),
            opening: None,
            matched_ply: None,
            nodes: None,
            repairs: None,
            pgn: None,
        }
    }
}

/// A good or a bad game with its `nodes`, each of which exists only while it is written.
#[derive(Serialize)]
pub struct WithNodes {
    /// The game.
    #[serde(flatten)]
    pub game: GameEntry,
    /// Its moves.
    #[serde(serialize_with = "as_nodes")]
    pub nodes: Tree,
}

fn as_nodes<S: Serializer>(tree: &Tree, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(NodeDocument::all(tree))
}

/// A game from PGN that cannot be replayed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "BadGame"))]
pub struct BadGameDocument {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The line that it begins on, from 1.
    pub line: usize,
    /// As many of its tags as can be read.
    pub tags: BTreeMap<String, String>,
    /// Its first fault.
    pub problem: Problem,
    /// The variant's name, unless its tags are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub variant: Option<String>,
    /// The start and the moves as far as they are legal, if they were asked for and its tags give a
    /// start. The rest of it is in a comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub nodes: Option<Vec<NodeDocument>>,
    /// With `mend`: the game as `checkmate pgn --mend --out` writes it. These texts, joined, are
    /// the mended file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub pgn: Option<String>,
}

/// The start of a game, or one move. Nodes name each other by their index in the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "MoveNode"))]
pub struct NodeDocument {
    /// The node before it; null at the start.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub parent: Option<usize>,
    /// The moves that follow. The first goes on with the same line, and the others are variations.
    pub children: Vec<usize>,
    /// The move; null at the start, and for a pass in a variation.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "openapi", oai(rename = "move", nullable))]
    pub played: Option<MoveDocument>,
    /// The position after it.
    pub fen: String,
    /// Its number as it is printed: `12.` or `12...`.
    pub label: String,
    /// The comments that open its variation, or that follow the last move's variations.
    pub comments_before: Vec<String>,
    /// The comments after it.
    pub comments: Vec<String>,
    /// Its numeric annotation glyphs. `!`, `?`, `!!`, `??`, `!?` and `?!` are 1 to 6.
    pub nags: Vec<u8>,
}

impl NodeDocument {
    /// The nodes of a tree that has just been read, and so has no gap in its indexes.
    pub(super) fn all(tree: &Tree) -> impl Iterator<Item = Self> {
        let mut ids: Vec<_> = tree.nodes().collect();
        ids.sort_unstable_by_key(|id| id.index());
        let document = |id: NodeId| {
            let node = &tree[id];
            let named = |value| NamedMove { value, san: node.san().to_owned() };
            let label =
                |(number, side): (u32, Color)| format!("{number}{}", side.choose(".", "..."));
            Self {
                parent: node.parent().map(NodeId::index),
                children: node.children().iter().map(|child| child.index()).collect(),
                played: node.played().map(|m| (&named(m)).into()),
                fen: tree.fen(id),
                label: tree.move_number(id).map(label).unwrap_or_default(),
                comments_before: node.comments_before.clone(),
                comments: node.comments.clone(),
                nags: [&node.nags_before[..], &node.nags].concat(),
            }
        };
        ids.into_iter().map(document)
    }
}

pub(super) fn by_name(tags: &[Tag<'_>]) -> BTreeMap<String, String> {
    tags.iter().map(|tag| (tag.name.to_string(), tag.value.to_string())).collect()
}
