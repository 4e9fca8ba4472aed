//! What each variant refuses, reads and writes. `lockstep` holds their rules against shakmaty's.

use checkmate_domain::cpu::Cpu;
use checkmate_domain::pgn::{Export, Reader};
use checkmate_domain::pieces::Orthodox;
use checkmate_domain::variants::{Atomic, Horde, KingRule, Variants};
use checkmate_domain::{
    Bitboard, Color, DrawReason, IllegalReason, Move, Placement, Position, PositionError, Role,
    Square, Status, Variant,
};
use fastrand::Rng;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Position as _};

use crate::{sorted, start, variants};

const POCKET: &str = "4k3/8/8/8/8/8/4P3/r3K3[NP] w";

/// The variant, a FEN, a move, its reason and a part of its sentence.
pub const REFUSALS: &[(&str, &str, &str, &str, &str)] = &[
    ("antichess", "7k/8/8/3p4/2P1P3/8/8/K7 w", "Kb1", "must_capture", "with cxd5 or exd5."),
    ("antichess", "7k/8/8/3pP3/8/8/8/8 w - d6", "e6", "must_capture", "with exd6."),
    ("antichess", "k7/8/8/8/8/8/8/4K2R w K", "O-O", "against_variant", "cannot castle in Anti"),
    ("antichess", "k7/8/8/8/8/8/8/4K2R w", "e1g1", "does_not_move_that_way", "king on e1"),
    ("antichess", "k7/8/8/8/8/8/8/8 w", "Ka1", "game_over", "White has won"),
    ("atomic", "4k3/8/8/8/8/8/3p4/3QK3 w", "Qxd2", "own_king_explodes", "your own king"),
    ("atomic", "4k3/8/8/8/8/8/3p4/3QK3 w", "Kxd2", "own_king_explodes", "king cannot capture"),
    ("atomic", "k3r3/8/8/3p4/4N3/8/8/3RK3 w", "Rxd5", "pinned", "would expose White's king"),
    ("atomic", "k3r3/8/8/8/4N3/8/8/3RK3 w", "Nc3", "pinned", "pinned to its king by the rook"),
    ("atomic", "k4r2/8/8/8/8/8/8/4K2R w K", "O-O", "castling_through_attack", "on f1"),
    ("racing_kings", "", "Nc3", "gives_check", "no move may give check"),
    ("racing_kings", "k6K/8/8/8/8/8/8/8 w", "Kg8", "game_over", "drawn by the rules"),
    ("horde", "4k3/8/8/8/8/P7/8/P7 w", "a1a3", "blocked", "blocked at a3"),
    ("crazyhouse", POCKET, "Q@d1", "not_in_pocket", "White has no queen in the pocket."),
    ("crazyhouse", POCKET, "N@e2", "invalid_drop", "there is a pawn on e2"),
    ("crazyhouse", POCKET, "@d1", "invalid_drop", "first or the last rank"),
    ("crazyhouse", POCKET, "N@f3", "still_in_check", "from the rook on a1"),
    ("standard", "", "N@f3", "unreadable", "is not a move"),
];

#[test]
fn a_refusal_is_in_the_variant_s_own_terms() {
    for &(variant, fen, text, code, sentence) in REFUSALS {
        let refusal = start(variant, fen).read_move(text).unwrap_err();
        assert_eq!(refusal.code(), code, "{text} in {fen}: {refusal}");
        assert!(refusal.to_string().contains(sentence), "{text} in {fen}: {refusal}");
    }
}

#[test]
fn every_pair_of_squares_is_a_legal_move_or_has_a_true_reason() {
    let (variants, mut rng) = (Variants::built_in(), Rng::with_seed(64));
    for rules in variants.iter() {
        let mut game = rules.start(None).unwrap().0;
        while let Some(next) = rng.choice(game.legal_moves()).filter(|_| game.ply() < 40) {
            let (legal, pieces) = (game.legal_moves(), game.pieces());
            for from in pieces.iter().filter(|piece| piece.color == game.turn()) {
                for to in Bitboard::ALL {
                    match game.read_move(&format!("{}{to}", from.square)) {
                        Ok(m) => assert!(legal.contains(&m), "{m} in {}", game.fen()),
                        // A wrong promotion is what is blamed when no other rule is broken.
                        Err(refusal) => assert!(
                            refusal.code() != "invalid_promotion"
                                && !refusal.to_string().contains(" ."),
                            "{from} to {to} in {}: {refusal}",
                            game.fen()
                        ),
                    }
                }
            }
            game.play(next).unwrap();
        }
    }
}

#[test]
fn fens_are_read_in_both_spellings_and_written_in_one() {
    for (variant, typed, written) in [
        ("zh", "4k3/1Q~6/8/8/8/8/8/4K3/pPQn b", "4k3/1Q~6/8/8/8/8/8/4K3[QPnp] b - - 0 1"),
        ("zh", "4k3/8/8/8/8/8/8/4K2N~/ w", "4k3/8/8/8/8/8/8/4K2N~[] w - - 0 1"),
        ("zh", "4k3/8/8/8/8/8/8/4K3[-] w", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        ("zh", "4k3/8/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        (
            "zh",
            "https://lichess.org/analysis/crazyhouse/4k3/8/8/8/8/8/8/4K3/Qn_w_-_-_0_1",
            "4k3/8/8/8/8/8/8/4K3[Qn] w - - 0 1",
        ),
        ("zh", "[FEN \"4k3/8/8/8/8/8/8/4K3[R] w\"]", "4k3/8/8/8/8/8/8/4K3[R] w - - 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 4 9 +2+0", "4k3/8/8/8/8/8/8/4K3 w - - 1+3 4 9"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 2+1 4 9", "4k3/8/8/8/8/8/8/4K3 w - - 2+1 4 9"),
        ("atomic", "8/8/8/8/8/8/8/Kk6 w", "8/8/8/8/8/8/8/Kk6 w - - 0 1"),
    ] {
        assert_eq!(start(variant, typed).fen(), written);
    }
}

#[test]
fn a_board_that_the_variant_cannot_have_is_refused() {
    let crowded = format!("4k3/8/8/8/8/8/8/4K3[{}] w", "P".repeat(63));
    for (variant, fen, cause) in [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w", "pocket has 'K'"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[Q w", "placement has '['"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K~3 w", "follows no piece"),
        ("crazyhouse", "~4k3/8/8/8/8/8/8/4K3 w", "follows no piece"),
        ("crazyhouse", &crowded, "over 64"),
        ("standard", "4k3/8/8/8/8/8/8/4K3[Q] w", "placement has '['"),
        ("three_check", "4k3/8/8/8/8/8/8/4K3 w - - 4+1 0 1", "\"4+1\""),
        ("three_check", "4k3/8/8/8/8/8/8/4K3 w - - 0+0 0 1", "Both sides"),
        ("atomic", "8/8/8/8/8/8/8/R7 w", "White has no king. Black has no king."),
        ("atomic", "k7/8/8/8/8/8/8/R3K3 w", "is in check, but White is to move"),
        ("horde", "4k3/8/8/8/8/8/8/4K3 w", "White has no king"),
        ("horde", "8/8/8/8/8/8/8/PPPP4 w", "Black has no king"),
        ("racing_kings", "8/8/8/8/8/8/P7/k6K w", "no pawns"),
        ("racing_kings", "8/8/8/8/8/8/8/k1R4K b", "ever in check"),
        ("antichess", "8/8/8/8/8/8/8/8 w", "empty"),
    ] {
        let error: PositionError = variants().find(variant).unwrap().start(Some(fen)).unwrap_err();
        assert!(error.to_string().contains(cause), "{fen}: {error}");
    }
}

#[test]
fn no_variant_warns_of_its_own_start() {
    for rules in variants().iter() {
        assert_eq!(rules.start(None).unwrap().1, [], "{}", rules.name());
    }
}

#[test]
fn random_games_survive_pgn_and_undo() {
    let (variants, mut rng) = (Variants::built_in(), Rng::with_seed(15));
    for rules in variants.iter().flat_map(|rules| [rules; 8]) {
        let (mut game, mut fens) = (rules.start(None).unwrap().0, Vec::new());
        while let Some(m) = rng.choice(game.legal_moves()).filter(|_| game.ply() < 150) {
            fens.push(game.fen());
            game.play(m).unwrap();
        }
        let text = Export::new(&*game).to_string();
        let record = Reader::new(text.as_bytes(), &variants).next().unwrap().unwrap();
        let read = record.game();
        assert_eq!((read.variant_name(), read.fen()), (rules.name(), game.fen()), "{text}");
        assert_eq!(record.result_text(), game.status().result());
        while game.undo().is_some() {
            assert_eq!(Some(game.fen()), fens.pop());
        }
    }
}

#[test]
fn with_drops_a_position_repeats_across_captures() {
    let mut game = start("crazyhouse", "3rk3/8/8/8/8/8/8/3RK3[Nn] w");
    let cycle = ["N@d7", "N@d2", "Rxd2", "Rxd7", "Rd1", "Rd8"];
    for text in cycle.repeat(2) {
        assert_eq!(game.claimable_draws(), []);
        game.play_text(text).unwrap();
    }
    assert_eq!(game.claimable_draws(), [DrawReason::ThreefoldRepetition]);
    let long = start("crazyhouse", "3rk3/8/8/8/8/8/8/3RK3[] w - - 150 90");
    assert_eq!((long.status(), long.claimable_draws()), (Status::Active, vec![]));
}

#[test]
fn the_race_goes_on_only_while_black_can_follow() {
    let status = |fen| start("racing_kings", fen).status();
    assert_eq!(status("K7/7k/8/8/8/8/8/6R1 b"), Status::Active);
    assert_eq!(status("K7/7k/8/8/8/8/8/B5R1 b"), Status::VariantEnd { winner: Color::White });
}

/// The horde's rule is simpler than Lichess's table, and may only err towards playing on.
#[test]
fn the_horde_is_never_denied_a_mate_that_shakmaty_grants() {
    let (mut rng, mut denials) = (Rng::with_seed(36), 0);
    for _ in 0..20_000 {
        let mut squares = ['1'; 64];
        for (letters, count) in [("PNNBBRQ", rng.usize(1..4)), ("pnbbrq", rng.usize(..4)), ("k", 1)]
        {
            for _ in 0..count {
                squares[rng.usize(8..56)] =
                    rng.choice(letters.chars().collect::<Vec<_>>()).unwrap();
            }
        }
        let ranks: Vec<String> = squares.chunks(8).map(String::from_iter).collect();
        let ours: Position<Horde> = format!("{} b", ranks.join("/")).parse().unwrap();
        let theirs = ours.to_string().parse::<Fen>().unwrap().into_position(CastlingMode::Standard);
        let theirs: Result<shakmaty::variant::Horde, _> = theirs;
        if let (Ok(theirs), false) = (theirs, ours.has_winning_material(Color::White)) {
            assert!(theirs.has_insufficient_material(shakmaty::Color::White), "{ours}");
            denials += 1;
        }
    }
    assert!(denials > 2_000, "{denials}");
}

/// Captures are forced, as in Antichess, but the king is royal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Losers;

impl Variant for Losers {
    type Pieces = Orthodox;
    const NAME: &'static str = "three_check";
    const MUST_CAPTURE: bool = true;
}

#[test]
fn only_a_legal_capture_is_forced() {
    let moves = |fen: &str| sorted(fen.parse::<Position<Losers>>().unwrap().legal_moves());
    assert_eq!(moves("k7/8/8/8/8/1p6/8/N6K w"), ["a1b3"]);
    assert_eq!(moves("k7/8/8/8/8/1p6/8/r1N4K w"), ["h1g1", "h1g2", "h1h2"]);
}

#[test]
fn a_program_s_own_variant_takes_the_place_of_a_built_in_one() {
    let variants = Variants::built_in().with::<Losers>();
    assert!(
        variants.find("Three-check").unwrap().start(None).unwrap().0.downcast::<Losers>().is_some()
    );
    assert_eq!(variants.iter().count(), Variants::built_in().iter().count());
}

/// Lichess has no such game, but a tested king must castle rightly from any file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Atomic960;

impl Variant for Atomic960 {
    type Pieces = Orthodox;
    const NAME: &'static str = "atomic960";
    const CHESS960_CASTLING: bool = true;

    fn king_rule(side: Color) -> KingRule {
        Atomic::king_rule(side)
    }

    fn king_attackers(
        board: &Placement,
        cpu: impl Cpu,
        king: Square,
        side: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        Atomic::king_attackers(board, cpu, king, side, occupied)
    }

    fn removed_by(placement: &Placement, played: Move) -> Bitboard {
        Atomic::removed_by(placement, played)
    }

    fn doubtful_moves(_: &Position<Self>, _: impl Cpu) -> (Bitboard, Bitboard) {
        (Bitboard::ALL, Bitboard::ALL)
    }

    fn forbids(
        position: &Position<Self>,
        _: impl Cpu,
        m: Move,
    ) -> Option<(IllegalReason, &'static str)> {
        let kings = position.play(m).placement().by_piece(Role::KING.of(position.turn()));
        kings.is_empty().then_some((IllegalReason::OwnKingExplodes, ""))
    }

    fn winner(position: &Position<Self>) -> Option<Color> {
        let kings = position.placement().by_piece(Role::KING.of(position.turn()));
        kings.is_empty().then_some(!position.turn())
    }
}

#[test]
fn a_tested_king_castles_from_any_file_as_shakmaty_s_does() {
    for fen in [
        "8/8/8/8/8/8/3k4/qR3KR1 w GB",
        "1r2k2r/6K1/8/8/8/8/8/5R2 b hb",
        "Rr2k1r1/2K5/8/8/8/8/8/8 w gb",
    ] {
        let theirs: shakmaty::variant::Atomic =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
        let ours: Position<Atomic960> = fen.parse().unwrap();
        assert_eq!(ours.perft(4), shakmaty::perft(&theirs, 4), "{fen}");
    }
}
