//! A game with its variations and annotations.

mod edit;
mod outline;
mod read;
mod write;

use std::ops::{Index, IndexMut};

use crate::pgn_syntax::positions::Positions;
use crate::{AnyGame, Color, Move};

/// A game as a tree of variations, to read, edit and write. It displays as PGN.
///
/// ```
/// use checkmate_domain::pgn::{Reader, Tree};
/// use checkmate_domain::variants::Variants;
///
/// let variants = Variants::built_in();
/// let record = Reader::new(b"1. f3 e5 2. g4?? (2. e4) Qh4# 0-1", &variants).next().unwrap()?;
/// let mut tree = record.tree();
///
/// let blunder = tree.main_line().nth(2).unwrap();
/// assert_eq!((tree[blunder].san(), &tree[blunder].nags[..]), ("g4", &[4][..]));
/// let other = tree.play(Tree::START, "d4")?;
/// tree[other].comments.push("Safer.".to_owned());
/// assert_eq!(tree.to_string(), "1. f3 ( 1. d4 { Safer. } ) 1... e5 2. g4 $4 ( 2. e4 ) 2... Qh4# 0-1\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A [`NodeId`] stays valid through every edit. One from another tree names an arbitrary node, or
/// panics as an index out of bounds does.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The comments before and among its tags.
    pub comments_before_tags: Vec<String>,
    /// The comments after its result.
    pub comments_after_result: Vec<String>,
    tags: Vec<(String, String)>,
    /// The result that follows the moves.
    ending: &'static str,
    /// A flat list, so that nothing recurses along a line of thousands of moves.
    nodes: Vec<Node>,
    positions: Box<dyn Positions>,
}

/// Names one [`Node`] of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// Its place among the nodes in the order in which they were read or added. The start's is 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A move with its annotations, or the start of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// The comments before the move: at the start of its variation, or after the last move's
    /// variations. Elsewhere PGN cannot tell them from the last move's comments.
    pub comments_before: Vec<String>,
    /// The glyphs that stand there too, such as 142 for "better is".
    pub nags_before: Vec<u8>,
    /// The comments after the move, with any commands in them, such as `[%clk 0:03:00]`.
    pub comments: Vec<String>,
    /// Its numeric annotation glyphs, such as 1 for `!`.
    pub nags: Vec<u8>,
    played: Option<Move>,
    san: String,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

impl Node {
    /// The move. There is none at the start, or for a pass.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// The move's SAN: `--` for a pass, and nothing at the start.
    pub fn san(&self) -> &str {
        &self.san
    }

    /// The node before it.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The moves that follow. The first goes on with the same line, and the others are variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

impl Tree {
    /// The node before the first move.
    pub const START: NodeId = NodeId(0);

    /// Its tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        let next = |&node: &NodeId| self[node].children.first().copied();
        std::iter::successors(next(&Self::START), next)
    }

    /// The start and every move, each before those that follow it, and a line before its variations.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        let mut waiting = vec![Self::START];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|&node| waiting.extend(self[node].children.iter().rev()))
        })
    }

    /// The number of a node's move, and the side that plays it.
    pub fn move_number(&self, node: NodeId) -> Option<(u32, Color)> {
        self[node].parent.map(|parent| self.positions.next_move(parent.0))
    }

    /// The position after a node's move.
    pub fn fen(&self, node: NodeId) -> String {
        self.positions.fen(node.0)
    }

    /// A new game from the position after a node's move, for its status and its legal moves.
    pub fn game_from(&self, node: NodeId) -> Box<dyn AnyGame> {
        self.positions.game(node.0)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.0]
    }
}

/// Two trees are equal when their tags, results, moves and annotations are.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (NodeId, NodeId)| {
            let (ours, theirs) = (&self[ours], &other[theirs]);
            (&ours.san, ours.children.len(), &ours.nags)
                == (&theirs.san, theirs.children.len(), &theirs.nags)
                && (&ours.nags_before, &ours.comments_before, &ours.comments)
                    == (&theirs.nags_before, &theirs.comments_before, &theirs.comments)
        };
        (&self.tags, self.ending) == (&other.tags, other.ending)
            && self.comments_before_tags == other.comments_before_tags
            && self.comments_after_result == other.comments_after_result
            && self.nodes().zip(other.nodes()).all(is_same)
    }
}

impl Eq for Tree {}
