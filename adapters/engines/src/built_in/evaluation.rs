//! How good a position looks, in hundredths of a pawn.

use checkmate_domain::cpu::Portable;
use checkmate_domain::pieces::PieceKind;
use checkmate_domain::{Bitboard, Color, Lookahead, Role, Square};

/// With less than this on the other side besides pawns, a king should come out.
const ENDGAME: i32 = 1400;
/// With this lead, the work left is to mate.
const WINNING: i32 = 400;

pub(super) struct Evaluation {
    values: Vec<(Role, i32)>,
}

impl Evaluation {
    pub(super) fn new(kinds: &[PieceKind]) -> Self {
        Self { values: kinds.iter().map(|kind| (kind.role, worth(kind))).collect() }
    }

    pub(super) fn value(&self, role: Role) -> i32 {
        self.values.iter().find(|(known, _)| *known == role).map_or(0, |&(_, value)| value)
    }

    /// For the side to move.
    pub(super) fn score(&self, line: &dyn Lookahead) -> i32 {
        let [us, them] = [line.turn(), !line.turn()].map(|side| self.army(line, side));
        let lead = us.score - them.score;
        let hunt = match lead {
            WINNING.. if them.officers < ENDGAME => hunt(us.king, them.king),
            _ if lead <= -WINNING && us.officers < ENDGAME => -hunt(them.king, us.king),
            _ => 0,
        };
        lead + hunt + us.king_score(&them) - them.king_score(&us)
    }

    fn army(&self, line: &dyn Lookahead, side: Color) -> Army {
        // A side with no king is scored as if it had one at home.
        let king = line.squares(Role::KING.of(side)).first();
        let king = king.unwrap_or(side.choose(Square::E1, Square::E8));
        let mut army = Army { side, king, score: 0, officers: 0 };
        for &(role, value) in self.values.iter().filter(|(role, _)| *role != Role::KING) {
            for square in line.squares(role.of(side)) {
                army.score += value + placing(role, side, square);
                army.officers += if role == Role::PAWN { 0 } else { value };
            }
        }
        army
    }
}

struct Army {
    side: Color,
    king: Square,
    score: i32,
    officers: i32,
}

impl Army {
    fn king_score(&self, enemy: &Self) -> i32 {
        if enemy.officers < ENDGAME {
            return 8 * centrality(self.king);
        }
        let is_tucked_away = !(3..=5).contains(&self.king.file());
        25 * i32::from(is_tucked_away) - 30 * advance(self.side, self.king)
    }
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
            let centre = Square::new(3, 3).expect("d4 is a square");
            35 * kind.movement.attacks(Portable, Color::White, centre, Bitboard::EMPTY).len() as i32
        }
    }
}

fn placing(role: Role, side: Color, square: Square) -> i32 {
    let advance = advance(side, square);
    match role {
        Role::PAWN => {
            let holds_centre = centrality(square) >= 5 && (3..=4).contains(&square.file());
            2 * (advance - 1).pow(2) + 20 * i32::from(holds_centre)
        }
        Role::ROOK => 3 * inwards(square.file()) + 15 * i32::from(advance == 6),
        Role::QUEEN => centrality(square),
        _ => 6 * centrality(square) - 12 * i32::from(advance == 0),
    }
}

/// Drives the losing king to a corner, and brings the other up to it.
fn hunt(hunter: Square, quarry: Square) -> i32 {
    let distance = hunter.file().abs_diff(quarry.file()) + hunter.rank().abs_diff(quarry.rank());
    15 * (6 - centrality(quarry)) + 10 * (14 - i32::from(distance))
}

fn advance(side: Color, square: Square) -> i32 {
    side.rank(square.rank()).into()
}

/// 0 in a corner, and 6 in the centre.
fn centrality(square: Square) -> i32 {
    inwards(square.file()) + inwards(square.rank())
}

fn inwards(line: u8) -> i32 {
    line.min(7 - line).into()
}
