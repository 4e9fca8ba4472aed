//! Whether a side can still mate.
