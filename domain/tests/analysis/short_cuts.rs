//! The helpmates' plans and the selfmates' last move, which only standard chess has, against a variant
//! of the same rules, which is searched plainly.

use std::collections::BTreeSet;

use checkmate_domain::pieces::Orthodox;
use checkmate_domain::solver::{Answer, Question};
use checkmate_domain::{Color, Position, Role, Setup, Square, Variant};
use fastrand::Rng;

use crate::problems::answer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Plain;

impl Variant for Plain {
    type Pieces = Orthodox;
    const NAME: &'static str = "plain";
}

/// How many solutions both searches find. `ROUNDS` multiplies the number of positions.
fn compare(positions: impl Iterator<Item = Position>, count: usize, stipulation: &str) -> usize {
    let count = count * std::env::var("ROUNDS").map_or(1, |it| it.parse().unwrap());
    let question = Question::exact(stipulation.parse().unwrap()).unwrap();
    let found = |answer: Answer| {
        let keys = answer.keys.iter().map(|key| format!("{key:?}"));
        let lines = keys.chain(answer.solutions.iter().map(|line| format!("{line:?}")));
        answer.keys_complete.then(|| BTreeSet::from_iter(lines))
    };
    let solved = positions.take(count).filter(|position| {
        let plain: Position<Plain> = position.to_string().parse().unwrap();
        let expected = found(answer(&plain, question));
        assert_eq!(found(answer(position, question)), expected, "{position} {stipulation}");
        expected.is_some_and(|it| !it.is_empty())
    });
    solved.count()
}

/// `start` with these men added, each within `reach` squares of a8.
fn scattered(
    seed: u64,
    start: &'static str,
    armies: &'static [&str],
    reach: u8,
) -> impl Iterator<Item = Position> {
    let mut random = Rng::with_seed(seed);
    let one = move || {
        let mut setup = <Setup>::from_fen(start).unwrap();
        for letter in random.choice(armies)?.chars() {
            let color = if letter.is_uppercase() { Color::White } else { Color::Black };
            let square = Square::new(random.u8(..reach), 7 - random.u8(..reach))?;
            setup.place(Role::from_letter(letter)?.of(color), square);
        }
        Some(setup.into_position().ok()?.0)
    };
    std::iter::repeat_with(one).flatten()
}

#[test]
fn plans_lose_no_helpmate() {
    const ARMIES: &[&str] =
        &["KBknr", "KNkbq", "KPkpn", "KRkbp", "KBNkr", "KPPkpp", "KBPkppn", "KRBkq"];
    let solved = [
        compare(scattered(1, "8/8/8/8/8/8/8/8 b", ARMIES, 8), 60, "h#3"),
        compare(scattered(2, "8/8/8/8/8/8/8/8 w", ARMIES, 5), 60, "h#2.5"),
        compare(scattered(3, "8/8/8/8/8/8/8/8 b", &["KPkp", "KNkp", "KBkpp"], 5), 25, "h#4"),
        compare(scattered(4, "r3k3/8/8/8/8/8/8/8 b q", &["KN", "KBp", "KR", "KPn"], 8), 30, "h#3"),
        compare(scattered(5, "8/8/8/8/8/8/8/4K2R w K", &["kp", "kn", "kbP"], 8), 30, "h#2.5"),
        compare(scattered(6, "8/1p6/8/P1P5/8/8/8/8 b", &["Kk", "KBk", "Kkr"], 6), 30, "h#3"),
    ];
    assert!(solved.iter().all(|&count| count > 1), "{solved:?}");
}

#[test]
fn no_last_move_of_a_selfmate_is_passed_over() {
    const ARMIES: &[&str] = &["QRkrpp", "QBNkqnp", "QRPkrbpp", "QQkqrpn", "RRBkbnpp"];
    let solved = [
        compare(scattered(7, "K7/8/8/8/8/8/8/8 w", ARMIES, 5), 30_000, "s#1"),
        compare(
            scattered(8, "K7/8/1k6/8/7p/6p1/8/8 w", &["QRrb", "QBqn", "QRNrq"], 6),
            3_000,
            "s#2",
        ),
    ];
    assert!(solved.iter().all(|&count| count > 5), "{solved:?}");
}
