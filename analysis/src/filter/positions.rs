//! The conditions that some position of a game's main line must meet.

use std::ops::ControlFlow::{Break, Continue};

use checkmate_domain::pgn::Glance;
use checkmate_domain::variants::Crazyhouse;
use checkmate_domain::{
    AnyGame, Bitboard, Color, Piece, PlacedPiece, Role, Setup, Snapshot, Square,
};

use super::passes;
use super::text::by_name;

#[derive(Clone, Debug, Default)]
pub(super) struct PositionFilter {
    pub diagrams: Vec<Diagram>,
    pub pieces: Vec<Pieces>,
    pub materials: Vec<Material>,
    pub endings: Vec<Ending>,
    /// How many positions in a row must meet the last three. 0 counts as 1.
    pub lasting: usize,
}

impl PositionFilter {
    /// Whether it asks for something that can last from move to move.
    fn has_traits(&self) -> bool {
        self.pieces.len() + self.materials.len() + self.endings.len() > 0
    }

    pub fn check(&self) -> Result<(), &'static str> {
        match self.lasting > 1 && !self.has_traits() {
            true => Err(
                "`lasting` says how long `has`, `material` or `ending` must hold, so give one of them.",
            ),
            false => Ok(()),
        }
    }

    /// Whether a game may yet reach a wanted diagram. Only a diagram of the opening is looked for,
    /// since to follow a game far costs more than to replay it.
    pub fn may_be_reached(&self, glance: &Glance<'_, '_>) -> bool {
        let is_early = |it: &Diagram| pawns_at_home(&it.pieces).len() >= FEWEST_AT_HOME;
        if self.diagrams.is_empty() || !self.diagrams.iter().all(is_early) {
            return true;
        }
        let answer = glance.until(|position| {
            if self.diagrams.iter().any(|it| it.is(position)) {
                Break(true)
            } else if self.diagrams.iter().any(|it| it.may_follow(position)) {
                Continue(())
            } else {
                Break(false)
            }
        });
        answer.unwrap_or(true)
    }

    /// If `game` passes: the ply at which it does, unless no position is asked for. `first_armies` are
    /// the sides that may have a material's first army.
    pub fn test(&self, game: &dyn AnyGame, first_armies: [bool; 2]) -> Option<Option<usize>> {
        let mut ply = None;
        if !self.diagrams.is_empty() {
            ply = Some(game.find_ply(&mut |it| self.diagrams.iter().any(|wanted| wanted.is(it)))?);
        }
        if self.has_traits() {
            let (mut run, lasting) = (0, self.lasting.max(1));
            let last = game.find_ply(&mut |position| {
                run = if self.fits(position, first_armies) { run + 1 } else { 0 };
                run == lasting
            })?;
            ply = ply.max(Some(last + 1 - lasting));
        }
        Some(ply)
    }

    fn fits(&self, position: &Snapshot, first_armies: [bool; 2]) -> bool {
        let has_material = |material: &Material| {
            Color::ALL
                .into_iter()
                .any(|side| first_armies[side.index()] && material.is(position, side))
        };
        passes(&self.materials, has_material)
            && passes(&self.endings, |ending| ending.is(position))
            && passes(&self.pieces, |pieces| pieces.are_in(position))
    }
}

/// The place of every piece, and perhaps the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Diagram {
    pieces: Snapshot,
    has_turn: bool,
}

impl Diagram {
    pub fn read(fen: &str) -> Result<Self, String> {
        // Its other fields do not count, and so may be those of any variant.
        let start = Vec::from_iter(fen.split_whitespace().take(2)).join(" ");
        let (placement, turn) = match <Setup>::from_fen(&start) {
            Ok(setup) => (*setup.placement(), setup.turn()),
            Err(error) => match Setup::<Crazyhouse>::from_fen(&start) {
                Ok(setup) => (*setup.placement(), setup.turn()),
                Err(_) => return Err(format!("{error} Write a FEN, such as {EXAMPLE_FEN}.")),
            },
        };
        Ok(Self {
            pieces: Snapshot::new(&placement, turn.unwrap_or(Color::White)),
            has_turn: turn.is_some(),
        })
    }

    /// In standard chess no pawn goes back home, and no side gains a man.
    fn may_follow(&self, position: &Snapshot) -> bool {
        let has_men = |side| position.by_color(side).len() >= self.pieces.by_color(side).len();
        (pawns_at_home(&self.pieces) & !pawns_at_home(position)).is_empty()
            && Color::ALL.into_iter().all(has_men)
    }

    fn is(&self, position: &Snapshot) -> bool {
        position.by_color(Color::White) == self.pieces.by_color(Color::White) && {
            let mut wanted = self.pieces;
            wanted.turn = if self.has_turn { wanted.turn } else { position.turn };
            wanted == *position
        }
    }
}

/// A diagram with so many pawns at home is of the opening.
const FEWEST_AT_HOME: usize = 7;

fn pawns_at_home(position: &Snapshot) -> Bitboard {
    let [white, black] =
        Color::ALL.map(|color| position.by_piece(Piece { color, role: Role::PAWN }));
    (white & Bitboard::rank(1)) | (black & Bitboard::rank(6))
}

const EXAMPLE_FEN: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w";

/// Some pieces on their squares.
#[derive(Clone, Debug)]
pub(super) struct Pieces(Vec<PlacedPiece>);

impl Pieces {
    pub fn read(text: &str) -> Result<Self, String> {
        const HOW: &str = "Write each piece as its letter and its square, White's in capitals, as in 'Ke1 Pd4 pe6'.";
        let mut pieces = Vec::<PlacedPiece>::new();
        for word in text.split([' ', ',', ';', '\t']).filter(|word| !word.is_empty()) {
            let read = word.split_at_checked(1).and_then(|(letter, square)| {
                let color = if letter.starts_with(char::is_uppercase) {
                    Color::White
                } else {
                    Color::Black
                };
                Some(orthodox(letter.chars().next()?)?.of(color).on(Square::from_name(square)?))
            });
            let piece = read.ok_or_else(|| format!("{word:?} is no piece on a square. {HOW}"))?;
            if pieces.iter().any(|other| other.square == piece.square && *other != piece) {
                return Err(format!("Two pieces cannot stand on {}. {HOW}", piece.square));
            }
            pieces.push(piece);
        }
        if pieces.is_empty() { Err(HOW.to_owned()) } else { Ok(Self(pieces)) }
    }

    fn are_in(&self, position: &Snapshot) -> bool {
        self.0.iter().all(|it| position.by_piece(it.role.of(it.color)).contains(it.square))
    }
}

/// Two armies, each as a count for every orthodox role.
#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    counts: [[usize; 6]; 2],
    totals: [usize; 2],
}

impl Material {
    pub fn read(text: &str) -> Result<Self, String> {
        let army = |letters: &str| {
            let mut counts = [0; 6];
            for letter in letters.chars().filter(|it| !it.is_whitespace() && !"+.".contains(*it)) {
                counts[orthodox(letter)?.index()] += 1;
            }
            let is_written = counts != [0; 6];
            counts[Role::KING.index()] = counts[Role::KING.index()].max(1);
            is_written.then_some(counts)
        };
        let text = text.to_lowercase().replace("vs", "v");
        let counts = text
            .split_once(['v', '-', ':'])
            .and_then(|(one, other)| Some([army(one)?, army(other)?]));
        let counts = counts.ok_or(
            "Write the letters of two armies with v between them, such as KRPvKR or KQvK.",
        )?;
        Ok(Self { counts, totals: counts.map(|army| army.iter().sum()) })
    }

    /// Whether `first` has the first army, and its opponent the second.
    fn is(&self, position: &Snapshot, first: Color) -> bool {
        let has = |side: Color, army: usize| {
            let mut counts = Role::ORTHODOX.into_iter().zip(self.counts[army]);
            position.by_color(side).len() == self.totals[army]
                && counts.all(|(role, count)| position.by_piece(role.of(side)).len() == count)
        };
        has(first, 0) && has(!first, 1)
    }
}

/// A kind of ending: each side has one of its pieces or more, and nothing else but king and pawns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    name: &'static str,
    roles: &'static [Role],
    has_opposite_bishops: bool,
}

impl Ending {
    const ALL: [Self; 7] = [
        Self::of("pawn", &[Role::PAWN]),
        Self::of("knight", &[Role::KNIGHT]),
        Self::of("bishop", &[Role::BISHOP]),
        Self::of("rook", &[Role::ROOK]),
        Self::of("queen", &[Role::QUEEN]),
        Self::of("minor", &[Role::KNIGHT, Role::BISHOP]),
        Self { has_opposite_bishops: true, ..Self::of("opposite-bishops", &[Role::BISHOP]) },
    ];

    const fn of(name: &'static str, roles: &'static [Role]) -> Self {
        Self { name, roles, has_opposite_bishops: false }
    }

    pub fn read(text: &str) -> Result<Self, String> {
        let read = |text| by_name(text, &Self::ALL, |ending| ending.name);
        read(text).or_else(|_| read(text.trim_end_matches('s')))
    }

    fn is(&self, position: &Snapshot) -> bool {
        let squares = |roles: &[Role], color| {
            roles
                .iter()
                .fold(Bitboard::EMPTY, |all, &role| all | position.by_piece(Piece { color, role }))
        };
        let fits = |side| {
            let (own, always) =
                (squares(self.roles, side), squares(&[Role::KING, Role::PAWN], side));
            own.any() && position.by_color(side) == own | always
        };
        Color::ALL.into_iter().all(fits)
            && (!self.has_opposite_bishops || {
                let [white, black] = Color::ALL.map(|side| squares(self.roles, side));
                !white.many() && !black.many() && ((white | black) & Bitboard::DARK).len() == 1
            })
    }
}

fn orthodox(letter: char) -> Option<Role> {
    Role::from_letter(letter).filter(|role| Role::ORTHODOX.contains(role))
}
