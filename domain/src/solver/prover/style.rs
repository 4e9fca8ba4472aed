//! A prover's first guesses at the work that a move needs, and which attacks it leaves out.
//!
//! The weights were measured on public problems. A bad guess costs time and nothing else.

use super::record::ProofNumbers;
use crate::cpu::Cpu;
use crate::pieces::{King, PieceType};
use crate::solver::ordering::{ALWAYS, gain};
use crate::{Move, Position, Variant};

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// An attack with no check and no threat is left out if it leaves more replies than this.
    pub most_idle_replies: usize,
    /// The longest mate by checks that counts as a threat.
    pub threat_moves: u8,
    /// What the defences to a threat count for, beside those to any other attack.
    pub threat_weight: f32,
    /// What the other defences count for, beside the hardest. In a long mate they mostly share its proof.
    pub other_defence_weight: f32,
    /// What a reply to a quiet attack counts for, beside one to a check.
    quiet_reply_weight: f32,
    /// It gets one turn for this many of a style with 1.
    pub rest: u32,
}

/// The first tries every attack. The second keeps to checks, threats and zugzwangs, as long mates
/// do. The third lies between them.
pub(super) const STYLES: [Style; 3] = [
    Style {
        most_idle_replies: usize::MAX,
        threat_moves: 3,
        threat_weight: 0.75,
        other_defence_weight: 1.0,
        quiet_reply_weight: 0.5,
        rest: 1,
    },
    Style {
        most_idle_replies: 4,
        threat_moves: 3,
        threat_weight: 0.75,
        other_defence_weight: 0.3,
        quiet_reply_weight: 0.5,
        rest: 1,
    },
    Style {
        most_idle_replies: 12,
        threat_moves: 2,
        threat_weight: 0.5,
        other_defence_weight: 1.0,
        quiet_reply_weight: 1.0,
        rest: 2,
    },
];

/// How much room an attack leaves the defender.
#[derive(Clone, Copy)]
pub(super) struct DefenderMobility {
    pub replies: usize,
    /// The squares that its king may step to.
    flights: usize,
    is_check: bool,
}

impl DefenderMobility {
    #[inline(always)]
    pub fn of<V: Variant>(cpu: impl Cpu, position: &Position<V>) -> Self {
        let (placement, us) = (position.placement(), position.turn());
        let king = placement.king(us);
        let guarded = placement.attacked_by(cpu, !us, placement.occupied() ^ king);
        let flights = King::MOVEMENT.leaps_from(us, king) & !guarded & !placement.by_color(us);
        Self {
            replies: position.count_moves_with(cpu),
            flights: flights.len(),
            is_check: guarded.contains(king),
        }
    }
}

impl Style {
    /// An attack is the nearer to a proof, the fewer replies and flights it leaves, and the more
    /// often it has worked elsewhere, which is `rate`.
    #[inline(always)]
    pub fn after_attack(&self, freedom: DefenderMobility, rate: i32) -> ProofNumbers {
        let replies = freedom.replies as f32;
        let width =
            if freedom.is_check { replies } else { 2.0 + self.quiet_reply_weight * replies };
        let proof = width * (1.0 + 1.2 * freedom.flights as f32) / by_history(rate, 2.0);
        ProofNumbers::open(proof, 1.0 / (1.0 + 0.05 * proof))
    }
}

/// A defence is the stronger for the flights that it leaves, the material that it wins, and a check.
#[inline(always)]
pub(super) fn after_defence<V: Variant>(
    cpu: impl Cpu,
    position: &Position<V>,
    m: Move,
    rate: i32,
) -> ProofNumbers {
    let (placement, defender) = (position.placement(), !position.turn());
    let guarded = placement.attacked_by(cpu, !defender, placement.occupied());
    let steps = King::MOVEMENT.leaps_from(defender, placement.king(defender));
    let flights = (steps & !guarded & !placement.by_color(defender)).len();
    let strength = (1.0 + 0.5 * flights as f32)
        * (1.0 + 0.2 * gain(m) as f32)
        * by_history(rate, 3.0)
        * if position.checkers_with(cpu).any() { 2.0 } else { 1.0 };
    ProofNumbers::open(3.0 * strength, 200.0 / strength)
}

/// A factor that is 1 for a move with no history.
#[inline(always)]
fn by_history(rate: i32, weight: f32) -> f32 {
    (1.0 + weight * rate as f32 / f32::from(ALWAYS)) / (1.0 + weight / 4.0)
}
