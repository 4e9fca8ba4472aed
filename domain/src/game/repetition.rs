//! Counting repetitions exactly: a fingerprint finds the candidates, and replaying confirms them.

use super::Game;
use crate::{Color, Position, Variant};

/// Equal for equal positions, and seldom for others.
#[inline(always)]
pub(super) fn fingerprint<V: Variant>(position: &Position<V>) -> u8 {
    let [white, black] = Color::ALL.map(|color| position.placement().by_color(color).0);
    let mixed = white.wrapping_sub(black).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 56) as u8
}

impl<V: Variant> Game<V> {
    /// How often the present position has occurred, this time and the start included (article 9.2.3).
    pub fn occurrences(&self) -> usize {
        1 + self.earlier_occurrences().count()
    }

    /// The earlier plies at which the present position stood, the latest first.
    pub fn earlier_occurrences(&self) -> impl Iterator<Item = usize> {
        let candidates = self.look_alikes(&self.position, self.ply);
        candidates.filter(|&ply| self.replay_to(ply) == self.position)
    }

    /// Whether `position`, standing at `ply`, stands there for at least the `times`-th time.
    pub(super) fn has_occurred(&self, position: &Position<V>, ply: usize, times: usize) -> bool {
        let mut candidates = self.look_alikes(position, ply);
        candidates.clone().nth(times - 2).is_some()
            && candidates
                .by_ref()
                .filter(|&ply| self.replay_to(ply) == *position)
                .nth(times - 2)
                .is_some()
    }

    /// The earlier plies that may hold `position`. None lies before a move that cannot be undone.
    fn look_alikes(
        &self,
        position: &Position<V>,
        ply: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let (wanted, reach) = (fingerprint(position), ply.min(position.reversible_plies()));
        (2..=reach / 2)
            .map(move |moves| ply - 2 * moves)
            .filter(move |&earlier| self.turns[earlier].fingerprint == wanted)
    }
}
