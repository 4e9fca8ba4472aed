//! What the use cases need from the world.

pub mod archive;
pub mod catalogue;
pub mod days;
pub mod engine;
mod full_store;
pub mod game_log;
pub mod mating;
pub mod store;
mod store_error;
pub mod time;

pub use self::full_store::FullStore;
