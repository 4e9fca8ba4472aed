//! Lists the mates that the men could set up in the moves that are left.
//!
//! The winner's plan posts a checker and guards. It leaves a *need*: the king on its square, and a
//! blocker of a fitting role on each flight that is not guarded. The loser's plan meets a need. Every
//! real mate has such a pair of plans in it, so a line that leaves no pair in time can be given up.

use std::collections::HashMap;

use super::army::{Army, KING, MOST_MEN};
use super::posts::{ANY_BLOCKERS, Blockers, Post, add_posts, reach};
use super::routes::{FREE, Goal, MANY_CAPTURES, RouteId, Routes};
use crate::solver::exhaustive::Poll;
use crate::{Bitboard, Color, Role, Square, attacks};

/// What one side is to do.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub routes: [RouteId; MOST_MEN],
    pub need: u32,
    /// How many of the side's moves it does not take.
    pub spare: u8,
}

#[derive(Default)]
pub(super) struct Plans {
    pub winners: Vec<Plan>,
    pub losers: Vec<Plan>,
    pub needs: u32,
}

/// A side, and how many moves it has left.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub color: Color,
    pub army: Army,
    pub moves: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Need {
    /// No role at all for a flight that is guarded.
    blockers: Blockers,
    /// How many of the winner's men are not in its plan, and so may be taken by a pawn.
    captures: u8,
}

/// None if there are more than `most`, or they take too long to find, or it is stopped.
pub(super) fn plans(
    winner: Side,
    loser: Side,
    routes: &mut Routes,
    most: usize,
    poll: Poll,
) -> Option<Plans> {
    let reach_of = |side: Side| {
        Vec::from_iter(side.army.men().map(|man| reach(&side.army, man, side.color, side.moves)))
    };
    let (winners, losers) = (reach_of(winner), reach_of(loser));
    let mut planner = Planner {
        winner,
        loser,
        routes,
        plans: Plans::default(),
        most,
        poll,
        steps_left: 32 * most,
        king: Square::A1,
        nearest: [0; 64],
        posts: Vec::new(),
        post_routes: Vec::new(),
        chosen: Vec::new(),
        needs: HashMap::new(),
    };
    planner.nearest = std::array::from_fn(|square| {
        let moves = losers[1..].iter().flatten().map(|by_square| by_square[square]);
        moves.min().unwrap_or(u8::MAX)
    });
    for king in Square::ALL {
        if let Some(left) = loser.moves.checked_sub(losers[KING][Role::KING.index()][king.index()])
        {
            planner.posts.clear();
            for (man, reach) in winners.iter().enumerate() {
                add_posts(man, reach, winner.color, king, &mut planner.posts);
            }
            (planner.king, planner.loser.moves) = (king, left);
            planner.post_checkers()?;
        }
    }
    Some(planner.plans)
}

struct Planner<'a> {
    winner: Side,
    /// With the moves that its king's walk leaves.
    loser: Side,
    routes: &'a mut Routes,
    plans: Plans,
    most: usize,
    poll: Poll<'a>,
    steps_left: usize,
    king: Square,
    /// The fewest moves in which any blocker gets to each square.
    nearest: [u8; 64],
    /// In the order of their men.
    posts: Vec<Post>,
    post_routes: Vec<RouteId>,
    /// The posts of the plan so far, the checkers first.
    chosen: Vec<usize>,
    /// The number of each need of this king's square that the loser can meet.
    needs: HashMap<Need, Option<u32>>,
}

impl Planner<'_> {
    fn step(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        (!self.steps_left.is_multiple_of(4096) || !(self.poll)()).then_some(())
    }

    fn post_checkers(&mut self) -> Option<()> {
        self.needs.clear();
        self.post_routes.clear();
        self.post_routes.resize(self.posts.len(), FREE);
        let checks =
            self.posts.iter().enumerate().filter_map(|(at, it)| Some((at, *it, it.effect.check?)));
        let checks = Vec::from_iter(checks);
        for &(at, one, check) in &checks {
            self.chosen = vec![at];
            self.post_guards(0, one.effect.guards, self.winner.moves - one.moves, check.blockers)?;
            for &(other_at, other, other_check) in checks.iter().filter(|it| it.1.man > one.man) {
                let left = self.winner.moves.checked_sub(one.moves + other.moves);
                if let Some(left) = left.filter(|_| check.is_from_afar || other_check.is_from_afar)
                {
                    self.chosen = vec![at, other_at];
                    self.post_guards(
                        0,
                        one.effect.guards | other.effect.guards,
                        left,
                        ANY_BLOCKERS,
                    )?;
                }
            }
        }
        Some(())
    }

    /// Adds the plan so far, and each that has more guards among the posts from `first` on.
    fn post_guards(
        &mut self,
        first: usize,
        guarded: Bitboard,
        left: u8,
        blockers: Blockers,
    ) -> Option<()> {
        self.step()?;
        let men = self.chosen.iter().fold(0_u32, |men, &at| men | 1 << self.posts[at].man);
        if self.has_idle_guard() {
            return Some(());
        }
        self.add_winners_plan(guarded, left, blockers)?;
        for at in first..self.posts.len() {
            let Post { man, effect, moves, .. } = &self.posts[at];
            if men >> man & 1 == 0
                && *moves <= left
                && effect.check.is_none()
                && (effect.guards & !guarded).any()
            {
                self.chosen.push(at);
                self.post_guards(at + 1, guarded | effect.guards, left - moves, blockers)?;
                self.chosen.pop();
            }
        }
        Some(())
    }

    /// Whether the plan would do as well without one of its guards.
    fn has_idle_guard(&self) -> bool {
        let effects = || self.chosen.iter().map(|&at| &self.posts[at].effect);
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for effect in effects() {
            (once, twice) = (once | effect.guards, twice | (once & effect.guards));
        }
        effects().any(|it| it.check.is_none() && (it.guards & !twice).is_empty())
    }

    fn add_winners_plan(
        &mut self,
        guarded: Bitboard,
        spare: u8,
        mut blockers: Blockers,
    ) -> Option<()> {
        let (flights, army) = (attacks::king(self.king), self.loser.army);
        let open = flights & !guarded;
        let fewest_moves: usize =
            open.into_iter().map(|it| usize::from(self.nearest[it.index()])).sum();
        if fewest_moves > self.loser.moves.into()
            || open.len() >= army.men().len()
            || self.chosen.iter().any(|&at| (self.posts[at].effect.stands_on & open).any())
        {
            return Some(());
        }
        blockers[flights.len()..].fill(0);
        for (roles, flight) in blockers.iter_mut().zip(flights) {
            if open.contains(flight) && *roles == 0 {
                return Some(());
            }
            *roles *= u8::from(open.contains(flight));
        }
        let posted = self.chosen.iter().filter(|&&at| self.posts[at].man != KING).count();
        let unposted = (self.winner.army.men().len() - 1 - posted) as u8;
        let has_pawn = army.men().any(|man| army.roles[man] == 0);
        let need = Need { blockers, captures: unposted.min(MANY_CAPTURES) * u8::from(has_pawn) };
        let number = match self.needs.get(&need) {
            Some(&number) => number,
            None => self.meet(need)?,
        };
        let Some(need) = number else { return Some(()) };
        let mut plan = Plan { routes: [FREE; MOST_MEN], need, spare };
        let captures = MANY_CAPTURES.min(army.men().len() as u8 - 1);
        for &at in &self.chosen {
            let (post, route) = (&self.posts[at], &mut self.post_routes[at]);
            if *route == FREE {
                *route = self.routes.find(post.goal, self.winner.color, captures)?;
            }
            // The route knows how few men a pawn has to take.
            let own = &self.winner.army;
            let moves = self.routes.get(*route).moves(own.roles[post.man], own.squares[post.man]);
            let Some(spare) = (plan.spare + post.moves).checked_sub(moves) else { return Some(()) };
            (plan.routes[post.man], plan.spare) = (*route, spare);
        }
        self.plans.winners.push(plan);
        (self.plans.winners.len() <= self.most).then_some(())
    }

    /// Adds the loser's plans for a new need, and gives its number if it has any.
    fn meet(&mut self, need: Need) -> Option<Option<u32>> {
        let mut route = |square: Square, roles: u8| {
            let is_end_rank = matches!(square.rank(), 0 | 7);
            let roles = roles & !u8::from(is_end_rank);
            let goal: Goal =
                std::array::from_fn(|role| Bitboard::of(square).when(roles >> role & 1 == 1));
            self.routes.find(goal, self.loser.color, need.captures)
        };
        let mut plan =
            Plan { routes: [FREE; MOST_MEN], need: self.plans.needs, spare: self.loser.moves };
        plan.routes[KING] = route(self.king, 1 << Role::KING.index())?;
        let open = attacks::king(self.king).into_iter().zip(need.blockers).filter(|it| it.1 != 0);
        let open = open.map(|(flight, roles)| route(flight, roles)).collect::<Option<Vec<_>>>()?;
        let before = self.plans.losers.len();
        self.block(&open, plan)?;
        let number = (self.plans.losers.len() > before).then_some(plan.need);
        self.plans.needs += u32::from(number.is_some());
        self.needs.insert(need, number);
        Some(number)
    }

    /// Adds each way of sending men that `plan` leaves free along the routes to the `open` flights.
    fn block(&mut self, open: &[RouteId], plan: Plan) -> Option<()> {
        self.step()?;
        let [route, others @ ..] = open else {
            self.plans.losers.push(plan);
            return (self.plans.losers.len() <= self.most).then_some(());
        };
        let army = self.loser.army;
        for man in army.men().filter(|&man| plan.routes[man] == FREE) {
            let moves = self.routes.get(*route).moves(army.roles[man], army.squares[man]);
            if let Some(spare) = plan.spare.checked_sub(moves) {
                let mut next = Plan { spare, ..plan };
                next.routes[man] = *route;
                self.block(others, next)?;
            }
        }
        Some(())
    }
}
