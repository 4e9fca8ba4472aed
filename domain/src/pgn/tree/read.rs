//! A game that has been replayed, and so has no fault, as a tree or as text again.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::outline::Outline;
use super::write::{Annotated, Named, Place, write_game, write_preface};
use super::{Node, NodeId, Tree};
use crate::pgn::RecordedGame;
use crate::pgn_syntax::positions::Positions;
use crate::pgn_syntax::text::decode;

impl RecordedGame<'_> {
    /// Its tags, moves, comments and variations, to edit or to write. Signs such as `!?` and `±`
    /// become their numbers.
    pub fn tree(&self) -> Tree {
        let outline = self.outline();
        let mut tree = Tree {
            comments_before_tags: decoded(&self.before_tags).map(Cow::into_owned).collect(),
            comments_after_result: decoded(&self.after_result).map(Cow::into_owned).collect(),
            tags: self.tags.iter().map(|tag| ((*tag.name).into(), (*tag.value).into())).collect(),
            ending: self.written_result(),
            nodes: Vec::with_capacity(outline.len()),
            positions: (self.first_position)(self.game()),
        };
        tree.nodes.push(Node::default());
        for index in 1..outline.len() {
            let parent = NodeId(outline.parent(index));
            tree.add(parent, &outline.word(index)).expect("it was played before");
        }
        for (index, node) in tree.nodes.iter_mut().enumerate() {
            node.children.extend(outline.children(index).map(NodeId));
            node.comments_before.extend(outline.comments_before(index).map(Cow::into_owned));
            node.nags_before.extend(outline.nags_before(index));
            node.nags.extend(outline.nags(index));
            node.comments.extend(outline.comments(index).map(Cow::into_owned));
        }
        tree
    }

    /// The PGN that its [`tree`](Self::tree) displays as, in far less memory.
    pub fn pgn(&self) -> impl Display + '_ {
        fmt::from_fn(|f| self.write(f))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outline = self.outline();
        let positions = (self.first_position)(self.game());
        let mut lines = OpenLines { positions, length: 1, starts: vec![0] };
        let tags = self.tags.iter().map(|tag| (&*tag.name, &*tag.value));
        let name = |place: Place| lines.play(place, &outline.word(place.node));
        write_preface(f, decoded(&self.before_tags))?;
        write_game(f, tags, &outline, self.written_result(), decoded(&self.after_result), name)
    }

    fn outline(&self) -> Outline<'_> {
        Outline::new(self.movetext.clone(), self.game.ply())
    }
}

fn decoded<'a>(comments: &'a [&'a [u8]]) -> impl Iterator<Item = Cow<'a, str>> {
    comments.iter().map(|comment| decode(comment))
}

/// The main line and the variations that are being written, each with the positions before and
/// after its last move.
struct OpenLines {
    positions: Box<dyn Positions>,
    length: usize,
    /// The index of each line's first position.
    starts: Vec<usize>,
}

impl OpenLines {
    fn play(&mut self, Place { depth, opens, .. }: Place, text: &str) -> Named<'static> {
        let still_open = depth + usize::from(!opens);
        if let Some(&end) = self.starts.get(still_open) {
            self.starts.truncate(still_open);
            self.positions.truncate(end);
            self.length = end;
        }
        if opens {
            self.starts.push(self.length);
        }
        let from = self.length - 1 - usize::from(opens);
        let number = self.positions.next_move(from);
        let (_, san) = self.positions.play(from, text).expect("it was played before");
        if self.length - self.starts[depth] == 2 {
            self.positions.remove(self.starts[depth]);
        } else {
            self.length += 1;
        }
        (number, san.into())
    }
}
