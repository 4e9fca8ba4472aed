use checkmate_domain::variants::{Crazyhouse, Standard};
use checkmate_domain::{Bitboard, Color, Position, Role, Setup, Square, Variant, Warning};

use crate::games::{in_every_variant, walk};

const ALL_RIGHTS: &str = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1";

fn edited(edit: impl FnOnce(&mut Setup)) -> (String, Vec<Warning>) {
    let mut setup = Setup::from_fen(ALL_RIGHTS).unwrap();
    edit(&mut setup);
    let (position, warnings) = setup.into_position().unwrap();
    (position.to_string(), warnings)
}

in_every_variant!(any_position_can_be_set_up_piece_by_piece);
fn any_position_can_be_set_up_piece_by_piece<V: Variant>() {
    walk::<V>(10, |position, _| {
        let mut setup = Setup::<V>::default();
        for piece in position.placement().pieces_on(Bitboard::ALL) {
            setup.place(piece.role.of(piece.color), piece.square);
        }
        setup.set_turn(position.turn());
        setup.set_castling_rooks(position.castling_rooks());
        setup.set_en_passant(position.en_passant());
        setup.set_counters(position.halfmove_clock() as u16, position.move_number());
        setup.set_variant(position.variant());
        assert_eq!(setup.into_position().unwrap().0.to_string(), position.to_string());
    });
}

#[test]
fn a_right_goes_with_the_piece_that_it_needs() {
    let without = |square| edited(|setup| assert!(setup.remove(square).is_some()));
    assert_eq!(without(Square::H8), ("r3k3/8/8/3pP3/8/8/8/R3K2R w KQq d6 0 1".into(), vec![]));
    assert_eq!(without(Square::D5), ("r3k2r/8/8/4P3/8/8/8/R3K2R w KQkq - 0 1".into(), vec![]));
    let (fen, _) = edited(|setup| {
        let king = setup.remove(Square::E1).unwrap();
        setup.place(king, Square::E2);
        assert_eq!(setup.remove(Square::E1), None);
    });
    assert_eq!(fen, "r3k2r/8/8/3pP3/8/8/4K3/R6R w kq d6 0 1");
}

#[test]
fn a_right_that_the_board_contradicts_is_dropped_with_a_warning() {
    let (fen, warnings) = edited(|setup| {
        setup.set_castling_rooks([Square::A1, Square::B1, Square::H7].into_iter().collect());
        setup.set_en_passant(Some(Square::E6));
        setup.set_counters(7, 0);
    });
    assert_eq!(fen, "r3k2r/8/8/3pP3/8/8/8/R3K2R w Q - 7 1");
    let dropped = ['B', 'h'].map(Warning::CastlingRightDropped);
    assert_eq!(warnings, [&dropped[..], &[Warning::EnPassantDropped(Square::E6)]].concat());

    let (_, warnings) = edited(|setup| setup.place(Role::KNIGHT.of(Color::Black), Square::D6));
    assert_eq!(warnings, [Warning::EnPassantDropped(Square::D6)]);
}

#[test]
fn emptying_a_square_mends_its_double_occupation() {
    let mut setup = Setup::from(Position::<Standard>::default());
    setup.place(Role::QUEEN.of(Color::Black), Square::A2);
    assert!(setup.clone().into_position().is_err());
    assert_eq!(setup.remove(Square::A2), Some(Role::PAWN.of(Color::White)));
    assert_eq!(setup.placement().occupied().len(), 31);
    assert!(setup.into_position().is_ok());
}

#[test]
fn a_promoted_pieces_mark_goes_with_it() {
    let mut setup = Setup::<Crazyhouse>::from_fen("7k/8/8/8/8/8/Q~7/K7[n] w").unwrap();
    let queen = setup.remove(Square::A2).unwrap();
    setup.place(queen, Square::A2);
    assert_eq!(setup.into_position().unwrap().0.to_string(), "7k/8/8/8/8/8/Q7/K7[n] w - - 0 1");
}
