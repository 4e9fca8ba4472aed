//! What the Python and JavaScript bindings share: a board that can be edited and played on, in a
//! variant that is named at run time, and the API's documents as JSON.

pub mod answers;
mod editable_board;
pub mod mending;
mod variant;
mod variant_board;

pub use editable_board::{BoardSnapshot, Edit, EditableBoard, Unplayable};
pub use variant::{BuiltIn, VariantTask, with_variant};
pub use variant_board::open;
