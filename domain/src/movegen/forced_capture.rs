//! Whether the side to move has a capture, where it then may play nothing else.

use std::ops::ControlFlow::{Break, Continue};

use super::{Doubts, Filter, MoveSet, generate_in_play};
use crate::cpu::Cpu;
use crate::pieces::Pawn;
use crate::variants::KingRule;
use crate::{Color, Position, Role, Variant};

#[inline(always)]
pub(crate) fn must_capture<V: Variant>(position: &Position<V>, cpu: impl Cpu, us: Color) -> bool {
    if !V::MUST_CAPTURE {
        return false;
    }
    let placement = position.placement();
    if V::king_rule(us) != KingRule::Common || !Doubts::of(position, cpu, us).is_empty() {
        return has_legal_capture(position, cpu, us);
    }
    // Nothing can make a capture illegal, so an attack is enough.
    let attacked = placement.attacked_by_any_kings(cpu, us, placement.occupied());
    let by_pawns = Pawn::attacks(us, placement.by_piece(Role::PAWN.of(us)));
    ((attacked & placement.by_color(!us)) | (by_pawns & position.passed_square(us))).any()
}

#[inline(never)]
fn has_legal_capture<V: Variant>(position: &Position<V>, cpu: impl Cpu, us: Color) -> bool {
    let mut stop = |set: MoveSet| if set.len::<V>() > 0 { Break(()) } else { Continue(()) };
    generate_in_play(position, cpu, us, Filter::NONE, true, &mut stop).is_break()
}
