//! The tests of a position's men, which every position of every game passes.

use std::collections::HashMap;

use checkmate_domain::{Bitboard, Color, Placement, Role};

use super::officers::{Needs, Regions, pawns_at_home, walls};
use super::pawns::{Army, Crowd, Routed, Routing, crowd, route};

/// The steps that a proof that there is no routing may take, and a search for the cheapest.
const STEPS_TO_PROVE: usize = 400_000;
const STEPS_TO_CHOOSE: usize = 5_000;

/// How many answers of each kind are remembered.
const REMEMBERED: usize = 100_000;

/// A test that has failed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    /// Of the men on these squares, one can have come neither from a home nor from a promotion.
    Trapped(Bitboard),
    /// These are shut in on their first rank, in an order that they did not start in.
    OutOfOrder(Bitboard),
    CrowdedPawns(Crowd),
    TooManyPromotions(Color, Needs),
    /// The pawns have no routing, or none `by_colours` of the promoted bishops.
    TooFewCaptures {
        needs: [Needs; 2],
        by_colours: bool,
    },
    /// This side cannot be to move.
    WrongTurn(Color),
}

/// Remembers what is costly, since most moves leave the pawns and the material as they are.
#[derive(Default)]
pub(super) struct Auditor {
    regions: HashMap<Bitboard, [Regions; 2]>,
    is_impossible: HashMap<[Army; 2], bool>,
    cheapest: HashMap<[Army; 2], Option<Routing>>,
    /// The steps of routing so far.
    pub work: usize,
}

impl Auditor {
    /// The first flaw of a position in which the kings and rooks on `unmoved` have never moved.
    pub fn flaw(&mut self, placement: &Placement, turn: Color, unmoved: Bitboard) -> Option<Flaw> {
        let (needs, armies) = match self.armies(placement, unmoved) {
            Ok(found) => found,
            Err(flaw) => return Some(flaw),
        };
        if self.is_impossible(armies) {
            return Some(Flaw::TooFewCaptures { needs, by_colours: false });
        }
        has_wrong_turn(placement, turn).then_some(Flaw::WrongTurn(turn))
    }

    /// The same flaw, by its plainest cause.
    pub fn explained(&mut self, flaw: Flaw, placement: &Placement) -> Flaw {
        let Flaw::TooFewCaptures { needs, .. } = flaw else { return flaw };
        let armies = armies(placement, needs);
        if let Some(crowd) = crowd(armies) {
            return Flaw::CrowdedPawns(crowd);
        }
        let colourless = armies.map(|army| Army { by_colour: [0; 2], ..army });
        let by_colours =
            matches!(route(colourless, u8::MAX, &mut { STEPS_TO_PROVE }), Routed::Found(_));
        Flaw::TooFewCaptures { needs, by_colours }
    }

    /// A cheap routing of the pawns, if the men pass their tests and one is soon found.
    pub fn routing(&mut self, placement: &Placement, unmoved: Bitboard) -> Option<Routing> {
        let (_, armies) = self.armies(placement, unmoved).ok()?;
        let work = &mut self.work;
        *with_room(&mut self.cheapest).entry(armies).or_insert_with(|| cheapest(armies, work))
    }

    fn armies(
        &mut self,
        placement: &Placement,
        unmoved: Bitboard,
    ) -> Result<([Needs; 2], [Army; 2]), Flaw> {
        let walls = walls(placement, unmoved);
        let regions = with_room(&mut self.regions)
            .entry(walls)
            .or_insert_with(|| Color::ALL.map(|side| Regions::of(side, walls)));
        let needs = |side: Color| {
            let regions = &regions[side.index()];
            let needs = regions.needs(placement, side).map_err(Flaw::Trapped)?;
            regions.check_order(placement, side).map_err(Flaw::OutOfOrder)?;
            match placement.by_piece(Role::PAWN.of(side)).len() + usize::from(needs.promotions) {
                ..=8 => Ok(needs),
                _ => Err(Flaw::TooManyPromotions(side, needs)),
            }
        };
        let needs = [needs(Color::White)?, needs(Color::Black)?];
        Ok((needs, armies(placement, needs)))
    }

    fn is_impossible(&mut self, armies: [Army; 2]) -> bool {
        let work = &mut self.work;
        *with_room(&mut self.is_impossible).entry(armies).or_insert_with(|| {
            if crowd(armies).is_some() {
                return true;
            }
            let mut steps = STEPS_TO_PROVE;
            let routed = route(armies, u8::MAX, &mut steps);
            *work += STEPS_TO_PROVE - steps;
            matches!(routed, Routed::Impossible)
        })
    }
}

/// A low bound on the cost is what keeps a search short, so each is tried in turn. Failing that, any will do.
fn cheapest(armies: [Army; 2], work: &mut usize) -> Option<Routing> {
    let mut try_costs = |costs: &mut dyn Iterator<Item = u8>| {
        let mut steps = STEPS_TO_CHOOSE;
        let routed = costs
            .map(|most| route(armies, most, &mut steps))
            .find(|it| !matches!(it, Routed::Impossible));
        *work += STEPS_TO_CHOOSE - steps;
        routed
    };
    let any = try_costs(&mut [u8::MAX].into_iter())?;
    let dearest = if let Routed::Found(any) = any { any.cost } else { u8::MAX };
    match (try_costs(&mut (0..dearest)), any) {
        (Some(Routed::Found(routing)), _) | (_, Routed::Found(routing)) => Some(routing),
        _ => None,
    }
}

fn with_room<K, V>(known: &mut HashMap<K, V>) -> &mut HashMap<K, V> {
    if known.len() == REMEMBERED {
        known.clear();
    }
    known
}

fn armies(placement: &Placement, needs: [Needs; 2]) -> [Army; 2] {
    Color::ALL.map(|side| {
        let Needs { promotions, bishops, wasted, .. } = needs[side.index()];
        let victims =
            (16 - placement.by_color(side).len() as u8).saturating_sub(wasted.len() as u8);
        Army {
            pawns: placement.by_piece(Role::PAWN.of(side)),
            victims,
            promotions,
            by_colour: bishops,
        }
    })
}

/// With every man on the board and every pawn at home, each move is a knight's or a rook's, and
/// changes the colour of its square. A rook can only step aside and back.
fn has_wrong_turn(placement: &Placement, turn: Color) -> bool {
    let at_home = pawns_at_home(placement, Color::White) | pawns_at_home(placement, Color::Black);
    let on_dark =
        (placement.by_role(Role::KNIGHT) | placement.by_role(Role::ROOK)) & Bitboard::DARK;
    placement.occupied().len() == 32
        && at_home.len() == 16
        && on_dark.len().is_multiple_of(2) != (turn == Color::White)
}
