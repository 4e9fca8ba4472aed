//! Gives each of the sixteen pawns a fate, within the captures that the missing men allow.
//!
//! The model allows more than the rules do, so a position that has no routing has no game. A pawn that
//! has taken something may have passed any other. Two that keep to one file cannot have passed each
//! other. A pawn that never left its file can have been taken by a pawn only on that file, and any other
//! man anywhere.

use checkmate_domain::{Bitboard, Color, Square};

/// All that the routing of one side depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Army {
    pub pawns: Bitboard,
    /// How many of its missing men a pawn can have taken.
    pub victims: u8,
    /// How many pawns must have promoted, and how many of those on light squares and on dark.
    pub promotions: u8,
    pub by_colour: [u8; 2],
}

/// What became of the pawns. Each mask has a bit for each file, by colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Routing {
    /// The pawns' captures, and three for each promotion that only gave them something to take.
    pub cost: u8,
    /// Those that were taken without leaving their files.
    pub taken: [u8; 2],
    /// The files on which some promoted.
    pub promoted: [u8; 2],
}

pub(super) enum Routed {
    Found(Routing),
    Impossible,
    OutOfSteps,
}

/// The first routing that costs at most `most_cost`, if it is found within `steps`.
pub(super) fn route(armies: [Army; 2], most_cost: u8, steps: &mut usize) -> Routed {
    let sides =
        Color::ALL.map(|color| Side::new(color, armies[color.index()], armies[(!color).index()]));
    let state = State {
        standing: sides.each_ref().map(|side| ((1_u16 << side.standing.len()) - 1) as u8),
        promotions: armies.map(|it| it.promotions),
        by_colour: armies.map(|it| it.by_colour),
        ..State::default()
    };
    let faces = |&(file, steps): &(u8, u8)| {
        sides[1].standing.iter().any(|it| it.0 == file && it.1 + steps <= 4)
    };
    let facing =
        sides[0].standing.iter().filter(|it| faces(it)).fold(0, |files, it| files | 1 << it.0);
    let mut router = Router { sides, facing, most_cost, steps, captures: [[0; 16]; 2] };
    match router.place(0, state, None) {
        Some(routing) => Routed::Found(routing),
        None if *router.steps == 0 => Routed::OutOfSteps,
        None => Routed::Impossible,
    }
}

/// Pawns of one side that outnumber the `homes` on which they can have started.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crowd {
    pub side: Color,
    pub pawns: Bitboard,
    pub homes: Bitboard,
}

/// White's narrowest crowd, or else Black's.
pub(super) fn crowd(armies: [Army; 2]) -> Option<Crowd> {
    let spans = (1..8).flat_map(|width| (0..8 - width).map(move |at| ((2_u16 << width) - 1) << at));
    Color::ALL.into_iter().find_map(|side| {
        let origins = |pawn: Square| u16::from(near(pawn.file(), side.rank(pawn.rank()) - 1));
        spans.clone().find_map(|files| {
            let own = armies[side.index()].pawns.into_iter();
            let pawns: Bitboard = own.filter(|&it| origins(it) & !files == 0).collect();
            let homes = Bitboard(u64::from(files) << (8 * side.rank(1)));
            (pawns.len() > homes.len()).then_some(Crowd { side, pawns, homes })
        })
    })
}

/// The steps of a pawn that promotes.
const ALL_STEPS: u8 = 6;

struct Side {
    color: Color,
    /// The file and the steps of each pawn on the board, from the a-file.
    standing: Vec<(u8, u8)>,
    /// How many captures its pawns may make.
    most_captures: u8,
    /// For each file, how far it is from one whose seventh rank a pawn can have passed.
    detours: [u8; 8],
}

impl Side {
    fn new(color: Color, own: Army, other: Army) -> Self {
        let mut standing =
            Vec::from_iter(own.pawns.into_iter().map(|it| (it.file(), color.rank(it.rank()) - 1)));
        standing.sort_unstable();
        let closed = other.pawns & Bitboard::rank(color.rank(6));
        let open = || (0..8).filter(|&file| (closed & Bitboard::file(file)).is_empty());
        let detours = std::array::from_fn(|file| {
            open().map(|it| it.abs_diff(file as u8)).min().unwrap_or(ALL_STEPS + 1)
        });
        Self { color, standing, most_captures: other.victims.min(16), detours }
    }
}

/// What is left to explain, and what has been spent.
#[derive(Clone, Copy, Default)]
struct State {
    /// A bit for each pawn on the board that has no origin yet.
    standing: [u8; 2],
    promotions: [u8; 2],
    by_colour: [[u8; 2]; 2],
    captures: [u8; 2],
    /// The files on which a capture may have been.
    capture_files: [u8; 2],
    routing: Routing,
}

struct Router<'a> {
    sides: [Side; 2],
    /// The files on which two pawns stand that have not passed each other.
    facing: u8,
    most_cost: u8,
    steps: &'a mut usize,
    /// The files on which each capture so far may have been.
    captures: [[u8; 16]; 2],
}

impl Router<'_> {
    /// Gives a fate to the pawn with this number and all later ones: White's and Black's of each file in
    /// turn. Black's may have to stay behind White's, which has gone `straight` for so many steps.
    fn place(&mut self, pawn: u8, state: State, straight: Option<u8>) -> Option<Routing> {
        *self.steps = self.steps.checked_sub(1)?;
        if !self.has_hope(pawn, &state) {
            return None;
        } else if pawn == 16 {
            return (0..2).all(|side| self.has_victims(side, &state)).then_some(state.routing);
        }
        let (file, side) = (pawn / 2, usize::from(pawn % 2));
        let may_go = |steps: u8| side == 0 || straight.is_none_or(|other| steps + other <= 4);
        let waiting = Bitboard(state.standing[side].into()).into_iter().map(Square::index);
        let stood = |at: usize| {
            let mut next = state;
            next.standing[side] ^= 1 << at;
            next
        };
        for at in waiting.clone() {
            let (to, steps) = self.sides[side].standing[at];
            if to == file
                && may_go(steps)
                && let found @ Some(_) = self.place(pawn + 1, stood(at), Some(steps))
            {
                return found;
            }
        }
        let mut taken = state;
        taken.routing.taken[side] |= 1 << file;
        if let found @ Some(_) = self.place(pawn + 1, taken, None) {
            return found;
        }
        let detour = self.sides[side].detours[usize::from(file)];
        if detour == 0 && may_go(ALL_STEPS) {
            let (mut next, is_needed) = self.promoted(state, side, file, 0);
            next.routing.cost += if is_needed { 0 } else { 3 };
            if let found @ Some(_) = self.place(pawn + 1, next, Some(ALL_STEPS)) {
                return found;
            }
        }
        for at in waiting {
            let (to, steps) = self.sides[side].standing[at];
            let count = if to == file { 2 } else { to.abs_diff(file) };
            let files = |nth: u8| match to.cmp(&file) {
                std::cmp::Ordering::Equal if nth == 1 => near(file, 1) ^ 1 << file,
                std::cmp::Ordering::Equal => 1 << file,
                std::cmp::Ordering::Less => 1 << (file - nth),
                std::cmp::Ordering::Greater => 1 << (file + nth),
            };
            if count <= steps
                && let found @ Some(_) = self.take(pawn, stood(at), count, files)
            {
                return found;
            }
        }
        let files = |nth| if nth == 1 { near(file, 1) ^ 1 << file } else { near(file, nth) };
        for count in (detour.max(1)..detour.max(1) + 2).filter(|&count| count <= ALL_STEPS) {
            let (next, is_needed) = self.promoted(state, side, file, count);
            if is_needed && let found @ Some(_) = self.take(pawn, next, count, files) {
                return found;
            }
        }
        // It has left its file, and been taken anywhere.
        self.take(pawn, state, 1, files)
    }

    /// Goes on after a pawn's `count` captures, the nth of which is on one of its `files`.
    fn take(
        &mut self,
        pawn: u8,
        mut state: State,
        count: u8,
        files: impl Fn(u8) -> u8,
    ) -> Option<Routing> {
        let side = usize::from(pawn % 2);
        if state.captures[side] + count > self.sides[side].most_captures {
            return None;
        }
        for nth in 1..=count {
            self.captures[side][usize::from(state.captures[side])] = files(nth);
            state.captures[side] += 1;
            state.capture_files[side] |= files(nth);
        }
        state.routing.cost += count;
        self.place(pawn + 1, state, None)
    }

    /// After a promotion with so many `captures`, and whether that was still needed.
    fn promoted(&self, mut state: State, side: usize, file: u8, captures: u8) -> (State, bool) {
        let is_dark = (file + captures + self.sides[side].color.rank(7)).is_multiple_of(2);
        let (all, of_colour) =
            (&mut state.promotions[side], &mut state.by_colour[side][usize::from(is_dark)]);
        let is_needed = *all > 0 || *of_colour > 0;
        (*all, *of_colour) = (all.saturating_sub(1), of_colour.saturating_sub(1));
        state.routing.promoted[side] |= near(file, captures);
        (state, is_needed)
    }

    /// Whether the pawns from this number on may still explain the rest.
    fn has_hope(&self, pawn: u8, state: &State) -> bool {
        let (mut cost, mut spare_captures, mut spare_pawns) = (state.routing.cost, 0, 0);
        for (index, side) in self.sides.iter().enumerate() {
            let next_file = (pawn + 1 - index as u8) / 2;
            let waiting = Bitboard(state.standing[index].into())
                .into_iter()
                .map(|at| side.standing[at.index()].0);
            let [light, dark] = state.by_colour[index];
            let surviving = waiting.len() as u8 + state.promotions[index].max(light + dark);
            let Some(spare) = (8 - next_file).checked_sub(surviving) else { return false };
            // In their order, they start no further left than the next files, and no further right than the last.
            let count = waiting.len() as u8;
            let to_come: u8 = (0..)
                .zip(waiting.clone())
                .map(|(nth, file)| {
                    (next_file + nth).saturating_sub(file) + file.saturating_sub(8 - count + nth)
                })
                .sum();
            let reach = side.detours.iter().skip(next_file.into()).map(|it| it.max(&1) + 1).max();
            let first_open = reach
                .map_or(8, |it| next_file.saturating_sub(it))
                .min(waiting.clone().next().unwrap_or(8));
            let unreached = state.routing.taken[1 - index]
                & !state.capture_files[index]
                & ((1_u16 << first_open) - 1) as u8;
            if state.captures[index] + to_come + unreached.count_ones() as u8 > side.most_captures {
                return false;
            }
            cost += to_come;
            spare_captures +=
                side.most_captures - state.captures[index] - unreached.count_ones() as u8;
            spare_pawns += spare;
        }
        // On each other file, a pawn must take or be taken. A capture can do both for two files.
        let first_file = pawn.div_ceil(2);
        let closed = (u32::from(!self.facing) >> first_file).count_ones() as u8;
        let under_way = (u32::from(state.capture_files[0]) >> first_file).count_ones()
            + (u32::from(state.capture_files[1]) >> first_file).count_ones();
        cost <= self.most_cost
            && closed <= spare_captures + spare_pawns.min(spare_captures + under_way as u8)
    }

    /// Whether the side's pawns have enough to take, when each pawn that kept to its file counts only there.
    fn has_victims(&self, side: usize, state: &State) -> bool {
        let (captures, taken) = (
            &self.captures[side][..usize::from(state.captures[side])],
            state.routing.taken[1 - side],
        );
        let wanted = captures.len() as u32 + taken.count_ones();
        can_match(captures, taken, wanted.saturating_sub(self.sides[side].most_captures.into()))
    }
}

/// Whether `count` of the `captures` can each have a file of its own among `files`.
fn can_match(captures: &[u8], files: u8, count: u32) -> bool {
    let [first, others @ ..] = captures else { return count == 0 };
    let takes = |file: Square| can_match(others, files ^ 1 << file.index(), count - 1);
    count == 0
        || (count <= files.count_ones()
            && (Bitboard((first & files).into()).into_iter().any(takes)
                || can_match(others, files, count)))
}

/// The files within `distance` of one.
fn near(file: u8, distance: u8) -> u8 {
    (((2_u32 << (2 * distance)) - 1) << file >> distance) as u8
}
