//! Follows the plans through a search: it says which moves keep one in time, and drops the others.

use std::ops::Range;

use super::army::{Army, MOST_MEN};
use super::plans::{Plan, Side, plans};
use super::routes::{FREE, Routes};
use crate::solver::exhaustive::Poll;
use crate::{Bitboard, Color, Move, MoveKind, Position, Square, Variant};

/// Castling does the work of three moves.
const SAVED_BY_CASTLING: u8 = 2;

/// A plan that can still be carried out.
#[derive(Clone, Copy)]
struct Live {
    plan: u32,
    need: u32,
    spare: u8,
}

/// The men and the live plans at one position of a line, by colour.
#[derive(Clone)]
pub(super) struct Stage {
    armies: [Army; 2],
    live: [Range<usize>; 2],
    /// The man of the side to move that has just been taken.
    taken: Option<usize>,
}

impl Stage {
    /// How many plans it has.
    pub fn len(&self) -> usize {
        self.live[0].len() + self.live[1].len()
    }

    /// Where the plans of later stages may begin.
    fn end(&self) -> usize {
        self.live[0].end.max(self.live[1].end)
    }
}

/// For each of the mover's men, the squares to which it may go.
pub(super) struct Targets {
    by_man: [Bitboard; MOST_MEN],
    pub from: Bitboard,
    pub to: Bitboard,
}

pub(super) struct Guide {
    routes: Routes,
    most_plans: usize,
    plans: [Vec<Plan>; 2],
    /// Those of each stage of the line, one list after another.
    live: Vec<Live>,
    /// For each need, the last look at which the waiting side had a plan for it.
    seen_at: Vec<u32>,
    looks: u32,
}

impl Guide {
    pub fn new(most_bytes: usize) -> Self {
        // Both sides have plans, and a line holds most of them several times.
        let most_plans = most_bytes / (2 * (size_of::<Plan>() + 4 * size_of::<Live>()));
        let (plans, live, seen_at) = Default::default();
        Self { routes: Routes::new(), most_plans, plans, live, seen_at, looks: 0 }
    }

    /// Makes the plans for a mate by the last of `plies`, unless there are too many or it is stopped.
    pub fn begin<V: Variant>(
        &mut self,
        position: &Position<V>,
        plies: u8,
        poll: Poll,
    ) -> Option<Stage> {
        let placement = position.placement();
        let winner = if plies % 2 == 1 { position.turn() } else { !position.turn() };
        let side = |color: Color| {
            let may_castle = (position.castling_rooks() & placement.by_color(color)).any();
            let moves =
                (plies + u8::from(color == winner)) / 2 + SAVED_BY_CASTLING * u8::from(may_castle);
            let army = Army::of(placement, color)
                .filter(|_| !(may_castle && position.has_chess960_castling()))?;
            Some(Side { color, army, moves })
        };
        let sides = [side(Color::White)?, side(Color::Black)?];
        self.plans = Default::default();
        let found = plans(
            sides[winner.index()],
            sides[(!winner).index()],
            &mut self.routes,
            self.most_plans,
            poll,
        )?;
        (self.plans[winner.index()], self.plans[(!winner).index()]) = (found.winners, found.losers);
        (self.seen_at, self.looks) = (vec![0; found.needs as usize], 0);
        self.live.clear();
        let live = self.plans.each_ref().map(|plans| {
            let first = self.live.len();
            self.live.extend((0..).zip(plans).map(|(plan, it)| Live {
                plan,
                need: it.need,
                spare: it.spare,
            }));
            first..self.live.len()
        });
        Some(Stage { armies: sides.map(|side| side.army), live, taken: None })
    }

    /// Drops those of the mover's plans that the other side's last move has spoiled, and gives the
    /// moves that keep one of the rest in time.
    pub fn targets(&mut self, stage: &mut Stage, mover: Color) -> Targets {
        self.looks = self.looks.wrapping_add(1);
        for live in &self.live[stage.live[(!mover).index()].clone()] {
            self.seen_at[live.need as usize] = self.looks;
        }
        let (army, plans, first) =
            (&stage.armies[mover.index()], &self.plans[mover.index()], stage.end());
        let (mut by_man, mut most_spare) = ([Bitboard::EMPTY; MOST_MEN], 0);
        self.live.truncate(first);
        for at in stage.live[mover.index()].clone() {
            let live = self.live[at];
            let routes = &plans[live.plan as usize].routes;
            if self.seen_at[live.need as usize] != self.looks
                || stage.taken.is_some_and(|man| routes[man] != FREE)
            {
                continue;
            }
            self.live.push(live);
            // With two moves to spare, nearly any move can be taken back.
            most_spare = most_spare.max(live.spare);
            for man in army.men().take_while(|_| most_spare < 2) {
                let (route, role) = (self.routes.get(routes[man]), army.roles[man]);
                by_man[man] |=
                    route.nearer_than(role, route.moves(role, army.squares[man]) + live.spare);
            }
        }
        stage.live[mover.index()] = first..self.live.len();
        let by_man = by_man.map(|squares| squares | Bitboard::ALL.when(most_spare >= 2));
        let movers = army.men().filter(|&man| by_man[man].any());
        let to = movers.clone().fold(Bitboard::EMPTY, |all, man| all | by_man[man]);
        Targets { by_man, from: movers.map(|man| army.squares[man]).collect(), to }
    }

    /// Whether `m` is among the `targets` of `stage`.
    #[inline(always)]
    pub fn allows(stage: &Stage, mover: Color, targets: &Targets, m: Move) -> bool {
        targets.by_man[stage.armies[mover.index()].man_on(m.from)].contains(m.to)
    }

    /// The stage after `m`, unless it leaves no plan in time. With it the mover may `lose_castling`.
    pub fn after(
        &mut self,
        stage: &Stage,
        mover: Color,
        m: Move,
        loses_castling: bool,
    ) -> Option<Stage> {
        let (mut next, before) =
            (Stage { taken: None, ..stage.clone() }, &stage.armies[mover.index()]);
        if m.captured.is_some() {
            let square = if m.kind() == MoveKind::EnPassant {
                Square::at(m.to.file(), m.from.rank())
            } else {
                m.to
            };
            let victim = next.armies[(!mover).index()].man_on(square);
            next.armies[(!mover).index()].remove(victim);
            next.taken = Some(victim);
        }
        let (army, man) = (&mut next.armies[mover.index()], before.man_on(m.from));
        (army.squares[man], army.roles[man]) = (m.to, m.promotion.unwrap_or(m.role).index() as u8);
        let rook = m.castling_side().map(|side| {
            let rook = before.man_on(side.corner(mover));
            army.squares[rook] = side.rook_target(mover);
            rook
        });
        let (first, spent) =
            (stage.end(), 1 + i32::from(SAVED_BY_CASTLING) * i32::from(loses_castling));
        self.live.truncate(first);
        for at in stage.live[mover.index()].clone() {
            let live = self.live[at];
            let gain = |man: usize| {
                let route =
                    self.routes.get(self.plans[mover.index()][live.plan as usize].routes[man]);
                let moves =
                    |army: &Army| i32::from(route.moves(army.roles[man], army.squares[man]));
                moves(before) - moves(army)
            };
            let spare = i32::from(live.spare) - spent + gain(man) + rook.map_or(0, gain);
            if spare >= 0 {
                self.live.push(Live { spare: spare as u8, ..live });
            }
        }
        next.live[mover.index()] = first..self.live.len();
        (self.live.len() > first).then_some(next)
    }
}
