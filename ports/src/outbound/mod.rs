//! What the use cases need from the world.

pub mod engine;
pub mod game_log;
pub mod mating;
pub mod store;
mod store_error;
pub mod time;
