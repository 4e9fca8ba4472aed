/// What a side's king is to it: see [`Variant::king_rule`](crate::Variant::king_rule).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KingRule {
    /// There is one king, and it may not be left attacked (article 3.9).
    Royal,
    /// There is one king until it is lost, and it may not be left in check, but the variant's
    /// [`king_attackers`](crate::Variant::king_attackers) says what a check is. A move that might
    /// expose the king is played and tested, which is slower.
    Tested,
    /// Kings are pieces like any other. There may be any number, with no check. They castle only
    /// in a [`Form`](super::Form) that says so.
    Common,
}
