//! Reading and writing games in PGN.
