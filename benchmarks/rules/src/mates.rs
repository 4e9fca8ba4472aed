//! Mate detection with validation, from three starting points.

use std::hint::black_box;

use checkmate_domain::detector::Board;
use checkmate_domain::{Bitboard, Color, Position, Role, Setup, batch};
use shakmaty::{CastlingMode, Chess, FromSetup, Position as _};

use crate::timing::{Entrant, fastest, race};
use crate::{Outcome, boards};

/// Too many for the branch predictor to learn.
const BOARDS: usize = 30_000;

/// One board as each library's unchecked type, and as the list of pieces that it was built from.
struct Case<Unchecked, Piece, Square, Turn> {
    unchecked: Unchecked,
    list: Vec<(Piece, Square)>,
    turn: Turn,
}

type Ours = Case<Setup, checkmate_domain::Piece, checkmate_domain::Square, Color>;
type Shak = Case<shakmaty::Setup, shakmaty::Piece, shakmaty::Square, shakmaty::Color>;
type Cozy = Case<
    cozy_chess::BoardBuilder,
    (cozy_chess::Piece, cozy_chess::Color),
    cozy_chess::Square,
    cozy_chess::Color,
>;

pub fn compare() -> Outcome {
    let positions = boards::mixed(BOARDS);
    let fens: Vec<_> = positions
        .iter()
        .map(|position| {
            format!("{} {} - - 0 1", position.placement(), position.turn().choose('w', 'b'))
        })
        .collect();
    let ours: Vec<Ours> = positions.iter().map(our_case).collect();
    let shak: Vec<Shak> = ours.iter().map(shak_case).collect();
    let cozy: Vec<Cozy> = ours.iter().map(cozy_case).collect();

    println!("Mate detection with validation, in nanoseconds a board\n");
    println!(
        "| from | checkmate | shakmaty | cozy-chess | ratio to the faster |\n|---|--:|--:|--:|--:|"
    );
    let setups = Vec::from_iter(ours.iter().map(|case| case.unchecked.clone()));
    let is_mate = |judged: Result<Board, _>| judged.expect("valid").status().winner().is_some();
    report(
        "parsed boards in bulk",
        [
            &|| checksum(batch::judge(black_box(&setups)).map(is_mate)),
            &|| mates(&shak, |case| shak_verdict(case.unchecked.clone())),
            &|| mates(&cozy, |case| cozy_verdict(&case.unchecked.build().expect("valid"))),
        ],
    );
    report(
        "a parsed, unchecked board",
        [
            &|| mates(&ours, |case| our_verdict(case.unchecked.clone())),
            &|| mates(&shak, |case| shak_verdict(case.unchecked.clone())),
            &|| mates(&cozy, |case| cozy_verdict(&case.unchecked.build().expect("valid"))),
        ],
    );
    report(
        "a list of pieces",
        [
            &|| mates(&ours, |case| our_verdict(our_setup(&case.list, case.turn))),
            &|| mates(&shak, |case| shak_verdict(shak_setup(&case.list, case.turn))),
            &|| {
                mates(&cozy, |case| {
                    cozy_verdict(&cozy_setup(&case.list, case.turn).build().expect("valid"))
                })
            },
        ],
    );
    report(
        "a FEN",
        [
            &|| mates(&fens, |fen| our_verdict(Setup::from_fen(fen).expect("a FEN"))),
            &|| {
                mates(&fens, |fen| {
                    shak_verdict(fen.parse::<shakmaty::fen::Fen>().expect("a FEN").into_setup())
                })
            },
            &|| {
                mates(&fens, |fen| {
                    cozy_verdict(&cozy_chess::Board::from_fen(fen, false).expect("valid"))
                })
            },
        ],
    );
    Ok(())
}

fn report(from: &str, [ours, shak, cozy]: [&dyn Fn() -> u64; 3]) {
    let entrants: [Entrant; 3] = [("checkmate", ours), ("shakmaty", shak), ("cozy-chess", cozy)];
    let (times, _) = race(30, &entrants);
    let [own, shak, cozy] = [0, 1, 2].map(|index| times[index].1 * 1e9 / BOARDS as f64);
    println!(
        "| {from} | {own:.0} | {shak:.0} | {cozy:.0} | {:.2} |",
        fastest(&times[1..]).1 / times[0].1
    );
}

fn mates<T>(cases: &[T], is_mate: impl Fn(&T) -> bool) -> u64 {
    checksum(cases.iter().map(|case| is_mate(black_box(case))))
}

/// Of which cases are mates.
fn checksum(mates: impl Iterator<Item = bool>) -> u64 {
    mates.fold(0, |sum, is_mate| sum.wrapping_mul(3).wrapping_add(is_mate.into()))
}

fn our_verdict(setup: Setup) -> bool {
    Board::judge(setup).expect("valid").status().winner().is_some()
}

fn shak_verdict(setup: shakmaty::Setup) -> bool {
    Chess::from_setup(setup, CastlingMode::Standard).expect("valid").is_checkmate()
}

fn cozy_verdict(board: &cozy_chess::Board) -> bool {
    !board.checkers().is_empty() && !board.generate_moves(|_| true)
}

fn our_setup(list: &[(checkmate_domain::Piece, checkmate_domain::Square)], turn: Color) -> Setup {
    let mut setup = Setup::default();
    list.iter().for_each(|&(piece, square)| setup.place(piece, square));
    setup.set_turn(turn);
    setup
}

fn shak_setup(
    list: &[(shakmaty::Piece, shakmaty::Square)],
    turn: shakmaty::Color,
) -> shakmaty::Setup {
    let mut setup = shakmaty::Setup { turn, ..shakmaty::Setup::empty() };
    list.iter().for_each(|&(piece, square)| setup.board.set_piece_at(square, piece));
    setup
}

fn cozy_setup(
    list: &[((cozy_chess::Piece, cozy_chess::Color), cozy_chess::Square)],
    side_to_move: cozy_chess::Color,
) -> cozy_chess::BoardBuilder {
    let mut builder =
        cozy_chess::BoardBuilder { side_to_move, ..cozy_chess::BoardBuilder::empty() };
    list.iter().for_each(|&(piece, square)| *builder.square_mut(square) = Some(piece));
    builder
}

fn our_case(position: &Position) -> Ours {
    let list: Vec<_> = position
        .placement()
        .pieces_on(Bitboard::ALL)
        .map(|piece| (piece.role.of(piece.color), piece.square))
        .collect();
    Case { unchecked: our_setup(&list, position.turn()), list, turn: position.turn() }
}

fn shak_case(case: &Ours) -> Shak {
    let convert = |&(piece, square): &(checkmate_domain::Piece, checkmate_domain::Square)| {
        (
            shakmaty::Piece::from_char(piece.letter()).expect("orthodox"),
            shakmaty::Square::new(square.index() as u32),
        )
    };
    let (list, turn): (Vec<_>, _) = (
        case.list.iter().map(convert).collect(),
        shakmaty::Color::from_white(case.turn == Color::White),
    );
    Case { unchecked: shak_setup(&list, turn), list, turn }
}

fn cozy_case(case: &Ours) -> Cozy {
    let color = |color: Color| cozy_chess::Color::index(color.index());
    let role = |role: Role| cozy_chess::Piece::try_from(role.letter()).expect("orthodox");
    let list: Vec<_> = case
        .list
        .iter()
        .map(|&(piece, square)| {
            ((role(piece.role), color(piece.color)), cozy_chess::Square::index(square.index()))
        })
        .collect();
    Case { unchecked: cozy_setup(&list, color(case.turn)), list, turn: color(case.turn) }
}
