//! Reads boards, positions and problems as people and programs write them.

pub mod board;
pub mod chess_problem;
pub mod position_requests;
pub mod stipulation;
pub mod text;
