//! Proofs of long mates, checked on another library's rules.

use checkmate_domain::Position;
use checkmate_domain::solver::{Answer, Branch, Goal, Inquiry, Question, Stipulation};
use cozy_chess::Board;

use crate::plain::{loses, named_successors, random_endings, wins};
use crate::problems::answer;

fn any(moves: u32) -> Question {
    Question::any(Stipulation::new(Goal::Mate, moves)).unwrap().with_tree(true)
}

/// The length of the proof's longest line. It fails unless every defence is met.
fn measure(board: &Board, attack: &Branch) -> u32 {
    let is_played = |branch: &Branch, uci: &str| branch.played.to_string() == uci;
    let (_, next) = named_successors(board).find(|(uci, _)| is_played(attack, uci)).unwrap();
    let lengths = named_successors(&next).map(|(uci, after)| {
        let defence =
            attack.replies.iter().find(|it| is_played(it, &uci)).expect("a defence is left out");
        measure(&after, &defence.replies[0])
    });
    let longest = lengths.max();
    assert!(longest.is_some() || loses(&next, 0), "{next} is stalemate");
    1 + longest.unwrap_or(0)
}

fn assert_proven(position: &Position, found: Answer, most: u32) {
    let tree = found.tree.unwrap();
    assert!(tree.is_complete, "{position}");
    let length = measure(&position.to_string().parse().unwrap(), &tree.solution[0]);
    assert_eq!((found.mate_in, found.line.len() as u32), (Some(length), 2 * length - 1));
    assert!(found.bounds.no_mate_within < length && length <= most, "{position}");
}

#[test]
fn any_mate_is_found_just_where_a_plain_search_finds_one() {
    let mut mates = 0;
    for (position, board) in random_endings(7).take(100) {
        let found = answer(&position, any(3));
        assert_eq!(found.mate_in.is_some(), wins(&board, 3), "{position}");
        match found.mate_in {
            Some(_) => mates += 1,
            None => {
                assert_eq!(found.bounds.no_mate_within, 3);
                continue;
            }
        }
        assert_proven(&position, found, 3);
    }
    assert!(mates > 10);
}

/// Edward Lasker against Thomas, London 1912.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 6 11";
/// The attacker can repeat moves here, and most positions are reached in many ways.
const QUEEN_ENDING: &str = "8/8/8/8/8/1k6/8/3K3Q w - - 0 1";

#[test]
fn a_long_mate_is_proven_on_any_number_of_threads_and_with_a_small_table() {
    for (fen, most) in [(KING_HUNT, 10), (QUEEN_ENDING, 8)] {
        let position: Position = fen.parse().unwrap();
        for (threads, table_bytes) in [(1, 16 << 20), (3, 16 << 20), (1, 1 << 20)] {
            let inquiry = Inquiry::new(&position, any(most)).unwrap();
            std::thread::scope(|scope| {
                for _ in 0..threads {
                    scope.spawn(|| inquiry.work(table_bytes, &mut || false));
                }
            });
            assert_proven(&position, inquiry.answer(), most);
        }
    }
}

#[test]
fn checks_that_can_go_on_for_ever_prove_nothing() {
    let perpetual: Position = "6k1/6p1/8/7Q/8/7K/qr6/r7 w".parse().unwrap();
    let (inquiry, mut polls) = (Inquiry::new(&perpetual, any(100)).unwrap(), 0..300);
    inquiry.work(1 << 20, &mut || polls.next().is_none());
    let found = inquiry.answer();
    assert_eq!((found.mate_in, found.bounds.mate_within, found.keys_complete), (None, None, false));
}
