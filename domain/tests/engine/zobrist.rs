use std::collections::{HashMap, HashSet};

use checkmate_domain::pieces::{Bishop, Knight, Movement, PieceType, Queen, Rook};
use checkmate_domain::variants::{
    Antichess, Atomic, Chess960, Crazyhouse, Horde, Standard, ThreeCheck,
};
use checkmate_domain::{HashedPosition, Position, Role, Setup, Square, Variant};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Position as _};

use crate::games::{in_every_variant, walk};

#[test]
fn the_keys_are_those_that_the_polyglot_format_publishes() {
    for (moves, key) in [
        ("", 0x463b96181691fc9c),
        ("e2e4", 0x823c9b50fd114196),
        ("e2e4 d7d5", 0x0756b94461c50fb0),
        ("e2e4 d7d5 e4e5", 0x662fafb965db29d4),
        ("e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78),
        ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a607ca3f242c1),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9),
        ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560),
    ] {
        let start = HashedPosition::<Standard>::new(Position::default());
        let end = moves.split_whitespace().fold(start, |at, m| at.play(at.read_move(m).unwrap()));
        assert_eq!((end.zobrist(), end.position().zobrist()), (key, key), "{moves}");
    }
}

#[test]
fn the_keys_are_shakmatys_in_random_games() {
    fn check<V: Variant>() {
        walk::<V>(200, |ours, peer| {
            let key: Zobrist64 = peer.zobrist_hash(EnPassantMode::PseudoLegal);
            assert_eq!(ours.zobrist(), key.0, "{ours:?}");
        });
    }
    check::<Standard>();
    check::<Chess960>();
    check::<Atomic>();
    check::<Antichess>();
    check::<Horde>();
}

#[test]
fn a_pinned_pawns_en_passant_right_counts_as_in_polyglot() {
    let [with, without] = ["c6", "-"]
        .map(|right| format!("8/8/8/KPp4r/8/8/8/7k w - {right}").parse::<Position>().unwrap());
    assert_eq!(with, without);
    assert_ne!(with.zobrist(), without.zobrist());
}

in_every_variant!(the_kept_hash_is_the_fresh_one);
fn the_kept_hash_is_the_fresh_one<V: Variant>() {
    walk::<V>(20, |position, _| {
        let moves = position.legal_moves().into_iter();
        for next in moves.map(|m| position.play(m)).chain(position.play_null()) {
            assert_eq!(next.zobrist(), next.position().zobrist(), "{position:?} to {next:?}");
        }
    });
}

in_every_variant!(it_tells_apart_just_what_shakmatys_hash_does);
fn it_tells_apart_just_what_shakmatys_hash_does<V: Variant>() {
    let (mut by_ours, mut by_theirs) = (HashMap::new(), HashMap::new());
    walk::<V>(100, |position, peer| {
        let theirs = peer.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0;
        let ours = position.zobrist();
        assert_eq!(*by_ours.entry(ours).or_insert(theirs), theirs, "{position:?}");
        assert_eq!(*by_theirs.entry(theirs).or_insert(ours), ours, "{position:?}");
    });
}

#[test]
fn every_part_of_a_built_in_variants_state_is_hashed() {
    fn distinct<V: Variant>(fens: impl IntoIterator<Item = String>) -> usize {
        let key = |fen: String| fen.parse::<Position<V>>().unwrap().zobrist();
        fens.into_iter().map(key).collect::<HashSet<_>>().len()
    }
    let pockets = ["", "P", "p", "PP", "Pp", "N", "B", "R", "Q", "q"];
    let fens = pockets.map(|it| ["", "~"].map(|mark| format!("7k/8/8/8/8/8/Q{mark}7/K7[{it}] w")));
    assert_eq!(distinct::<Crazyhouse>(fens.concat()), 20);
    let fen = |checks| format!("7k/8/8/8/8/8/Q7/K7 w - - {}+{}", 1 + checks / 3, 1 + checks % 3);
    assert_eq!(distinct::<ThreeCheck>((0..9).map(fen)), 9);
}

#[test]
fn another_crates_piece_and_state_are_hashed() {
    struct Amazon;
    impl PieceType for Amazon {
        const NAME: &'static str = "amazon";
        const LETTER: char = 'a';
        const MOVEMENT: Movement = Queen::MOVEMENT.and(Knight::MOVEMENT);
    }
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    struct CountsMoves(u8);
    impl Variant for CountsMoves {
        type Pieces = (Knight, Bishop, Rook, Queen, Amazon);
        const NAME: &'static str = "counts_moves";
        const PROMOTIONS: &'static [Role] = &[Amazon::ROLE];
        fn after_move(position: &Position<Self>, _: checkmate_domain::Move) -> Self {
            Self(position.variant().0 + 1)
        }
    }
    let start: Position<CountsMoves> = "8/P7/8/7k/8/8/8/7K w".parse().unwrap();
    let (mut position, mut seen) = (HashedPosition::new(start), HashSet::new());
    for text in ["a8=A", "Kh6", "Kh2", "Kh5", "Kh1", "Kh6", "Kh2"] {
        let m = position.read_move(text).unwrap();
        assert_eq!(position.unpack_move(position.pack_move(m)), Some(m));
        position = position.play(m);
        assert_eq!(position.zobrist(), position.position().zobrist());
        assert!(seen.insert(position.zobrist()), "only the state differs after {text}");
    }
    let mut without_amazon = Setup::from(*position);
    without_amazon.remove(Square::A8);
    assert_ne!(without_amazon.into_position().unwrap().0.zobrist(), position.zobrist());
}
