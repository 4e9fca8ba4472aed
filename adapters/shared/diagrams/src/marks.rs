//! An explanation as arrows, pins and crosses. The web page draws the same ones.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use checkmate_domain::Square;
use checkmate_domain::detector::{Closure, Explanation, Obstacle};

use super::View;

/// A glow under each king that is attacked.
pub(super) fn beneath_pieces(
    explanation: &Explanation,
    view: View,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let Some(king) = explanation.king.filter(|_| !explanation.checkers.is_empty()) else {
        return Ok(());
    };
    writeln!(
        f,
        r##"<radialGradient id="glow" r=".54"><stop offset=".25" stop-color="#f0281c"/><stop offset="1" stop-color="#f0281c" stop-opacity="0"/></radialGradient>"##
    )?;
    let other = explanation.other_check.as_ref().map(|&(other, _)| other);
    [king].into_iter().chain(other).try_for_each(|king| {
        let (x, y) = view.corner(king.square);
        writeln!(f, r#"<rect x="{x}" y="{y}" width="100" height="100" fill="url(#glow)"/>"#)
    })
}

pub(super) fn above_pieces(
    explanation: &Explanation,
    view: View,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    marks(explanation).into_iter().try_for_each(|mark| mark.draw(view, f))
}

/// In the order of drawing, so crosses lie on top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    /// From a piece to the square round the king that it closes.
    Guard(Square, Square),
    /// From a piece to the king that it would attack if a defender moved.
    Pin(Square, Square),
    Attack(Square, Square),
    Escape(Square, Square),
    /// The king would be attacked there.
    Closed(Square),
    /// The king's own piece is in the way.
    Blocked(Square),
}

fn marks(explanation: &Explanation) -> BTreeSet<Mark> {
    let Explanation { king, checkers, other_check, flights, defences, escapes, stuck, .. } =
        explanation;
    let mut marks = BTreeSet::new();
    let Some(king) = king.map(|king| king.square) else { return marks };

    marks.extend(checkers.iter().map(|checker| Mark::Attack(checker.square, king)));
    if let Some((other, checkers)) = other_check {
        marks.extend(checkers.iter().map(|checker| Mark::Attack(checker.square, other.square)));
    }
    marks.extend(stuck.iter().flat_map(|it| &it.by).map(|pinner| Mark::Pin(pinner.square, king)));
    marks.extend(
        escapes.iter().map(|escape| Mark::Escape(escape.piece.square, escape.by_move.to())),
    );
    for flight in flights {
        if flight.reason == Closure::Occupied {
            marks.insert(Mark::Blocked(flight.square));
            continue;
        }
        marks.insert(Mark::Closed(flight.square));
        // A piece that gives check has its arrow already.
        if !flight.by.iter().any(|guard| checkers.contains(guard)) {
            marks.extend(flight.by.first().map(|guard| Mark::Guard(guard.square, flight.square)));
        }
    }
    for defence in defences.iter().filter(|defence| defence.reason != Obstacle::DoubleCheck) {
        marks.extend(defence.by.iter().map(|pinner| Mark::Pin(pinner.square, king)));
    }
    marks
}

impl Mark {
    fn draw(self, view: View, f: &mut Formatter<'_>) -> fmt::Result {
        let (class, color, from, to) = match self {
            Self::Guard(from, to) => ("guard", "#e08600", Some(from), to),
            Self::Pin(from, to) => ("pin", "#8b3fd1", Some(from), to),
            Self::Attack(from, to) => ("attack", "#d92d20", Some(from), to),
            Self::Escape(from, to) => ("escape", "#15883e", Some(from), to),
            Self::Closed(square) => ("closed", "#d92d20", None, square),
            Self::Blocked(square) => ("blocked", "#4a5565", None, square),
        };
        let (end_x, end_y) = view.corner(to);
        let Some(from) = from else {
            // In the corner, where it hides neither a piece nor an arrow's head.
            let (x, y) = (end_x + 83, end_y + 17);
            return writeln!(
                f,
                r##"<g class="{class}" data-to="{to}" opacity=".85" transform="translate({x} {y})"><circle r="13" fill="{color}"/><path d="M-5-5 5 5M5-5-5 5" stroke="#fff" stroke-width="4" stroke-linecap="round"/></g>"##
            );
        };

        // Drawn to the right from the middle of `from`, then turned.
        let (x, y) = view.corner(from);
        let (across, down) = (f64::from(end_x - x), f64::from(end_y - y));
        let (length, angle) = (across.hypot(down), down.atan2(across).to_degrees());
        let (x, y) = (x + 50, y + 50);
        write!(
            f,
            r#"<path class="{class}" data-from="{from}" data-to="{to}" opacity=".85" transform="translate({x} {y}) rotate({angle:.1})" "#
        )?;
        let (shaft, head, tip) = match self {
            Self::Pin(..) => {
                let end = length - 30.0;
                return writeln!(
                    f,
                    r#"d="M30 0H{end:.0}" stroke="{color}" stroke-width="7" stroke-dasharray="1 14" stroke-linecap="round"/>"#
                );
            }
            Self::Guard(..) => (3.5, 12.0, length - 20.0),
            Self::Escape(..) => (7.0, 19.0, length - 6.0),
            _ => (7.0, 19.0, length - 20.0),
        };
        let neck = tip - head * 1.6;
        writeln!(
            f,
            r#"d="M26 -{shaft}H{neck:.0}V-{head}L{tip:.0} 0 {neck:.0} {head}V{shaft}H26z" fill="{color}"/>"#
        )
    }
}
