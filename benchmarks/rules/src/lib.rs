//! The rules' speed beside other Rust libraries.
