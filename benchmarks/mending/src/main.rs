//! Seeds slips of each kind in real games, and prints how often the true game is found.
//!
//! ```text
//! checkmate-bench-mending [--half odd|even] [--rounds N] [--only TEXT] [--misses] FILE.pgn...
//! checkmate-bench-mending [--half odd|even] --fit FILE.pgn... > weights.rs
//! ```
//!
//! Each game is written once a round for each kind, by turns with and without its signs of check.
//! `--fit` prints `analysis/src/mending/sense/weights.rs`, which is from the odd half of the games that
//! `scripts/bench` names. `--half` takes every other game, and `--misses` prints each sheet whose first repair is wrong.

mod fit;
#[path = "../../../analysis/tests/mending/slips.rs"]
mod slips;

use std::error::Error;
use std::{env, fs};

use fastrand::Rng;

use self::slips::{Played, SLIPS, Score, Slip};

#[derive(Default)]
struct Options {
    half: Option<usize>,
    rounds: usize,
    only: String,
    shows_misses: bool,
    fits: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut options, mut games) = (Options { rounds: 2, ..Options::default() }, Vec::new());
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match &*argument {
            "--half" => options.half = Some(usize::from(value()? == "even")),
            "--rounds" => options.rounds = value()?.parse()?,
            "--only" => options.only = value()?,
            "--fit" => options.fits = true,
            "--misses" => options.shows_misses = true,
            path => {
                games.extend(slips::games(&fs::read(path).map_err(|it| format!("{path}: {it}"))?))
            }
        }
    }
    if let Some(half) = options.half {
        games = games.into_iter().skip(half).step_by(2).collect();
    }
    if games.is_empty() {
        return Err("name PGN files that hold games of 20 to 300 plies".into());
    }
    if options.fits {
        print!("{}", fit::weights(&games));
        return Ok(());
    }
    println!("{} games\n", games.len());
    println!(
        "| slip | sheets | among | first | clear | clear but wrong | median ms | 99% ms | most work |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, slip) in SLIPS {
        measure(name, &games, &options, |_| vec![slip]);
    }
    let any = |rng: &mut Rng| SLIPS[rng.usize(..SLIPS.len())].1;
    let square = |rng: &mut Rng| SLIPS[rng.usize(..2)].1;
    measure("two wrong squares", &games, &options, |rng| vec![square(rng), square(rng)]);
    measure("two of any kind", &games, &options, |rng| vec![any(rng), any(rng)]);
    measure("four wrong squares", &games, &options, |rng| (0..4).map(|_| square(rng)).collect());
    Ok(())
}

fn measure(
    name: &str,
    games: &[Played],
    options: &Options,
    choose: impl Fn(&mut Rng) -> Vec<Slip>,
) {
    if !name.contains(&options.only) {
        return;
    }
    let (mut score, mut rng) = (Score::default(), Rng::with_seed(27));
    for (round, game) in
        (0..options.rounds).flat_map(|round| games.iter().map(move |it| (round, it)))
    {
        let chosen = choose(&mut rng);
        let Some(text) = slips::miswritten(game, &chosen, round % 2 == 0, &mut rng) else {
            continue;
        };
        let (place, found) = score.add(game, &text);
        if options.shows_misses && place != Some(0) {
            let message = |index: usize| found.repairs.get(index).map(|it| &it.message);
            let (first, true_one) = (message(0), place.and_then(message));
            eprintln!("{place:?} clear={} {first:?} {true_one:?}\n{text}\n", found.is_clear);
        }
    }
    let Score { sheets, among, first, clear, clear_but_wrong, mut times, most_work } = score;
    times.sort_unstable();
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / sheets.max(1) as f64);
    let time =
        |part: usize| times.get(sheets * part / 100).map_or(0.0, |it| it.as_secs_f64() * 1e3);
    let [among, first, clear] = [among, first, clear].map(share);
    println!(
        "| {name} | {sheets} | {among} | {first} | {clear} | {clear_but_wrong} | {:.1} | {:.0} | {most_work} |",
        time(50),
        time(99)
    );
}
