//! The tables of endings, each position against its successors by another library's rules.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use checkmate_domain::endings::{Distance, Effort, Ending, Probe, Table, TableSource};
use checkmate_domain::solver::{Inquiry, Question};
use checkmate_domain::{Color, Position, Role, Setup, Square};
use cozy_chess::Board;

use crate::plain::{named_successors, wins};

#[derive(Default)]
struct Tables(Mutex<HashMap<Ending, Arc<Table>>>);

impl TableSource for Tables {
    fn table(
        &self,
        ending: Ending,
        effort: Effort,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<Arc<Table>> {
        let known = || self.0.lock().unwrap().get(&ending).cloned();
        if known().is_none() && effort == Effort::Build {
            let smaller =
                ending.smaller().into_iter().map(|it| self.table(it, effort, stop).unwrap());
            let smaller = Vec::from_iter(smaller);
            let both = Table::build(ending, &smaller, stop)?;
            self.0.lock().unwrap().extend(both.map(|it| (it.ending(), Arc::new(it))));
        }
        known()
    }
}

static TABLES: LazyLock<Arc<Tables>> = LazyLock::new(Arc::default);

fn distance(probe: &Probe, position: &Position) -> Distance {
    loop {
        match probe.distance(position) {
            Some(distance) => return distance,
            None => assert!(probe.fetch(&mut || false), "{position}"),
        }
    }
}

/// A table is right if each position has the best of what its moves lead to.
fn assert_follows(probe: &Probe, position: &Position) -> Distance {
    let board: Board = position.to_string().parse().unwrap();
    let worth = |&distance: &Distance| match distance {
        Distance::MatesIn(moves) => 100 - i32::from(moves),
        Distance::Draw => 0,
        Distance::MatedIn(moves) => i32::from(moves) - 100,
    };
    let after = named_successors(&board).map(|(uci, _)| {
        match distance(probe, &position.play(position.read_move(&uci).unwrap())) {
            Distance::MatedIn(moves) => Distance::MatesIn(moves + 1),
            Distance::MatesIn(moves) => Distance::MatedIn(moves),
            Distance::Draw => Distance::Draw,
        }
    });
    let at_end = if board.checkers().is_empty() { Distance::Draw } else { Distance::MatedIn(0) };
    let expected = after.max_by_key(worth).unwrap_or(at_end);
    assert_eq!(distance(probe, position), expected, "{position}");
    expected
}

/// Every `step`th way of placing the men whose letters these are. `EVERY_POSITION=1` makes the step 1.
fn positions(men: &str, step: usize) -> impl Iterator<Item = Position> {
    let step = if std::env::var_os("EVERY_POSITION").is_some() { 1 } else { step };
    (0..2_usize << (6 * men.len())).step_by(step).filter_map(move |number| {
        let mut setup: Setup = Setup::default();
        setup.set_turn(Color::ALL[number % 2]);
        for (place, letter) in men.chars().enumerate() {
            let color = if letter.is_uppercase() { Color::White } else { Color::Black };
            setup.place(
                Role::from_letter(letter)?.of(color),
                Square::ALL[number >> (1 + 6 * place) & 63],
            );
        }
        let (position, _) = setup.into_position().ok()?;
        // The other library refuses checks that no move can give.
        let has_stranded_pawn =
            position.placement().by_role(Role::PAWN).0 & 0xff00_0000_0000_00ff != 0;
        (!has_stranded_pawn && position.to_string().parse::<Board>().is_ok()).then_some(position)
    })
}

#[test]
fn each_position_has_the_best_of_its_moves() {
    let probe = Probe::new(TABLES.clone(), true);
    for (men, step, longest) in [("KQk", 1, 10), ("Kkr", 1, 16), ("KPk", 1, 28)] {
        let lengths = positions(men, step).map(|it| assert_follows(&probe, &it).mate_within(100));
        assert_eq!(lengths.max(), Some(Some(longest)), "{men}");
    }
    for men in ["KQkr", "KRkp", "KNkq", "Kkbn", "KPkb", "KPkp", "Kkpp", "KRPk"] {
        let wins = positions(men, 2003).filter(|it| assert_follows(&probe, it) != Distance::Draw);
        assert!(wins.count() > 500, "{men}");
    }
    // Each double step that can be answered en passant, and the position after it.
    let mut rights = 0;
    for position in positions("KkPp", 37)
        .filter(|it| it.placement().by_role(Role::PAWN).0 & 0x00ff_0000_0000_ff00 != 0)
    {
        let next = position.legal_moves().into_iter().map(|m| position.play(m));
        for next in next.filter(|it| it.en_passant().is_some()) {
            assert_follows(&probe, &position);
            assert_follows(&probe, &next);
            rights += 1;
        }
    }
    assert!(rights > 1000, "{rights}");
}

#[test]
fn a_search_answers_alike_with_tables_and_without() {
    let probe = Probe::new(TABLES.clone(), true);
    let mut mates = 0;
    for position in positions("KQkr", 40_009) {
        let length = distance(&probe, &position).mate_within(2);
        assert_eq!(length.is_some(), wins(&position.to_string().parse().unwrap(), 2), "{position}");
    }
    for position in positions("KQkrn", 9_999_991) {
        let question = Question::exact("#5".parse().unwrap()).unwrap();
        let [with, without] = [Some(TABLES.clone() as _), None].map(|tables| {
            let inquiry = Inquiry::with_tables(&position, question, tables).unwrap();
            inquiry.work(1 << 22, &mut || false);
            let mut keys = Vec::from_iter(
                inquiry.answer().keys.iter().map(|it| (it.first_move.to_string(), it.mate_in)),
            );
            keys.sort();
            keys
        });
        assert_eq!(with, without, "{position}");
        mates += usize::from(!with.is_empty());
    }
    assert!(mates > 3, "{mates}");
}
