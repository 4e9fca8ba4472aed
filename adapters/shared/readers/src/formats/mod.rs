//! One reader for each format. Each finds the parts of a question, and leaves their meaning to
//! [`Field`](crate::question::Field).

pub(crate) mod fen;
pub(crate) mod json;
pub(crate) mod olive;
pub(crate) mod pgn;
pub(crate) mod popeye;
pub(crate) mod stream;
pub(crate) mod table;
pub(crate) mod tags;
