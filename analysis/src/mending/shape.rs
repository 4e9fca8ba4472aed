//! The parts of a written move, and how far a legal move is from them.

use checkmate_domain::{
    Bitboard, CastlingSide, Move, MoveKind, MoveText, Reading, Role, SearchLine, Signs, Square,
};

use super::slip::{self, Cost, Slip};

/// One way to read a word. A part that was not written, or cannot be read, is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub castling: Option<CastlingSide>,
    pub is_drop: bool,
    pub role: Option<Role>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub takes: bool,
    pub file: Option<u8>,
    pub rank: Option<u8>,
    pub promotion: Option<Role>,
}

impl Shape {
    /// The ways to read `text`, the usual one first. A pass has none.
    pub fn all_of(text: MoveText) -> Vec<Self> {
        let on =
            |to: Square| Self { file: Some(to.file()), rank: Some(to.rank()), ..Self::default() };
        let read = |Reading { role, from_file, from_rank, to, takes, promotion }| Self {
            role,
            from_file,
            from_rank,
            takes,
            promotion,
            ..on(to)
        };
        match text {
            MoveText::Null => Vec::new(),
            MoveText::Castling(side) => vec![Self { castling: Some(side), ..Self::default() }],
            MoveText::Drop(role, to) => vec![Self { is_drop: true, role: Some(role), ..on(to) }],
            MoveText::One(reading) => vec![read(reading)],
            MoveText::Either { pawn, piece, .. } => vec![read(pawn), read(piece)],
        }
    }

    /// What can be made out of a word that is no move, such as `ed`, `N?3`, `Nf9` or `?f3`.
    pub fn made_out(word: &str) -> Option<Self> {
        let is_sign = |c: char| "+#!-x:×".contains(c);
        let mut symbols = Vec::from_iter(word.chars().filter(|&c| !is_sign(c)));
        let orthodox = |c: char| Role::from_letter(c).filter(|it| Role::ORTHODOX.contains(it));
        let mut shape = Self { takes: Signs::of(word).capture, ..Self::default() };
        // `BxN` and `dxB` name what is taken, and no square.
        if let ([mover, victim], true) = (&symbols[..], shape.takes)
            && victim.is_ascii_uppercase()
        {
            let from_file = "abcdefgh".find(*mover).map(|file| file as u8);
            let role = from_file.map_or(orthodox(*mover), |_| Some(Role::PAWN));
            return role.map(|_| Self { role, from_file, ..shape });
        }
        if let [_, _, .., letter @ 'A'..='Z'] = symbols[..] {
            shape.promotion = orthodox(letter);
            symbols.pop();
            symbols.pop_if(|last| *last == '=');
        }
        let file = |c: &char| "abcdefgh".find(*c).map(|file| file as u8);
        let rank = |c: &char| "12345678".find(*c).map(|rank| rank as u8);
        let (first, rest) = symbols.split_first()?;
        let is_pawn = first.is_ascii_lowercase() || rest.len() == 1 && rank(&rest[0]).is_some();
        shape.role = if is_pawn && orthodox(*first).is_none_or(|_| first.is_lowercase()) {
            Some(Role::PAWN)
        } else {
            orthodox(*first)
        };
        match if shape.role == Some(Role::PAWN) { &symbols[..] } else { rest } {
            [only] => (shape.file, shape.rank) = (file(only), rank(only)),
            [from, to] | [from, to, '?'] if is_pawn && file(from).and(file(to)).is_some() => {
                (shape.from_file, shape.file, shape.takes) = (file(from), file(to), true);
            }
            [origin @ .., to_file, to_rank] if origin.len() <= 2 => {
                shape.from_file = origin.iter().find_map(file);
                shape.from_rank = origin.iter().find_map(rank);
                (shape.file, shape.rank) = (file(to_file), rank(to_rank));
            }
            _ => return None,
        }
        let is_piece = shape.role.is_some_and(|role| role != Role::PAWN);
        (is_piece || shape.file.or(shape.rank).is_some()).then_some(shape)
    }

    pub fn target(&self) -> Option<Square> {
        Square::new(self.file?, self.rank?)
    }

    /// Whether the two may be the same move, however fully each is written.
    pub fn agrees_with(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.is_none() || other.is_none() || one == other
        }
        if self.castling.or(other.castling).is_some() {
            return self.castling.or(self.castling_by_squares())
                == other.castling.or(other.castling_by_squares());
        }
        let lines = |it: &Self| [it.from_file, it.from_rank, it.file, it.rank];
        agree(self.role, other.role)
            && agree(self.promotion, other.promotion)
            && lines(self).into_iter().zip(lines(other)).all(|(one, other)| agree(one, other))
    }

    /// The legal moves of its kind of piece to its target, whichever square they start on.
    pub fn rivals(&self, line: &dyn SearchLine) -> Vec<Move> {
        let us = line.turn();
        if self.castling.is_some() {
            return line.moves_between(line.squares(Role::KING.of(us)), Bitboard::rank(us.rank(0)));
        }
        let ranks = self.rank.map_or(Bitboard::ALL, Bitboard::rank);
        let files = self.file.filter(|_| self.castling_by_squares().is_none());
        let to = ranks & files.map_or(Bitboard::ALL, Bitboard::file);
        let movers = self.role.filter(|_| !self.is_drop).map(|role| line.squares(role.of(us)));
        line.moves_between(movers.unwrap_or(Bitboard::ALL), to)
    }

    /// The side, if it may be castling as programs write it, such as `e1g1`.
    fn castling_by_squares(&self) -> Option<CastlingSide> {
        let (from, to) = (Square::new(self.from_file?, self.from_rank?)?, self.target()?);
        let is_on_back_rank = from.rank() == to.rank() && matches!(to.rank(), 0 | 7);
        (is_on_back_rank && self.role.is_none_or(|role| role == Role::KING))
            .then(|| CastlingSide::of(from, to))
    }

    /// Whether it says `m`.
    pub fn fits(&self, m: Move) -> bool {
        self.distance(m).0 == 0
    }

    /// What it costs to take it for `m`, and the kind of that slip. Only a move that fits costs nothing.
    pub fn distance(&self, m: Move) -> (Cost, Slip) {
        if self.castling.or(m.castling_side()).is_some() {
            return self.castling_distance(m);
        }
        let is_wrong_role = self.role.is_some_and(|role| role != m.role());
        let is_wrong_case = is_wrong_role && self.is_wrong_case(m);
        let piece = match is_wrong_role || self.is_drop != (m.kind() == MoveKind::Drop) {
            true if is_wrong_case => slip::WRONG_CASE,
            true => slip::WRONG_PIECE,
            false => 0,
        };
        // A promotion that names no piece is to a queen.
        let is_wrong_promotion = match m.promotion() {
            Some(role) => self.promotion.unwrap_or(Role::QUEEN) != role,
            None => self.promotion.is_some(),
        };
        let square = self.square_distance(m.to());
        let is_wrong_origin = !is_wrong_role && self.is_wrong_origin(m, square > 0);
        let parts = [
            (piece, Slip::WrongPiece),
            (square, Slip::WrongSquare),
            (slip::WRONG_ORIGIN * Cost::from(is_wrong_origin), Slip::WrongOrigin),
            (slip::WRONG_PROMOTION * Cost::from(is_wrong_promotion), Slip::WrongPromotion),
        ];
        let mut wrong = parts.into_iter().filter(|&(cost, _)| cost > 0);
        match (wrong.next(), wrong.map(|(cost, _)| cost + slip::WRONG_ORIGIN).sum()) {
            (None, _) => (0, Slip::OtherMove),
            (Some((cost, kind)), 0) => (slip::MISWRITTEN + cost, kind),
            (Some((cost, _)), more) => {
                (slip::MISWRITTEN + slip::ANY_MOVE.min(cost + more), Slip::OtherMove)
            }
        }
    }

    fn castling_distance(&self, m: Move) -> (Cost, Slip) {
        let (from, to) = (m.from(), self.target());
        let starts_right =
            (self.from_file, self.from_rank) == (Some(from.file()), Some(from.rank()));
        let is_far = |to: Square| to == m.to() || to.file().abs_diff(from.file()) > 1;
        let by_squares =
            self.castling_by_squares().filter(|_| starts_right && to.is_some_and(is_far));
        let (cost, kind) = match (self.castling.or(by_squares), m.castling_side()) {
            (written, played) if written == played => return (0, Slip::OtherMove),
            (Some(_), Some(_)) => (slip::WRONG_CASTLING, Slip::WrongCastling),
            (None, _) if to == Some(m.to()) => (slip::FAR_LINE, Slip::OtherMove),
            _ => (slip::ANY_MOVE, Slip::OtherMove),
        };
        (slip::MISWRITTEN + cost, kind)
    }

    fn is_wrong_case(&self, m: Move) -> bool {
        const B_FILE: u8 = 1;
        match (self.role, m.role()) {
            (Some(Role::BISHOP), Role::PAWN) => m.captured().is_some() && m.from().file() == B_FILE,
            (Some(Role::PAWN), Role::BISHOP) => self.from_file == Some(B_FILE),
            _ => false,
        }
    }

    fn square_distance(&self, to: Square) -> Cost {
        let line = |written: Option<u8>, real: u8| {
            written.map_or((0, false), |it| (it.abs_diff(real), it + real == 7))
        };
        match (line(self.file, to.file()), line(self.rank, to.rank())) {
            ((0, _), (0, _)) => 0,
            ((0, _), (1, _) | (_, true)) | ((1, _) | (_, true), (0, _)) => slip::NEAR_LINE,
            ((0, _), _) | (_, (0, _)) => slip::FAR_LINE,
            ((_, true), (_, true)) => slip::TURNED_SQUARE,
            ((1, _), (1, _)) => slip::NEAR_SQUARE,
            _ => slip::FAR_SQUARE,
        }
    }

    /// Whoever miscounts the target's file or rank may miscount the origin's by as much.
    fn is_wrong_origin(&self, m: Move, is_wrong_square: bool) -> bool {
        let is_wrong = |written: Option<u8>, real: u8, written_to: Option<u8>, to: u8| {
            written.is_some_and(|written| {
                let is_alike = |it: u8| {
                    it != to && (it + real == written + to || (it + to == 7 && written + real == 7))
                };
                written != real && !(is_wrong_square && written_to.is_some_and(is_alike))
            })
        };
        // `c4` never means a capture, and `xc4` never an advance.
        let is_other_way = self.role == Some(Role::PAWN)
            && m.captured().is_some()
                != (self.takes || self.from_file.is_some() && self.from_file != self.file);
        // With no square to go by, the sign of capture has to be believed.
        let takes_nothing = self.takes && self.target().is_none() && m.captured().is_none();
        is_other_way
            || takes_nothing
            || is_wrong(self.from_file, m.from().file(), self.file, m.to().file())
            || is_wrong(self.from_rank, m.from().rank(), self.rank, m.to().rank())
    }

    /// Whether it would say where `m` starts, were there another such move.
    pub fn names_origin(&self) -> bool {
        self.role != Some(Role::PAWN) && self.from_file.or(self.from_rank).is_some()
    }
}
