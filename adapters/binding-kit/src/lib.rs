//! What the Python and JavaScript bindings share: a board that can be edited and played on, in a
//! variant that is named at run time, and the API's documents as JSON.

pub mod answers;
mod desk;
mod variant;
mod workboard;

pub use desk::open;
pub use variant::{BuiltIn, Job, with_variant};
pub use workboard::{Edit, Glance, Unplayable, Workboard};
