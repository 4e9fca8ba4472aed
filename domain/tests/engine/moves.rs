use std::collections::{BTreeSet, HashMap};

use checkmate_domain::variants::{Crazyhouse, Standard};
use checkmate_domain::{MoveList, Position, Selection, Variant};
use shakmaty::Position as _;

use crate::games::{castling_mode, in_every_variant, peer_move, walk};

in_every_variant!(each_class_has_shakmatys_moves);
fn each_class_has_shakmatys_moves<V: Variant>() {
    walk::<V>(30, |position, peer| {
        let class = |m: &shakmaty::Move| match (m.is_capture(), m.is_promotion()) {
            (true, _) => Selection::Captures,
            (false, true) => Selection::Promotions,
            (false, false) => Selection::Quiet,
        };
        for wanted in [Selection::All, Selection::Captures, Selection::Promotions, Selection::Quiet]
        {
            let mut ours = Vec::from_iter(position.move_list(wanted).iter().map(|m| m.to_string()));
            let mut theirs = peer.legal_moves();
            theirs.retain(|m| wanted == Selection::All || wanted == class(m));
            let uci = |m: &shakmaty::Move| m.to_uci(castling_mode::<V>()).to_string();
            ours.sort();
            let theirs = Vec::from_iter(BTreeSet::from_iter(theirs.iter().map(uci)));
            assert_eq!(ours, theirs, "{wanted:?} in {position:?}");
        }
    });
}

#[test]
fn a_list_holds_more_moves_than_fit_on_the_stack() {
    let queens: Position = "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w".parse().unwrap();
    let (mut list, mut expected) = (MoveList::new(), Vec::new());
    for _ in 0..2 {
        queens.append_moves(Selection::All, &mut list);
        expected.extend(queens.legal_moves());
    }
    assert!(queens.count_moves() > 256);
    // The list shrinks on the heap, comes back to the stack, and outgrows it again.
    for ranks in [6, 2, 0] {
        list.reverse();
        expected.reverse();
        list.retain(|m| m.to().rank() < ranks);
        expected.retain(|m| m.to().rank() < ranks);
        assert_eq!(*list, expected);
    }
    queens.append_moves(Selection::All, &mut list);
    assert_eq!(*list, queens.legal_moves());
    list.clear();
    assert!(list.is_empty());
}

#[test]
fn a_list_holds_every_drop() {
    let position: Position<Crazyhouse> = "7k/8/8/8/8/8/8/K7[QRBNP] w".parse().unwrap();
    assert_eq!(position.move_list(Selection::Quiet).len(), 4 * 62 + 48 + 3);
}

in_every_variant!(a_packed_move_comes_back_just_where_it_is_legal);
fn a_packed_move_comes_back_just_where_it_is_legal<V: Variant>() {
    let (mut earlier, mut visited) = (Vec::new(), 0);
    walk::<V>(30, |position, _| {
        let moves = position.legal_moves();
        let legal: HashMap<_, _> = moves.iter().map(|&m| (position.pack_move(m), m)).collect();
        assert_eq!(legal.len(), moves.len(), "two moves share a number in {position:?}");
        let every_number = (0..=u16::MAX).take(if visited % 1000 == 0 { usize::MAX } else { 1 });
        earlier.extend(legal.keys());
        for packed in earlier.iter().rev().take(200).copied().chain(every_number) {
            let found = position.unpack_move(packed);
            assert_eq!(found, legal.get(&packed).copied(), "{packed:#x} in {position:?}");
        }
        assert_eq!(position.unpack_move(0), None);
        visited += 1;
    });
}

#[test]
fn a_packed_move_is_a_polyglot_books() {
    let position: Position = "1n2k3/P7/8/8/8/8/4P3/R3K2R w KQ".parse().unwrap();
    for (text, packed) in [("e4", 0x031c), ("O-O", 0x0107), ("O-O-O", 0x0100), ("axb8=R", 0x3c39)] {
        assert_eq!(position.unpack_move(packed), position.read_move(text).ok(), "{text}");
    }
    walk::<Standard>(10, |position, peer| {
        for m in position.legal_moves() {
            let theirs = peer_move(peer, m);
            let promotion = theirs.promotion().map_or(0, |role| role as u16 - 1);
            let squares = (theirs.from().unwrap() as u16) << 6 | theirs.to() as u16;
            assert_eq!(position.pack_move(m), promotion << 12 | squares);
        }
    });
}
