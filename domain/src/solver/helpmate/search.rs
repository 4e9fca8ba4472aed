//! Tries every line of a given length, but for those that are sure to miss the aim.

use super::guide::{Guide, Stage};
use crate::checks::is_checkmate;
use crate::cpu::Cpu;
use crate::solver::Aim;
use crate::solver::exhaustive::{Countdown, Poll, Stopped};
use crate::solver::moves::{Stack, has_move, mating_move, push_between, push_checks};
use crate::solver::table::{Note, PositionKey, Table};
use crate::variants::is_orthodox;
use crate::{Bitboard, Move, Position, Variant};

/// With fewer plies, making plans costs more than it saves.
const FEWEST_PLANNED: u8 = 5;

/// Each further move makes a search with plans about so many times longer.
const GROWTH: u32 = 4;

/// A bit for each number of moves in which the aim cannot be reached. The side to move tells whose they are.
#[derive(Clone, Copy)]
struct BarrenLengths(u32);

impl BarrenLengths {
    /// Longer lines are too few to be worth a bit.
    fn of(plies: u8) -> u32 {
        1_u32.checked_shl((plies / 2).into()).unwrap_or(0)
    }
}

impl Note for BarrenLengths {
    fn worth(&self) -> u8 {
        self.0.checked_ilog2().unwrap_or(0) as u8
    }
}

/// The search of all solutions of one length. Where the men have few moves, the plain search is the
/// quicker. So it goes first, for a fraction of the time that plans are expected to take.
struct Length<V: Variant> {
    start: Position<V>,
    plies: u8,
    /// How many polls the plain search was given, and has taken.
    allowance: u32,
    plain_polls: u32,
    planned_polls: u32,
    /// Once plans have been made: the first stage, unless they were too many.
    stage: Option<Option<Stage>>,
}

pub(super) struct Search<V: Variant, C> {
    cpu: C,
    aim: Aim,
    table: Table<V, BarrenLengths>,
    guide: Guide,
    length: Option<Length<V>>,
    /// Whether the plain search is having its turn.
    is_plain: bool,
    /// With so many plies left, no plans are made, since there have been too many.
    too_long_to_plan: u8,
    countdown: Countdown,
    stack: Stack,
    line: Vec<Move>,
    pub found: Vec<Vec<Move>>,
    room: usize,
}

impl<V: Variant, C: Cpu> Search<V, C> {
    pub fn new(cpu: C, aim: Aim, table_bytes: usize) -> Self {
        let may_plan = aim == Aim::Mate && is_orthodox::<V>();
        let plan_bytes = if may_plan { table_bytes / 2 } else { 0 };
        Self {
            cpu,
            aim,
            table: Table::new(table_bytes - plan_bytes),
            guide: Guide::new(plan_bytes),
            length: None,
            is_plain: false,
            too_long_to_plan: if may_plan { u8::MAX } else { 0 },
            countdown: Countdown::default(),
            stack: Vec::new(),
            line: Vec::new(),
            found: Vec::new(),
            room: 0,
        }
    }

    /// Finds up to `room` solutions of exactly `plies` that begin with `first`.
    pub fn solve(
        &mut self,
        start: &Position<V>,
        first: Move,
        plies: u8,
        room: usize,
        poll: Poll,
    ) -> Result<(), Stopped> {
        self.room = room;
        let mut length = match self.length.take() {
            Some(same) if (&same.start, same.plies) == (start, plies) => same,
            last => {
                let grown = |it: Length<V>| match it.stage {
                    _ if it.plies < FEWEST_PLANNED || it.plies > plies => 0,
                    Some(_) => it.planned_polls,
                    None => it.allowance.max(1).saturating_mul(GROWTH),
                };
                let allowance = last.map_or(0, grown);
                Length {
                    start: *start,
                    plies,
                    allowance,
                    plain_polls: 0,
                    planned_polls: 0,
                    stage: None,
                }
            }
        };
        let solved = self.solve_in(&mut length, first, poll);
        self.length = Some(length);
        solved
    }

    fn solve_in(&mut self, length: &mut Length<V>, first: Move, poll: Poll) -> Result<(), Stopped> {
        let Length { start, plies, allowance, plain_polls, planned_polls, stage } = length;
        self.is_plain = *plain_polls < *allowance;
        if self.is_plain {
            let solved = self.try_move(start, first, *plies, None, &mut || {
                poll() || {
                    *plain_polls += 1;
                    plain_polls == allowance
                }
            });
            if plain_polls < allowance {
                return solved;
            }
            (self.is_plain, self.found, self.line, self.stack) = Default::default();
        }
        let poll = &mut || {
            *planned_polls = planned_polls.saturating_add(1);
            poll()
        };
        if stage.is_none() {
            let mut first_stage = self.plan(start, *plies, poll)?;
            first_stage.iter_mut().for_each(|it| _ = self.guide.targets(it, start.turn()));
            *stage = Some(first_stage);
        }
        self.try_move(start, first, *plies, stage.as_ref().and_then(Option::as_ref), poll)
    }

    fn plan(
        &mut self,
        position: &Position<V>,
        plies: u8,
        poll: Poll,
    ) -> Result<Option<Stage>, Stopped> {
        if self.is_plain || !(FEWEST_PLANNED..self.too_long_to_plan).contains(&plies) {
            return Ok(None);
        }
        let mut is_stopped = false;
        let stage = self.guide.begin(position, plies, &mut || {
            is_stopped = poll();
            is_stopped
        });
        // Plans are then made a whole move later, since one ply more seldom brings them within bounds.
        self.too_long_to_plan = if stage.is_some() { self.too_long_to_plan } else { plies - 1 };
        if is_stopped { Err(Stopped) } else { Ok(stage) }
    }

    /// `m` is the first of `plies`.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &Position<V>,
        m: Move,
        plies: u8,
        stage: Option<&Stage>,
        poll: Poll,
    ) -> Result<(), Stopped> {
        let next = position.play(m);
        self.line.push(m);
        match plies - 1 {
            0 => self.end(&next)?,
            1 if self.aim == Aim::Mate && mating_move(self.cpu, &next).is_none() => {}
            left => self.extend(position, &next, left, stage, poll)?,
        }
        self.line.pop();
        Ok(())
    }

    fn end(&mut self, position: &Position<V>) -> Result<(), Stopped> {
        let is_reached = match self.aim {
            Aim::Mate => is_checkmate(self.cpu, position),
            Aim::Stalemate => !has_move(self.cpu, position) && !position.is_check(),
        };
        self.found.extend(is_reached.then(|| self.line.clone()));
        if self.found.len() < self.room { Ok(()) } else { Err(Stopped) }
    }

    /// Finds every solution in exactly `plies` more. The line's last move was played `before`, at `stage`.
    fn extend(
        &mut self,
        before: &Position<V>,
        position: &Position<V>,
        plies: u8,
        stage: Option<&Stage>,
        poll: Poll,
    ) -> Result<(), Stopped> {
        self.countdown.spend(1 + stage.map_or(0, |it| it.len() / 32), poll)?;
        let (mover, found_before) = (position.turn(), self.found.len());
        let winner = if plies % 2 == 1 { mover } else { !mover };
        if self.aim == Aim::Mate && !position.has_mating_material(winner) {
            return Ok(());
        }
        // Near the end, a position with plans is searched sooner than it is looked up.
        let identity = (plies > 1 + u8::from(stage.is_some())).then(|| PositionKey::of(position));
        let BarrenLengths(barren) =
            identity.and_then(|it| self.table.recall(&it)).unwrap_or(BarrenLengths(0));
        if barren & BarrenLengths::of(plies) != 0 {
            return Ok(());
        }
        let may_castle =
            |it: &Position<V>, side| (it.castling_rooks() & it.placement().by_color(side)).any();
        let mut stage = match (stage, self.line.last()) {
            _ if plies == 1 => None,
            (Some(stage), Some(&m)) => {
                let loses_castling = may_castle(before, !mover) && !may_castle(position, !mover);
                let Some(next) = self.guide.after(stage, !mover, m, loses_castling) else {
                    return Ok(());
                };
                Some(next)
            }
            _ => self.plan(position, plies, poll)?,
        };
        let targets = stage.as_mut().map(|stage| self.guide.targets(stage, mover));
        let first = match &targets {
            _ if plies == 1 && self.aim == Aim::Mate => {
                push_checks(self.cpu, position, &mut self.stack)
            }
            Some(it) => push_between(self.cpu, position, it.from, it.to, &mut self.stack),
            None => push_between(self.cpu, position, Bitboard::ALL, Bitboard::ALL, &mut self.stack),
        };
        for index in first..self.stack.len() {
            let m = self.stack[index].m;
            if stage
                .as_ref()
                .zip(targets.as_ref())
                .is_none_or(|(stage, it)| Guide::allows(stage, mover, it, m))
            {
                self.try_move(position, m, plies, stage.as_ref(), poll)?;
            }
        }
        self.stack.truncate(first);
        if let Some(identity) = identity.filter(|_| self.found.len() == found_before) {
            self.table.remember(identity, BarrenLengths(barren | BarrenLengths::of(plies)));
        }
        Ok(())
    }
}
