//! Plain exhaustive searches on another library's rules, and positions to give them.

use checkmate_domain::{Bitboard, Color, Position, Role, Setup, Square};
use cozy_chess::Board;
use cozy_chess::util::display_uci_move;
use fastrand::Rng;

pub fn successors(board: &Board) -> Vec<(cozy_chess::Move, Board)> {
    let mut successors = Vec::new();
    board.generate_moves(|moves| {
        for m in moves {
            let mut next = board.clone();
            next.play_unchecked(m);
            successors.push((m, next));
        }
        false
    });
    successors
}

pub fn wins(board: &Board, moves: u32) -> bool {
    moves > 0 && successors(board).iter().any(|(_, next)| loses(next, moves - 1))
}

pub fn loses(board: &Board, moves: u32) -> bool {
    if moves == 0 {
        return !board.checkers().is_empty() && !board.generate_moves(|_| true);
    }
    let replies = successors(board);
    (!replies.is_empty() || loses(board, 0)) && replies.iter().all(|(_, next)| wins(next, moves))
}

/// Each legal move in UCI, with the board after it.
pub fn named_successors(board: &Board) -> impl Iterator<Item = (String, Board)> {
    successors(board).into_iter().map(|(m, next)| (display_uci_move(board, m).to_string(), next))
}

/// Every line that ends in mate after exactly `plies`.
pub fn helpmates(board: &Board, plies: u32) -> Vec<Vec<String>> {
    if plies == 0 {
        return Vec::from_iter(loses(board, 0).then(Vec::new));
    }
    let lines = |(m, next): (String, Board)| {
        helpmates(&next, plies - 1).into_iter().map(move |rest| [vec![m.clone()], rest].concat())
    };
    named_successors(board).flat_map(lines).collect()
}

/// Whether the side to move cannot help giving mate, now or within `moves` more of its opponent's.
pub fn must_mate(board: &Board, moves: u32) -> bool {
    let is_forced = |next: &Board| {
        moves > 0 && successors(next).iter().any(|(_, after)| must_mate(after, moves - 1))
    };
    let replies = successors(board);
    !replies.is_empty() && replies.iter().all(|(_, next)| loses(next, 0) || is_forced(next))
}

/// A black king in a corner with a few pieces about, where zugzwang and stalemate are common.
pub fn random_ending(random: &mut Rng) -> Option<Position> {
    let mut setup: Setup = Setup::default();
    let mut place = |role: Role, color, within: u8| {
        let square = Square::new(random.u8(..within), 7 - random.u8(..within)).unwrap();
        setup.place(role.of(color), square);
    };
    place(Role::KING, Color::Black, 2);
    place(Role::KING, Color::White, 4);
    place(Role::PAWN, Color::White, 4);
    place(Role::PAWN, Color::Black, 5);
    let officer = [Role::ROOK, Role::BISHOP, Role::KNIGHT][random.usize(..3)];
    setup.place(officer.of(Color::White), random.choice(Bitboard::ALL).unwrap());
    setup.set_turn(Color::White);
    Some(setup.into_position().ok()?.0)
}

pub fn random_endings(seed: u64) -> impl Iterator<Item = (Position, Board)> {
    let mut random = Rng::with_seed(seed);
    let positions = std::iter::repeat_with(move || random_ending(&mut random)).flatten();
    positions.filter_map(|position| Some((position, position.to_string().parse().ok()?)))
}
