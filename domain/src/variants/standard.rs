use super::Variant;
use crate::pieces::Orthodox;

/// Chess by the FIDE Laws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standard;

impl Variant for Standard {
    type Pieces = Orthodox;
    const NAME: &'static str = "standard";
    const TITLE: &'static str = "Standard";
    const ALIASES: &'static [&'static str] = &["chess", "normal", "classical", "from position"];
}
