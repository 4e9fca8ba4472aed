//! Guesses how much must still be taken back before a board is the start.
//!
//! The weights order the work. Pawns go back to their files first, since that needs victims which must
//! then walk home. Then the missing men return and the officers walk, and the pawns close the doors last.

use checkmate_domain::cpu::Cpu;
use checkmate_domain::{Bitboard, Color, Placement, Role, Square, attacks};

use super::officers::{KINDS, home, men_of, pawns_at_home, spread};
use super::past::Past;
use super::pawns::Routing;

const PAWN_STEP: u32 = 1;
const MOVE: u32 = 4;
/// Beside its moves, for a path that officers at home are in the way of, and one that pawns are.
const BLOCKED: [u32; 3] = [0, 12, 28];
const LOST: u32 = 70;
const MISSING_PAWN: u32 = 24;
const MISSING_OFFICER: u32 = 36;
const PROMOTED: u32 = 40;
const PAWN_CAPTURE: u32 = 40;
/// A move towards a square on which a pawn can be restored, which outweighs one away from home.
const APPROACH: u32 = 6;

const MIDDLE: Bitboard = Bitboard(0xffff << 24);

/// 0 only at the start.
#[inline(always)]
pub(super) fn estimate(cpu: impl Cpu, past: &Past, routing: Routing) -> u32 {
    let sides = Color::ALL
        .map(|side| of_pawns(cpu, past, side, routing) + of_officers(cpu, past, side, routing));
    sides[0]
        + sides[1]
        + PAWN_CAPTURE * u32::from(routing.cost)
        + 3 * MOVE * past.forfeited.len() as u32
}

/// The squares of the files in `mask`.
fn files(mask: u8) -> Bitboard {
    Bitboard(u64::from(mask) * 0x0101_0101_0101_0101)
}

#[inline(always)]
fn of_pawns(cpu: impl Cpu, past: &Past, side: Color, routing: Routing) -> u32 {
    let placement = &past.placement;
    let (pawns, taken) = (placement.by_piece(Role::PAWN.of(side)), routing.taken[side.index()]);
    let steps: u32 = pawns.into_iter().map(|it| u32::from(side.rank(it.rank())) - 1).sum();
    let missing = 8 - pawns.len() as u32;
    let approach = if taken == 0 {
        0
    } else {
        // Up to the first of the other side's pawns, which it cannot have passed.
        let (mut edge, mut wanted) = (files(taken) & Bitboard::rank(side.rank(1)), Bitboard::EMPTY);
        for _ in 1..7 {
            edge &= !placement.by_piece(Role::PAWN.of(!side));
            wanted |= edge;
            edge = Bitboard(side.choose(edge.0 << 8, edge.0 >> 8));
        }
        let movers = placement.by_color(!side) & !placement.by_role(Role::PAWN) & !past.unmoved;
        let reaches = |role: Role| {
            (spread(cpu, role, movers & placement.by_role(role), placement.occupied()) & wanted)
                .any()
        };
        if (movers & wanted).any() {
            0
        } else {
            2 - u32::from(Role::ORTHODOX[1..].iter().copied().any(reaches))
        }
    };
    PAWN_STEP * steps + MISSING_PAWN * missing + APPROACH * approach
}

#[inline(always)]
fn of_officers(cpu: impl Cpu, past: &Past, side: Color, routing: Routing) -> u32 {
    let placement = &past.placement;
    let (pawns, own) = (placement.by_role(Role::PAWN), placement.by_color(side));
    let fixed = pawns_at_home(placement, side) | pawns_at_home(placement, !side) | past.unmoved;
    let walls =
        [pawns | past.unmoved | (own & at_home(placement, side)), pawns | past.unmoved, fixed];
    let mut total = 0;
    for kind @ (role, home_files) in KINDS {
        let men = men_of(placement, side, kind);
        let homes = home_files.iter().map(|&file| home(side, file)).collect::<Bitboard>();
        let (mut away, mut open) = (men & !homes, homes & !men);
        while let Some(first) = open.first() {
            if away.is_empty() {
                // It can be restored at home, unless a pawn has to take it elsewhere.
                let door = walk(cpu, role, first.into(), MIDDLE, walls).0.saturating_sub(3 * MOVE);
                total += MISSING_OFFICER + if routing.cost > 0 { door / 2 } else { 0 };
                open ^= first;
                continue;
            }
            let (cost, man) = walk(cpu, role, open, away, walls);
            let man = man.or(away.first()).unwrap_or(first);
            let goal = if open.many() { walk(cpu, role, man.into(), open, walls).1 } else { None };
            (total, away, open) = (total + cost, away ^ man, open ^ goal.unwrap_or(first));
        }
        for man in away {
            let mask = routing.promoted[side.index()];
            let last_rank =
                Bitboard::rank(side.rank(7)) & files(if mask == 0 { u8::MAX } else { mask });
            total += PROMOTED + walk(cpu, role, man.into(), last_rank, walls).0;
        }
    }
    let (king, king_home) = (placement.king(side), home(side, 4));
    if king != king_home {
        let by_pawns = attacks::pawns(!side, pawns & !own);
        let attacked = Role::ORTHODOX[1..].iter().fold(by_pawns, |all, &role| {
            all | spread(cpu, role, placement.by_piece(role.of(!side)), placement.occupied())
        });
        total += walk(
            cpu,
            Role::KING,
            king_home.into(),
            king.into(),
            [walls[0] | attacked, walls[1] | by_pawns, fixed],
        )
        .0;
    }
    total
}

/// The squares of the side's first rank that hold what they began with.
#[inline(always)]
pub(super) fn at_home(placement: &Placement, side: Color) -> Bitboard {
    const FILES: [(Role, u8); 5] = [
        (Role::ROOK, 0x81),
        (Role::KNIGHT, 0x42),
        (Role::BISHOP, 0x24),
        (Role::QUEEN, 0x08),
        (Role::KING, 0x10),
    ];
    let fitting = FILES
        .into_iter()
        .fold(Bitboard::EMPTY, |all, (role, mask)| all | (placement.by_role(role) & files(mask)));
    fitting & placement.by_color(side) & Bitboard::rank(side.rank(0))
}

/// The cost of the way from one of `from` to the nearest of `to`, and that square. Each of the `walls`
/// is tried in turn.
#[inline(always)]
fn walk(
    cpu: impl Cpu,
    role: Role,
    from: Bitboard,
    to: Bitboard,
    walls: [Bitboard; 3],
) -> (u32, Option<Square>) {
    let mut best = (LOST, None);
    for (walls, mut cost) in walls.into_iter().zip(BLOCKED) {
        let (mut seen, mut edge) = (from, from);
        while edge.any() && cost < best.0 {
            if let found @ Some(_) = (edge & to).first() {
                best = (cost, found);
            }
            edge = spread(cpu, role, edge, walls & !to) & !seen;
            (seen, cost) = (seen | edge, cost + MOVE);
        }
    }
    best
}
