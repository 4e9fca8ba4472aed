//! Spares the quick test the ordinary positions, in which it is sure to prove nothing.
//!
//! `is_unwinnable_fast` plays the forced moves, and then has two kinds of proof. Either every line
//! soon ends, or the pawns are locked. So one line that goes on, among pawns that are not locked,
//! settles its answer in a twentieth of its time.

use std::ops::ControlFlow::Break;

use checkmate_domain::cpu::Cpu;
use checkmate_domain::{Bitboard, Color, Position, Role, with_cpu};

use crate::walk_limit::{FORCED_PLIES, PLIES};

/// How far it looks unless many pawns are blocked.
const USUAL_PLIES: u8 = 7;

/// Whether the quick test cannot rule out a mate by `side`. False says nothing.
pub(crate) fn is_open(position: &Position, side: Color) -> bool {
    let mut position = *position;
    for _ in 0..FORCED_PLIES {
        match with_cpu!(|cpu| (position.count_moves_with(cpu) == 1).then(|| first_move(
            cpu,
            &position,
            Bitboard::ALL
        ))) {
            Some(Some(next)) => position = next,
            _ if !has_many_blocked_pawns(&position, side) => {
                return goes_on(position, side, USUAL_PLIES);
            }
            _ => return has_lone_pawn(&position) && goes_on(position, side, PLIES),
        }
    }
    false
}

/// Whether one line still has a move after `plies`, and `side` the material to mate.
fn goes_on(start: Position, side: Color, plies: u8) -> bool {
    let quietly =
        |it: Position, _| with_cpu!(|cpu| first_move(cpu, &it, !it.placement().occupied()));
    (0..=plies).try_fold(start, quietly).is_some_and(|last| last.has_winning_material(side))
}

/// The position after any one move to `targets`.
#[inline(always)]
fn first_move(cpu: impl Cpu, position: &Position, targets: Bitboard) -> Option<Position> {
    let first = position.try_for_each_move_between(cpu, Bitboard::ALL, targets, Break);
    first.break_value().map(|m| position.play(m))
}

fn has_many_blocked_pawns(position: &Position, side: Color) -> bool {
    let placement = position.placement();
    let (pawns, kings) = (placement.by_role(Role::PAWN), placement.by_role(Role::KING));
    let ours = (pawns & placement.by_color(side)).0;
    let stopped = Bitboard(side.choose(ours << 8, ours >> 8)) & placement.by_color(!side);
    (stopped & (pawns | kings)).len() >= (pawns.len() / 2).saturating_sub(2).max(1)
}

/// Whether some file has pawns of one side only, not counting those that are about to promote.
fn has_lone_pawn(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|side| {
        let pawns = position.placement().by_piece(Role::PAWN.of(side));
        let counted = pawns & !Bitboard::rank(side.rank(6));
        counted.0.to_le_bytes().into_iter().fold(0, |files, rank| files | rank)
    });
    white != black
}

#[cfg(test)]
mod tests {
    use checkmate_analysis::winnability::is_wide_open;
    use checkmate_domain::{Color, Position, Role};

    use super::is_open;
    use crate::{board, walk_limit};

    /// Seeded games from locked, forced and bare positions meet the draws that real games do.
    #[test]
    fn it_spares_the_quick_test_no_position_that_it_would_prove() {
        let starts = [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1",
            "4k3/1p3p2/8/2p1p2p/p1P1P2P/P4P2/1P6/4K3 w - - 0 1",
            "k1b5/1p1p4/1P1P4/1p1p1p1p/1P1P1P1P/8/8/4K2n w - - 0 1",
            "7k/5Q2/6p1/6Pp/7P/8/r7/7K w - - 0 1",
            "8/2k5/8/8/3p4/1p6/pP1P4/K7 w - - 0 1",
        ];
        let (mut rng, mut spared, mut proven) = (fastrand::Rng::with_seed(3), 0, 0);
        for start in starts.into_iter().cycle().take(90) {
            let mut position: Position = start.parse().unwrap();
            for _ in 0..120 {
                let is_proven = Color::ALL.map(|side| {
                    let board = board::seen_by(&position, side).filter(walk_limit::is_short);
                    let is_proven = board
                        .is_some_and(|it| chasolver::is_unwinnable_fast(&it, chess::Color::White));
                    assert!(!(is_proven && is_open(&position, side)), "{side} in {position}");
                    proven += usize::from(is_proven && position.has_winning_material(side));
                    spared += usize::from(is_open(&position, side));
                    is_proven
                });
                let has_roamers = [Role::QUEEN, Role::ROOK, Role::KNIGHT]
                    .iter()
                    .any(|&it| position.placement().by_role(it).any());
                let is_lost = is_proven == [true; 2] && !has_roamers && is_wide_open(&position);
                assert!(!is_lost, "{position} is dead");
                let Some(m) = rng.choice(position.legal_moves()) else { break };
                position = position.play(m);
            }
        }
        assert!(spared > 5_000 && proven > 1_000, "{spared} spared, {proven} proven");
    }
}
