use checkmate_domain::{Move, MoveKind, Position, Role};

use super::past::EnPassant;
use super::*;

/// The positions of a game in which pawns run, and castling and en passant are seldom passed up. In
/// most, little else is taken, since it is with few captures that the tests have anything to say.
fn random_game(seed: u64) -> impl Iterator<Item = (Position, Move)> {
    let mut random = Rng::with_seed(seed);
    let [by_pawn, by_piece, push] =
        [[2, 40, 400], [0, 0, 10], [4, 30, 100]].map(|it| it[random.usize(..3)]);
    let weight = move |m: &Move| match (m.kind(), m.role() == Role::PAWN) {
        (MoveKind::EnPassant | MoveKind::Castling(_), _) => 2_000,
        (_, true) if m.captured().is_some() => by_pawn,
        (_, true) => push,
        _ if m.captured().is_some() => by_piece,
        _ => 4,
    };
    let (mut position, plies) = (Position::default(), random.usize(10..240));
    let play = move || {
        let moves = position.legal_moves();
        let mut ticket = random.i32(0..moves.iter().map(weight).sum::<i32>().max(1));
        let drawn = moves.iter().find(|m| {
            ticket -= weight(m);
            ticket < 0
        });
        let m = *drawn.or(moves.first())?;
        position = position.play(m);
        Some((position, m))
    };
    std::iter::from_fn(play).take(plies)
}

/// `GAMES` sets their number.
#[test]
fn no_position_of_a_game_is_called_unreachable() {
    let (games, mut rare) =
        (std::env::var("GAMES").map_or(3_000, |it| it.parse().unwrap()), [0; 3]);
    for seed in 0..games {
        let (mut auditor, mut game) = (Auditor::default(), random_game(seed).peekable());
        while let Some((position, m)) = game.next() {
            let past = Past::of(
                &position,
                true,
                position.en_passant().map_or(EnPassant::None, EnPassant::At),
            );
            let flaw = auditor.flaw(&past.placement, past.turn, past.unmoved);
            assert!(flaw.is_none(), "{position}: {flaw:?}");
            let kind = [
                m.promotion().is_some(),
                m.castling_side().is_some(),
                m.kind() == MoveKind::EnPassant,
            ];
            rare.iter_mut().zip(kind).for_each(|(count, is)| *count += u64::from(is));
            // If each position passes and each move can be taken back, no past is refuted.
            if kind.contains(&true) || !past.is_quiet() || m.kind() == MoveKind::DoubleStep {
                assert!(
                    past.last_moves()
                        .iter()
                        .any(|it| (it.from, it.to, it.kind) == (m.from(), m.to(), m.kind())),
                    "{position}"
                );
            }
            if game.peek().is_none() {
                assert_eq!(
                    position.to_string().parse::<Target>().unwrap().refutation(),
                    None,
                    "{position}"
                );
            }
        }
    }
    assert!(rare[0] > 2 * games && rare[1] > games / 10 && rare[2] > games / 10, "{rare:?}");
}

fn answer(fen: &str) -> Reachability {
    fen.parse::<Target>().unwrap().reachability(&mut |progress| progress.attempts > 30)
}

#[test]
fn a_game_is_found_with_the_very_turn_and_rights() {
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -",
        "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq d6",
        "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w Kq -",
        "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -",
        "8/8/8/4k3/8/8/8/4K3 w - -",
        // Castling takes a rook past a king that is shut in.
        "4k3/8/8/8/8/8/PPPPPPPP/R2QRK2 w - -",
        "7k/5Q2/6K1/8/8/8/8/8 b - -",
        "r3k2r/8/8/8/8/8/8/R3K2R b kq -",
        "8/8/8/8/8/8/NNN5/K5k1 b - -",
        // The double check comes of a capture en passant.
        "8/8/4Pk2/8/8/8/1B6/K4R2 b - -",
    ] {
        let Reachability::Reachable(game) = answer(fen) else { panic!("{fen}: {:?}", answer(fen)) };
        assert_eq!(game.position().epd(), fen);
    }
}

#[test]
fn each_reason_names_its_squares() {
    for (fen, code, square) in [
        ("4k3/8/8/8/8/8/8/3KK3 w", "too_many_kings", "{d1, e1}"),
        ("4k3/8/8/8/8/P7/PP6/4K3", "crowded_pawns", "{a2, b2, a3}"),
        ("4k3/6pp/7p/8/8/8/8/4K3 w", "crowded_pawns", "{h6, g7, h7}"),
        ("r4rk1/ppp2ppp/8/8/8/1P6/PPP3PP/R4RK1", "crowded_pawns", "{a2, b2, c2, b3}"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR", "trapped_piece", "{d1, e1}"),
        ("4k3/8/8/8/8/8/PPPPPPPP/RR1Q2K1", "trapped_piece", "{a1, b1, d1}"),
        ("4k3/8/8/8/8/8/8/4K2R w A", "castling_right", "{a1, e1}"),
        ("1rb1kb2/ppnppppp/3p4/8/5P2/3PN3/P1PP1PP1/R1BQKB1R w", "too_many_captures", "h8"),
        ("4k3/4K3/8/8/8/8/8/8", "kings_adjacent", "e7"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "waiting_side_in_check", "e2"),
        ("4k3/8/8/8/8/8/4R3/r3K3", "both_kings_attacked", "a1"),
        ("P3k3/8/8/8/8/8/8/4K3", "pawn_on_back_rank", "a8"),
        ("4k3/8/3N1N2/8/8/8/8/4K3", "impossible_check", "f6"),
        ("8/8/8/8/8/3k4/4P3/4K3 b", "impossible_check", "e2"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3", "trapped_piece", "b1"),
        ("4k3/8/8/8/8/NNN5/PPPPPPPP/4K3", "too_many_promotions", "b3"),
        ("rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR", "too_many_captures", "a3"),
        ("rn1qkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR", "too_many_captures", "a3"),
        ("rnbqkbnr/p1pppppp/p7/8/8/7B/P1PPPPPP/R1BQKBNR", "bishop_colours", "h3"),
        ("4k3/8/8/8/8/8/1P6/B3K3", "trapped_piece", "a1"),
        ("K3k3/pppppppp/8/8/8/8/8/8", "trapped_piece", "a8"),
        ("k1K5/pp6/8/8/8/8/8/8 w", "no_last_move", "a8"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b", "wrong_turn", "b1"),
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w q", "castling_right", "a8"),
        ("4k3/8/8/8/8/8/8/4K3 w K", "castling_right", "h1"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "en_passant_right", "e6"),
        ("6k1/8/4K3/2Pp4/8/8/8/8 w - d6", "en_passant_right", "d6"),
    ] {
        let Reachability::Unreachable(reason) = answer(fen) else { panic!("{fen}") };
        assert_eq!(reason.code, code, "{fen}: {}", reason.message);
        assert!(format!("{:?}", reason.squares).contains(square), "{fen}: {reason:?}");
    }
}

#[test]
fn a_target_repeats_what_was_said_of_it() {
    for (said, repeated) in [
        ("w K -", "w K -"),
        ("b - d3", "b - d3"),
        ("? KQkq", "? KQkq"),
        ("? ? e3 0 1", "b ? -"),
        ("w ? ?", "w"),
    ] {
        let board = "4k3/8/8/8/4P3/8/8/4K3";
        let target: Target = format!("{board} {said}").parse().unwrap();
        assert_eq!(target.fen(), format!("{board} {repeated}"));
    }
}
