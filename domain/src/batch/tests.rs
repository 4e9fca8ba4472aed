//! Every kind of lanes that this machine has, against the one-board path.

use fastrand::Rng;

use super::{mobility, verdicts};
use crate::cpu::Portable;
use crate::cpu::lanes::{Lanes, Words};
use crate::detector::Board;
use crate::pieces::{Bishop, Knight, Movement, PieceSet, PieceType, Queen, Rook};
use crate::variants::{Chess960, KingOfTheHill, Standard};
use crate::{Bitboard, Color, Position, Role, Setup, Square, Variant};

macro_rules! on_every_path {
    (|$lanes:ident| $check:expr) => {
        let $lanes = Words::default();
        $check;
        #[cfg(accelerated)]
        {
            crate::cpu::Avx2::detect().map(|$lanes| $check);
            crate::cpu::Avx512::detect().map(|$lanes| $check);
        }
    };
}

struct Chancellor;

impl PieceType for Chancellor {
    const NAME: &'static str = "chancellor";
    const LETTER: char = 'c';
    const MOVEMENT: Movement = Rook::MOVEMENT.and(Knight::MOVEMENT);
}

/// It leaps forward only.
struct Lancer;

impl PieceType for Lancer {
    const NAME: &'static str = "lancer";
    const LETTER: char = 'l';
    const MOVEMENT: Movement = Movement::forward_leap(1, 3).and(Movement::forward_leap(3, 2));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Fairy;

impl Variant for Fairy {
    type Pieces = (Knight, Bishop, Rook, Queen, Chancellor, Lancer);
    const NAME: &'static str = "fairy";
    const START: &'static str = "rlbqkcnr/pppppppp/8/8/8/8/PPPPPPPP/RLBQKCNR w KQkq - 0 1";
    const PROMOTIONS: &'static [Role] = &[Chancellor::ROLE, Lancer::ROLE];
    const DOUBLE_STEP_FROM_FIRST_RANK: bool = true;
}

/// Pieces thrown on a board, which is often invalid, mated or pinned several ways.
fn scattered<V: Variant>(rng: &mut Rng) -> Setup<V> {
    let mut setup = Setup::default();
    let (kings, others) = (Color::ALL.map(|it| Role::KING.of(it)), rng.usize(..24));
    let mut pieces = kings[usize::from(rng.u8(..50) == 0)..].to_vec();
    for _ in 0..others {
        let role = rng.choice(V::Pieces::KINDS).unwrap().role;
        let role = if role == Role::KING && rng.u8(..50) > 0 { Role::PAWN } else { role };
        pieces.push(role.of(rng.choice(Color::ALL).unwrap()));
    }
    let mut squares = Vec::from_iter(Bitboard::ALL);
    rng.shuffle(&mut squares);
    squares[3] = if rng.u8(..50) == 0 { Square::E4 } else { squares[3] };
    pieces.into_iter().zip(squares).for_each(|(piece, square)| setup.place(piece, square));
    rng.choice(Color::ALL).filter(|_| rng.bool()).into_iter().for_each(|it| setup.set_turn(it));
    setup
}

/// Scattered boards, and every position within a move of those of random games.
fn positions<V: Variant>(starts: &[&str]) -> Vec<Position<V>> {
    let mut rng = Rng::with_seed(19);
    let boards = (0..20_000).filter_map(|_| scattered(&mut rng).into_position().ok());
    let mut all = Vec::from_iter(boards.map(|(position, _)| position));
    for start in [&[V::START], starts].concat().repeat(6) {
        let mut position: Position<V> = start.parse().unwrap();
        for _ in 0..80 {
            let next = Vec::from_iter(position.legal_moves().iter().map(|&m| position.play(m)));
            position = rng.choice(&next).copied().unwrap_or(position);
            all.extend(next);
        }
    }
    all
}

const CASTLING: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
const EN_PASSANT: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";

fn check_mobility<V: Variant>(lanes: impl Lanes, positions: &[Position<V>]) {
    assert!(mobility::suits::<V>());
    let (find, mut seen) = (|some: &_, found: &mut _| mobility::find(lanes, some, found), 0);
    // An odd length leaves lanes unused.
    for some in positions.chunks(203) {
        mobility::visit_found(Portable, some, find, |position, found| {
            let expected = (position.count_moves(), position.is_check());
            assert_eq!((found.moves, found.is_check), expected, "{position}");
            seen += 1;
        });
    }
    assert_eq!(seen, positions.len());
}

#[test]
fn every_path_counts_the_same_moves() {
    let standard = positions::<Standard>(&[CASTLING, EN_PASSANT]);
    let shuffled = positions::<Chess960>(&["1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb -"]);
    let (hill, fairy) = (positions::<KingOfTheHill>(&[]), positions::<Fairy>(&[CASTLING]));
    on_every_path!(|lanes| {
        check_mobility(lanes, &standard);
        check_mobility(lanes, &shuffled);
        check_mobility(lanes, &hill);
        check_mobility(lanes, &fairy);
    });
    assert_eq!(super::statuses(&hill), Vec::from_iter(hill.iter().map(Position::status)));
}

#[test]
fn every_path_gives_the_same_verdicts() {
    let mut rng = Rng::with_seed(19);
    let mut setups: Vec<Setup> = (0..30_001).map(|_| scattered(&mut rng)).collect();
    setups.extend(positions(&[EN_PASSANT]).into_iter().map(Setup::from));
    // Only a capture en passant saves each from mate or stalemate.
    for fen in ["8/8/5N2/5Ppk/6Pp/7P/8/K5R1 b - g3", "k7/P7/1K6/8/6Pp/7P/8/8 b - g3"] {
        setups.push(Setup::from_fen(fen).unwrap());
    }
    let describe = |judged| format!("{judged:?}");
    let expected = Vec::from_iter(setups.iter().cloned().map(Board::judge).map(describe));
    for outcome in ["Checkmate", "Stalemate", "Adjacent", "TooMany", "Missing", "Twice", "Waiting"]
    {
        assert!(expected.iter().any(|it| it.contains(outcome)), "no {outcome}");
    }
    on_every_path!(|lanes| {
        let judged = verdicts::judge(&setups, |some, found| verdicts::find(lanes, some, found));
        judged.map(describe).zip(&expected).for_each(|(it, expected)| assert_eq!(it, *expected));
    });
}

#[test]
fn a_piece_that_leaps_along_a_line_goes_the_one_board_way() {
    for (files, ranks, is_on_line) in [(0, 2, true), (3, 3, true), (2, 0, true), (1, 3, false)] {
        assert_eq!(Movement::forward_leap(files, -ranks).leaps_along_a_line(), is_on_line);
    }
}
