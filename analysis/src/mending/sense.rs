//! How much a line looks like a game that was played. Where two repairs are as like the writing, the
//! wrong one tends to leave a piece hanging for several moves, with neither player noticing.

use checkmate_domain::{Bitboard, Color, Move, Role, SearchLine, Square};

use super::slip::Cost;

/// What it costs to leave so many pawns' worth untaken.
const OVERLOOKED: [Cost; 6] = [0, 5, 12, 18, 20, 24];

/// What speaks against playing `m` in the position of `line`, after `last`.
pub(super) fn oddness(line: &dyn SearchLine, m: Move, last: Option<Move>) -> Cost {
    let us = line.turn();
    let occupied = line.by_color(us) | line.by_color(!us);
    let gain = |m: Move| {
        let is_guarded = line.attackers(m.to(), !us, occupied ^ m.from()).any();
        m.captured().map_or(0, worth).saturating_sub(if is_guarded { worth(m.role()) } else { 0 })
    };
    let captures = line.moves_between(line.by_color(us), line.by_color(!us));
    let on_offer = captures.into_iter().map(gain).max().unwrap_or(0);
    let of = |pawns: usize| OVERLOOKED[pawns.min(OVERLOOKED.len() - 1)];
    let overlooked = of(on_offer.saturating_sub(m.captured().map_or(0, worth)));
    // What was offered was a gift, unless it pays for what has just been taken.
    let given = of(on_offer.saturating_sub(last.and_then(Move::captured).map_or(0, worth)));
    (if line.gives_check(m) { overlooked / 3 } else { overlooked }) + given / 2 + style(line, m)
}

/// Players develop, head for the centre, shelter their kings, and promote to queens.
fn style(line: &dyn SearchLine, m: Move) -> Cost {
    let us = line.turn();
    if m.castling_side().is_some() || m.captured().is_some() && m.promotion().is_none() {
        return 0;
    }
    let (from, to) = (m.from().relative_to(us), m.to().relative_to(us));
    let has_queens = Color::ALL.iter().all(|&side| line.squares(Role::QUEEN.of(side)).any());
    let is_early = (line.by_color(us) | line.by_color(!us)).len() > 24;
    let retreat = Cost::from(to.rank() < from.rank());
    match m.role() {
        Role::PAWN if m.promotion().is_some_and(|role| role != Role::QUEEN) => 35,
        Role::PAWN => 3 + Cost::from(to.file() == 5) * 3,
        Role::KNIGHT => 3 * remoteness(to) + 2 * retreat,
        Role::BISHOP => 2 * remoteness(to) + 2 * retreat + 2,
        Role::KING if has_queens && is_early => 12 + 5 * Cost::from(to.rank() > 0),
        Role::KING if has_queens => 8,
        Role::KING => 2 * remoteness(to),
        Role::ROOK => {
            let is_closed = (line.squares(Role::PAWN.of(us)) & Bitboard::file(to.file())).any();
            4 + 4 * Cost::from(is_closed) + 4 * Cost::from(is_early && to.rank() > 0)
        }
        _ => 5 + remoteness(to),
    }
}

/// From 0 in the centre to 3 on the edge.
fn remoteness(square: Square) -> Cost {
    let from_middle = |line: u8| line.max(7 - line) - 4;
    from_middle(square.file()).max(from_middle(square.rank())).into()
}

fn worth(role: Role) -> usize {
    match role {
        Role::PAWN => 1,
        Role::ROOK => 5,
        Role::QUEEN => 9,
        _ => 3,
    }
}
