//! Every duty of a store, under one name.

use super::archive::Archive;
use super::catalogue::Catalogue;
use super::days::DailyStatistics;
use super::store::Store;

/// A [`Store`] that also keeps days and a catalogue, and can be backed up.
pub trait FullStore: Store + DailyStatistics + Catalogue + Archive {}

impl<T: Store + DailyStatistics + Catalogue + Archive> FullStore for T {}
