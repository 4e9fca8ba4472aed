use checkmate_domain::Variant;
use checkmate_domain::pgn::Reader;
use checkmate_domain::puzzles::Finder;
use checkmate_domain::variants::{Standard, Variants};
use checkmate_ports::inbound::referee::CheckedGame;
use poem_openapi::types::Example;

use super::{
    ArchiveDocument, ArchivedGameDocument, ExploredMoveDocument, ExplorerDocument, GameEntry,
    NodeDocument, PuzzleDocument, ResultsDocument,
};
use crate::opening::OpeningDocument;

const PGN: &str =
    "[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"]\n\n1. Ra8#! {No escape.} (1. Ra7) 1-0";

impl Example for ArchiveDocument {
    fn example() -> Self {
        let variants = Variants::built_in();
        let record = Reader::new(PGN.as_bytes(), &variants).flatten().next();
        let record = record.expect("the example is a game");
        let found = Finder::new(1).expect("it is a length").puzzles(record.game(), &mut || false);
        let puzzles = found.iter().map(|it| PuzzleDocument::new(it, record.tags(), Some(1)));
        let (puzzles, status) = (Some(puzzles.collect()), record.game().status());
        let nodes = Some(NodeDocument::all(&record.tree()).collect());
        let game = ArchivedGameDocument::new(1, &CheckedGame::new(record, status));
        let game = ArchivedGameDocument { nodes, ..game };
        let games = vec![GameEntry::Good(Box::new(game))];
        Self { games, puzzles, puzzles_complete: Some(true), ..Self::default() }
    }
}

impl Example for ExplorerDocument {
    fn example() -> Self {
        let results = ResultsDocument { white: 3, draws: 1, black: 2, unfinished: 0 };
        let opening = Some(OpeningDocument { eco: "B00".into(), name: "King's Pawn Game".into() });
        let (uci, san) = ("e2e4".into(), "e4".into());
        Self {
            results,
            opening: None,
            fen: Standard::START.into(),
            variant: Standard::NAME.into(),
            moves: vec![ExploredMoveDocument { uci, san, results, opening, moves: None }],
            selection: None,
            warnings: Vec::new(),
        }
    }
}
