//! The moves that an archive's games played from one position, and how those games ended.
//!
//! ```
//! use checkmate_analysis::explorer::Explorer;
//! use checkmate_domain::{Game, pgn::Reader, variants::Variants};
//!
//! let mut explorer = Explorer::new(Box::new(<Game>::default()), 1).unwrap();
//! for record in Reader::new(b"1. e4 1-0 1. d4 0-1 1. e4 e5 1/2-1/2", &Variants::built_in()) {
//!     let record = record?;
//!     explorer.add(&explorer.line_of(record.game()).unwrap(), record.result());
//! }
//! let (first, after) = explorer.moves(Explorer::ROOT)[0];
//! assert_eq!((first.to_string(), explorer.results(after).games()), ("e2e4".to_owned(), 2));
//! # Ok::<(), checkmate_domain::pgn::PgnError>(())
//! ```

use std::cmp::Reverse;

use checkmate_domain::pgn::GameResult;
use checkmate_domain::{AnyGame, Color, Move};

/// The most plies that a tree may follow.
pub const MAX_DEPTH: usize = 40;

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// How many White won.
    pub white: u32,
    /// How many were drawn.
    pub draws: u32,
    /// How many Black won.
    pub black: u32,
    /// How many have another result, or none.
    pub unfinished: u32,
}

impl Results {
    /// How many games there are.
    pub fn games(self) -> u64 {
        [self.white, self.draws, self.black, self.unfinished].into_iter().map(u64::from).sum()
    }

    fn add(&mut self, result: GameResult) {
        let count = match result {
            GameResult::Win(Color::White) => &mut self.white,
            GameResult::Win(Color::Black) => &mut self.black,
            GameResult::Draw => &mut self.draws,
            _ => &mut self.unfinished,
        };
        *count = count.saturating_add(1);
    }
}

/// A position in an [`Explorer`]'s tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch(u32);

#[derive(Debug, Default)]
struct Node {
    played: Option<Move>,
    results: Results,
    first_child: Option<Branch>,
    next_sibling: Option<Branch>,
}

/// A tree of the lines that were played from a position. It keeps nothing else of the games.
#[derive(Debug)]
pub struct Explorer {
    start: Box<dyn AnyGame>,
    depth: usize,
    nodes: Vec<Node>,
}

impl Explorer {
    /// The position that it starts from.
    pub const ROOT: Branch = Branch(0);

    /// For `depth` plies from the present position of `start`, if that is 1 to [`MAX_DEPTH`].
    pub fn new(start: Box<dyn AnyGame>, depth: usize) -> Option<Self> {
        (1..=MAX_DEPTH).contains(&depth).then(|| Self {
            start,
            depth,
            nodes: vec![Node::default()],
        })
    }

    /// The game whose position it starts from.
    pub fn start(&self) -> &dyn AnyGame {
        &*self.start
    }

    /// How `game` went on when it first stood in the position, by whatever order of moves.
    pub fn line_of(&self, game: &dyn AnyGame) -> Option<Vec<Move>> {
        let (ply, mut moves) = (game.ply_of(&*self.start)?, game.played());
        moves.truncate(ply + self.depth);
        moves.drain(..ply);
        Some(moves)
    }

    /// Counts a game that went on with `line`.
    pub fn add(&mut self, line: &[Move], result: GameResult) {
        let mut at = Self::ROOT;
        self.nodes[0].results.add(result);
        for &m in line {
            let known = self.children(at).find(|&child| self.node(child).played == Some(m));
            at = known.unwrap_or_else(|| self.add_child(at, m));
            self.nodes[at.0 as usize].results.add(result);
        }
    }

    /// How many moves the tree has.
    pub fn size(&self) -> usize {
        self.nodes.len() - 1
    }

    /// How the games that came this way ended.
    pub fn results(&self, at: Branch) -> Results {
        self.node(at).results
    }

    /// The moves that were played here, the commonest first, each with where it leads.
    pub fn moves(&self, at: Branch) -> Vec<(Move, Branch)> {
        let moves = self.children(at).filter_map(|child| Some((self.node(child).played?, child)));
        let mut moves = Vec::from_iter(moves);
        moves.sort_by_cached_key(|&(m, child)| {
            (Reverse(self.results(child).games()), m.to_string())
        });
        moves
    }

    fn node(&self, at: Branch) -> &Node {
        &self.nodes[at.0 as usize]
    }

    fn children(&self, at: Branch) -> impl Iterator<Item = Branch> {
        std::iter::successors(self.node(at).first_child, |&child| self.node(child).next_sibling)
    }

    fn add_child(&mut self, parent: Branch, m: Move) -> Branch {
        let child = Branch(self.nodes.len() as u32);
        let next_sibling = self.nodes[parent.0 as usize].first_child.replace(child);
        self.nodes.push(Node { played: Some(m), next_sibling, ..Node::default() });
        child
    }
}
