//! How the moves and annotations of a game hang together. It keeps no position and copies no text,
//! so a move takes a tenth of the memory that it takes in a tree.

use std::borrow::Cow;
use std::iter::successors;
use std::mem;

use super::write::Annotated;
use crate::Language;
use crate::move_text::glyphs;
use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::pgn_syntax::replay::in_english;
use crate::pgn_syntax::text::decode;

/// The start is no node's child or sibling, so in a link its index stands for none.
const NONE: u32 = 0;

pub(super) struct Outline<'a> {
    text: &'a [u8],
    language: Language,
    /// The start, and then each move in the order of the text.
    links: Vec<Link>,
    /// In the order of their nodes.
    notes: Vec<(u32, Note)>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    word: Span,
    parent: u32,
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
    first_note: u32,
}

#[derive(Clone, Copy)]
enum Note {
    NagBefore(u8),
    CommentBefore(Span),
    Nag(u8),
    Comment(Span),
}

/// A part of the movetext, which is far shorter than 4 GiB.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
}

impl<'a> Outline<'a> {
    /// The outline of a movetext that has been replayed, and so has no fault.
    pub fn new(mut lexer: Lexer<'a>, plies: usize) -> Self {
        let mut links = Vec::with_capacity(plies + 1);
        links.push(Link::default());
        let outline =
            Self { text: lexer.rest(), language: lexer.language, links, notes: Vec::new() };
        let line = Line { at: 0, has_move: false };
        let mut builder = Builder { outline, line, outer: Vec::new(), waiting: Vec::new() };
        while let Some(lexeme) = lexer.next() {
            match lexeme {
                Lexeme::Move(word) => {
                    builder.play(builder.outline.span(word));
                    let (at, word) = (builder.line.at, decode(word));
                    builder
                        .outline
                        .notes
                        .extend(glyphs::after_move(&word).map(|nag| (at, Note::Nag(nag))));
                }
                Lexeme::Sign(signs) => builder.nags(glyphs::of_signs(&decode(signs))),
                Lexeme::Nag(nag) => builder.note(Note::Nag(nag)),
                Lexeme::Comment(text) | Lexeme::Unread(text) => {
                    builder.note(Note::Comment(builder.outline.span(text.trim_ascii())));
                }
                Lexeme::Open => builder.open(),
                Lexeme::Close => builder.close(),
                Lexeme::UnclosedComment | Lexeme::UnopenedBracket(_) => {}
            }
        }
        builder.settle_notes();
        builder.outline.index_notes();
        builder.outline
    }

    /// How many nodes it has, with the start.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn parent(&self, node: usize) -> usize {
        self.links[node].parent as usize
    }

    /// A node's move as it was written, but with English letters.
    pub fn word(&self, node: usize) -> Cow<'a, str> {
        in_english(self.slice(self.links[node].word), self.language).expect("it was read before")
    }

    fn span(&self, part: &[u8]) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span { start: start as u32, length: part.len() as u32 }
    }

    fn slice(&self, span: Span) -> &'a [u8] {
        &self.text[span.start as usize..][..span.length as usize]
    }

    fn index_notes(&mut self) {
        // What follows a move's variations is met after their notes.
        self.notes.sort_by_key(|&(node, _)| node);
        for (index, &(node, _)) in self.notes.iter().enumerate().rev() {
            self.links[node as usize].first_note = index as u32;
        }
    }

    fn notes(&self, node: usize) -> impl Iterator<Item = Note> {
        let notes = self.notes[self.links[node].first_note as usize..].iter();
        notes.map_while(move |&(owner, note)| (owner as usize == node).then_some(note))
    }
}

impl Annotated for Outline<'_> {
    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let linked = |node: u32| (node != NONE).then_some(node as usize);
        let first = linked(self.links[node].first_child);
        successors(first, move |&child| linked(self.links[child].next_sibling))
    }

    fn comments_before(&self, node: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.notes(node).filter_map(|note| match note {
            Note::CommentBefore(text) => Some(decode(self.slice(text))),
            _ => None,
        })
    }

    fn nags_before(&self, node: usize) -> impl Iterator<Item = u8> {
        self.notes(node).filter_map(|note| match note {
            Note::NagBefore(nag) => Some(nag),
            _ => None,
        })
    }

    fn nags(&self, node: usize) -> impl Iterator<Item = u8> {
        self.notes(node).filter_map(|note| match note {
            Note::Nag(nag) => Some(nag),
            _ => None,
        })
    }

    fn comments(&self, node: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.notes(node).filter_map(|note| match note {
            Note::Comment(text) => Some(decode(self.slice(text))),
            _ => None,
        })
    }
}

struct Builder<'a> {
    outline: Outline<'a>,
    line: Line,
    /// The lines that the open variations have interrupted.
    outer: Vec<Line>,
    /// Notes that stand before the next move, if one comes.
    waiting: Vec<Note>,
}

#[derive(Clone, Copy)]
struct Line {
    /// Its last move, or the node that it starts from.
    at: u32,
    has_move: bool,
}

impl Builder<'_> {
    fn link(&mut self, node: u32) -> &mut Link {
        &mut self.outline.links[node as usize]
    }

    fn play(&mut self, word: Span) {
        let (parent, node) = (self.line.at, self.outline.links.len() as u32);
        self.outline.links.push(Link { word, parent, ..Link::default() });
        let Link { first_child, last_child, .. } = *self.link(parent);
        if first_child == NONE {
            self.link(parent).first_child = node;
            self.link(parent).last_child = node;
        } else if self.outer.is_empty() {
            // A variation may stand before the game's first move, and is still a variation.
            self.link(node).next_sibling = first_child;
            self.link(parent).first_child = node;
        } else {
            self.link(last_child).next_sibling = node;
            self.link(parent).last_child = node;
        }
        self.line = Line { at: node, has_move: true };
        self.take_waiting(|note| match note {
            Note::Nag(nag) => Note::NagBefore(nag),
            Note::Comment(text) => Note::CommentBefore(text),
            before => before,
        });
    }

    fn nags(&mut self, nags: impl Iterator<Item = u8>) {
        nags.for_each(|nag| self.note(Note::Nag(nag)));
    }

    fn note(&mut self, note: Note) {
        let Line { at, has_move } = self.line;
        let Link { parent, next_sibling, .. } = *self.link(at);
        let follows_variations = next_sibling != NONE && self.link(parent).first_child == at;
        let waits = match note {
            Note::Comment(text) if text.length == 0 => return,
            _ if !has_move => !self.outer.is_empty(),
            Note::Nag(nag) => follows_variations && glyphs::BEFORE_A_MOVE.contains(&nag),
            _ => follows_variations,
        };
        if waits { self.waiting.push(note) } else { self.outline.notes.push((at, note)) }
    }

    fn open(&mut self) {
        let Line { at, has_move } = self.line;
        if has_move {
            self.settle_notes();
        }
        let start = if has_move { self.link(at).parent } else { at };
        self.outer.push(mem::replace(&mut self.line, Line { at: start, has_move: false }));
    }

    fn close(&mut self) {
        if self.line.has_move {
            self.settle_notes();
        }
        self.line = self.outer.pop().unwrap_or(self.line);
        // Brackets with no move in them are as good as none. Within others, their notes wait on.
        if self.line.has_move || self.outer.is_empty() {
            mem::take(&mut self.waiting).into_iter().for_each(|note| self.note(note));
        }
    }

    /// No move follows the waiting notes, so they are the last move's.
    fn settle_notes(&mut self) {
        self.take_waiting(|note| note);
    }

    fn take_waiting(&mut self, placed: fn(Note) -> Note) {
        self.outline.notes.extend(self.waiting.drain(..).map(|note| (self.line.at, placed(note))));
    }
}
