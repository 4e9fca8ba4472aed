//! Whether the horde can mate, with Black's help.
//!
//! With no king of its own, a horde of one or two pieces needs black pieces to fill the king's
//! flights, and these must be unable to take the checking piece or to step in between. Each rule
//! gives its mates in coordinates, with the black pieces in lower case. A black pawn may promote,
//! so it stands in for any piece.

use crate::{Bitboard, Color, Placement, Role};

/// How many pieces of each kind a side has.
#[derive(Clone, Copy)]
struct Army {
    pawns: usize,
    knights: usize,
    /// On the colour of the horde's first bishop.
    bishops: usize,
    /// On the other colour.
    other_bishops: usize,
    rooks: usize,
    queens: usize,
}

pub(super) fn can_mate(placement: &Placement) -> bool {
    let horde = placement.by_color(Color::White);
    let bishops = horde & placement.by_role(Role::BISHOP);
    if horde.len() > 2 && horde != bishops {
        return true;
    }
    let shade = if (bishops & Bitboard::DARK).any() { Bitboard::DARK } else { !Bitboard::DARK };
    let [white, black] = Color::ALL.map(|side| Army::of(placement, side, shade));
    let Army { pawns, knights, bishops, other_bishops, rooks, queens } = black;
    match (horde.len(), white) {
        (0, _) => false,
        // What a rook or a bishop could do, a queen can.
        (1, Army { pawns: 1, .. }) => black.helps_a_queen() || black.helps_a_knight(),
        (1, Army { queens: 1, .. }) => black.helps_a_queen(),
        (1, Army { knights: 1, .. }) => black.helps_a_knight(),
        // Rc1 mates ka1 with ra2 and nb2. A bishop or a queen on either square could interpose.
        (1, Army { rooks: 1, .. }) => pawns + knights.min(1) + rooks.min(1) >= 2,
        // Bc3 mates ka1 with ba2 and bb1. A knight on either square could take it or interpose.
        (1, _) => pawns + other_bishops >= 2,
        // Bb2 and Bc1 leave no square to interpose on, so knights will do on a2 and b1.
        (count, _) if count == white.bishops => pawns + knights + other_bishops >= 2,
        (3.., _) => true,
        // Bc2 and Bc3 mate ka1 with ba2. Ba3 and Bd3 mate kb1 with na2 and ra1 or qa1.
        (_, Army { bishops: 1, other_bishops: 1, .. }) => {
            pawns + bishops + other_bishops > 0 || (knights > 0 && rooks + queens > 0)
        }
        // Nc2 and Nc3 mate ka1 with nb2 or bb2. A rook or a queen there could take on c2.
        (_, Army { knights: 2, .. }) => pawns + knights + bishops + other_bishops > 0,
        // Bc3 and Nc1 mate ka1 with bb1. By double check, Be5 and Nc2 mate it with any two on a2 and b1.
        (_, Army { bishops: 1, knights: 1, .. }) => {
            pawns + other_bishops > 0 || knights + rooks + queens >= 2
        }
        // Bc2 and Rb1 mate ka1 with ra2 or na2. Bb3 and Rd1 mate kc1 with qb2 or bb2.
        (_, Army { bishops: 1, rooks: 1, .. }) => {
            pawns + knights + other_bishops + rooks + queens > 0
        }
        // Two rooks, rook and knight, or a queen and any piece mate a bare king, and pawns promote.
        _ => true,
    }
}

impl Army {
    fn of(placement: &Placement, side: Color, shade: Bitboard) -> Self {
        let squares = |role: Role| placement.by_piece(role.of(side));
        Self {
            pawns: squares(Role::PAWN).len(),
            knights: squares(Role::KNIGHT).len(),
            bishops: (squares(Role::BISHOP) & shade).len(),
            other_bishops: (squares(Role::BISHOP) & !shade).len(),
            rooks: squares(Role::ROOK).len(),
            queens: squares(Role::QUEEN).len(),
        }
    }

    /// Qc1 mates ka1 with ra2, and Qc3 with ba2 and bb1. Other pieces there could interpose.
    fn helps_a_queen(self) -> bool {
        self.pawns + self.rooks > 0 || self.bishops.max(self.other_bishops) >= 2
    }

    /// Nc2 mates ka1 with a knight or a rook on b1, a knight or a bishop on b2, and any piece on a2.
    /// The last two squares differ in colour, so a second bishop of one colour is of no use.
    fn helps_a_knight(self) -> bool {
        let on_either = self.pawns + self.knights;
        let bishops = self.bishops.min(1) + self.other_bishops.min(1);
        let on_b1_or_b2 = on_either + self.rooks + bishops;
        on_either + self.rooks > 0
            && on_either + bishops > 0
            && on_b1_or_b2 >= 2
            && on_b1_or_b2 + self.queens >= 3
    }
}
