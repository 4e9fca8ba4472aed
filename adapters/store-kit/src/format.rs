//! The format versions that every durable store records.

use checkmate_ports::outbound::store::StoreError;

/// Each kind of data, with the format that this release writes. They change independently.
pub const CURRENT: [(&str, i64); 2] = [("statistics", 1), ("games", 1)];

/// What a store needs before it can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schema {
    /// Nothing, so an account that may not change the schema is enough.
    Ready,
    /// Its schema must be created, and then its formats recorded.
    Missing,
}

/// Judges the versions that a store records, before anything is written to it.
pub fn check(recorded: &[(String, i64)]) -> Result<Schema, StoreError> {
    let mut schema = Schema::Ready;
    for (data, supported) in CURRENT {
        match recorded.iter().find(|(name, _)| name == data) {
            Some(&(_, found)) if found > supported => {
                return Err(StoreError::NewerFormat { data, found, supported });
            }
            Some(&(_, found)) if found < 1 => {
                return Err(StoreError::Corrupt(format!("the {data} claim format {found}")));
            }
            Some(_) => {}
            None => schema = Schema::Missing,
        }
    }
    Ok(schema)
}

/// The error of a store whose formats are no longer recorded. What it took would be in no schema.
pub fn wiped() -> StoreError {
    StoreError::Unavailable("its data has been removed or replaced: restart checkmate".into())
}
