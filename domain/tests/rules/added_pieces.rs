//! Pieces chosen to break the shortcuts that orthodox chess allows.

use std::collections::BTreeSet;

use checkmate_domain::cpu::Portable;
use checkmate_domain::pieces::{Bishop, Knight, Movement, PieceType, Queen, Rook};
use checkmate_domain::{Position, Variant};
use fastrand::Rng;

use crate::oracle::{Grid, place};

macro_rules! pieces {
    ($($piece:ident $letter:literal $movement:expr;)*) => {$(
        struct $piece;

        impl PieceType for $piece {
            const NAME: &'static str = stringify!($piece);
            const LETTER: char = $letter;
            const MOVEMENT: Movement = $movement;
        }
    )*};
}

pieces! {
    Chancellor 'c' Rook::MOVEMENT.and(Knight::MOVEMENT);
    Archbishop 'a' Bishop::MOVEMENT.and(Knight::MOVEMENT);
    JumpingRook 'j' Rook::MOVEMENT.and(Movement::leap(0, 2));
    LineLeaper 'l' Movement::leap(0, 3).and(Movement::leap(2, 2));
    Forward 'f' Movement::forward_leap(1, 2).and(Movement::forward_leap(0, 2));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Menagerie;

impl Variant for Menagerie {
    type Pieces =
        (Knight, Bishop, Rook, Queen, Chancellor, Archbishop, JumpingRook, LineLeaper, Forward);
    const NAME: &'static str = "menagerie";
}

#[test]
fn the_generator_agrees_with_trying_every_move() {
    let (mut rng, mut compared) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let (mut grid, white) =
            (Grid::scattered(&mut rng, "pppnbrqcajlfPPPNBRQCAJLF", 20), rng.u8(..4) == 0);
        grid.allow_en_passant(white);
        let fen = grid.fen(white);
        let Ok(position) = fen.parse::<Position<Menagerie>>() else {
            assert!(!grid.checkers(!white).is_empty(), "{fen} was refused");
            continue;
        };
        let moves = position.legal_moves();
        assert_eq!(
            moves.iter().map(|m| (place(m.from()), place(m.to()))).collect::<BTreeSet<_>>(),
            grid.legal(white),
            "{fen}"
        );
        assert_eq!(
            position.checkers().into_iter().map(place).collect::<BTreeSet<_>>(),
            grid.checkers(white),
            "{fen}"
        );
        assert_eq!(
            (position.count_moves(), position.count_moves_with(Portable)),
            (moves.len(), moves.len()),
            "{fen}"
        );
        assert_eq!(
            (position.has_legal_move(), position.has_legal_move_with(Portable)),
            (!moves.is_empty(), !moves.is_empty()),
            "{fen}"
        );
        for m in moves.into_iter().filter(|m| m.promotion().is_none()).step_by(5) {
            assert!(position.is_legal(m), "{fen} {m}");
            assert_eq!(
                position.play(m).placement().to_string(),
                grid.after((place(m.from()), place(m.to()))).placement(),
                "{fen} {m}"
            );
        }
        compared += 1;
    }
    assert!(compared > 5_000, "only {compared} boards were valid");
}

#[test]
fn a_pinned_leaper_stays_between_its_king_and_its_pinner() {
    let targets = |fen: &str, from| {
        let moves = fen.parse::<Position<Menagerie>>().unwrap().legal_moves_from(from);
        moves.iter().map(|m| m.to().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(targets("7k/8/8/8/8/r7/L7/K7 w", checkmate_domain::Square::A2), [""; 0]);
    assert_eq!(targets("7k/8/8/8/r7/8/C7/K1N1r3 w", checkmate_domain::Square::A2), ["a3", "a4"]);
}
