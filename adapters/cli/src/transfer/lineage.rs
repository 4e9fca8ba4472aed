//! Whether a new backup continues an earlier one, or is of another store.
//!
//! Ids are random and arrive with every copy, so this holds across formats, upgrades and moves.

use std::collections::HashSet;
use std::io::Cursor;

use checkmate_ports::inbound::transfer::Records;
use checkmate_ports::outbound::statistics::WriterId;

use super::backup::BackupReader;

/// What the earlier backup has that the new one has not yet shown.
pub(super) enum Lineage {
    /// No writer ever leaves a store, so one decides.
    Writer(WriterId),
    /// Games expire, so any one will do.
    AnyGame(HashSet<String>),
    Shared,
}

impl Lineage {
    /// Of the backup that begins with `start`.
    pub(super) fn of(start: &[u8]) -> Self {
        let reader = BackupReader::new(Cursor::new(start.to_vec()));
        let records = reader.map(BackupReader::sample).unwrap_or_default();
        match (records.writers.first(), HashSet::from_iter(games(&records).cloned())) {
            (Some(writer), _) => Self::Writer(writer.id),
            (None, games) if games.is_empty() => Self::Shared,
            (None, games) => Self::AnyGame(games),
        }
    }

    pub(super) fn add(&mut self, records: &Records) {
        let is_shared = match self {
            Self::Writer(id) => records.writers.iter().any(|writer| writer.id == *id),
            Self::AnyGame(ids) => games(records).any(|id| ids.contains(id)),
            Self::Shared => return,
        };
        if is_shared {
            *self = Self::Shared;
        }
    }
}

fn games(records: &Records) -> impl Iterator<Item = &String> {
    records.deletions.iter().map(|(id, _)| id).chain(records.games.iter().map(|game| &game.id))
}
