//! What checkmate's stores share: addresses, the event codec and data-model pages.
//!
//! Each driver crate has the same files: `connect` turns a URL into a connection, `schema` defines
//! what is stored, `migrate` brings a database up to that, `statistics`, `games`, `catalogue`,
//! `marks` and `backup` implement the ports, and `model` describes it all for its page in the manual.

mod address;
pub mod backup;
pub mod catalogue;
pub mod codec;
pub mod deadline;
pub mod durability;
pub mod feed;
pub mod format;
pub mod model;
mod namespace;
mod opening;
mod options;
mod page;
mod read_only;
pub mod sums;

use std::pin::Pin;

use checkmate_ports::outbound::StoreResult;

pub use address::{Address, Host};
pub use namespace::Namespace;
pub use opening::{Access, Opening};
pub use options::Options;
pub use read_only::ReadOnly;

/// A call to a database. It is boxed, or the driver's future would be compiled again in each caller.
pub type Call<'a, T> = Pin<Box<dyn Future<Output = StoreResult<T>> + Send + 'a>>;
