use checkmate_domain::cpu::Portable;
use checkmate_domain::detector::Board;
use checkmate_domain::{Color, InvalidBoard, Setup, Status};
use fastrand::Rng;
use shakmaty::Position as _;

use crate::oracle::Grid;

pub fn judge(fen: &str) -> Result<Board, InvalidBoard> {
    let judged = Board::judge(Setup::from_fen(fen).unwrap());
    let portably = Board::judge_with(Portable, Setup::from_fen(fen).unwrap());
    assert_eq!(judged.as_ref().map(Board::status), portably.as_ref().map(Board::status), "{fen}");
    judged
}

fn codes(invalid: InvalidBoard) -> Vec<&'static str> {
    invalid.faults().iter().map(|fault| fault.code()).collect()
}

fn scattered(seed: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    (0..10_000).map(move |_| Grid::scattered(&mut rng, "ppnbrqPPNBRQ", 24))
}

#[test]
fn with_no_turn_each_king_is_judged_on_its_own() {
    let mut mates = 0;
    for grid in scattered(1) {
        let mated = [true, false]
            .map(|white| !grid.checkers(white).is_empty() && grid.legal(white).is_empty());
        let expected = match mated {
            _ if grid.attacks(grid.king(true), grid.king(false)) => Err(vec!["kings_adjacent"]),
            [true, true] => Err(vec!["both_kings_mated"]),
            [true, false] => Ok(Status::Checkmate { winner: Color::Black }),
            [false, true] => Ok(Status::Checkmate { winner: Color::White }),
            _ if grid.checkers(true).len() + grid.checkers(false).len() > 0 => Ok(Status::Check),
            _ => Ok(Status::Active),
        };
        mates += usize::from(matches!(expected, Ok(Status::Checkmate { .. })));
        assert_eq!(
            judge(&grid.placement()).map(|board| board.status()).map_err(codes),
            expected,
            "{}",
            grid.placement()
        );
    }
    assert!(mates > 500, "only {mates} mates");
}

#[test]
fn with_a_turn_the_verdict_is_shakmatys() {
    let mut compared = 0;
    for mut grid in scattered(2) {
        grid.allow_en_passant(false);
        let fen = grid.fen(false);
        let theirs = fen
            .parse::<shakmaty::fen::Fen>()
            .unwrap()
            .into_position::<shakmaty::Chess>(shakmaty::CastlingMode::Standard);
        let Ok(theirs) = theirs.or_else(shakmaty::PositionError::ignore_too_much_material) else {
            continue;
        };
        let expected = match (theirs.is_check(), theirs.legal_moves().is_empty()) {
            (true, true) => Status::Checkmate { winner: Color::White },
            (true, false) => Status::Check,
            (false, true) => Status::Stalemate,
            (false, false) => Status::Active,
        };
        assert_eq!(judge(&fen).unwrap().status(), expected, "{fen}");
        compared += 1;
    }
    assert!(compared > 1_000, "only {compared} boards were valid");
}

#[test]
fn swapping_colours_and_mirroring_mirrors_the_verdict() {
    for placement in scattered(3).map(|grid| grid.placement()) {
        let swap = |c: char| {
            if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }
        };
        let turned: String = placement.chars().rev().map(swap).collect();
        let summary = |fen: &str, flip: bool| {
            judge(fen).map_err(codes).map(|board| {
                let mut attackers: Vec<_> = board
                    .attackers()
                    .map(|piece| {
                        (
                            piece.role,
                            if flip { 63 - piece.square.index() } else { piece.square.index() },
                        )
                    })
                    .collect();
                attackers.sort();
                (
                    board.status().name(),
                    board.status().winner().map(|winner| if flip { !winner } else { winner }),
                    attackers,
                )
            })
        };
        assert_eq!(summary(&placement, false), summary(&turned, true), "{placement}");
    }
}

#[test]
fn a_board_that_no_game_reaches_is_judged_with_a_warning() {
    for (fen, warning) in [
        ("P3k3/8/8/8/8/8/8/4K3", "pawn_on_back_rank"),
        ("4k3/8/8/8/8/N7/PPPPPPPP/NN2K3", "too_much_material"),
        ("R3k3/8/3N4/7B/8/8/8/4K3", "triple_check"),
        ("R3k3/8/8/8/8/8/8/r3K3", "both_kings_attacked"),
        ("4k3/8/8/8/8/8/8/4K3 w K", "castling_right_dropped"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "en_passant_dropped"),
    ] {
        assert_eq!(
            judge(fen).unwrap().warnings().map(|warning| warning.code()).collect::<Vec<_>>(),
            [warning],
            "{fen}"
        );
    }
}

#[test]
fn the_waiting_side_may_not_be_in_check() {
    let invalid = judge("R3k3/8/8/8/8/8/8/4K3 w").unwrap_err();
    assert_eq!(
        invalid.to_string(),
        "Black's king on e8 is in check, but White is to move. Give the turn to black, or leave the turn out."
    );
    assert_eq!(
        codes(judge("R3k3/4K3/8/8/8/8/8/8 w").unwrap_err()),
        ["kings_adjacent", "waiting_side_in_check"]
    );
    assert_eq!(
        codes(judge("R3k3/8/8/8/8/8/8/8 w").unwrap_err()),
        ["missing_king", "waiting_side_in_check"]
    );
}

#[test]
fn only_a_fen_carries_an_en_passant_way_out() {
    assert_eq!(judge("6k1/8/p7/1pP5/K7/7r/8/4b3 w - b6").unwrap().status(), Status::Check);
    assert_eq!(judge("6k1/8/p7/1pP5/K7/7r/8/4b3").unwrap().status().winner(), Some(Color::Black));
}

#[test]
fn a_damaged_placement_is_read_only_if_each_rank_still_has_eight_squares() {
    let (mut rng, mut still_sound) = (Rng::with_seed(4), 0);
    for grid in scattered(4) {
        let mut text = grid.placement();
        for _ in 0..rng.usize(1..4) {
            let (at, symbol) =
                (rng.usize(..text.len()), char::from(rng.choice(*b"//1123890kQxP-").unwrap()));
            let replaced = rng.usize(..2);
            text.replace_range(at..at + replaced, &symbol.to_string().repeat(rng.usize(..2)));
        }
        let width = |symbol: char| {
            symbol
                .to_digit(10)
                .filter(|&empty| empty > 0)
                .unwrap_or(if "kqrbnpKQRBNP".contains(symbol) { 1 } else { 99 })
        };
        let widths: Vec<u32> = text
            .strip_suffix('/')
            .unwrap_or(&text)
            .split('/')
            .map(|rank| rank.chars().map(width).sum())
            .collect();
        let read: Result<Setup, _> = Setup::from_fen(&text);
        assert_eq!(read.is_ok(), widths == [8; 8], "{text}");
        still_sound += usize::from(read.is_ok());
    }
    assert!((500..9_500).contains(&still_sound));
}
