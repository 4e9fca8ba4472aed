//! Chess a square at a time: try each move, and see whether the king is attacked. It shares no code
//! with the library, and has no castling.

use std::collections::BTreeSet;

use fastrand::Rng;

/// File and rank, from 0.
pub type Coordinates = (i32, i32);

#[derive(Clone)]
pub struct Grid {
    cells: [[Option<char>; 8]; 8],
    pub en_passant: Option<Coordinates>,
}

pub fn places() -> impl Iterator<Item = Coordinates> {
    (0..8).flat_map(|rank| (0..8).map(move |file| (file, rank)))
}

pub fn name((file, rank): Coordinates) -> String {
    format!("{}{}", (b'a' + file as u8) as char, rank + 1)
}

pub fn place(square: checkmate_domain::Square) -> Coordinates {
    (square.file().into(), square.rank().into())
}

impl Grid {
    /// Two kings, and up to `most` pieces drawn from `letters`, crowded round the black king.
    pub fn scattered(rng: &mut Rng, letters: &str, most: usize) -> Self {
        let mut grid = Self { cells: [[None; 8]; 8], en_passant: None };
        let centre = (rng.i32(0..8), rng.i32(0..8));
        let others: Vec<char> = (0..rng.usize(..=most))
            .map(|_| letters.as_bytes()[rng.usize(..letters.len())] as char)
            .collect();
        grid.set(centre, Some('k'));
        for letter in ['K'].into_iter().chain(others) {
            let reach = if letter == 'K' { 7 } else { rng.i32(2..8) };
            let free = places().filter(|&at| {
                grid.at(at).is_none()
                    && (at.0 - centre.0).abs().max((at.1 - centre.1).abs()) <= reach
            });
            if let Some(at) = rng.choice(free.collect::<Vec<_>>()) {
                grid.set(at, Some(letter));
            }
        }
        grid
    }

    /// Gives the side to move an en passant right, if the board allows one.
    pub fn allow_en_passant(&mut self, white: bool) {
        let (pawn, rank, back) = if white { ('p', 4, 1) } else { ('P', 3, -1) };
        let has_just_moved = |&file: &i32| {
            self.at((file, rank)) == Some(pawn)
                && (1..=2).all(|step| self.at((file, rank + step * back)).is_none())
        };
        self.en_passant = (0..8).find(has_just_moved).map(|file| (file, rank + back));
    }

    pub fn at(&self, (file, rank): Coordinates) -> Option<char> {
        self.cells[rank as usize][file as usize]
    }

    fn set(&mut self, (file, rank): Coordinates, piece: Option<char>) {
        self.cells[rank as usize][file as usize] = piece;
    }

    pub fn placement(&self) -> String {
        let ranks: Vec<String> = self
            .cells
            .iter()
            .rev()
            .map(|rank| rank.iter().map(|cell| cell.unwrap_or('1')).collect())
            .collect();
        (2..=8)
            .rev()
            .fold(ranks.join("/"), |text, run| text.replace(&"1".repeat(run), &run.to_string()))
    }

    pub fn fen(&self, white: bool) -> String {
        format!(
            "{} {} - {}",
            self.placement(),
            if white { 'w' } else { 'b' },
            self.en_passant.map_or("-".into(), name)
        )
    }

    pub fn pieces(&self, white: bool) -> impl Iterator<Item = Coordinates> {
        places().filter(move |&at| self.at(at).is_some_and(|piece| piece.is_uppercase() == white))
    }

    pub fn king(&self, white: bool) -> Coordinates {
        places().find(|&at| self.at(at) == Some(if white { 'K' } else { 'k' })).unwrap()
    }

    pub fn attacks(&self, from: Coordinates, to: Coordinates) -> bool {
        let piece = self.at(from).unwrap();
        let (files, ranks) = (to.0 - from.0, to.1 - from.1);
        let ahead = if piece.is_uppercase() { ranks } else { -ranks };
        let (near, far) = (files.abs().min(ranks.abs()), files.abs().max(ranks.abs()));
        let clear = || {
            far > 0
                && (1..far).all(|step| {
                    self.at((from.0 + step * files.signum(), from.1 + step * ranks.signum()))
                        .is_none()
                })
        };
        let (rook, bishop, knight) =
            (near == 0 && clear(), near == far && clear(), (near, far) == (1, 2));
        match piece.to_ascii_lowercase() {
            'k' => far == 1,
            'p' => ahead == 1 && files.abs() == 1,
            'q' => rook || bishop,
            'r' => rook,
            'b' => bishop,
            'n' => knight,
            'c' => rook || knight,
            'a' => bishop || knight,
            'j' => rook || (near, far) == (0, 2),
            'l' => matches!((near, far), (0, 3) | (2, 2)),
            'f' => ahead == 2 && files.abs() <= 1,
            other => panic!("no piece {other}"),
        }
    }

    /// The pieces that attack one side's king.
    pub fn checkers(&self, white: bool) -> BTreeSet<Coordinates> {
        self.pieces(!white).filter(|&from| self.attacks(from, self.king(white))).collect()
    }

    /// One side's moves, whatever becomes of its king.
    pub fn tries(&self, white: bool) -> Vec<(Coordinates, Coordinates)> {
        let is_try = |&(from, to): &(Coordinates, Coordinates)| match self.at(to) {
            Some(target) => target.is_uppercase() != white && self.attacks(from, to),
            None if self.at(from).unwrap().eq_ignore_ascii_case(&'p') => {
                let (step, home) = if white { (1, 1) } else { (-1, 6) };
                let double = from.1 == home
                    && to == (from.0, from.1 + 2 * step)
                    && self.at((from.0, from.1 + step)).is_none();
                to == (from.0, from.1 + step)
                    || double
                    || (self.en_passant == Some(to) && self.attacks(from, to))
            }
            None => self.attacks(from, to),
        };
        self.pieces(white)
            .flat_map(|from| places().map(move |to| (from, to)))
            .filter(is_try)
            .collect()
    }

    pub fn after(&self, (from, to): (Coordinates, Coordinates)) -> Self {
        let mut next = self.clone();
        if self.at(from).unwrap().eq_ignore_ascii_case(&'p') && self.en_passant == Some(to) {
            next.set((to.0, from.1), None);
        }
        next.set(to, self.at(from));
        next.set(from, None);
        next
    }

    pub fn legal(&self, white: bool) -> BTreeSet<(Coordinates, Coordinates)> {
        self.tries(white)
            .into_iter()
            .filter(|&tried| self.after(tried).checkers(white).is_empty())
            .collect()
    }
}
