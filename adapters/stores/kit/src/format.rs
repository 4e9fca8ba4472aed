//! The format versions that every durable store records, and the steps from one to the next.
//!
//! A step only adds: a table, a key, an index or an optional field. Each can be run twice, and by
//! several servers at once. The versions are recorded last, so a start that is killed half-way is
//! simply done again.

use checkmate_ports::outbound::{StoreError, StoreResult};

use crate::deadline;

/// Each kind of data, with the format that this release writes. They change independently.
pub const CURRENT: [(&str, i64); 2] = [("statistics", 3), ("games", 3)];

/// Recorded beside the versions: when games were upgraded from format 1, which had no catalogue.
pub const UPGRADED_MS: &str = "upgraded_ms";

/// Recorded beside the versions: the time up to which the catalogue has caught up since, and
/// `i64::MAX` once it is complete.
pub const CATALOGUED_MS: &str = "catalogued_ms";

/// Recorded beside the versions by the upgrade of the games from format 2: the time up to which they
/// have the search keys of format 3, and `i64::MAX` once all do.
pub const REKEYED_MS: &str = "rekeyed_ms";

/// One step of a schema, in the order in which they are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Statistics 1 and games 1.
    First,
    /// Statistics 2.
    Days,
    /// Games 2.
    Catalogue,
    /// Statistics 3.
    Sums,
    /// Games 3.
    Marks,
}

impl Step {
    /// Every step, in order.
    pub const ALL: &[Self] = &[Self::First, Self::Days, Self::Catalogue, Self::Sums, Self::Marks];

    /// What it brings, as a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::First => "Statistics 1 and games 1",
            Self::Days => "Statistics 2: days",
            Self::Catalogue => "Games 2: tags and the catalogue",
            Self::Sums => "Statistics 3: sums",
            Self::Marks => "Games 3: marks",
        }
    }

    fn formats(self) -> &'static [(&'static str, i64)] {
        match self {
            Self::First => &[("statistics", 1), ("games", 1)],
            Self::Days => &[("statistics", 2)],
            Self::Catalogue => &[("games", 2)],
            Self::Sums => &[("statistics", 3)],
            Self::Marks => &[("games", 3)],
        }
    }
}

/// What brings a store up to date. For one that is, both are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The steps to take.
    pub steps: Vec<Step>,
    /// What to record then, in order. A recorded number must never be lowered.
    pub records: Vec<(&'static str, i64)>,
}

/// Plans from what a store records. A step may have large tables to index, or a cluster to wait for,
/// so any lifts the deadline of [`deadline::opening`].
pub fn plan(recorded: &[(String, i64)]) -> StoreResult<Plan> {
    let mut plan = Plan { steps: missing(recorded)?, records: Vec::new() };
    match number(recorded, "games") {
        Some(1) => plan.records.push((UPGRADED_MS, deadline::now_ms())),
        Some(2) => plan.records.push((REKEYED_MS, 0)),
        _ => {}
    }
    plan.records.extend(CURRENT.into_iter().filter(|format| is_behind(recorded, format)));
    if !plan.steps.is_empty() {
        deadline::allow_upgrade();
    }
    Ok(plan)
}

/// The steps that a store has not taken.
pub fn missing(recorded: &[(String, i64)]) -> StoreResult<Vec<Step>> {
    check(recorded)?;
    let is_missing = |step: &Step| step.formats().iter().any(|format| is_behind(recorded, format));
    Ok(Step::ALL.iter().copied().filter(is_missing).collect())
}

/// Whether no game from format 1 is still to be entered in the catalogue.
pub(crate) fn is_catalogued(recorded: &[(String, i64)]) -> bool {
    number(recorded, UPGRADED_MS).is_none() || number(recorded, CATALOGUED_MS) == Some(i64::MAX)
}

fn is_behind(recorded: &[(String, i64)], &(data, version): &(&str, i64)) -> bool {
    number(recorded, data) < Some(version)
}

pub(crate) fn number(recorded: &[(String, i64)], name: &str) -> Option<i64> {
    recorded.iter().find(|(found, _)| found == name).map(|&(_, number)| number)
}

/// Refuses versions that this release cannot read, before anything is written to the store.
fn check(recorded: &[(String, i64)]) -> StoreResult<()> {
    CURRENT.into_iter().try_for_each(|(data, supported)| match number(recorded, data) {
        Some(found) if found > supported => Err(StoreError::NewerFormat { data, found, supported }),
        Some(found @ ..1) => Err(StoreError::Corrupt(format!("the {data} claim format {found}"))),
        _ => Ok(()),
    })
}

/// The error of a store whose formats are no longer recorded. What it took would be in no schema.
pub fn wiped() -> StoreError {
    StoreError::Unavailable("its data has been removed or replaced: restart checkmate".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_that_was_cut_short_goes_on_from_what_is_recorded() {
        let steps = |recorded: &[(&str, i64)]| {
            let recorded: Vec<_> = recorded.iter().map(|&(data, n)| (data.into(), n)).collect();
            plan(&recorded).unwrap().steps
        };
        assert_eq!(steps(&[]), Step::ALL);
        assert_eq!(
            steps(&[("statistics", 2)]),
            [Step::First, Step::Catalogue, Step::Sums, Step::Marks]
        );
        assert_eq!(steps(&[("statistics", 1), ("games", 1)]), Step::ALL[1..]);
        assert_eq!(steps(&[("statistics", 2), ("games", 1)]), Step::ALL[2..]);
        assert_eq!(steps(&[("statistics", 3), ("games", 2)]), [Step::Marks]);
        assert_eq!(steps(&CURRENT), []);
    }
}
