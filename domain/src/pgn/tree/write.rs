//! A tree as PGN: its tags in their own order, then strict SAN in lines under 80 characters.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::{NodeId, Tree};
use crate::Color;
use crate::pgn::writer::{Lines, write_tag};
use crate::pgn_syntax::tags::first_tag_line;

/// Moves with their variations and annotations. A node is known by its index, and the start's is 0.
pub(super) trait Annotated {
    /// The first goes on with the same line, and the others are variations.
    fn children(&self, node: usize) -> impl Iterator<Item = usize>;
    fn comments_before(&self, node: usize) -> impl Iterator<Item = Cow<'_, str>>;
    fn nags_before(&self, node: usize) -> impl Iterator<Item = u8>;
    fn nags(&self, node: usize) -> impl Iterator<Item = u8>;
    fn comments(&self, node: usize) -> impl Iterator<Item = Cow<'_, str>>;
}

/// The next move to be written.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub node: usize,
    /// How many variations it stands in.
    pub depth: usize,
    /// Whether it is the first move of its variation.
    pub opens: bool,
}

/// A move's number, the side that plays it, and its SAN.
pub(super) type Named<'a> = ((u32, Color), Cow<'a, str>);

/// What is still to be written.
enum Step<I> {
    /// The moves that follow a node.
    After(usize),
    /// The variations that begin with these nodes.
    Variations(I),
    Close,
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_preface(f, self.comments_before_tags.iter().map(Cow::from))?;
        let afterword = self.comments_after_result.iter().map(Cow::from);
        write_game(f, self.tags(), self, self.ending, afterword, |Place { node, .. }| {
            let number = self.move_number(NodeId(node)).expect("only the start has no move");
            (number, self.nodes[node].san().into())
        })
    }
}

impl Annotated for Tree {
    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].children.iter().map(|child| child.0)
    }

    fn comments_before(&self, node: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.nodes[node].comments_before.iter().map(Cow::from)
    }

    fn nags_before(&self, node: usize) -> impl Iterator<Item = u8> {
        self.nodes[node].nags_before.iter().copied()
    }

    fn nags(&self, node: usize) -> impl Iterator<Item = u8> {
        self.nodes[node].nags.iter().copied()
    }

    fn comments(&self, node: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.nodes[node].comments.iter().map(Cow::from)
    }
}

/// The comments before a game's tags. Other programs take braces there for a game of its own, so
/// they are kept for a comment of several lines.
pub(super) fn write_preface<'a>(
    f: &mut fmt::Formatter<'_>,
    mut comments: impl Iterator<Item = Cow<'a, str>>,
) -> fmt::Result {
    comments.try_for_each(|text| match text.contains(['\n', '\r']) && fits_braces(&text) {
        true => writeln!(f, "{{ {text} }}"),
        false => text.split(['\n', '\r']).try_for_each(|line| writeln!(f, "; {line}")),
    })
}

/// It asks for the `name` of each move once, in the order in which they are written.
pub(super) fn write_game<'a>(
    f: &mut fmt::Formatter<'_>,
    tags: impl Iterator<Item = (&'a str, &'a str)>,
    moves: &impl Annotated,
    ending: &'a str,
    afterword: impl Iterator<Item = Cow<'a, str>>,
    mut name: impl FnMut(Place) -> Named<'a>,
) -> fmt::Result {
    let mut tags = tags.peekable();
    let has_tags = tags.peek().is_some();
    // A result alone would be no game.
    let is_blank = !has_tags && moves.children(0).next().is_none();
    let result = is_blank.then_some(("Result", ending));
    tags.chain(result).try_for_each(|(name, value)| write_tag(f, name, value))?;
    if is_blank || has_tags {
        f.write_char('\n')?;
    }

    let mut movetext = Movetext { lines: Lines::new(f), is_interrupted: true };
    movetext.nags(moves.nags_before(0))?;
    movetext.comments(moves.comments_before(0))?;
    movetext.annotations(moves, 0)?;
    let (mut steps, mut depth) = (vec![Step::After(0)], 0);
    while let Some(step) = steps.pop() {
        let (node, opens) = match step {
            Step::After(node) => {
                let mut children = moves.children(node);
                let Some(next) = children.next() else { continue };
                steps.extend([Step::After(next), Step::Variations(children)]);
                (next, false)
            }
            Step::Variations(mut others) => {
                let Some(first) = others.next() else { continue };
                movetext.interrupt("(")?;
                depth += 1;
                steps.extend([Step::Variations(others), Step::Close, Step::After(first)]);
                (first, true)
            }
            Step::Close => {
                movetext.interrupt(")")?;
                depth -= 1;
                continue;
            }
        };
        movetext.node(moves, node, name(Place { node, depth, opens }))?;
    }
    movetext.lines.word(ending)?;
    movetext.comments(afterword)?;
    f.write_str("\n\n")
}

struct Movetext<'a, 'f> {
    lines: Lines<'a, 'f>,
    /// Whether Black's next move needs its number.
    is_interrupted: bool,
}

impl Movetext<'_, '_> {
    fn node(
        &mut self,
        moves: &impl Annotated,
        node: usize,
        (number, san): Named<'_>,
    ) -> fmt::Result {
        self.nags(moves.nags_before(node))?;
        self.comments(moves.comments_before(node))?;
        match number {
            (number, Color::White) => self.lines.move_number(number, ".")?,
            (number, _) if self.is_interrupted => self.lines.move_number(number, "...")?,
            _ => {}
        }
        self.lines.word(&san)?;
        self.is_interrupted = false;
        self.annotations(moves, node)
    }

    fn annotations(&mut self, moves: &impl Annotated, node: usize) -> fmt::Result {
        self.nags(moves.nags(node))?;
        self.comments(moves.comments(node))
    }

    fn nags(&mut self, mut nags: impl Iterator<Item = u8>) -> fmt::Result {
        nags.try_for_each(|nag| self.lines.word(&format!("${nag}")))
    }

    /// A comment is never folded, since its line ends are a part of it.
    fn comments<'t>(&mut self, comments: impl Iterator<Item = Cow<'t, str>>) -> fmt::Result {
        for text in comments {
            if fits_braces(&text) {
                self.interrupt(&["{ ", &text, " }"].concat())?;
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
