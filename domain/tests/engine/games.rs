//! Seeded random games, played in step with shakmaty.

use checkmate_domain::{Bitboard, HashedPosition, Move, Position, Variant};
use fastrand::Rng;
use shakmaty::fen::Fen;
use shakmaty::variant::{Variant as PeerVariant, VariantPosition};
use shakmaty::{CastlingMode, Position as _};

/// Makes a test of the generic function `$check` for each built-in variant.
macro_rules! in_every_variant {
    ($check:ident) => {
        in_every_variant!($check: standard Standard, chess960 Chess960, hill KingOfTheHill,
            atomic Atomic, crazyhouse Crazyhouse, antichess Antichess, horde Horde,
            racing_kings RacingKings, three_check ThreeCheck);
    };
    ($check:ident: $($test:ident $variant:ident),*) => {
        mod $check {$(
            #[test]
            fn $test() {
                super::$check::<checkmate_domain::variants::$variant>();
            }
        )*}
    };
}
pub(crate) use in_every_variant;

/// Kings and rooks that can castle at once, and pawns that can soon take en passant or promote.
const OPEN: &str = "r3k2r/1P1p1p1p/8/2P1P1P1/1p1p1p2/8/P1P1P1pP/R3K2R w KQkq - 0 1";
const OPEN_SHUFFLED: &str = "1r3kr1/P2p1p1p/8/2P1P1P1/1p1p1p2/8/p1P1P1PP/1R3KR1 w GBgb - 0 1";

/// Visits each position of `games` games, with the same position in shakmaty.
pub fn walk<V: Variant>(games: u64, mut visit: impl FnMut(&HashedPosition<V>, &VariantPosition)) {
    let open = if V::CHESS960_CASTLING { OPEN_SHUFFLED } else { OPEN };
    let starts = [Position::<V>::default(), open.parse().unwrap_or_default()];
    for seed in 0..games {
        let mut random = Rng::with_seed(seed);
        let mut ours = HashedPosition::new(starts[seed as usize % 2]);
        let mut peer = peer_of(&ours);
        for _ in 0..160 {
            visit(&ours, &peer);
            let Some(m) = random.choice(ours.legal_moves()) else { break };
            peer.play_unchecked(peer_move(&peer, m));
            ours = ours.play(m);
        }
    }
}

fn peer_of<V: Variant>(position: &Position<V>) -> VariantPosition {
    let variant = match V::NAME {
        "standard" | "chess960" => PeerVariant::Chess,
        "three_check" => PeerVariant::ThreeCheck,
        name => PeerVariant::from_uci(&name.replace('_', "")).unwrap(),
    };
    let setup = position.to_string().parse::<Fen>().unwrap().into_setup();
    VariantPosition::from_setup(variant, setup, castling_mode::<V>()).unwrap()
}

pub fn peer_move(peer: &VariantPosition, m: Move) -> shakmaty::Move {
    m.to_string().parse::<shakmaty::uci::UciMove>().unwrap().to_move(peer).unwrap()
}

pub fn castling_mode<V: Variant>() -> CastlingMode {
    CastlingMode::from_chess960(V::CHESS960_CASTLING)
}

pub fn ours(squares: shakmaty::Bitboard) -> Bitboard {
    Bitboard(squares.0)
}
