//! The tie-break by the games of the tied players with each other (article 6).

use std::collections::{BTreeMap, BTreeSet};

use super::{Standing, places};

/// `tied` in groups, the best first. If that splits them, each line gets its place among them.
pub(super) fn split(tied: Vec<usize>, lines: &mut [Standing]) -> Vec<Vec<usize>> {
    let (mut settled, mut open) = (Vec::new(), vec![tied]);
    // The rule applies again within each smaller group that it leaves level.
    while let Some(group) = open.pop() {
        match split_once(&group, lines) {
            parts if parts.len() > 1 => open.extend(parts.into_iter().rev()),
            _ => settled.push(group),
        }
    }
    if settled.len() > 1 {
        places(&settled).for_each(|(place, player)| lines[player].direct_encounter = Some(place));
    }
    settled
}

fn split_once(tied: &[usize], lines: &[Standing]) -> Vec<Vec<usize>> {
    let among = BTreeSet::from_iter(tied.iter().copied());
    let ranges = BTreeMap::from_iter(tied.iter().map(|&it| (it, range(&lines[it], &among))));
    let mut groups = super::split(tied.to_vec(), |player| ranges[&player].0);
    if ranges.values().all(|(least, most)| least == most) {
        return groups;
    }
    // With games missing, a player is placed only if nobody below could still draw level (6.3).
    let (mut sure, mut best_below) = (0, None);
    for (place, group) in groups.iter().enumerate().rev() {
        let is_clear = group.len() == 1 && Some(ranges[&group[0]].0) > best_below;
        sure = if is_clear { sure.max(place + 1) } else { 0 };
        best_below = best_below.max(group.iter().map(|player| ranges[player].1).max());
    }
    let rest = groups.split_off(sure).concat();
    groups.extend((!rest.is_empty()).then_some(rest));
    groups
}

/// What a player has scored against the others `among` the tied, and could with the missing games.
/// Several games against one opponent count as their average. The unit is a billionth of a point.
fn range(line: &Standing, among: &BTreeSet<usize>) -> (u64, u64) {
    let mut against = BTreeMap::<usize, (f64, f64)>::new();
    for encounter in line.encounters.iter().filter(|it| among.contains(&it.opponent)) {
        if let Some(points) = encounter.points() {
            let (sum, games) = against.entry(encounter.opponent).or_default();
            (*sum, *games) = (*sum + f64::from(points), *games + 1.0);
        }
    }
    let scored: f64 = against.values().map(|(sum, games)| sum / games).sum();
    let missing = (among.len() - 1 - against.len()) as f64;
    // Rounding makes equal sums of thirds compare as equal.
    let rounded = |points: f64| (points * 1e9).round() as u64;
    (rounded(scored), rounded(scored + missing))
}
