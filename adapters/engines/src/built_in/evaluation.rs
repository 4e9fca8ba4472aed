//! How good a position looks, in hundredths of a pawn.

use checkmate_domain::cpu::Portable;
use checkmate_domain::pieces::PieceKind;
use checkmate_domain::{Bitboard, Color, Move, Role, SearchLine, Square, attacks};

use super::plan::Plan;
use super::squares::{centrality, climb, hunt, placing, race, shelter};

/// With less than this on the other side besides pawns, a king should come out.
const ENDGAME: i32 = 1400;
/// With this lead, the work left is to mate.
const WINNING: i32 = 400;
/// A knight and a bishop differ by less.
const EVEN_TRADE: i32 = 50;
/// Divided by the square of the number of checks that a side still needs.
const LAST_CHECK: i32 = 700;

pub(super) struct Evaluation {
    plan: Plan,
    kinds: &'static [PieceKind],
    /// By the role's index.
    values: [i32; Role::COUNT],
}

/// What one side has, on the board and in hand.
struct Army {
    side: Color,
    king: Option<Square>,
    score: i32,
    officers: i32,
}

impl Evaluation {
    pub(super) fn new(plan: Plan, kinds: &'static [PieceKind]) -> Self {
        let mut values = [0; Role::COUNT];
        kinds.iter().for_each(|kind| values[kind.role.index()] = worth(kind));
        Self { plan, kinds, values }
    }

    pub(super) fn value(&self, role: Role) -> i32 {
        self.values[role.index()]
    }

    /// The value of what a move takes and promotes to.
    pub(super) fn gain(&self, m: Move) -> i32 {
        [m.captured(), m.promotion()].into_iter().flatten().map(|role| self.value(role)).sum()
    }

    /// Whether a move gains less than its piece is worth, on a square that is defended.
    pub(super) fn loses_material(&self, line: &dyn SearchLine, m: Move) -> bool {
        self.plan.has_exchanges()
            && self.gain(m) + EVEN_TRADE < self.value(m.role())
            && line.attackers(m.to(), !line.turn(), occupied(line) ^ m.from()).any()
    }

    /// For the side to move.
    pub(super) fn score(&self, line: &dyn SearchLine) -> i32 {
        let sides = [line.turn(), !line.turn()];
        if self.plan == Plan::Shed {
            return self.lightness(line, sides[0]) - self.lightness(line, sides[1]);
        }
        let [us, them] = sides.map(|side| self.army(line, side));
        let lead = us.score - them.score;
        lead + self.king_score(line, &us, &them, lead) - self.king_score(line, &them, &us, -lead)
    }

    fn army(&self, line: &dyn SearchLine, side: Color) -> Army {
        let king = line.squares(Role::KING.of(side)).first();
        let mut army = Army { side, king, score: 0, officers: 0 };
        let pockets = line.pockets();
        for role in self.kinds.iter().map(|kind| kind.role).filter(|&role| role != Role::KING) {
            let squares = line.squares(role.of(side));
            let in_hand = pockets.map_or(0, |pockets| pockets.count(role.of(side)));
            let material = self.value(role) * (squares.len() as i32 + i32::from(in_hand));
            army.score += material;
            army.score += squares.into_iter().map(|at| placing(role, side, at)).sum::<i32>();
            army.officers += if role == Role::PAWN { 0 } else { material };
        }
        if let Some(checks_left) = line.checks_left() {
            army.score += LAST_CHECK / i32::from(checks_left[side.index()].max(1)).pow(2);
        }
        army
    }

    fn king_score(&self, line: &dyn SearchLine, own: &Army, enemy: &Army, lead: i32) -> i32 {
        let Some(king) = own.king else { return cohesion(line, own.side) };
        let is_endgame = enemy.officers < ENDGAME;
        let place = if is_endgame { 8 * centrality(king) } else { shelter(own.side, king) };
        let hunt = match enemy.king {
            Some(quarry) if is_endgame && lead >= WINNING => hunt(king, quarry),
            _ => 0,
        };
        match self.plan {
            Plan::Attack => shelter(own.side, king) - 20 * self.pressure(line, enemy.side, king),
            Plan::Explode => place - 30 * self.pressure(line, enemy.side, king),
            Plan::Climb => place + climb(king),
            Plan::Race => race(king),
            Plan::Mate | Plan::Shed => place + hunt,
        }
    }

    /// How many attacks `side` has on the squares round `king`.
    fn pressure(&self, line: &dyn SearchLine, side: Color, king: Square) -> i32 {
        self.attacks_on(line, side, attacks::king(king))
    }

    /// In Antichess a side with few moves is soon forced to take, move after move.
    fn lightness(&self, line: &dyn SearchLine, side: Color) -> i32 {
        let ours = line.by_color(side);
        10 * self.attacks_on(line, side, !occupied(line)) - 20 * ours.len() as i32
    }

    fn attacks_on(&self, line: &dyn SearchLine, side: Color, targets: Bitboard) -> i32 {
        let (occupied, mut count) = (occupied(line), 0);
        for kind in self.kinds {
            for from in line.squares(kind.role.of(side)) {
                count += (kind.movement.attacks(Portable, side, from, occupied) & targets).len();
            }
        }
        count as i32
    }
}

/// An army with no king to keep safe lives by its pawns defending each other.
fn cohesion(line: &dyn SearchLine, side: Color) -> i32 {
    let pawns = line.squares(Role::PAWN.of(side));
    let is_defended = |&pawn: &Square| (attacks::pawn(!side, pawn) & pawns).any();
    15 * pawns.into_iter().filter(is_defended).count() as i32
}

fn occupied(line: &dyn SearchLine) -> Bitboard {
    line.by_color(Color::White) | line.by_color(Color::Black)
}

/// An added piece is valued by how many squares it reaches from the centre of an empty board.
fn worth(kind: &PieceKind) -> i32 {
    match kind.role {
        Role::KING => 0,
        Role::PAWN => 100,
        Role::KNIGHT => 310,
        Role::BISHOP => 325,
        Role::ROOK => 500,
        Role::QUEEN => 930,
        _ => {
            let reach = kind.movement.attacks(Portable, Color::White, Square::D4, Bitboard::EMPTY);
            35 * reach.len() as i32
        }
    }
}
