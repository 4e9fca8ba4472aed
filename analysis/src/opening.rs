//! The name of an opening. The table of names is not here: a caller brings it.

use std::fmt;

/// An opening, as the table of named positions has it. It displays as `B90 Sicilian Defense: …`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, from `A00` to `E99`.
    pub eco: &'static str,
    /// Its English name, with any variation after a colon.
    pub name: &'static str,
}

impl Opening {
    /// Its name without the variation, as `Sicilian Defense`.
    pub fn family(&self) -> &'static str {
        self.name.split(':').next().unwrap_or(self.name)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}
