//! The classical names of mates.
