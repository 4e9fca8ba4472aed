use std::cell::Cell;

use checkmate_domain::pieces::{Bishop, Knight, Movement, PieceType, Queen, Rook};
use checkmate_domain::variants::{
    Antichess, Atomic, Crazyhouse, KingOfTheHill, RacingKings, Rules, Standard, ThreeCheck,
    Variants,
};
use checkmate_domain::{AnyGame, Color, Status, Variant};

use super::BuiltIn;

fn game<V: Variant>(fen: &str) -> Box<dyn AnyGame> {
    Rules::of::<V>().start(Some(fen)).unwrap().0
}

fn choice(level: usize, game: &dyn AnyGame, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    game.san(
        BuiltIn::LEVELS[level - 1]
            .choose_among(game, game.legal_moves(), &mut random, &|| false)
            .unwrap(),
    )
}

fn play_out(mut game: Box<dyn AnyGame>, levels: [usize; 2], seed: u64) -> Status {
    while !game.status().is_over() {
        let san = choice(levels[game.turn().index()], &*game, seed + game.ply() as u64);
        game.play_text(&san).unwrap();
    }
    game.status()
}

#[test]
fn every_level_takes_a_mate_in_one() {
    let back_rank = game::<Standard>("6k1/5ppp/8/7q/6P1/8/8/R5K1 w");
    for level in 1..=BuiltIn::LEVELS.len() {
        assert_eq!(choice(level, &*back_rank, level as u64), "Ra8#");
    }
}

#[test]
fn it_gives_up_a_rook_for_a_mate_in_two() {
    assert_eq!(choice(4, &*game::<Standard>("kbK5/pp6/1P6/8/8/8/8/R7 w"), 1), "Ra6");
}

#[test]
fn it_wins_by_a_variants_own_rule() {
    let game = game::<KingOfTheHill>("7k/8/8/8/8/5K2/5q2/8 w");
    assert!(choice(1, &*game, 1).starts_with("Ke4"));
}

#[test]
fn it_finds_each_variants_own_way_to_win() {
    assert_eq!(choice(3, &*game::<Atomic>("4k3/5p2/8/4N3/6q1/8/8/K7 w"), 1), "Nxf7#");
    assert_eq!(choice(3, &*game::<Crazyhouse>("6rk/6pp/8/8/8/6q1/7P/K7[N] w"), 1), "N@f7#");
    assert_eq!(choice(3, &*game::<ThreeCheck>("7k/6pp/8/8/8/1q6/P7/K4R2 w - - 1+3"), 1), "Rf8#");
    assert_eq!(choice(3, &*game::<Antichess>("8/8/8/8/p7/8/1P6/8 w"), 1), "b3");
}

#[test]
fn it_heads_for_a_goal_that_is_beyond_its_sight() {
    for seed in 0..5 {
        let race = choice(4, &*game::<RacingKings>("8/8/8/8/8/8/k6K/n6N w"), seed);
        assert!(["Kg3", "Kh3"].contains(&&*race), "{race}");
        assert_eq!(choice(5, &*game::<KingOfTheHill>("7k/7p/8/8/8/8/7P/K7 w"), seed), "Kb2");
    }
}

#[test]
fn it_values_a_piece_that_it_has_never_heard_of() {
    struct Amazon;
    impl PieceType for Amazon {
        const NAME: &'static str = "amazon";
        const LETTER: char = 'a';
        const MOVEMENT: Movement = Queen::MOVEMENT.and(Knight::MOVEMENT);
    }
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    struct Amazons;
    impl Variant for Amazons {
        type Pieces = (Knight, Bishop, Rook, Queen, Amazon);
        const NAME: &'static str = "amazons";
    }
    let fork = game::<Amazons>("7k/8/8/2r1a3/3P4/8/6PP/7K w");
    assert_eq!(choice(3, &*fork, 1), "dxe5");
}

#[test]
fn it_mates_a_bare_king_with_a_rook() {
    let ending = game::<Standard>("8/8/8/4k3/8/8/8/R3K3 w");
    assert_eq!(play_out(ending, [5, 3], 1), Status::Checkmate { winner: Color::White });
}

#[test]
fn a_higher_level_beats_the_lowest_in_every_variant() {
    for rules in Variants::built_in().iter() {
        let start = || rules.start(None).unwrap().0;
        assert_eq!(play_out(start(), [4, 1], 7).winner(), Some(Color::White), "{}", rules.name());
        assert_eq!(play_out(start(), [1, 4], 7).winner(), Some(Color::Black), "{}", rules.name());
    }
}

/// Fine's ending is won by a walk of over twenty plies, through few positions by very many routes.
#[test]
fn the_table_lets_it_see_deep_into_a_blocked_ending() {
    let ending = game::<Standard>("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w");
    for seed in 0..3 {
        let asked = Cell::new(0);
        let must_stop = || asked.replace(asked.get() + 1) == 2000;
        let mut random = fastrand::Rng::with_seed(seed);
        let chosen = BuiltIn::LEVELS[7].choose_among(
            &*ending,
            ending.legal_moves(),
            &mut random,
            &must_stop,
        );
        assert_eq!(ending.san(chosen.unwrap()), "Kb1");
    }
}

#[test]
fn it_has_a_move_however_soon_it_must_stop() {
    let queens = game::<Standard>("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w");
    let asked = Cell::new(0);
    let must_stop = || asked.replace(asked.get() + 1) == 0;
    let chosen = BuiltIn::LEVELS[7].choose_among(
        &*queens,
        queens.legal_moves(),
        &mut fastrand::Rng::new(),
        &must_stop,
    );
    assert!(queens.legal_moves().contains(&chosen.unwrap()));
    assert_eq!(asked.get(), 1);
}
