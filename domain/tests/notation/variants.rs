//! What each variant refuses, reads and writes. `lockstep` holds their rules against shakmaty's.

use checkmate_domain::pgn::{Export, Reader};
use checkmate_domain::pieces::Orthodox;
use checkmate_domain::variants::Variants;
use checkmate_domain::{Bitboard, Color, DrawReason, Position, PositionError, Status, Variant};
use fastrand::Rng;
use shakmaty::CastlingMode;
use shakmaty::fen::Fen;

use crate::{sorted, start, variants};

const POCKET: &str = "4k3/8/8/8/8/8/4P3/r3K3[NP] w";

/// The variant, a FEN, a move, its reason and a part of its sentence.
pub const REFUSALS: &[(&str, &str, &str, &str, &str)] = &[
    ("antichess", "7k/8/8/3p4/2P1P3/8/8/K7 w", "Kb1", "must_capture", "with cxd5 or exd5."),
    ("antichess", "7k/8/8/3pP3/8/8/8/8 w - d6", "e6", "must_capture", "with exd6."),
    ("antichess", "k7/8/8/8/8/8/8/4K2R w K", "O-O", "against_variant", "cannot castle in Anti"),
    ("antichess", "k7/8/8/8/8/8/8/4K2R w", "e1g1", "does_not_move_that_way", "king on e1"),
    ("antichess", "k7/8/8/8/8/8/8/8 w", "Ka1", "game_over", "White has won"),
    ("suicide", "k7/8/8/8/8/8/8/4K2R w K", "O-O", "against_variant", "cannot castle in Suicide"),
    ("giveaway", "k4r1r/8/8/8/8/8/8/4K2R w K", "O-O", "must_capture", "with Rxh8."),
    ("giveaway", "k7/8/8/8/8/8/8/4KB1R w K", "O-O", "castling_blocked", "bishop on f1"),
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

#[test]
fn a_tested_king_castles_from_any_file_as_shakmaty_s_does() {
    for fen in [
        "8/8/8/8/8/8/3k4/qR3KR1 w GB",
        "1r2k2r/6K1/8/8/8/8/8/5R2 b hb",
        "Rr2k1r1/2K5/8/8/8/8/8/8 w gb",
    ] {
        let theirs: shakmaty::variant::Atomic =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
        assert_eq!(start("atomic960", fen).perft(4), shakmaty::perft(&theirs, 4), "{fen}");
    }
}

#[test]
fn a_form_outlasts_the_state_that_a_fen_gives() {
    for (variant, fen) in [
        ("Three-check960", "1k6/8/8/8/8/8/8/1K5R w K - 2+1 0 1"),
        ("crazyhouse 960", "[FEN \"1k6/8/8/8/8/8/8/1K5R[Nq] w K - 0 1\"]"),
        ("atomic960", "https://lichess.org/analysis/atomic/1k6/8/8/8/8/8/8/1K5R_w_K"),
    ] {
        let mut game = start(variant, fen);
        assert_eq!(game.play_text("O-O").unwrap().to_string(), "b1h1", "{variant}");
        assert!(game.variant_name().ends_with("960") && game.fen().contains("/5RK1"), "{game:?}");
    }
    assert_eq!(start("giveaway", "startpos").fen(), start("standard", "").fen());
}

#[test]
fn in_giveaway_the_right_to_castle_is_the_first_king_s_alone() {
    let rights = |variant, fen, moves: &str| {
        let mut game = start(variant, fen);
        moves.split(' ').for_each(|text| _ = game.play_text(text).unwrap());
        game.fen().split(' ').nth(2).unwrap().to_owned()
    };
    let promoted = "k7/8/8/8/8/8/1K6/4K2R w K";
    assert_eq!(rights("giveaway", promoted, "Kb1 Ka7 Kba1"), "K");
    assert_eq!(rights("giveaway", promoted, "Kb1 Ka7 O-O"), "-");
    assert_eq!(rights("giveaway", promoted, "Ke2"), "-");
    assert_eq!(rights("giveaway", "k7/8/8/b7/8/8/8/4K2R b K", "Bxe1"), "-");
    assert_eq!(rights("giveaway", "k4r2/8/8/8/8/8/8/4K2R w K", "e1g1"), "-");
    assert_eq!(rights("giveaway960", promoted, "Kb3"), "K");
    assert_eq!(rights("giveaway960", promoted, "Kb1"), "-");
}

#[test]
fn in_suicide_a_stalemate_goes_to_the_side_with_fewer_pieces() {
    let won = |winner| Status::VariantEnd { winner };
    for (fen, status) in [
        ("7k/8/8/8/8/p7/P7/8 w", won(Color::White)),
        ("8/8/8/8/8/p7/P7/8 w", Status::Stalemate),
        ("8/8/8/8/p7/P7/P7/8 w", won(Color::Black)),
    ] {
        assert_eq!(start("suicide", fen).status(), status, "{fen}");
        assert_eq!(start("giveaway", fen).status(), won(Color::White), "{fen}");
    }
}
