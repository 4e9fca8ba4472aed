//! What one word of a scoresheet says.

use checkmate_domain::{Language, Move, Role, SearchLine, Signs};

use super::shape::Shape;
use super::slip::{self, Cost, Slip};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Writing {
    /// The ways to read it, the usual one first. With none, it says nothing.
    pub shapes: Vec<Shape>,
    pub signs: Signs,
    /// Why it is no move as it stands.
    pub flaw: Option<Slip>,
    /// Whether it is a word of plain language, such as `resigns`.
    pub is_remark: bool,
}

/// The one legal move that a word says.
pub(super) struct Said {
    pub played: Move,
    /// What speaks against it, signs aside.
    pub doubt: Cost,
}

impl Writing {
    /// A word that says nothing.
    pub fn blank() -> Self {
        Self { flaw: Some(Slip::Unreadable), ..Self::default() }
    }

    /// `line` gives the pieces.
    pub fn of(word: &str, language: Language, line: &dyn SearchLine) -> Self {
        let signs = Signs::of(word);
        let read = |language: Language| line.parse_move(&language.to_english(word).ok()?);
        if let Some(shapes) = read(language).map(Shape::all_of) {
            return if shapes.is_empty() {
                Self::blank()
            } else {
                Self { shapes, signs, ..Self::default() }
            };
        }
        let mut shapes = Vec::new();
        for shape in Language::all().filter_map(read).flat_map(Shape::all_of) {
            shapes.extend((!shapes.contains(&shape)).then_some(shape));
        }
        if !shapes.is_empty() {
            return Self { shapes, signs, flaw: Some(Slip::OtherLanguage), is_remark: false };
        }
        if word.chars().count() > 3 && word.chars().all(|c| c.is_alphabetic() && c != 'x') {
            return Self { is_remark: true, ..Self::blank() };
        }
        let Some(shape) = Shape::made_out(word) else { return Self::blank() };
        let is_short =
            shape.role == Some(Role::PAWN) && shape.from_file.is_some() && !word.contains('?');
        let flaw =
            if is_short && shape.rank.is_none() { Slip::ShortCapture } else { Slip::Unreadable };
        Self { shapes: vec![shape], signs, flaw: Some(flaw), is_remark: false }
    }

    pub fn is_blank(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Whether the two may be the same move. A blank is like no other.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.shapes.iter().any(|one| other.shapes.iter().any(|it| it.agrees_with(one)))
    }

    /// The move that it says in the position of `line`, if that is one and no more.
    pub fn said(&self, line: &dyn SearchLine) -> Option<Said> {
        let mut found = None;
        for (place, shape) in self.shapes.iter().enumerate() {
            let rivals = shape.rivals(line);
            for &played in rivals.iter().filter(|&&m| shape.fits(m)) {
                let is_long = shape.from_file.and(shape.from_rank).is_some();
                let is_needless = rivals.len() == 1 && shape.names_origin() && !is_long;
                // A bishop has to stand in for the pawn of `bxc3`.
                let is_second_best = place > 0 && self.flaw.is_none();
                let doubt = slip::NEEDLESS_ORIGIN * Cost::from(is_needless || is_second_best);
                if found.replace(Said { played, doubt }).is_some() {
                    return None;
                }
            }
            if found.is_some() && self.flaw.is_none() {
                break;
            }
        }
        found
    }

    /// What it costs to take it for `m`, one of the `legal` moves, and the slip if there is one.
    pub fn distance(&self, m: Move, legal: &[Move]) -> (Cost, Option<Slip>) {
        let measured = self.shapes.iter().map(|shape| (shape.distance(m), shape));
        let Some(((cost, kind), shape)) = measured.min_by_key(|((cost, _), _)| *cost) else {
            return (slip::UNKNOWN_MOVE + slip::STRAY_WORD * Cost::from(self.is_remark), self.flaw);
        };
        let is_twin = |other: &&Move| {
            let starts_as_written = shape.from_file.is_none_or(|file| file == other.from().file())
                && shape.from_rank.is_none_or(|rank| rank == other.from().rank());
            (other.role(), other.to()) == (m.role(), m.to())
                && other.from() != m.from()
                && starts_as_written
        };
        let is_ambiguous = m.role() != Role::PAWN
            && !shape.is_drop
            && legal.iter().any(|it| is_twin(&it) && it.arriving().is_none());
        match (cost, self.flaw) {
            (0, Some(_)) => (slip::INCOMPLETE, self.flaw),
            (0, None) if is_ambiguous => (slip::INCOMPLETE, Some(Slip::WrongOrigin)),
            (0, None) => (0, None),
            // A word that is no move is wrong already, and may as well be wrong twice.
            (_, Some(_)) => (slip::INCOMPLETE + cost - slip::WRONG_ORIGIN, Some(Slip::Unreadable)),
            (_, None) if is_ambiguous && kind != Slip::WrongOrigin => {
                (cost + slip::WRONG_ORIGIN, Some(kind))
            }
            (_, None) => (cost, Some(kind)),
        }
    }
}
