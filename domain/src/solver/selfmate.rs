//! The exhaustive search for a selfmate: the attacker leaves the defender no move but to mate it.

use super::exhaustive::{Countdown, ExhaustiveSearch, MateBounds, Poll, Stopped};
use super::ordering::{History, sort_by_number};
use super::table::{PositionKey, Table};
use crate::{Move, Position, Variant};

pub(super) struct Selfmate<V> {
    table: Table<V, MateBounds>,
    defences: History,
    countdown: Countdown,
}

impl<V: Variant> Selfmate<V> {
    pub fn new(table_bytes: usize) -> Self {
        let (table, defences) = (Table::new(table_bytes), History::new());
        Self { table, defences, countdown: Countdown::default() }
    }
}

impl<V: Variant> ExhaustiveSearch<V> for Selfmate<V> {
    fn quickest_win(
        &mut self,
        position: &Position<V>,
        moves: u8,
        poll: Poll,
    ) -> Result<Option<(Move, u8)>, Stopped> {
        if !position.has_mating_material(!position.turn()) {
            return Ok(None);
        }
        let identity = PositionKey::of(position);
        let mut known = self.table.recall(&identity).unwrap_or(MateBounds::NONE);
        while known.too_few < moves && known.best.is_none() {
            for m in position.legal_moves() {
                if self.is_lost(&position.play(m), known.too_few, poll)? {
                    (known.best, known.enough) = (Some(m), known.too_few + 1);
                    break;
                }
            }
            known.too_few += u8::from(known.best.is_none());
            self.table.remember(identity, known);
        }
        Ok(known.win_within(moves))
    }

    fn is_lost(&mut self, position: &Position<V>, moves: u8, poll: Poll) -> Result<bool, Stopped> {
        self.countdown.tick(poll)?;
        let mut replies = position.legal_moves();
        if moves > 0 {
            sort_by_number(&mut replies, |&m| -self.defences.rate(m));
        }
        for &reply in &replies {
            let holds = self.holds(&position.play(reply), moves, poll)?;
            if moves > 0 {
                self.defences.note(reply, holds);
            }
            if holds {
                return Ok(false);
            }
        }
        Ok(!replies.is_empty())
    }

    fn has_ended(&self, position: &Position<V>) -> bool {
        position.is_checkmate()
    }
}
