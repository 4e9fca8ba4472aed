use std::hint::black_box;
use std::time::Instant;

/// A named piece of work that returns its answer.
pub type Entrant<'a> = (&'static str, &'a dyn Fn() -> u64);

/// Each entrant's best time in seconds, and their common answer. They take turns, so that a slow
/// spell of the machine falls on all alike.
pub fn race(rounds: usize, entrants: &[Entrant]) -> (Vec<(&'static str, f64)>, u64) {
    let mut best: Vec<_> = entrants.iter().map(|&(name, _)| (name, f64::INFINITY)).collect();
    let mut agreed = None;
    for _ in 0..rounds {
        for ((name, work), (_, best)) in entrants.iter().zip(&mut best) {
            let started = Instant::now();
            let answer = black_box(work());
            *best = best.min(started.elapsed().as_secs_f64());
            assert_eq!(*agreed.get_or_insert(answer), answer, "{name} disagrees");
        }
    }
    (best, agreed.unwrap_or_default())
}

pub fn fastest(times: &[(&'static str, f64)]) -> (&'static str, f64) {
    times.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1)).expect("a race has entrants")
}
