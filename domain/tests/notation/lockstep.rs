//! Random games beside shakmaty, compared at every ply.

use std::collections::{HashMap, HashSet};

use checkmate_domain::variants::Chess960;
use checkmate_domain::{AnyGame, DrawReason, Status};
use fastrand::Rng;
use shakmaty::fen::{Epd, Fen};
use shakmaty::san::SanPlus;
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, EnPassantMode, Position};

use crate::{sorted, start};

const GAMES: u32 = 30;
const MOST_PLIES: usize = 400;

/// Plays one game, and notes each status and claim that it meets.
fn play(mut ours: Box<dyn AnyGame>, variant: Variant, rng: &mut Rng, met: &mut HashSet<&str>) {
    let mode = CastlingMode::from_chess960(ours.variant_name() == "chess960");
    let setup = ours.fen().parse::<Fen>().unwrap().into_setup();
    let mut theirs = VariantPosition::from_setup(variant, setup, mode).unwrap();
    let mut seen: HashMap<String, usize> = HashMap::new();
    // Some games take their moves back often, since repetitions are otherwise rare.
    let shuffles = rng.u8(..4) == 0;
    for _ in 0..MOST_PLIES {
        let fen = ours.fen();
        assert_eq!(fen, Fen::from_position(&theirs, EnPassantMode::Legal).to_string());
        let (legal, their_legal) = (ours.legal_moves(), theirs.legal_moves());
        let name = |m: &shakmaty::Move| {
            format!("{} {}", m.to_uci(mode), SanPlus::from_move(theirs.clone(), *m))
        };
        let names = sorted(legal.iter().map(|&m| format!("{m} {}", ours.san(m))));
        assert_eq!(names, sorted(their_legal.iter().map(name)), "{fen}");

        let key = Epd::from_position(&theirs, EnPassantMode::Legal).to_string();
        let occurrences = *seen.entry(key).and_modify(|count| *count += 1).or_insert(1);
        let status = ours.status();
        let described = status.draw_reason().map_or(status.name(), DrawReason::name);
        assert_eq!(described, status_of(&theirs, occurrences), "{fen}");
        let winner = theirs.outcome().winner().map(|color| color.to_string());
        assert_eq!(status.winner().map(|color| color.name().to_owned()), winner, "{fen}");
        let claims = [
            (occurrences >= 3).then_some(DrawReason::ThreefoldRepetition),
            (theirs.halfmoves() >= 100).then_some(DrawReason::FiftyMoves),
        ];
        let claims: Vec<_> = claims.into_iter().flatten().filter(|_| !status.is_over()).collect();
        assert_eq!(ours.claimable_draws(), claims, "{fen}");
        met.extend(claims.iter().map(|claim| claim.name()).chain([described]));
        if legal.is_empty() || matches!(status, Status::Draw(_)) {
            return;
        }

        let back = ours.moves_from(ours.ply().saturating_sub(2)).first().map(|(m, _)| *m);
        let back =
            legal.iter().find(|m| back.is_some_and(|b| (b.to(), b.from()) == (m.from(), m.to())));
        let castling = legal.iter().find(|m| m.castling_side().is_some());
        let preferred = castling.or(back.filter(|_| shuffles && rng.u8(..10) > 0));
        let m = *preferred.or_else(|| rng.choice(&legal)).unwrap();
        met.insert(m.kind().name());
        let their_move = their_legal.iter().find(|t| t.to_uci(mode).to_string() == m.to_string());
        theirs.play_unchecked(*their_move.unwrap());
        ours.play(m).unwrap();
    }
}

fn status_of(position: &VariantPosition, occurrences: usize) -> &'static str {
    match () {
        () if position.is_variant_end() => "variant_end",
        () if position.is_checkmate() => "checkmate",
        () if position.is_stalemate() => "stalemate",
        () if position.is_insufficient_material() => "insufficient_material",
        () if position.halfmoves() >= 150 => "seventy_five_moves",
        () if occurrences >= 5 => "fivefold_repetition",
        () if position.is_check() => "check",
        () => "active",
    }
}

fn assert_lockstep(variant: Variant, begin: impl Fn(u32) -> Box<dyn AnyGame>, expected: &[&str]) {
    let (mut rng, mut met) = (Rng::with_seed(2023), HashSet::new());
    (0..GAMES).for_each(|game| play(begin(game), variant, &mut rng, &mut met));
    for wanted in expected.iter().chain(&["check", "castle_kingside", "threefold_repetition"]) {
        assert!(met.contains(wanted), "no game met {wanted}, only {met:?}");
    }
}

#[test]
fn standard_chess() {
    let starts = [
        "",
        "r3k2r/p1pppp1p/8/1P4P1/1p4p1/8/P1PPPP1P/R3K2R w KQkq",
        "8/8/3k4/8/8/2R5/1BK5/8 w - - 90",
    ];
    let begin = |game| start("standard", starts[game as usize % 3]);
    let expected = ["promotion", "fivefold_repetition", "fifty_moves", "seventy_five_moves"];
    assert_lockstep(Variant::Chess, begin, &expected);
}

#[test]
fn chess960() {
    let begin = |game| start("chess960", &Chess960::start(game * 31).unwrap().to_string());
    assert_lockstep(Variant::Chess, begin, &["castle_queenside", "promotion"]);
}

#[test]
fn king_of_the_hill() {
    assert_lockstep(Variant::KingOfTheHill, |_| start("koth", ""), &["variant_end"]);
}

#[test]
fn three_check() {
    assert_lockstep(Variant::ThreeCheck, |_| start("three_check", ""), &["variant_end"]);
}

#[test]
fn all_960_setups_have_cozy_chess_s_numbers() {
    for number in 0..960 {
        let theirs = format!("{:#}", cozy_chess::Board::chess960_startpos(number));
        assert_eq!(Chess960::start(number).unwrap().shredder_fen(), theirs, "{number}");
    }
    assert_eq!(Chess960::start(960), None);
}
