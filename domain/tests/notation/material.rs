//! When a side is said to be unable to win. A wrong draw is the worst ruling that there is.

use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Color, DrawReason, Status};
use fastrand::Rng;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Position as _};

use crate::start;

const DRAWN: Status = Status::Draw(DrawReason::InsufficientMaterial);

/// Whether some line of at most `plies` ends in a win for `side`. It ignores draws by material.
fn has_win(game: &mut dyn AnyGame, side: Color, plies: u32) -> bool {
    game.status().winner() == Some(side)
        || plies > 0
            && game.legal_moves().into_iter().any(|m| {
                game.play(m).unwrap();
                let wins = has_win(game, side, plies - 1);
                game.undo();
                wins
            })
}

fn placement(squares: [char; 64]) -> String {
    Vec::from_iter(squares.chunks(8).map(String::from_iter)).join("/")
}

/// A few pieces near one corner, where mates are: one side huddles round its king, and some pawns
/// block each other.
fn crowded_corner(rng: &mut Rng, kings: &str) -> String {
    let (mut squares, size) = (['1'; 64], rng.usize(3..6));
    let (files, ranks) = (7 * rng.usize(..2), 7 * rng.usize(..2));
    let square =
        |rng: &mut Rng, size| 8 * (rng.usize(..size) ^ ranks) + (rng.usize(..size) ^ files);
    for _ in 0..rng.usize(..6).saturating_sub(2) {
        let black = square(rng, size).clamp(8, 47);
        (squares[black], squares[black + 8]) = ('p', 'P');
    }
    let kinds = rng.choice(["Bb", "Bb", "B", "Nn", "Nq", "BNbnrq", "PNBRQnbrq"]).unwrap();
    let pieces = Vec::from_iter((0..rng.usize(..5)).filter_map(|_| rng.choice(kinds.as_bytes())));
    let corners_black = rng.bool();
    for piece in pieces.into_iter().chain(kings.as_bytes()) {
        let is_cornered = piece.is_ascii_lowercase() == corners_black;
        let within = match piece {
            b'K' | b'k' if is_cornered => rng.usize(1..3),
            _ if is_cornered && rng.u8(..4) > 0 => 2,
            _ => size + 2,
        };
        squares[square(rng, within)] = char::from(*piece);
    }
    format!("{} {}", placement(squares), if rng.bool() { 'w' } else { 'b' })
}

#[test]
fn no_side_that_is_said_to_be_unable_to_win_has_a_short_win() {
    let (variants, mut rng) = (Variants::built_in(), Rng::with_seed(25));
    // Castling makes no difference to the rule, so each shuffled form is left to its usual one.
    for rules in variants.iter().filter(|it| !it.name().ends_with("960") || it.name() == "chess960")
    {
        let kings = match rules.family_name() {
            "antichess" => "",
            "horde" => "k",
            _ => "Kk",
        };
        let mut denials = 0;
        for _ in 0..20_000 {
            let fen = crowded_corner(&mut rng, kings);
            let Ok((mut game, _)) = rules.start(Some(&fen)) else { continue };
            for side in Color::ALL {
                if !game.has_winning_material(side) && !game.legal_moves().is_empty() {
                    denials += 1;
                    let plies = if denials % 40 == 0 { 4 } else { 2 };
                    assert!(!has_win(&mut *game, side, plies), "{side}, {}: {fen}", rules.name());
                }
            }
        }
        let can_always_win = matches!(rules.name(), "king_of_the_hill" | "racing_kings");
        assert!(denials > 300 || can_always_win, "{}: {denials}", rules.name());
    }
}

#[test]
fn armies_that_can_never_meet_are_a_draw() {
    for (variant, fen) in [
        ("atomic", "4k3/8/8/4p3/4P3/8/8/4K3 w"),
        ("atomic", "7k/8/p7/p7/P6p/7P/7P/K7 b"),
        ("atomic", "8/8/1k2p3/4Pp2/5P2/1b6/7K/8 w"),
        ("atomic", "7K/8/8/8/8/1B6/8/6bk w"),
        ("antichess", "7b/8/8/4p3/4P3/8/8/7B w"),
        ("suicide", "7b/8/8/4p3/4P3/8/8/7B b"),
    ] {
        assert_eq!(start(variant, fen).status(), DRAWN, "{variant}: {fen}");
    }
}

/// Lichess draws those that are marked.
#[test]
fn armies_that_look_locked_play_on_where_a_win_is_left() {
    for (variant, fen, moves, winner) in [
        ("atomic", "7K/8/8/8/8/1B6/7b/6bk w", "Bd5", Color::White),
        (
            "atomic",
            "8/8/3k4/3pP3/3P4/8/8/7K b",
            "Ke7 e6 Kd8 e7 Kc8 Kh2 Kb8 e8=Q Ka7 Qc6 Kb8 Qb7",
            Color::White,
        ),
        ("atomic", "8/2k1p3/4P3/2pP4/2P5/8/8/7K w", "d6 Kd8 dxe7", Color::White),
        ("atomic", "8/k7/2p5/1pP5/1P6/8/8/7K w - b6", "cxb6", Color::White),
        // Marked: the pawns shut the king in.
        ("atomic", "8/7p/7P/5p1P/5P1k/5P1p/3B3P/K7 w", "Be1", Color::White),
        // Marked: White's bishop has no move, so White is about to be stalemated.
        ("antichess", "6b1/8/8/8/8/1p6/1P6/B7 b", "Bh7", Color::White),
        ("suicide", "6b1/8/8/8/8/1p1p4/1P1P4/B1B5 b", "Bh7", Color::Black),
    ] {
        let mut game = start(variant, fen);
        for text in moves.split(' ') {
            assert!(game.has_winning_material(winner) && !game.status().is_over(), "{game:?}");
            game.play_text(text).unwrap();
        }
        assert_eq!(game.status().winner(), Some(winner), "{variant}: {fen}");
    }
}

/// Each mate has the least that Black can help with, so it fails without any one of Black's pieces.
#[test]
fn the_horde_is_granted_each_least_mate_and_no_less() {
    for mate in [
        "8/8/8/8/8/8/r7/k1Q5",
        "8/8/8/8/8/2Q5/b7/kb6",
        "8/8/8/8/8/8/rn6/k1R5",
        "8/8/8/8/8/2B5/b7/kb6",
        "8/8/8/8/8/8/qbN5/kr6",
        "8/8/8/8/8/8/nB6/knB5",
        "8/8/8/8/8/2B5/b1B5/k7",
        "8/8/8/8/8/B2B4/n7/qk6",
        "8/8/8/8/8/2N5/1nN5/k7",
        "8/8/8/8/8/2B5/8/kbN5",
        "8/8/8/4B3/8/8/q1N5/kq6",
        "8/8/8/8/8/8/n1B5/kR6",
        "8/8/8/8/8/1B6/1q6/2kR4",
        "8/8/8/8/8/2N5/8/kR6",
        "8/8/8/8/8/2N5/1B6/k1B5",
    ] {
        let game = start("horde", &format!("{mate} b"));
        assert_eq!(game.status(), Status::Checkmate { winner: Color::White }, "{mate}");
        assert!(game.has_winning_material(Color::White), "{mate}");
        for (at, _) in mate.match_indices(['n', 'b', 'r', 'q']) {
            let less = format!("{}1{} b", &mate[..at], &mate[at + 1..]);
            assert!(!start("horde", &less).has_winning_material(Color::White), "{less}");
        }
    }
}

/// Every choice of up to `most` of `kinds`, with repeats.
fn armies(kinds: &str, most: usize) -> Vec<String> {
    let mut all = vec![String::new()];
    for kind in kinds.chars() {
        let with_more = |army: String| {
            (0..=most - army.len()).map(move |count| army.clone() + &kind.to_string().repeat(count))
        };
        all = all.into_iter().flat_map(with_more).collect();
    }
    all
}

#[test]
fn every_small_horde_is_ruled_on_as_by_shakmaty() {
    let mut differences = Vec::new();
    // `l` and `d` are bishops on the two colours.
    for white in armies("PNLDRQ", 3) {
        for black in armies("pnldrq", 5) {
            let mut squares = ['1'; 64];
            squares[0] = 'k';
            for piece in white.chars().chain(black.chars()) {
                let letter = match piece {
                    'L' | 'D' => 'B',
                    'l' | 'd' => 'b',
                    other => other,
                };
                let is_light = !matches!(piece, 'D' | 'd');
                let fits = |&at: &usize| squares[at] == '1' && ((at + at / 8) % 2 == 0) == is_light;
                squares[(24..56).find(fits).unwrap()] = letter;
            }
            let ours = start("horde", &format!("{} b", placement(squares)));
            let theirs = ours.fen().parse::<Fen>().unwrap().into_position(CastlingMode::Standard);
            let theirs: shakmaty::variant::Horde =
                theirs.or_else(shakmaty::PositionError::ignore_impossible_check).unwrap();
            let can_win = ours.has_winning_material(Color::White);
            if can_win == theirs.has_insufficient_material(shakmaty::Color::White) {
                differences.push(format!("{white} {black} {can_win}"));
            }
        }
    }
    // shakmaty misses a mate of a bare king by a knight and two bishops of one colour.
    assert_eq!(differences, ["NDD  true", "NLL  true"]);
}
