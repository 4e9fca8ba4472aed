use checkmate_domain::{Bitboard, Color, Position, Role, Square, Variant, attacks};
use shakmaty::{EnPassantMode, Position as _};

use crate::games::{in_every_variant, ours, peer_move, walk};

in_every_variant!(a_move_gives_check_if_it_does_in_shakmaty);
fn a_move_gives_check_if_it_does_in_shakmaty<V: Variant>() {
    walk::<V>(10, |position, peer| {
        for m in position.legal_moves() {
            let mut next = peer.clone();
            next.play_unchecked(peer_move(peer, m));
            assert_eq!(position.gives_check(m), next.is_check(), "{m} in {position:?}");
        }
    });
}

in_every_variant!(en_passant_is_shakmatys);
fn en_passant_is_shakmatys<V: Variant>() {
    walk::<V>(100, |position, peer| {
        let theirs = peer.ep_square(EnPassantMode::Legal).map(|it| Square::ALL[it as usize]);
        assert_eq!(position.en_passant(), theirs, "{position:?}");
    });
}

in_every_variant!(a_pass_changes_only_the_turn);
fn a_pass_changes_only_the_turn<V: Variant>() {
    walk::<V>(30, |position, peer| {
        let passed = position.position().play_null();
        let has_ended = peer.variant_outcome().is_known();
        assert_eq!(passed.is_none(), peer.is_check() || has_ended, "{position:?}");
        if let Some(passed) = passed {
            let kept = |it: Position<V>| (*it.placement(), it.castling_rooks(), it.variant());
            assert_eq!(kept(passed), kept(**position));
            assert_eq!((passed.turn(), passed.en_passant()), (!position.turn(), None));
        }
    });
}

#[test]
fn a_pass_counts_as_a_quiet_move() {
    let position: Position = "4k3/8/8/8/3pP3/8/8/4K2R b K e3 0 9".parse().unwrap();
    assert_eq!(position.play_null().unwrap().to_string(), "4k3/8/8/8/3pP3/8/8/4K2R w K - 1 10");
}

in_every_variant!(a_piece_is_pinned_if_lifting_it_bares_the_king);
fn a_piece_is_pinned_if_lifting_it_bares_the_king<V: Variant>() {
    let mut pins = 0;
    walk::<V>(20, |position, peer| {
        let board = peer.board();
        for (color, side) in Color::ALL.into_iter().zip(shakmaty::Color::ALL) {
            let king = board.king_of(side).filter(|_| V::NAME != "antichess");
            let attackers = |occupied| {
                king.map(|king| board.attacks_to(king, !side, occupied)).unwrap_or_default()
            };
            let (mut pinned, mut pinners) = (Bitboard::EMPTY, Bitboard::EMPTY);
            for lifted in board.by_color(side) {
                let bared = attackers(board.occupied() ^ lifted) & !attackers(board.occupied());
                if bared.any() {
                    pinned |= Square::ALL[lifted as usize];
                    pinners |= ours(bared);
                }
            }
            let found = (position.pinned(color), position.pinners(color));
            assert_eq!(found, (pinned, pinners), "{position:?}");
            pins += pinned.len();
        }
    });
    assert_eq!(pins > 0, V::NAME != "antichess");
}

#[test]
fn attacks_and_lines_are_shakmatys() {
    use shakmaty::attacks as peer;
    let mut random = fastrand::Rng::with_seed(1);
    let squares = || Square::ALL.into_iter().zip(shakmaty::Square::ALL);
    for (from, their_from) in squares() {
        assert_eq!(attacks::knight(from), ours(peer::knight_attacks(their_from)));
        assert_eq!(attacks::king(from), ours(peer::king_attacks(their_from)));
        for (color, side) in Color::ALL.into_iter().zip(shakmaty::Color::ALL) {
            assert_eq!(attacks::pawn(color, from), ours(peer::pawn_attacks(side, their_from)));
        }
        for (to, their_to) in squares().filter(|&(to, _)| to != from) {
            let theirs = shakmaty::Bitboard(random.u64(..) & random.u64(..));
            let occupied = ours(theirs);
            assert_eq!(attacks::rook(from, occupied), ours(peer::rook_attacks(their_from, theirs)));
            assert_eq!(
                attacks::bishop(from, occupied),
                ours(peer::bishop_attacks(their_from, theirs))
            );
            assert_eq!(
                attacks::queen(from, occupied),
                ours(peer::queen_attacks(their_from, theirs))
            );
            assert_eq!(attacks::between(from, to), ours(peer::between(their_from, their_to)));
            assert_eq!(attacks::line(from, to), ours(peer::ray(their_from, their_to)));
        }
    }
    assert_eq!(
        attacks::ray(Square::E5, Square::G7),
        [Square::F6, Square::G7, Square::H8].into_iter().collect()
    );
}

#[test]
fn indices_are_dense() {
    let mut roles = Vec::from_iter(('a'..='z').filter_map(Role::from_letter));
    roles.sort_by_key(|role| role.index());
    assert!(roles.iter().map(|role| role.index()).eq(0..Role::COUNT));
    assert_eq!(roles[..6], Role::ORTHODOX);
    assert!(Square::ALL.iter().map(|square| square.index()).eq(0..64));
    assert_eq!(Color::ALL.map(|color| Square::C2.relative_to(color)), [Square::C2, Square::C7]);
}
