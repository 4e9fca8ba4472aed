//! The finder against a plain exhaustive search.

use checkmate_domain::puzzles::{Finder, MAX_MOVES, Puzzle};
use checkmate_domain::variants::{Chess960, KingOfTheHill};
use checkmate_domain::{AnyGame, Game, Move, Position, Variant};
use fastrand::Rng;

fn wins(position: &Position, moves: u32) -> bool {
    moves > 0 && position.legal_moves().into_iter().any(|m| loses(&position.play(m), moves - 1))
}

fn loses(position: &Position, moves: u32) -> bool {
    let can_play_on = moves > 0 && position.has_legal_move();
    let fails = |m| wins(&position.play(m), moves);
    if can_play_on {
        position.legal_moves().into_iter().all(fails)
    } else {
        position.is_checkmate()
    }
}

/// The length of the shortest mate and its key, if it has just one.
fn plain(position: &Position, max_moves: u32) -> Option<(u32, Move)> {
    let length = (1..=max_moves).find(|&length| wins(position, length))?;
    let is_key = |&m: &Move| loses(&position.play(m), length - 1);
    let keys: Vec<_> = position.legal_moves().into_iter().filter(is_key).collect();
    (keys.len() == 1).then(|| (length, keys[0]))
}

fn find(game: &dyn AnyGame, max_moves: u32) -> Vec<Puzzle> {
    Finder::new(max_moves).unwrap().puzzles(game, &mut || false)
}

fn game<V: Variant>(fen: &str, moves: &str) -> Game<V> {
    let mut game = Game::new(fen.parse().unwrap());
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}

/// Whether the position is a puzzle, as both searches say.
#[track_caller]
fn compare(position: Position, max_moves: u32) -> Option<u32> {
    let found = find(&Game::new(position), max_moves).pop();
    let answer = found.as_ref().map(|puzzle| (puzzle.mate_in(), puzzle.key()));
    assert_eq!(answer, plain(&position, max_moves), "{position}");
    let (puzzle, mut game) = (found?, Game::new(position));
    for (moves_left, pair) in (1..=puzzle.mate_in()).rev().zip(puzzle.line.chunks(2)) {
        assert!(!wins(game.position(), moves_left - 1), "a poor defence in {position}");
        pair.iter().for_each(|&m| game.play(m).unwrap());
    }
    assert!(game.position().is_checkmate(), "{position}");
    Some(puzzle.mate_in())
}

#[test]
fn it_agrees_with_a_plain_search_on_random_games() {
    let (mut rng, mut by_length) = (Rng::with_seed(16), [0; 4]);
    for (max_moves, games, every) in [(1, 400, 1), (2, 150, 3), (3, 50, 12)] {
        for _ in 0..games {
            let mut position: Position = Position::default();
            for _ in 0..150 {
                let Some(m) = rng.choice(position.legal_moves()) else { break };
                position = position.play(m);
                if rng.u32(..every) == 0 {
                    by_length[compare(position, max_moves).unwrap_or(0) as usize] += 1;
                }
            }
        }
    }
    assert!(by_length[1] > 500 && by_length[2] > 50 && by_length[3] >= 5, "{by_length:?}");
}

#[test]
fn no_kind_of_check_is_overlooked() {
    for (fen, key) in [
        ("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q", "Rd1#"),
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K", "Rf1#"),
        ("8/8/8/8/8/8/7R/k3K2R w K", "O-O#"),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w", "f8=N#"),
        ("8/8/6pp/6pk/8/7K/6P1/8 w", "g4#"),
        ("2B5/3N4/8/kpP4R/pp6/8/8/K7 w - b6", "cxb6#"),
        ("6bk/7p/8/8/8/2K5/8/B7 w", "Kc2#"),
        ("6bk/7p/8/8/8/8/1P6/B1K5 w", "b3#"),
    ] {
        let position: Position = fen.parse().unwrap();
        assert_eq!(position.san(position.read_move(key).unwrap()), key, "{fen}");
        compare(position, 1);
    }
}

const LEGAL: &str = "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq - 0 6";

fn plies(game: &dyn AnyGame, max_moves: u32) -> Vec<(usize, u32, bool)> {
    find(game, max_moves).iter().map(|it| (it.ply, it.mate_in(), it.is_missed())).collect()
}

#[test]
fn a_mate_is_listed_once_and_a_missed_one_is_marked() {
    let played = |moves| -> Game { game(LEGAL, moves) };
    assert_eq!(plies(&played("Bxf7 Ke7 Nd5"), 3), [(0, 2, false)]);
    assert_eq!(plies(&played("Bxf7 Ke7 Nd5"), 1), [(2, 1, false)]);
    assert_eq!(plies(&played("Bxf7 Ke7 a3"), 1), [(2, 1, true)]);
    assert_eq!(plies(&played("a3 a6"), 2), [(0, 2, true), (2, 2, false)]);
}

#[test]
fn repeats_are_known_whatever_their_counters_except_by_a_finder_of_mates_in_one() {
    let [first, again]: [Position; 2] =
        [LEGAL, &LEGAL.replace("0 6", "4 8")].map(|it| it.parse().unwrap());
    for (max_moves, is_new) in [(1, true), (2, false)] {
        let mut repeats = Finder::new(max_moves).unwrap().repeats();
        assert_eq!([repeats.is_new(&first), repeats.is_new(&again)], [true, is_new]);
    }
}

#[test]
fn chess960_counts_once_nobody_may_castle_and_other_variants_never() {
    let shuffled: Game<Chess960> = game("6k1/5ppp/8/8/8/8/8/1R2K3 w B", "Ke2 Kh8");
    assert_eq!(plies(&shuffled, 1), [(2, 1, false)]);
    let hill: Game<KingOfTheHill> = game(LEGAL, "");
    assert!(!Finder::new(2).unwrap().takes(&hill) && find(&hill, 2).is_empty());
}

#[test]
fn a_long_search_can_be_stopped_and_a_length_is_bounded() {
    let crowded: Game = game("qqqqkqqq/pppppppp/8/8/8/QQQQQQQQ/PPPPPPPP/4K3 w", "");
    let quiet: Game = game("r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R1BQ1RK1 w", "a3 a6");
    for game in [crowded, quiet] {
        let mut polls = 0;
        let mut stop = || {
            polls += 1;
            polls == 3
        };
        assert_eq!(Finder::new(MAX_MOVES).unwrap().puzzles(&game, &mut stop), []);
        assert_eq!(polls, 3);
    }
    assert_eq!([Finder::new(0), Finder::new(MAX_MOVES + 1)], [None, None]);
}
