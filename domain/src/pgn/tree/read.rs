//! Builds the tree of a game that has been replayed, and so has no fault.

use std::mem;

use super::{Node, NodeId, Tree, glyphs};
use crate::pgn::RecordedGame;
use crate::pgn_syntax::lexer::Lexeme;
use crate::pgn_syntax::replay::in_english;
use crate::pgn_syntax::text::decode;

impl RecordedGame<'_> {
    /// Its tags, moves, comments and variations, to edit or to write. Signs such as `!?` and `±`
    /// become their numbers.
    pub fn tree(&self) -> Tree {
        let mut nodes = Vec::with_capacity(self.game.ply() + 1);
        nodes.push(Node::default());
        let tree = Tree {
            tags: self.tags.iter().map(|tag| ((*tag.name).into(), (*tag.value).into())).collect(),
            ending: self.ending.map_or(self.result_text(), |ending| ending.as_str()),
            nodes,
            positions: (self.first_position)(self.game()),
        };
        let line = Line { at: Tree::START, has_move: false };
        let mut builder = Builder { tree, line, outer: Vec::new(), waiting: Vec::new() };
        let mut lexer = self.movetext.clone();
        while let Some(lexeme) = lexer.next() {
            match lexeme {
                Lexeme::Move(word) => {
                    builder.play(&in_english(word, lexer.language).expect("it was read before"));
                    builder.last().nags.extend(glyphs::after_move(&decode(word)));
                }
                // `(=)` is an offer of a draw.
                Lexeme::Sign(_) if !builder.line.has_move => {}
                Lexeme::Sign(sign) => builder.last().nags.extend(glyphs::of_sign(&decode(sign))),
                Lexeme::Nag(digits) => builder.last().nags.extend(decode(digits).parse::<u8>()),
                Lexeme::Comment(text) => builder.comment(decode(text.trim_ascii()).into_owned()),
                Lexeme::Open => builder.open(),
                Lexeme::Close => builder.close(),
                Lexeme::UnclosedComment | Lexeme::UnopenedBracket(_) => {}
            }
        }
        builder.settle_comments();
        builder.tree
    }
}

struct Builder {
    tree: Tree,
    line: Line,
    /// The lines that the open variations have interrupted.
    outer: Vec<Line>,
    /// Comments that stand before the next move, if one comes.
    waiting: Vec<String>,
}

#[derive(Clone, Copy)]
struct Line {
    /// Its last move, or the node that it starts from.
    at: NodeId,
    has_move: bool,
}

impl Builder {
    fn last(&mut self) -> &mut Node {
        &mut self.tree[self.line.at]
    }

    fn play(&mut self, text: &str) {
        let node = self.tree.add(self.line.at, text).expect("it was played before");
        self.tree[node].comments_before = mem::take(&mut self.waiting);
        // A variation may stand before the game's first move, and is still a variation.
        let place = if self.outer.is_empty() { 0 } else { self.last().children.len() };
        self.last().children.insert(place, node);
        self.line = Line { at: node, has_move: true };
    }

    fn comment(&mut self, text: String) {
        let Line { at, has_move } = self.line;
        let siblings = self.tree[at].parent.map(|parent| self.tree[parent].children());
        let follows_variations = matches!(siblings, Some(&[first, _, ..]) if first == at);
        match if has_move { follows_variations } else { !self.outer.is_empty() } {
            _ if text.is_empty() => {}
            true => self.waiting.push(text),
            false => self.last().comments.push(text),
        }
    }

    fn open(&mut self) {
        let Line { at, has_move } = self.line;
        if has_move {
            self.settle_comments();
        }
        let start = self.tree[at].parent.filter(|_| has_move).unwrap_or(at);
        self.outer.push(mem::replace(&mut self.line, Line { at: start, has_move: false }));
    }

    fn close(&mut self) {
        let had_move = self.line.has_move;
        if had_move {
            self.settle_comments();
        }
        self.line = self.outer.pop().unwrap_or(self.line);
        // Brackets with no move in them are as good as none.
        mem::take(&mut self.waiting).into_iter().for_each(|text| self.comment(text));
    }

    /// No move follows the waiting comments, so they are the last move's.
    fn settle_comments(&mut self) {
        self.tree[self.line.at].comments.append(&mut self.waiting);
    }
}
