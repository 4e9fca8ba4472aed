//! What can be seen of a move of standard chess at a glance.

use checkmate_domain::{Bitboard, CastlingSide, Color, Move, Role, SearchLine, Square, attacks};

const ROLES: [Role; 6] =
    [Role::PAWN, Role::KNIGHT, Role::BISHOP, Role::ROOK, Role::QUEEN, Role::KING];
const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 20];
const PAWN: usize = 0;
const KING: usize = 5;
/// The six pieces, and pawn and king again for the ending.
const KINDS: usize = 8;

/// How many traits there are, with each of their values counted.
pub const TRAITS: usize = KINDS * 30 + 97;

/// A position, with what all of its moves have in common. The arrays are in the order of `ROLES`.
#[derive(Debug)]
pub struct Scene {
    us: Color,
    ours: [Bitboard; 6],
    theirs: [Bitboard; 6],
    occupied: Bitboard,
    /// What the opponent attacks with each kind of piece, and with any.
    attacked_by: [Bitboard; 6],
    attacked: Bitboard,
    /// What the mover guards, guards twice, and guards with a pawn.
    guarded: [Bitboard; 3],
    /// The mover's pieces that could be taken with gain.
    hanging: Bitboard,
    /// 0 for the opening, 1 for the middle game and 2 for the ending.
    phase: usize,
    /// The opponent's last move, and the mover's own.
    last: [Option<Move>; 2],
}

impl Scene {
    /// The position of `line`, which the moves `earlier` have led to.
    pub fn new(line: &dyn SearchLine, earlier: &[Move]) -> Self {
        let us = line.turn();
        let [ours, theirs] = [us, !us].map(|side| ROLES.map(|role| line.squares(role.of(side))));
        let occupied = line.by_color(us) | line.by_color(!us);
        let (mut attacked_by, mut attacked) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
        let [mut once, mut twice, mut by_pawn] = [Bitboard::EMPTY; 3];
        for piece in 0..ROLES.len() {
            theirs[piece]
                .into_iter()
                .for_each(|from| attacked_by[piece] |= reach(piece, !us, from, occupied));
            attacked |= attacked_by[piece];
            for squares in ours[piece].into_iter().map(|from| reach(piece, us, from, occupied)) {
                (once, twice) = (once | squares, twice | (once & squares));
            }
            by_pawn = if piece == PAWN { once } else { by_pawn };
        }
        let officers = |side: [Bitboard; 6]| {
            (1..KING).map(|it| WORTH[it] * side[it].len() as i32).sum::<i32>()
        };
        let phase = match officers(ours) + officers(theirs) {
            ..=28 => 2,
            _ => usize::from(earlier.len() >= 20),
        };
        let last = [1, 2].map(|back| Some(earlier[earlier.len().checked_sub(back)?]));
        let (guarded, hanging) = ([once, twice, by_pawn], Bitboard::EMPTY);
        let mut scene = Self {
            us,
            ours,
            theirs,
            occupied,
            attacked_by,
            attacked,
            guarded,
            hanging,
            phase,
            last,
        };
        for (piece, squares) in ours.into_iter().enumerate().take(KING) {
            scene.hanging |= squares & (scene.attacked_by_less(piece) | (attacked & !once));
        }
        scene
    }

    /// The traits of the legal move `m`, each a number below [`TRAITS`].
    pub fn traits(&self, m: Move) -> [usize; 14] {
        let piece = index(m.role());
        let kind = match piece {
            PAWN | KING if self.phase == 2 => 6 + usize::from(piece == KING),
            _ => piece,
        };
        let (from, to) = (m.from().relative_to(self.us), m.to().relative_to(self.us));
        let folded = |square: Square| usize::from(square.file().min(7 - square.file()));
        let king = self.theirs[KING].first().unwrap_or(m.to());
        let approach = distance(m.from(), king).cmp(&distance(m.to(), king)) as i32 + 1;

        let gain = m.captured().map_or(0, |role| WORTH[index(role)]) - self.risk(m, piece);
        let outcome = [-4, -1, 0, 1, 2, 5].iter().filter(|&&least| gain >= least).count();
        let is_safe = usize::from(gain >= 0);
        let aims_at =
            reach(m.promotion().map_or(piece, index), self.us, m.to(), self.occupied ^ m.from());
        let is_threat = |&it: &usize| {
            let targets = aims_at & self.theirs[it];
            (targets & !self.attacked).any() || (targets.any() && WORTH[it] > WORTH[piece])
        };
        let threat = (0..ROLES.len()).rfind(is_threat).map_or(0, |it| [1, 2, 2, 3, 4, 5][it]);
        let threat = if aims_at.contains(king) { 5 } else { threat };
        let rescue = match self.hanging.contains(m.from()) {
            true => 2,
            false => usize::from((aims_at & self.hanging & !self.guarded[0]).any()),
        };
        let [their_last, own_last] = self.last;
        let nearness = their_last.map_or(7, |last| distance(last.to(), m.to()));
        let again = own_last.filter(|last| last.to() == m.from());
        let again = again.map_or(0, |last| 1 + usize::from(last.from() == m.to()));
        let special = match (m.castling_side(), m.promotion()) {
            (Some(side), _) => 1 + usize::from(side == CastlingSide::Queenside),
            (_, Some(role)) => 3 + usize::from(role != Role::QUEEN),
            _ => 0,
        };
        let has_pawn =
            |side: [Bitboard; 6]| usize::from((side[PAWN] & Bitboard::file(to.file())).any());
        let takes_file = m.role() == Role::ROOK && from.file() != to.file();
        let file = if takes_file { 1 + has_pawn(self.ours) + has_pawn(self.theirs) } else { 0 };
        let is_recapture = their_last.is_some_and(|last| last.captured().is_some());

        let mut first = 0;
        [
            (kind * 3 + self.phase, KINDS * 3),
            (kind * 4 + folded(to), KINDS * 4),
            (kind * 8 + usize::from(to.rank()), KINDS * 8),
            (kind * 4 + folded(from), KINDS * 4),
            (kind * 8 + usize::from(from.rank()), KINDS * 8),
            (kind * 3 + approach as usize, KINDS * 3),
            (outcome * 2 + usize::from(m.captured().is_some()), 14),
            (piece * 3 + rescue, 18),
            (piece * 3 + usize::from(self.attacked.contains(m.to())) * (1 + is_safe), 18),
            (threat * 2 + is_safe, 12),
            (nearness * 2 + usize::from(is_recapture), 16),
            (again * 3 + self.phase, 9),
            (special, 5),
            (file, 5),
        ]
        .map(|(value, values)| {
            first += values;
            first - values + value
        })
    }

    /// How many pawns' worth the piece that makes `m` stands to lose on its new square.
    fn risk(&self, m: Move, piece: usize) -> i32 {
        let Some(cheapest) = self.attacked_by.iter().position(|it| it.contains(m.to())) else {
            return 0;
        };
        // Except for a pawn that advances, the piece itself is one of the guards.
        let [once, twice, by_pawn] = self.guarded.map(|squares| squares.contains(m.to()));
        let is_advance = piece == PAWN && m.captured().is_none();
        let is_guarded = twice || (once && is_advance) || (by_pawn && piece != PAWN);
        (WORTH[piece] - if is_guarded { WORTH[cheapest] } else { 0 }).max(0)
    }

    fn attacked_by_less(&self, piece: usize) -> Bitboard {
        let lesser = (0..piece).filter(|&it| WORTH[it] < WORTH[piece]);
        lesser.fold(Bitboard::EMPTY, |all, it| all | self.attacked_by[it])
    }
}

fn index(role: Role) -> usize {
    ROLES.iter().position(|&it| it == role).unwrap_or(PAWN)
}

fn reach(piece: usize, side: Color, from: Square, occupied: Bitboard) -> Bitboard {
    match ROLES[piece] {
        Role::PAWN => attacks::pawn(side, from),
        Role::KNIGHT => attacks::knight(from),
        Role::BISHOP => attacks::bishop(from, occupied),
        Role::ROOK => attacks::rook(from, occupied),
        Role::QUEEN => attacks::queen(from, occupied),
        _ => attacks::king(from),
    }
}

/// In a king's steps.
fn distance(one: Square, other: Square) -> usize {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}
