//! The solver against a plain exhaustive search, which runs on another library's rules.

use std::collections::BTreeMap;

use checkmate_domain::Position;
use checkmate_domain::solver::{
    Answer, Goal, Inquiry, MAX_MOVES, Question, Stipulation, Unsolvable,
};
use cozy_chess::Board;
use cozy_chess::util::display_uci_move;
use fastrand::Rng;

use crate::plain::{loses, random_ending, successors};

/// Each key in UCI with its length, if the other library accepts the position.
fn plain_keys(position: &Position, max_moves: u32) -> Option<BTreeMap<String, u32>> {
    let board: Board = position.to_string().parse().ok()?;
    let key = |(m, next): (_, Board)| {
        let length = (1..=max_moves).find(|length| loses(&next, length - 1))?;
        Some((display_uci_move(&board, m).to_string(), length))
    };
    Some(successors(&board).into_iter().filter_map(key).collect())
}

fn mate_in(max_moves: u32) -> Result<Question, Unsolvable> {
    Question::exact(Stipulation::new(Goal::Mate, max_moves))
}

fn search(
    position: &Position,
    max_moves: u32,
    table_bytes: usize,
    should_stop: &mut dyn FnMut() -> bool,
) -> Answer {
    let inquiry = Inquiry::new(position, mate_in(max_moves).unwrap()).unwrap();
    inquiry.work(table_bytes, should_stop);
    inquiry.answer()
}

fn solve(position: &Position, max_moves: u32) -> Answer {
    search(position, max_moves, 1 << 20, &mut || false)
}

fn keys(answer: &Answer) -> BTreeMap<String, u32> {
    answer.keys.iter().map(|key| (key.first_move.to_string(), key.mate_in)).collect()
}

#[track_caller]
fn assert_line_mates(start: &Position, mate: &Answer) {
    let length = mate.mate_in.expect("a mate");
    assert_eq!(mate.line.len() as u32, 2 * length - 1, "{start}");
    assert_eq!((mate.line[0], length), (mate.keys[0].first_move, mate.keys[0].mate_in));
    assert!(mate.keys.is_sorted_by_key(|key| key.mate_in), "{start}");
    let end = mate.line.iter().fold(*start, |position, &m| {
        assert!(position.is_legal(m), "{m} from {start}");
        position.play(m)
    });
    assert!(end.is_checkmate(), "{start}");
}

/// Compares the two searches, and says how many of the positions had a mate.
fn compare(positions: impl Iterator<Item = Position>, max_moves: u32) -> usize {
    let mut mates = 0;
    for position in positions {
        let Some(expected) = plain_keys(&position, max_moves) else { continue };
        let solution = solve(&position, max_moves);
        assert_eq!(keys(&solution), expected, "{position}");
        assert!(solution.keys_complete);
        if solution.mate_in.is_some() {
            assert_line_mates(&position, &solution);
            mates += 1;
        }
    }
    mates
}

pub fn random_game(random: &mut Rng) -> Vec<Position> {
    let next = |position: &Position| Some(position.play(random.choice(position.legal_moves())?));
    std::iter::successors(Some(Position::default()), next).take(140).collect()
}

#[test]
fn mates_in_one_match_a_plain_search_all_through_random_games() {
    let mut random = Rng::with_seed(1);
    assert!(compare((0..150).flat_map(|_| random_game(&mut random)), 1) > 100);
}

#[test]
fn mates_in_two_match_a_plain_search_late_in_random_games() {
    let mut random = Rng::with_seed(2);
    let late = (0..60).flat_map(|_| random_game(&mut random).into_iter().skip(40).step_by(9));
    assert!(compare(late, 2) > 10);
}

#[test]
fn mates_in_three_and_four_match_a_plain_search_in_small_endings() {
    let mut random = Rng::with_seed(3);
    let mut endings = std::iter::repeat_with(|| random_ending(&mut random)).flatten();
    assert!(compare(endings.by_ref().take(120), 3) > 15);
    assert!(compare(endings.take(10), 4) > 0);
}

#[test]
fn every_kind_of_move_can_be_the_key() {
    for (what, fen, length, key) in [
        ("zugzwang", "kbK5/pp6/1P6/8/8/8/8/R7 w", 2, "a1a6"),
        ("a rook, as a queen stalemates", "8/k1P5/2K5/8/8/8/8/8 w", 2, "c7c8r"),
        ("a knight", "6nb/5Ppk/6pp/8/8/8/8/K7 w", 1, "f7f8n"),
        ("a promotion that checks down its own file", "8/1P6/1k6/8/1K6/8/8/R1R5 w", 1, "b7b8q"),
        ("castling", "4rkr1/4p1p1/8/8/8/8/8/4K2R w K", 1, "e1g1"),
        ("en passant", "6br/7k/7p/4Pp2/8/3B4/8/K7 w - f6", 1, "e5f6"),
        ("a king's discovery", "k1K4R/pp6/8/8/8/8/8/8 w", 1, "c8d7"),
    ] {
        let position: Position = fen.parse().unwrap();
        let found = keys(&solve(&position, length));
        assert_eq!(found.get(key), Some(&length), "{what}: {found:?}");
        assert_eq!(Some(found), plain_keys(&position, length), "{what}");
    }
}

#[test]
fn the_defender_may_castle_and_take_en_passant() {
    for (open, defended, length) in [
        ("r3k3/p1p5/Q3K3/8/8/8/8/8 w -", "r3k3/p1p5/Q3K3/8/8/8/8/8 w q", 2),
        ("8/8/6pp/6pk/8/7K/6P1/8 w", "8/8/6pp/6pk/5p2/7K/6P1/8 w", 1),
    ] {
        assert_eq!(solve(&open.parse().unwrap(), length).mate_in, Some(length));
        assert_eq!(solve(&defended.parse().unwrap(), length).bounds.no_mate_within, length);
    }
}

#[test]
fn a_finished_game_or_a_bare_king_has_no_mate() {
    for fen in ["R5k1/5ppp/8/8/8/8/8/K7 b", "7k/5Q2/8/8/8/8/8/K7 b", "7k/8/8/8/8/8/r7/7K w"] {
        let answer = solve(&fen.parse().unwrap(), MAX_MOVES);
        assert_eq!((answer.mate_in, answer.keys_complete), (None, true), "{fen}");
    }
}

const FIVE_MOVER: &str = "8/7k/5p1p/4p3/4P1PP/3p3K/4q3/8 b";

#[test]
fn a_table_of_one_entry_gives_the_same_keys_as_a_large_one() {
    let position = FIVE_MOVER.parse().unwrap();
    let expected = solve(&position, 5);
    assert!(keys(&expected).len() > 1);
    for bytes in [0, 1000, 100_000] {
        let cramped = search(&position, 5, bytes, &mut || false);
        assert_eq!(keys(&cramped), keys(&expected), "{bytes} bytes");
        assert_line_mates(&position, &cramped);
    }
}

#[test]
fn a_search_that_is_stopped_claims_only_what_is_true() {
    let position = FIVE_MOVER.parse().unwrap();
    let whole = solve(&position, 6);
    let (mut undecided, mut partial) = (0, 0);
    for allowed in (0..).map(|power| 1 << power) {
        let mut polls = 0;
        let mut stop = || {
            polls += 1;
            polls >= allowed
        };
        let answer = search(&position, 6, 1 << 20, &mut stop);
        if answer.keys_complete {
            assert_eq!(answer, whole);
            break;
        } else if answer.mate_in.is_some() {
            assert_eq!(answer.mate_in, whole.mate_in);
            assert!(answer.keys.iter().all(|key| whole.keys.contains(key)));
            assert_line_mates(&position, &answer);
            partial += 1;
        } else {
            assert!(Some(answer.bounds.no_mate_within) < whole.mate_in);
            undecided += 1;
        }
    }
    assert!(undecided > 0 && partial > 0, "{undecided} undecided, {partial} partial");
}

#[test]
fn a_length_past_the_limits_is_refused() {
    let accepted = [0, 1, MAX_MOVES, MAX_MOVES + 1, 257].map(|length| mate_in(length).is_ok());
    assert_eq!(accepted, [false, true, true, false, false]);
}

#[test]
fn a_length_that_is_proven_is_a_mate_wherever_the_search_is_stopped() {
    let position: Position = "8/8/8/4k3/8/8/8/RR2K3 w".parse().unwrap();
    let mut cut_short = 0;
    for allowed in (0..60).map(|step| 1 + step * step) {
        let mut polls = 0;
        let answer = search(&position, 7, 1 << 22, &mut || {
            polls += 1;
            polls > allowed
        });
        if answer.bounds.mate_within == Some(answer.bounds.no_mate_within + 1) {
            assert_eq!(answer.mate_in, answer.bounds.mate_within, "after {allowed} polls");
            assert_eq!(answer.line[0], answer.keys[0].first_move);
            cut_short += usize::from(!answer.keys_complete);
        }
    }
    assert!(cut_short > 0);
}
