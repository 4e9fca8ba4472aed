//! Lengths of time as people write them in a time control: `90`, `90s`, `1h30m` or `3 days`.

pub(super) const LONGEST_SECONDS: u32 = 30 * 24 * 60 * 60;

/// The spellings of each unit, longest unit first, with its seconds.
const UNITS: [(&[&str], f64); 4] = [
    (&["d", "day", "days"], 86_400.0),
    (&["h", "hr", "hour", "hours"], 3600.0),
    (&["m", "min", "mins", "minute", "minutes"], 60.0),
    (&["s", "sec", "secs", "second", "seconds"], 1.0),
];

/// Splits a period's time, in lower case, at the sign of its bonus.
pub(super) fn split_bonus(time: &str) -> (&str, Option<(char, &str)>) {
    // A `d` is days at the end, and between a bare number and hours or minutes.
    let is_delay = |&at: &usize| {
        let (before, after) = (&time[..at], time[at + 1..].trim_start());
        after.starts_with(is_numeral) && !(is_bare(before) && after.contains(['h', 'm']))
    };
    match time.find(['+', 'b']).or_else(|| time.match_indices('d').map(|(at, _)| at).find(is_delay))
    {
        Some(at) => (&time[..at], Some((time.as_bytes()[at].into(), &time[at + 1..]))),
        None => (time, None),
    }
}

pub(super) fn is_bare(text: &str) -> bool {
    text.trim().chars().all(is_numeral)
}

/// A bare number is seconds. Otherwise each number has a unit, shorter than the one before.
pub(super) fn millis(text: &str) -> Option<u32> {
    let (mut rest, mut units, mut seconds) = (text.trim(), UNITS.iter(), 0.0);
    if is_bare(rest) {
        seconds = std::mem::take(&mut rest).parse().ok()?;
    }
    while !rest.is_empty() {
        let (number, later) = rest.split_at(rest.find(|c| !is_numeral(c))?);
        let (unit, later) = later.split_at(later.find(is_numeral).unwrap_or(later.len()));
        let (_, length) = units.find(|(spellings, _)| spellings.contains(&unit.trim()))?;
        (seconds, rest) = (seconds + number.parse::<f64>().ok()? * length, later);
    }
    (seconds <= LONGEST_SECONDS.into()).then(|| (seconds * 1000.0).round() as u32)
}

fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}
