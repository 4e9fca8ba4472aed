//! A tree as PGN: its tags in their own order, then strict SAN in lines under 80 characters.

use std::fmt::{self, Write};

use super::{Node, NodeId, Tree};
use crate::Color;
use crate::pgn::writer::{Lines, write_tag};
use crate::pgn_syntax::tags::first_tag_line;

/// What is still to be written.
enum Step {
    /// The moves that follow a node.
    After(NodeId),
    /// The variation that begins with a node.
    Open(NodeId),
    Close,
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = &self[Self::START];
        // A result alone would be no game.
        let is_blank = self.tags.is_empty() && start.children.is_empty();
        let result = is_blank.then_some(("Result", self.ending));
        self.tags().chain(result).try_for_each(|(name, value)| write_tag(f, name, value))?;
        if is_blank || !self.tags.is_empty() {
            f.write_char('\n')?;
        }

        let mut movetext = Movetext { lines: Lines::new(f), is_interrupted: true };
        // A line comment that came first would be taken for a part of the header.
        if start.comments_before.iter().chain(&start.comments).any(|text| !fits_braces(text)) {
            movetext.lines.word("{}")?;
        }
        movetext.comments(&start.comments_before)?;
        movetext.annotations(start)?;
        let mut steps = vec![Step::After(Self::START)];
        while let Some(step) = steps.pop() {
            let (node, variations) = match step {
                Step::After(node) => match self[node].children.split_first() {
                    Some((&next, variations)) => (next, variations),
                    None => continue,
                },
                Step::Open(node) => {
                    movetext.interrupt("(")?;
                    steps.push(Step::Close);
                    (node, &[][..])
                }
                Step::Close => {
                    movetext.interrupt(")")?;
                    continue;
                }
            };
            movetext.node(&self[node], self.move_number(node))?;
            steps.push(Step::After(node));
            steps.extend(variations.iter().rev().map(|&first| Step::Open(first)));
        }
        movetext.lines.word(self.ending)?;
        f.write_str("\n\n")
    }
}

struct Movetext<'a, 'f> {
    lines: Lines<'a, 'f>,
    /// Whether Black's next move needs its number.
    is_interrupted: bool,
}

impl Movetext<'_, '_> {
    fn node(&mut self, node: &Node, number: Option<(u32, Color)>) -> fmt::Result {
        self.comments(&node.comments_before)?;
        match number {
            Some((number, Color::White)) => self.lines.move_number(number, ".")?,
            Some((number, _)) if self.is_interrupted => self.lines.move_number(number, "...")?,
            _ => {}
        }
        self.lines.word(&node.san)?;
        self.is_interrupted = false;
        self.annotations(node)
    }

    fn annotations(&mut self, node: &Node) -> fmt::Result {
        node.nags.iter().try_for_each(|nag| self.lines.word(&format!("${nag}")))?;
        self.comments(&node.comments)
    }

    /// A comment is never folded, since its line ends are a part of it.
    fn comments(&mut self, comments: &[String]) -> fmt::Result {
        for text in comments {
            if fits_braces(text) {
                self.interrupt(&["{ ", text, " }"].concat())?;
                continue;
            }
            for line in text.split(['\n', '\r']) {
                self.interrupt(&["; ", line].concat())?;
                self.lines.end()?;
            }
        }
        Ok(())
    }

    fn interrupt(&mut self, word: &str) -> fmt::Result {
        self.is_interrupted = true;
        self.lines.word(word)
    }
}

/// PGN has no escape for `}`. And a `{` after a line like a tag would begin the next game's comment.
fn fits_braces(text: &str) -> bool {
    let before_brace = text.rfind('{').map_or(0..0, |brace| brace.min(1)..brace);
    !text.contains('}') && first_tag_line(text.as_bytes(), before_brace).is_none()
}
