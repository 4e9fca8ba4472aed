//! The one record that holds the sums, and how it changes.

use std::collections::{BTreeMap, HashMap};

use checkmate_domain::tally::Tally;
use checkmate_ports::Day;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::statistics::{Counts, WriterId, WriterRecord};

use crate::codec;

/// The all-time sum, with all that a reader needs beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// A new random number with each change. A store's first is 0.
    pub version: i64,
    /// The sum over all writers, as far as they have been summed.
    pub totals: Tally,
    /// The writers that may be ahead of the sums, each as it was summed.
    pub(super) running: Vec<WriterRecord>,
    /// The writers that the last change raised. Their own records may not say so yet.
    pub(super) latest: Vec<WriterRecord>,
    /// The sums of the days of both.
    pub(super) days: BTreeMap<Day, Tally>,
}

impl Summary {
    /// The name and the meaning of each of its fields of text.
    pub const LISTS: [(&'static str, &'static str); 3] = [
        (
            "running",
            "The writers that may be ahead of the sums. Each is a line with its id, its day and the counts that are summed.",
        ),
        ("latest", "The writers that the last change raised, likewise."),
        ("days", "The sums of the days of both, a line each."),
    ];

    /// Its fields of text, in the order of [`Self::LISTS`].
    pub fn lists(&self) -> [String; 3] {
        let writers =
            |writers: &[WriterRecord]| writers.iter().map(|it| format!("{it}\n")).collect();
        let days = self.days.iter().map(|(day, sum)| format!("{day} {}\n", Counts(*sum)));
        [writers(&self.running), writers(&self.latest), days.collect()]
    }

    /// Reads it back. `list` gives a field of text by its place and its name.
    pub fn read(
        version: i64,
        totals: Tally,
        list: impl Fn(usize, &str) -> StoreResult<String>,
    ) -> StoreResult<Self> {
        let writers = |place: usize| -> StoreResult<_> {
            let (name, _) = Self::LISTS[place];
            list(place, name)?.lines().map(|line| codec::parse(name, line)).collect()
        };
        let day = |line: &str| {
            let (day, counts) = line.split_once(' ').ok_or_else(|| codec::damaged("days"))?;
            Ok((codec::parse("days", day)?, codec::parse::<Counts>("days", counts)?.0))
        };
        let days = list(2, "days")?.lines().map(day).collect::<StoreResult<_>>()?;
        Ok(Self { version, totals, running: writers(0)?, latest: writers(1)?, days })
    }

    pub(super) fn is_running(&self, id: WriterId) -> bool {
        self.running.iter().any(|writer| writer.id == id)
    }

    /// The summary that includes `writers`. `summed` and `days` are what the store had of them and of
    /// their days, which this one overrules.
    pub(super) fn including(
        &self,
        writers: &[WriterRecord],
        summed: Vec<WriterRecord>,
        days: Vec<(Day, Tally)>,
        is_running: impl Fn(WriterId) -> bool,
    ) -> Self {
        let known = summed.iter().chain(&self.running).chain(&self.latest);
        let mut summed: HashMap<_, _> = known.map(|writer| (writer.id, *writer)).collect();
        let days = days.into_iter().chain(self.days.clone()).collect();
        let mut next =
            Self { version: fastrand::i64(1..), totals: self.totals, days, ..Self::default() };
        for writer in writers {
            let is_new = !summed.contains_key(&writer.id);
            let kept = summed
                .entry(writer.id)
                .or_insert(WriterRecord { totals: Tally::default(), ..*writer });
            let growth = writer.totals.since(&kept.totals);
            if kept.day == writer.day && (is_new || growth != Tally::default()) {
                kept.totals += growth;
                next.totals += growth;
                writer.day.into_iter().for_each(|day| *next.days.entry(day).or_default() += growth);
                next.latest.push(*kept);
            }
        }
        let joining = writers.iter().filter(|writer| !self.is_running(writer.id));
        let ids = self.running.iter().chain(joining).map(|writer| writer.id);
        next.running = ids.filter(|&id| is_running(id)).map(|id| summed[&id]).collect();
        let listed = Vec::from_iter(next.running.iter().chain(&next.latest).map(|it| it.day));
        next.days.retain(|day, _| listed.contains(&Some(*day)));
        next
    }
}
