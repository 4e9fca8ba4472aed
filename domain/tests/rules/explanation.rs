//! The explanation as a proof: the oracle checks each claim, and that none is missing.

use std::collections::{BTreeMap, BTreeSet};

use checkmate_domain::detector::{Closure, DefenceKind, Explanation, Obstacle};
use checkmate_domain::{Color, PlacedPiece, Status};
use fastrand::Rng;

use crate::detector::judge;
use crate::oracle::{Coordinates, Grid, place, places};

/// Where `pieces` stand, each checked to be really there.
fn standing(grid: &Grid, pieces: &[PlacedPiece]) -> BTreeSet<Coordinates> {
    for piece in pieces {
        assert_eq!(grid.at(place(piece.square)), Some(piece.role.of(piece.color).letter()));
    }
    pieces.iter().map(|piece| place(piece.square)).collect()
}

fn check_flights(grid: &Grid, white: bool, explanation: &Explanation) {
    let king = grid.king(white);
    let closure = |to: Coordinates| {
        let attackers = grid.after((king, to)).checkers(white);
        match grid.at(to) {
            Some(piece) if piece.is_uppercase() == white => {
                Some((to, (Closure::Occupied, [to].into())))
            }
            _ if attackers.is_empty() => None,
            Some(_) => Some((to, (Closure::Defended, attackers))),
            None => Some((to, (Closure::Attacked, attackers))),
        }
    };
    let expected: BTreeMap<_, _> =
        places().filter(|&to| grid.attacks(king, to)).filter_map(closure).collect();
    let claimed = explanation
        .flights
        .iter()
        .map(|flight| (place(flight.square), (flight.reason, standing(grid, &flight.by))));
    assert_eq!(claimed.collect::<BTreeMap<_, _>>(), expected);
}

fn check_defences(grid: &Grid, white: bool, explanation: &Explanation) {
    let checkers = grid.checkers(white);
    let answers_a_check_in_vain = |&tried: &(Coordinates, Coordinates)| {
        let left = grid.after(tried).checkers(white);
        tried.0 != grid.king(white) && !left.is_empty() && !left.is_superset(&checkers)
    };
    let expected: BTreeSet<_> =
        grid.tries(white).into_iter().filter(answers_a_check_in_vain).collect();
    let claimed: Vec<_> = explanation
        .defences
        .iter()
        .map(|defence| (place(defence.piece.square), place(defence.to)))
        .collect();
    assert_eq!(claimed.iter().copied().collect::<BTreeSet<_>>(), expected);

    for (defence, (from, to)) in explanation.defences.iter().zip(claimed) {
        let (after, by) = (grid.after((from, to)), standing(grid, &defence.by));
        standing(grid, &[defence.piece]);
        assert!(!by.is_empty() && by.is_subset(&after.checkers(white)));
        assert_eq!(
            defence.kind == DefenceKind::Capture,
            checkers.iter().any(|&checker| after.at(checker) != grid.at(checker))
        );
        let without_the_piece = grid.after((from, from)).checkers(white);
        match defence.reason {
            Obstacle::DoubleCheck => assert!(by.is_subset(&checkers)),
            Obstacle::Pinned => {
                assert!(by.is_disjoint(&checkers) && by.is_subset(&without_the_piece))
            }
            _ => assert!(grid.en_passant == Some(to) && by.is_disjoint(&without_the_piece)),
        }
    }
}

fn check_escapes(grid: &Grid, explanation: &Explanation) {
    let checked = [true, false].into_iter().filter(|&white| !grid.checkers(white).is_empty());
    let expected: BTreeSet<_> = checked
        .filter(|_| explanation.status == Status::Check)
        .flat_map(|white| grid.legal(white))
        .collect();
    let claimed: Vec<_> = explanation
        .escapes
        .iter()
        .map(|escape| (place(escape.piece.square), place(escape.by_move.to())))
        .collect();
    assert_eq!(claimed.iter().copied().collect::<BTreeSet<_>>(), expected);
    for (escape, tried) in explanation.escapes.iter().zip(claimed) {
        let white = escape.piece.color == Color::White;
        let takes = grid
            .checkers(white)
            .iter()
            .any(|&checker| grid.after(tried).at(checker) != grid.at(checker));
        let otherwise =
            if tried.0 == grid.king(white) { DefenceKind::Flight } else { DefenceKind::Block };
        assert_eq!(escape.kind, if takes { DefenceKind::Capture } else { otherwise });
    }
}

#[test]
fn every_claim_holds_and_none_is_missing() {
    let (mut rng, mut obstacles) = (Rng::with_seed(1), BTreeSet::new());
    for _ in 0..15_000 {
        let mut grid = Grid::scattered(&mut rng, "pppnbrqPPPNBRQ", 26);
        let fen = if rng.bool() {
            grid.placement()
        } else {
            grid.allow_en_passant(false);
            grid.fen(false)
        };
        let Ok(board) = judge(&fen) else { continue };
        let explanation = board.explain();
        let Some(king) = explanation.king else {
            assert_eq!(board.status(), Status::Active, "{fen}");
            continue;
        };
        let white = king.color == Color::White;
        let proof = std::panic::catch_unwind(|| {
            assert_eq!(standing(&grid, &explanation.checkers), grid.checkers(white));
            check_flights(&grid, white, &explanation);
            check_defences(&grid, white, &explanation);
            check_escapes(&grid, &explanation);
        });
        assert!(proof.is_ok(), "{fen}");
        obstacles.extend(explanation.defences.iter().map(|defence| defence.reason.name()));
    }
    assert!(obstacles.is_superset(&["double_check", "pinned"].into()));
}

#[test]
fn a_mate_reads_as_an_argument() {
    assert_eq!(
        judge("3R3k/6rp/8/8/8/8/1B6/K7").unwrap().explain().sentences(),
        [
            "White wins: the black king on h8 is mated by the rook on d8.",
            "The king cannot go to g7: its own rook stands there.",
            "The king cannot go to h7: its own pawn stands there.",
            "The king cannot go to g8: it would be attacked by the rook on d8.",
            "The rook on g7 cannot block on g8: it is pinned by the bishop on b2.",
            "No other piece can take an attacker or step between it and the king.",
        ]
    );
}

#[test]
fn en_passant_may_take_the_checker_and_still_fail() {
    let explanation = judge("b6k/8/8/2Pp4/4K3/8/8/8 w - d6").unwrap().explain();
    assert_eq!(
        explanation.defences[0].to_string(),
        "The pawn on c5 cannot take on d6: taking en passant would open the line of the bishop on a8."
    );
}

#[test]
fn a_stalemate_says_why_each_piece_is_stuck() {
    let stuck = |fen: &str| {
        let explanation = judge(fen).unwrap().explain();
        Vec::from_iter(explanation.stuck.iter().map(ToString::to_string))
    };
    assert_eq!(
        stuck("kb5R/8/1K6/8/p7/P7/8/8 b"),
        [
            "The pawn on a4 cannot move: it cannot advance, and has nothing to take.",
            "The bishop on b8 cannot move: it is pinned by the rook on h8.",
        ]
    );
    assert_eq!(
        stuck("8/8/8/2R5/kPp4R/2P5/1K6/8 b - b3"),
        ["The pawn on c4 cannot move: taking en passant would open the line of the rook on h4."]
    );
    assert_eq!(
        stuck("kb6/p1p5/P1P5/8/8/8/8/7K b")[2],
        "The bishop on b8 cannot move: its own pieces shut it in."
    );
}

#[test]
fn a_king_takes_what_stands_in_its_way_and_both_checks_are_named() {
    let sentences = judge("R3k3/4N3/8/8/8/8/8/4K3 b").unwrap().explain().sentences();
    assert!(sentences.contains(&"The king on e8 can take on e7.".to_owned()));
    assert_eq!(
        judge("R3k3/8/8/8/8/8/8/r3K3").unwrap().explain().summary(),
        "Both kings are in check, and each has a way out. The white king on e1 is attacked by the \
         rook on a1, and the black king on e8 by the rook on a8."
    );
}
