//! The rulings that games and the referee ask for.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use checkmate_application::mating::MatingJudge;
use checkmate_application::winnability::WinnabilityService;
use checkmate_chasolver::Chasolver;
use checkmate_domain::Color::{self, Black, White};
use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Game, Position};
use checkmate_ports::inbound::winnability::MatingChance;
use checkmate_ports::outbound::mating::{Finding, MatingChances};

use crate::common::{PATIENCE, eventually};
use crate::{LOCKED, START};

fn judge_with(chances: impl MatingChances + 'static) -> MatingJudge {
    MatingJudge::new(Arc::new(chances))
}

/// It runs one search at a time.
fn searcher(judge: &MatingJudge, time: Duration) -> WinnabilityService {
    WinnabilityService::new(judge.clone(), time, NonZeroUsize::MIN)
}

fn game(variant: &str, fen: &str) -> Box<dyn AnyGame> {
    Variants::built_in().find(variant).unwrap().start(Some(fen)).unwrap().0
}

#[test]
fn the_quick_test_knows_locked_and_bare_boards_from_living_ones() {
    let judge = judge_with(Chasolver);
    for (fen, is_dead) in [
        (LOCKED, true),
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", true),
        ("7k/8/8/8/8/8/8/KB6 w", true),
        // The only move takes the last piece.
        ("7k/6Q1/8/8/8/8/8/K7 b", true),
        // Taking en passant opens the wall.
        ("8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/8/2K5 b - b3", false),
        ("8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/8/2K5 b - -", true),
        (START, false),
        ("7k/5Q2/8/8/8/8/8/K7 b", false),
        ("R5k1/5ppp/8/8/8/8/8/K7 b", false),
    ] {
        assert_eq!(judge.is_dead(&*game("standard", fen)), is_dead, "{fen}");
    }
}

#[test]
fn other_variants_fall_back_to_material() {
    let judge = judge_with(Chasolver);
    assert!(judge.is_dead(&*game("chess960", LOCKED)));
    // A king can win by walking to the centre.
    assert!(!judge.is_dead(&*game("king_of_the_hill", "7k/8/8/8/8/8/8/K7 w")));
    let may_castle = game("chess960", "7k/8/8/8/8/8/8/1RK5 w B");
    assert_eq!(searcher(&judge, PATIENCE).chance(&*may_castle, White), Ok(MatingChance::Undecided));
    assert_eq!(Color::ALL.map(|side| judge.ruling(&*may_castle, side)), [true, false]);
}

#[test]
fn boards_that_the_crate_cannot_hold_fall_back_to_material() {
    let judge = judge_with(Chasolver);
    for fen in ["7k/8/8/8/8/NNNNNNNN/NNNNNNNN/KNNNNNNN w", "P6k/8/8/8/8/8/8/K6P w"] {
        let game = game("standard", fen);
        assert_eq!(
            searcher(&judge, PATIENCE).chance(&*game, White),
            Ok(MatingChance::Undecided),
            "{fen}"
        );
        assert_eq!(Color::ALL.map(|side| judge.ruling(&*game, side)), [true, false]);
        assert!(!judge.is_dead(&*game));
    }
}

#[test]
fn no_side_is_ruled_out_in_a_game_that_it_went_on_to_win() {
    let (mut random, mut won) = (fastrand::Rng::with_seed(6), 0);
    for _ in 0..80 {
        let mut game: Game = Game::default();
        while !game.status().is_over() {
            game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
        }
        let Some(winner) = game.status().winner() else { continue };
        won += 1;
        for (position, _) in game.history(0) {
            assert!(!Chasolver.rules_out(&position, winner), "{position}");
        }
    }
    assert!(won >= 5, "only {won} games were won");
}

/// Offers the same line whatever it is asked.
struct Claims(&'static str);

impl MatingChances for Claims {
    fn rules_out(&self, _: &Position, _: Color) -> bool {
        false
    }

    fn search(&self, _: &Position, _: Color) -> Finding {
        Finding::Helpmate(self.0.split_whitespace().map(String::from).collect())
    }
}

#[test]
fn a_helpmate_counts_only_if_it_replays_to_that_sides_mate() {
    let chance = |line, side| {
        searcher(&judge_with(Claims(line)), PATIENCE)
            .chance(&*game("standard", START), side)
            .unwrap()
    };
    let fools_mate = "f2f3 e7e5 g2g4 d8h4";
    assert!(matches!(chance(fools_mate, Black), MatingChance::Helpmate(line) if line.len() == 4));
    for (line, side) in
        [(fools_mate, White), ("f2f3 e7e5", Black), ("f2f3 d8h4", Black), ("", Black)]
    {
        assert_eq!(chance(line, side), MatingChance::Undecided, "{line}");
    }
}

struct Endless;

impl MatingChances for Endless {
    fn rules_out(&self, _: &Position, _: Color) -> bool {
        false
    }

    fn search(&self, _: &Position, _: Color) -> Finding {
        std::thread::sleep(PATIENCE);
        Finding::Unknown
    }
}

#[test]
fn a_search_that_is_left_at_its_deadline_keeps_its_thread() {
    let searcher = searcher(&judge_with(Endless), Duration::from_millis(1));
    let game = game("standard", START);
    assert_eq!(
        eventually("it starts", || searcher.chance(&*game, White).ok()),
        MatingChance::Undecided
    );
    assert!(searcher.chance(&*game, White).is_err());
}
