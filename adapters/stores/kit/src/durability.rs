//! Can this database lose what it confirms? Each store finds out, and all act on it alike.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use checkmate_ports::outbound::{StoreError, StoreResult};

use crate::Opening;

/// What a database's settings say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Durability {
    /// What it confirms outlives a crash.
    Keeps,
    /// It will not show this setting, as hosted services do not.
    Hides(&'static str),
    /// It can lose what it confirms.
    Loses {
        /// The setting as it is, such as "`fsync` is off".
        since: String,
        /// What to do, such as "Set `fsync = on`".
        remedy: &'static str,
    },
}

/// Lets a process write only while its database is not known to lose writes.
#[derive(Debug)]
pub struct DurabilityCheck {
    is_wanted: bool,
    is_due: AtomicBool,
    has_passed: AtomicBool,
    has_warned: AtomicBool,
}

impl DurabilityCheck {
    /// One that is due at once, unless the process only reads or the URL waives it.
    pub fn new(opening: &Opening) -> Self {
        let is_wanted = opening.checks_durability;
        Self {
            is_wanted,
            is_due: is_wanted.into(),
            has_passed: false.into(),
            has_warned: false.into(),
        }
    }

    /// Whether the database is held to it at all.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    /// Has the database asked again, since it may have come back with other settings.
    pub fn renew(&self) {
        self.is_due.store(self.is_wanted, Relaxed);
    }

    /// Runs `ask` if the check is due, as it stays until the database passes.
    pub async fn pass(
        &self,
        ask: impl Future<Output = StoreResult<Durability>>,
    ) -> StoreResult<()> {
        if self.is_due.load(Relaxed) {
            let verdict = self.judge(ask.await?);
            // A start reports its own refusal. This one may come in an outage that is already logged.
            if let (true, Err(error)) = (self.has_passed.swap(verdict.is_ok(), Relaxed), &verdict) {
                tracing::error!(%error, "the database's settings have changed");
            }
            verdict?;
            self.is_due.store(false, Relaxed);
        }
        Ok(())
    }

    /// Refuses a database that loses writes.
    fn judge(&self, durability: Durability) -> StoreResult<()> {
        match durability {
            Durability::Loses { since, remedy } => Err(StoreError::Refused(format!(
                "it can lose what it confirms, since {since}. {remedy}. For data that may be lost, \
                 or a service that is durable by its own means, add `?durability=unchecked` to the URL"
            ))),
            Durability::Hides(setting) if !self.has_warned.swap(true, Relaxed) => {
                tracing::warn!(
                    setting,
                    "the database hides a setting, so its durability is unchecked"
                );
                Ok(())
            }
            Durability::Hides(_) | Durability::Keeps => Ok(()),
        }
    }
}
