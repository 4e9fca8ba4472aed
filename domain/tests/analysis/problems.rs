//! What a composer asks, each against a plain search.

use std::collections::{BTreeMap, BTreeSet};

use checkmate_domain::cpu::Cpu;
use checkmate_domain::pieces::{Bishop, Knight, Movement, Orthodox, PieceType, Queen, Rook};
use checkmate_domain::solver::{Answer, Branch, Inquiry, Question, Unsolvable};
use checkmate_domain::variants::{Chess960, Variants};
use checkmate_domain::{Bitboard, IllegalReason, Move, Position, Role, Variant};
use cozy_chess::Board;

use crate::plain::{helpmates, loses, must_mate, named_successors, random_endings, wins};

pub fn answer<V: Variant>(position: &Position<V>, question: Question) -> Answer {
    let inquiry = Inquiry::new(position, question).unwrap();
    inquiry.work(1 << 20, &mut || false);
    inquiry.answer()
}

fn exact(stipulation: &str) -> Question {
    Question::exact(stipulation.parse().unwrap()).unwrap()
}

fn keys(answer: &Answer) -> BTreeMap<String, u32> {
    answer.keys.iter().map(|key| (key.first_move.to_string(), key.mate_in)).collect()
}

fn moves(branches: &[Branch]) -> BTreeSet<String> {
    branches.iter().map(|branch| branch.played.to_string()).collect()
}

fn moves_where(board: &Board, fits: impl Fn(&Board) -> bool) -> BTreeSet<String> {
    named_successors(board).filter(|(_, next)| fits(next)).map(|(m, _)| m).collect()
}

fn after(board: &Board, m: Move) -> Board {
    named_successors(board).find(|(uci, _)| *uci == m.to_string()).unwrap().1
}

fn assert_attacks(board: &Board, most: u32, attacks: &[Branch]) {
    let length = (1..=most).find(|&length| wins(board, length));
    let quickest = moves_where(board, |next| length.is_some_and(|it| loses(next, it - 1)));
    assert_eq!(moves(attacks), quickest, "{board}");
    for attack in attacks {
        assert_eq!(attack.mate_in, length);
        assert_play(board, length.unwrap() - 1, attack);
    }
}

fn assert_defences(board: &Board, most: u32, defences: &[Branch]) {
    assert_eq!(moves(defences), moves_where(board, |next| wins(next, most)), "{board}");
    for defence in defences {
        assert_attacks(&after(board, defence.played), most, &defence.replies);
    }
}

fn assert_play(board: &Board, most: u32, attack: &Branch) {
    let next = after(board, attack.played);
    assert_defences(&next, most, &attack.replies);
    match next.null_move() {
        Some(passed) => assert_attacks(&passed, most, &attack.threats),
        None => assert_eq!(attack.threats, []),
    }
}

#[test]
fn the_whole_solution_has_every_threat_dual_try_and_set_mate() {
    let mut seen = [0; 4];
    for (index, (position, board)) in random_endings(4).take(150).enumerate() {
        let length = if index % 10 == 0 { 3 } else { 2 };
        let solved = answer(&position, exact(&format!("#{length}")).with_tree(true));
        let tree = solved.tree.unwrap();
        assert!(tree.is_complete);
        assert_eq!(moves(&tree.solution), moves_where(&board, |next| loses(next, length - 1)));
        for key in &tree.solution {
            assert_play(&board, key.mate_in.unwrap() - 1, key);
            seen[0] += key.threats.len();
            seen[1] += key.replies.iter().filter(|defence| defence.replies.len() > 1).count();
        }
        let refutations = |next: &Board| moves_where(next, |after| !wins(after, length - 1));
        assert_eq!(moves(&tree.tries), moves_where(&board, |next| refutations(next).len() == 1));
        for attack in &tree.tries {
            let only = refutations(&after(&board, attack.played)).pop_first();
            assert_eq!(attack.refutation.map(|m| m.to_string()), only);
            assert_play(&board, length - 1, attack);
        }
        if let Some(passed) = board.null_move() {
            assert_defences(&passed, length - 1, &tree.set_play);
        }
        seen[2] += tree.tries.len();
        seen[3] += tree.set_play.len();
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn a_helpmate_has_every_solution() {
    let mut solved = [0; 2];
    for (position, board) in random_endings(5).take(40) {
        let black_first = position.play_null().zip(board.null_move());
        let cases = [(Some((position, board)), "h#1.5", [1, 3]), (black_first, "h#2", [2, 4])];
        for ((start, stipulation, lengths), solved) in cases.into_iter().zip(&mut solved) {
            let Some((position, board)) = start else { continue };
            let found = answer(&position, exact(stipulation));
            let written = |line: &Vec<Move>| Vec::from_iter(line.iter().map(Move::to_string));
            let lines = BTreeSet::from_iter(found.solutions.iter().map(written));
            let expected = lengths.into_iter().flat_map(|plies| helpmates(&board, plies));
            assert_eq!(lines, expected.collect(), "{position} {stipulation}");
            assert!(found.keys_complete && lines.len() == found.solutions.len());
            *solved += usize::from(!lines.is_empty());
        }
    }
    assert!(solved.iter().all(|&count| count > 3), "{solved:?}");
}

#[test]
fn a_selfmate_has_every_key() {
    // Wolfgang Pauly's of 1912, and what can come of it.
    let start: Position = "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w".parse().unwrap();
    let mut solved = 0;
    let later = start
        .legal_moves()
        .into_iter()
        .map(|m| start.play(m))
        .flat_map(|next| next.legal_moves().into_iter().take(2).map(move |m| next.play(m)));
    for position in later.chain([start]) {
        let board: Board = position.to_string().parse().unwrap();
        let key = |(m, next)| Some((m, (1..=2).find(|length| must_mate(&next, length - 1))?));
        let found = answer(&position, exact("s#2"));
        assert_eq!(keys(&found), named_successors(&board).filter_map(key).collect(), "{position}");
        if let Some(length) = found.mate_in {
            let end = found.line.iter().fold(position, |position, &m| position.play(m));
            assert!(end.is_checkmate() && found.line.len() as u32 == 2 * length);
            solved += 1;
        }
    }
    assert!(solved > 2, "{solved}");
}

#[test]
fn a_side_is_mated_within_n_when_every_move_loses() {
    let mut mated = 0;
    for (position, board) in random_endings(6).take(200) {
        let Some((position, board)) = position.play_null().zip(board.null_move()) else { continue };
        let found = answer(&position, exact("#-2"));
        assert_eq!(found.mate_in, (0..=2).find(|&length| loses(&board, length)), "{position}");
        mated += usize::from(found.mate_in.is_some());
    }
    assert!(mated > 3, "{mated}");
}

#[test]
fn castling_of_chess960_can_be_the_key() {
    let fen = "4rkr1/4p1p1/8/8/8/8/8/1K5R w H - 0 1";
    let found = answer(&fen.parse::<Position<Chess960>>().unwrap(), exact("#1"));
    let board = Board::from_fen(fen, true).unwrap();
    let mates = crate::plain::successors(&board).into_iter().filter(|(_, next)| loses(next, 0));
    assert_eq!(keys(&found), mates.map(|(m, _)| (m.to_string(), 1)).collect());
    assert!(keys(&found).contains_key("b1h1"));
}

struct Amazon;

impl PieceType for Amazon {
    const NAME: &'static str = "amazon";
    const LETTER: char = 'z';
    const MOVEMENT: Movement = Queen::MOVEMENT.and(Knight::MOVEMENT);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct WithAmazon;

impl Variant for WithAmazon {
    type Pieces = (Knight, Bishop, Rook, Queen, Amazon);
    const NAME: &'static str = "with_amazon";
    const COMPACT: bool = true;
}

/// No other library has the piece, so this search is on our own legal moves.
fn is_lost(position: &Position<WithAmazon>, moves: u32) -> bool {
    let next = |at: Position<WithAmazon>| at.legal_moves().into_iter().map(move |m| at.play(m));
    position.is_checkmate()
        || (moves > 0
            && position.has_legal_move()
            && next(*position).all(|reply| next(reply).any(|attack| is_lost(&attack, moves - 1))))
}

#[test]
fn an_added_piece_mates_as_a_plain_search_says() {
    for fen in ["7k/6pp/8/8/8/8/8/KZ6 w", "1r5k/8/8/8/4Z3/8/8/K7 w", "k7/8/8/8/8/8/8/K5Z1 w"] {
        let position: Position<WithAmazon> = fen.parse().unwrap();
        let key = |m: Move| {
            let length = (1..=3).find(|length| is_lost(&position.play(m), length - 1))?;
            Some((m.to_string(), length))
        };
        let expected: BTreeMap<_, _> = position.legal_moves().into_iter().filter_map(key).collect();
        assert_eq!(keys(&answer(&position, exact("#3"))), expected, "{fen}");
        assert!(!fen.starts_with("7k") || !expected.is_empty());
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct FrozenKings;

impl Variant for FrozenKings {
    type Pieces = Orthodox;
    const NAME: &'static str = "frozen_kings";
    const COMPACT: bool = true;

    fn doubtful_moves(position: &Position<Self>, _: impl Cpu) -> (Bitboard, Bitboard) {
        (position.placement().by_role(Role::KING), Bitboard::EMPTY)
    }

    fn forbids(_: &Position<Self>, _: impl Cpu, _: Move) -> Option<(IllegalReason, &'static str)> {
        Some((IllegalReason::AgainstVariant, "A king stays where it is."))
    }
}

#[test]
fn a_flight_that_the_variant_forbids_does_not_save_the_king() {
    // Black's pawn keeps it from stalemate. The knight mates from d3, f3, c4, g4, c6 or g6.
    let position: Position<FrozenKings> = "8/p7/8/4k3/8/8/8/K6N w".parse().unwrap();
    assert_eq!(keys(&answer(&position, exact("#2"))), BTreeMap::from([("h1f2".to_owned(), 2)]));
}

#[test]
fn a_variant_that_is_not_won_by_mate_alone_is_refused() {
    let variants = Variants::built_in();
    for name in ["koth", "atomic", "crazyhouse", "antichess", "horde", "racing_kings", "3check"] {
        let rules = variants.find(name).unwrap();
        let refusal = rules.inquire(&*rules.start(None).unwrap().0, exact("#1"), None).err();
        assert_eq!(refusal, Some(Unsolvable::Variant(rules.name())));
    }
}

#[test]
fn a_stalemate_is_an_aim_as_a_mate_is() {
    let is_stalemate =
        |board: &Board| board.checkers().is_empty() && !board.generate_moves(|_| true);
    let all_lead = |board: &Board, to: &dyn Fn(&Board) -> bool| {
        board.generate_moves(|_| true) && named_successors(board).all(|(_, next)| to(&next))
    };
    let any_leads =
        |board: &Board, to: &dyn Fn(&Board) -> bool| named_successors(board).any(|it| to(&it.1));
    let stalemates = |board: &Board| any_leads(board, &is_stalemate);
    let must_stalemate = |board: &Board| all_lead(board, &is_stalemate);
    let mut solved = [0; 3];
    let mut check = |position: &Position, board: &Board| {
        let keys_if: [&dyn Fn(&Board) -> bool; 3] =
            [&|next| is_stalemate(next) || all_lead(next, &stalemates), &stalemates, &|next| {
                must_stalemate(next)
                    || all_lead(next, &|it| is_stalemate(it) || any_leads(it, &must_stalemate))
            }];
        for ((stipulation, is_key), solved) in
            ["=2", "h=1", "s=2"].into_iter().zip(keys_if).zip(&mut solved)
        {
            let found =
                BTreeSet::from_iter(keys(&answer(position, exact(stipulation))).into_keys());
            assert_eq!(found, moves_where(board, is_key), "{position} {stipulation}");
            *solved += usize::from(!found.is_empty());
        }
    };
    for (position, board) in random_endings(9).take(150) {
        check(&position, &board);
        position
            .play_null()
            .zip(board.null_move())
            .inspect(|(position, board)| check(position, board));
    }
    let rook_given_up = "kn6/pp6/8/8/8/R7/2q5/K7 w - - 0 1";
    check(&rook_given_up.parse().unwrap(), &rook_given_up.parse().unwrap());
    assert!(solved.iter().all(|&count| count > 0), "{solved:?}");
}
