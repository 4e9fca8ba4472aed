//! Where the officers can have come from, past the men that have never moved.

use checkmate_domain::cpu::Cpu;
use checkmate_domain::{Bitboard, Color, Placement, Role, Square, attacks, with_cpu};

/// The officers that can stand for each other, each with the files on which they start.
pub(super) const KINDS: [(Role, &[u8]); 5] = [
    (Role::QUEEN, &[3]),
    (Role::ROOK, &[0, 7]),
    (Role::BISHOP, &[2]),
    (Role::BISHOP, &[5]),
    (Role::KNIGHT, &[1, 6]),
];

pub(super) fn home(side: Color, file: u8) -> Square {
    Square::ALL[usize::from(8 * side.rank(0) + file)]
}

/// The men of one of the [`KINDS`].
#[inline]
pub(super) fn men_of(placement: &Placement, side: Color, (role, files): (Role, &[u8])) -> Bitboard {
    let men = placement.by_piece(role.of(side));
    match role {
        Role::BISHOP if Bitboard::DARK.contains(home(side, files[0])) => men & Bitboard::DARK,
        Role::BISHOP => men & !Bitboard::DARK,
        _ => men,
    }
}

/// The squares one move from any of `squares`, for an officer or a king that cannot pass `walls`.
#[inline(always)]
pub(super) fn spread(cpu: impl Cpu, role: Role, squares: Bitboard, walls: Bitboard) -> Bitboard {
    !walls
        & match role {
            Role::KNIGHT => attacks::knights(squares),
            Role::BISHOP => cpu.sliding_attacks(Bitboard::EMPTY, squares, walls),
            Role::ROOK => cpu.sliding_attacks(squares, Bitboard::EMPTY, walls),
            Role::QUEEN => cpu.sliding_attacks(squares, squares, walls),
            _ => attacks::kings(squares),
        }
}

pub(super) fn pawns_at_home(placement: &Placement, side: Color) -> Bitboard {
    placement.by_piece(Role::PAWN.of(side)) & Bitboard::rank(side.rank(1))
}

/// The men that have never moved: pawns at home, the bishops that those shut in, and the kings and
/// rooks on `unmoved`.
pub(super) fn walls(placement: &Placement, unmoved: Bitboard) -> Bitboard {
    Color::ALL.into_iter().fold(unmoved, |walls, side| {
        let pawns = pawns_at_home(placement, side);
        let is_shut_in = |&it: &Square| (attacks::pawn(side, it) & !pawns).is_empty();
        let bishops =
            [home(side, 2), home(side, 5)].into_iter().filter(is_shut_in).collect::<Bitboard>();
        walls | pawns | (bishops & placement.by_piece(Role::BISHOP.of(side)))
    })
}

/// Where each of one side's men can ever have stood, given the [`walls`].
#[derive(Clone, Copy)]
pub(super) struct Regions {
    /// By the file on which it starts.
    original: [Bitboard; 8],
    /// By its place among the [`KINDS`].
    promoted: [Bitboard; 5],
    /// Where the other side's pawns can have taken something.
    exposed: Bitboard,
}

/// What one side's officers ask of the pawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    /// How many of them must be promoted ones, and how many of those are bishops on light squares and on dark.
    pub promotions: u8,
    pub bishops: [u8; 2],
    /// The homes of those that are missing, and that no pawn can have taken.
    pub wasted: Bitboard,
    /// The homes of those that cannot have got out, so that a promoted one must stand for each.
    pub replaced: Bitboard,
    /// Those of the kinds that have a promoted one.
    pub suspects: Bitboard,
}

impl Regions {
    pub fn of(side: Color, walls: Bitboard) -> Self {
        let flood = |role, mut region: Bitboard, walls: Bitboard| loop {
            let wider = region | with_cpu!(|cpu| spread(cpu, role, region & !walls, walls));
            if wider == std::mem::replace(&mut region, wider) {
                return region;
            }
        };
        let (seventh, last) = (Bitboard::rank(side.rank(6)), Bitboard::rank(side.rank(7)));
        let promotion_squares = attacks::kings(seventh & !walls) & last & !walls;
        let mut original = [Bitboard::EMPTY; 8];
        for (role, file) in
            KINDS.into_iter().flat_map(|(role, files)| files.iter().map(move |&file| (role, file)))
        {
            original[usize::from(file)] = flood(role, home(side, file).into(), walls);
        }
        let other_king = walls & home(!side, 4);
        let forbidden = attacks::pawns(!side, walls & seventh) | attacks::kings(other_king);
        original[4] = flood(Role::KING, home(side, 4).into(), walls | forbidden);
        let pawn_squares = !walls & !last & !Bitboard::rank(side.rank(0));
        Self {
            original,
            promoted: KINDS.map(|(role, _)| flood(role, promotion_squares, walls)),
            exposed: attacks::pawns(!side, pawn_squares | seventh),
        }
    }

    /// Or else the squares of men that cannot all have got there.
    pub fn needs(&self, placement: &Placement, side: Color) -> Result<Needs, Bitboard> {
        let mut needs = Needs::default();
        if !self.original[4].contains(placement.king(side)) {
            return Err(placement.king(side).into());
        }
        for (kind, promoted) in KINDS.into_iter().zip(self.promoted) {
            let (men, (role, files)) = (men_of(placement, side, kind), kind);
            let regions = || files.iter().map(|&file| self.original[usize::from(file)]);
            let most_original = |men: Bitboard| {
                let in_any = regions().fold(Bitboard::EMPTY, |all, it| all | (it & men));
                regions().filter(|&it| (it & men).any()).count().min(in_any.len())
            };
            let unpromoted = men & !promoted;
            if most_original(unpromoted) < unpromoted.len() {
                let outside = regions().fold(unpromoted, |left, it| left & !it);
                return Err(outside.first().map_or(unpromoted, Bitboard::of));
            }
            let extra = (men.len() - most_original(men)) as u8;
            needs.promotions += extra;
            if role == Role::BISHOP {
                needs.bishops[usize::from(Bitboard::DARK.contains(home(side, files[0])))] = extra;
            }
            needs.suspects |= if extra > 0 { men } else { Bitboard::EMPTY };
            for (&file, region) in files.iter().zip(regions()).filter(|it| (it.1 & men).is_empty())
            {
                let home = Bitboard::of(home(side, file));
                needs.wasted |=
                    if (region & self.exposed).is_empty() { home } else { Bitboard::EMPTY };
                needs.replaced |= if extra > 0 { home } else { Bitboard::EMPTY };
            }
        }
        Ok(needs)
    }

    /// A queen that is shut in on her first rank has passed neither her king nor a rook, since castling
    /// cannot go past her. Or else the squares of the men that show otherwise.
    pub fn check_order(&self, placement: &Placement, side: Color) -> Result<(), Bitboard> {
        let (corridor, king) = (self.original[3], placement.king(side));
        let queen = (placement.by_piece(Role::QUEEN.of(side)) & corridor).first();
        let Some(queen) = queen.filter(|_| (corridor & !Bitboard::rank(side.rank(0))).is_empty())
        else {
            return Ok(());
        };
        let rooks = placement.by_piece(Role::ROOK.of(side)) & corridor;
        let to_her_left = rooks.into_iter().filter(|it| it.file() < queen.file()).count();
        if corridor.contains(king) && king.file() < queen.file() {
            Err(Bitboard::of(queen) | king)
        } else if rooks.many() && to_her_left != 1 {
            Err(rooks | queen)
        } else {
            Ok(())
        }
    }
}
