//! Random games beside shakmaty, compared at every ply.

use std::collections::{HashMap, HashSet};

use checkmate_domain::variants::{Chess960, Variants};
use checkmate_domain::{AnyGame, Color, DrawReason, MoveKind, Status};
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
    let mode = CastlingMode::from_chess960(ours.is_shuffled());
    let setup = ours.fen().parse::<Fen>().unwrap().into_setup();
    let mut theirs = VariantPosition::from_setup(variant, setup, mode).unwrap();
    let mut seen: HashMap<String, usize> = HashMap::new();
    // Some games take their moves back often, since repetitions are otherwise rare.
    let shuffles = rng.u8(..4) == 0;
    for _ in 0..MOST_PLIES {
        let fen = ours.fen();
        let their_fen = Fen::from_position(&theirs, EnPassantMode::Legal).to_string();
        assert_eq!(with_sorted_pockets(&fen), with_sorted_pockets(&their_fen));
        assert_eq!(start(ours.variant_name(), &fen).fen(), fen);
        let (legal, their_legal) = (ours.legal_moves(), theirs.legal_moves());
        let name = |m: &shakmaty::Move| {
            format!("{} {}", m.to_uci(mode), SanPlus::from_move(theirs.clone(), *m))
        };
        let names = sorted(legal.iter().map(|&m| format!("{m} {}", ours.san(m))));
        assert_eq!(names, sorted(their_legal.iter().map(name)), "{fen}");
        for (side, their_side) in
            Color::ALL.into_iter().zip([shakmaty::Color::White, shakmaty::Color::Black])
        {
            let can_win = !theirs.has_insufficient_material(their_side);
            let is_exempt = is_ruled_otherwise(&theirs) || legal.is_empty();
            assert!(ours.has_winning_material(side) == can_win || is_exempt, "{side} in {fen}");
        }

        let key = Epd::from_position(&theirs, EnPassantMode::Legal).to_string();
        let occurrences = *seen.entry(key).and_modify(|count| *count += 1).or_insert(1);
        let status = ours.status();
        let described = status.draw_reason().map_or(status.name(), DrawReason::name);
        let expected = status_of(&theirs, occurrences);
        if is_ruled_otherwise(&theirs) && [described, expected].contains(&"insufficient_material") {
            return;
        }
        assert_eq!(described, expected, "{fen}");
        let winner = theirs.outcome().winner().map(|color| color.to_string());
        assert_eq!(status.winner().map(|color| color.name().to_owned()), winner, "{fen}");
        let claims = [
            (occurrences >= 3).then_some(DrawReason::ThreefoldRepetition),
            (plies_without_progress(&theirs) >= 100).then_some(DrawReason::FiftyMoves),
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
        let en_passant = legal.iter().find(|m| m.kind() == MoveKind::EnPassant);
        let preferred = castling.or(en_passant).or(back.filter(|_| shuffles && rng.u8(..10) > 0));
        let m = *preferred.or_else(|| rng.choice(&legal)).unwrap();
        met.insert(m.kind().name());
        let their_move = their_legal.iter().find(|t| t.to_uci(mode).to_string() == m.to_string());
        theirs.play_unchecked(*their_move.unwrap());
        for text in [m.to_string(), ours.san(m)] {
            assert_eq!(ours.read_move(&text), Ok(m), "{text} in {fen}");
        }
        ours.play(m).unwrap();
    }
}

/// shakmaty knows no locked pawns, and misses a mate by bishops in Atomic. `material` tests those.
fn is_ruled_otherwise(position: &VariantPosition) -> bool {
    let board = position.board();
    let kings = match position.variant() {
        Variant::Atomic => board.kings(),
        Variant::Antichess if board.pawns().any() => shakmaty::Bitboard::EMPTY,
        _ => return false,
    };
    board.occupied() == board.pawns() | board.bishops() | kings
}

/// shakmaty lists a pocket from the pawn up, and python-chess from the queen down.
fn with_sorted_pockets(fen: &str) -> Vec<String> {
    let mut parts: Vec<String> = fen.split(['[', ']']).map(str::to_owned).collect();
    if let [_, pockets, _] = &mut parts[..] {
        *pockets = sorted(pockets.chars()).concat();
    }
    parts
}

/// shakmaty leaves these draws to its caller. Lichess has none in Crazyhouse.
fn plies_without_progress(position: &VariantPosition) -> u32 {
    if position.pockets().is_some() { 0 } else { position.halfmoves() }
}

fn status_of(position: &VariantPosition, occurrences: usize) -> &'static str {
    match () {
        () if position.variant_outcome().is_known() => "variant_end",
        () if position.is_checkmate() => "checkmate",
        () if position.is_stalemate() => "stalemate",
        () if position.is_insufficient_material() => "insufficient_material",
        () if plies_without_progress(position) >= 150 => "seventy_five_moves",
        () if occurrences >= 5 => "fivefold_repetition",
        () if position.is_check() => "check",
        () => "active",
    }
}

fn assert_lockstep(variant: Variant, begin: impl Fn(u32) -> Box<dyn AnyGame>, expected: &[&str]) {
    let (mut rng, mut met) = (Rng::with_seed(2023), HashSet::new());
    (0..GAMES).for_each(|game| play(begin(game), variant, &mut rng, &mut met));
    let usual: &[&str] = match variant {
        Variant::Antichess | Variant::RacingKings => &[],
        _ => &["check", "castle_kingside", "threefold_repetition"],
    };
    for wanted in expected.iter().chain(usual) {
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

/// Games that take turns to begin at the variant's start and at each of `fens`.
fn from_each<'a>(variant: &'a str, fens: &'a [&str]) -> impl Fn(u32) -> Box<dyn AnyGame> + 'a {
    move |game| start(variant, fens.get(game as usize % (fens.len() + 1)).unwrap_or(&""))
}

const PAWN_RACE: &str = "r3k2r/p1pppp1p/8/1P4P1/1p4p1/8/P1PPPP1P/R3K2R w KQkq";

#[test]
fn atomic() {
    let fens = [PAWN_RACE, "r4r2/8/8/8/8/8/4k3/R3K2R w KQ", "2b1k3/3n4/8/8/8/8/3N4/2B1KB2 w"];
    let expected = ["variant_end", "en_passant", "promotion", "insufficient_material"];
    assert_lockstep(Variant::Atomic, from_each("atomic", &fens), &expected);
}

#[test]
fn crazyhouse() {
    let expected = ["drop", "promotion", "checkmate", "insufficient_material"];
    let fens = [PAWN_RACE, "4k3/8/8/8/8/8/8/4K3[N] w", "4k3/1P4P1/8/8/8/8/1p4p1/4K3 w"];
    assert_lockstep(Variant::Crazyhouse, from_each("crazyhouse", &fens), &expected);
}

#[test]
fn each_variant_from_a_shuffled_start() {
    let (mut rng, variants) = (Rng::with_seed(960), Variants::built_in());
    for (name, variant) in [
        ("atomic960", Variant::Atomic),
        ("crazyhouse960", Variant::Crazyhouse),
        ("horde960", Variant::Horde),
        ("king_of_the_hill960", Variant::KingOfTheHill),
        ("three_check960", Variant::ThreeCheck),
    ] {
        let (rules, mut met) = (variants.find(name).unwrap(), HashSet::new());
        for _ in 0..GAMES / 2 {
            let fen = rules.numbered_start(rng.u32(..960)).unwrap();
            play(start(name, &fen), variant, &mut rng, &mut met);
        }
        assert!(met.iter().any(|kind| kind.starts_with("castle")), "{name}: {met:?}");
    }
}

#[test]
fn antichess() {
    let fens = [
        "8/p1p1p1p1/8/1P3P2/3p3p/8/P1P1P1P1/8 w",
        "1n4n1/8/8/8/8/8/8/1N6 w",
        "2b2b2/8/8/8/8/8/8/2B2B2 w",
    ];
    let expected = ["variant_end", "en_passant", "promotion", "insufficient_material"];
    assert_lockstep(Variant::Antichess, from_each("antichess", &fens), &expected);
}

#[test]
fn horde() {
    let fens = ["r3k2r/p1p3p1/8/1P3P2/3p3p/1p3p2/4P3/P1P1P1PP w kq"];
    let expected = ["variant_end", "en_passant", "promotion"];
    assert_lockstep(Variant::Horde, from_each("horde", &fens), &expected);
}

#[test]
fn racing_kings() {
    let fens = ["8/1k4K1/8/8/8/8/1rb2BR1/8 w", "8/8/1k4K1/8/8/8/1qn2NQ1/8 w"];
    assert_lockstep(Variant::RacingKings, from_each("racing_kings", &fens), &["variant_end"]);
}

#[test]
fn all_960_setups_have_cozy_chess_s_numbers() {
    for number in 0..960 {
        let theirs = format!("{:#}", cozy_chess::Board::chess960_startpos(number));
        assert_eq!(Chess960::start(number).unwrap().shredder_fen(), theirs, "{number}");
    }
    assert_eq!(Chess960::start(960), None);
}
