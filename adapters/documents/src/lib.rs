//! The documents that checkmate's command line and API share.

pub mod analysis;
pub mod archive;
pub mod backup;
pub mod board;
pub mod diagram;
pub mod game;
pub mod position;
pub mod problem;
pub mod statistics;
pub mod text;
pub mod verdict;
