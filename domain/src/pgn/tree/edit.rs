//! Changing a tree. Its moves stay legal, and its main line free of passes.

use super::{Node, NodeId, Tree};
use crate::pgn::GameResult;
use crate::pgn::writer::{own_tag_name, start_tags};
use crate::variants::Rules;
use crate::{IllegalMove, PositionError};

impl Tree {
    /// A game with no moves, from `fen` or from the variant's start.
    pub fn new(rules: Rules, fen: Option<&str>) -> Result<Self, PositionError> {
        let (game, _warnings) = rules.start(fen)?;
        let ending = GameResult::Unknown.as_str();
        let tags = [("Result", ending.to_owned())].into_iter().chain(start_tags(&*game));
        Ok(Self {
            comments_before_tags: Vec::new(),
            comments_after_result: Vec::new(),
            tags: tags.map(|(name, value)| (name.to_owned(), value)).collect(),
            ending,
            nodes: vec![Node::default()],
            positions: (rules.first_position)(&*game),
        })
    }

    /// Sets a tag, as [`Export::tag`](crate::pgn::Export::tag) does. A new one comes last.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        if let Some(name) = own_tag_name(name) {
            self.put_tag(name, value.into());
        }
    }

    /// Removes a tag that [`set_tag`](Self::set_tag) could have set.
    pub fn remove_tag(&mut self, name: &str) {
        if own_tag_name(name).is_some() {
            self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        }
    }

    /// Sets the result, in the tag and after the moves. No other edit changes it.
    pub fn set_result(&mut self, result: impl Into<GameResult>) {
        self.ending = result.into().as_str();
        self.put_tag("Result".to_owned(), self.ending.to_owned());
    }

    /// The node for the move `text` after `parent`. If it is new, it goes on with a line that ends
    /// there, and otherwise opens the last variation. Off the main line, `--` passes.
    pub fn play(&mut self, parent: NodeId, text: &str) -> Result<NodeId, IllegalMove> {
        if self.main_line().last().unwrap_or(Self::START) == parent {
            self.game_from(parent).read_move(text)?;
        }
        let node = self.add(parent, text)?;
        let known = self[parent].children.iter().find(|&&it| self[it].played == self[node].played);
        match known.copied() {
            Some(known) => {
                self.nodes.truncate(node.0);
                self.positions.truncate(node.0);
                Ok(known)
            }
            None => {
                self[parent].children.push(node);
                Ok(node)
            }
        }
    }

    /// Makes a move the first of those that follow its parent. Like [`remove`](Self::remove), it
    /// gives false and changes nothing if that would put a pass on the main line.
    pub fn promote(&mut self, node: NodeId) -> bool {
        self.rearrange(node, |siblings, place| siblings[..=place].rotate_right(1))
    }

    /// Takes a move out of the game, with all that follows it. Its next variation takes its place.
    pub fn remove(&mut self, node: NodeId) -> bool {
        self.rearrange(node, |siblings, place| _ = siblings.remove(place))
    }

    /// A new node, which its parent does not list yet.
    pub(super) fn add(&mut self, parent: NodeId, text: &str) -> Result<NodeId, IllegalMove> {
        let (played, san) = self.positions.play(parent.0, text)?;
        self.nodes.push(Node { played, san, parent: Some(parent), ..Node::default() });
        Ok(NodeId(self.nodes.len() - 1))
    }

    fn rearrange(&mut self, node: NodeId, change: impl FnOnce(&mut Vec<NodeId>, usize)) -> bool {
        let Some(parent) = self[node].parent else { return false };
        let before = self[parent].children.clone();
        let Some(place) = before.iter().position(|&sibling| sibling == node) else { return false };
        change(&mut self[parent].children, place);
        let is_playable = self.main_line().all(|node| self[node].played.is_some());
        if !is_playable {
            self[parent].children = before;
        }
        is_playable
    }

    fn put_tag(&mut self, name: String, value: String) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some(tag) => tag.1 = value,
            None => self.tags.push((name, value)),
        }
    }
}
