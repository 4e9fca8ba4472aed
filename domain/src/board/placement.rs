use std::fmt;
use std::hash::{Hash, Hasher};

use crate::board::geometry::{between, lines};
use crate::cpu::{Cpu, Portable};
use crate::pieces::{King, Orthodox, Pawn, PieceSet, PieceType};
use crate::{Bitboard, Color, Piece, PlacedPiece, Role, Square};

/// Which piece stands on which square, and what each attacks. It displays as a FEN's first field.
pub struct Placement<P: PieceSet = Orthodox> {
    colors: [Bitboard; 2],
    roles: P::Boards,
}

/// One side's sliding pieces, by the lines that they slide on. A queen is in both.
#[derive(Clone, Copy)]
pub(crate) struct Sliders {
    pub orthogonal: Bitboard,
    pub diagonal: Bitboard,
}

impl Sliders {
    /// Those that would attack `square` on an empty board.
    #[inline(always)]
    pub fn aimed_at(self, square: Square) -> Bitboard {
        let lines = lines(square);
        (self.orthogonal & lines.orthogonal) | (self.diagonal & (lines.rising | lines.falling))
    }
}

impl<P: PieceSet> Placement<P> {
    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The squares of both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles.as_ref().get(P::slot(role)).copied().unwrap_or_default()
    }

    /// The squares of one side's pieces of one role.
    #[inline(always)]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_role(piece.role) & self.by_color(piece.color)
    }

    /// Where a side's king stands. It means nothing unless the side has just one.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.by_piece(Role::KING.of(color)).only()
    }

    /// The role of the piece on `square`.
    #[cfg_attr(for_speed, inline(always))]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        let mut found = None;
        for (board, kind) in self.roles.as_ref().iter().zip(P::KINDS) {
            found = std::hint::select_unpredictable(board.contains(square), Some(kind.role), found);
        }
        found
    }

    /// The piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color =
            if self.by_color(Color::White).contains(square) { Color::White } else { Color::Black };
        Some(self.role_at(square)?.of(color))
    }

    /// The pieces that stand on `squares`, from a1 to h8.
    pub fn pieces_on(&self, squares: Bitboard) -> impl Iterator<Item = PlacedPiece> + '_ {
        (squares & self.occupied())
            .into_iter()
            .filter_map(|square| Some(self.piece_at(square)?.on(square)))
    }

    /// The squares that the piece on `square` attacks or defends.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let attacks = |piece: Piece| {
            Some(P::kind_of(piece.role)?.movement.attacks(
                Portable,
                piece.color,
                square,
                self.occupied(),
            ))
        };
        self.piece_at(square).and_then(attacks).unwrap_or_default()
    }

    /// The pieces of `side` that attack `square`, pinned or not (article 3.1.3), if just the squares
    /// in `occupied` stopped a slider.
    pub fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        self.attackers_with(Portable, square, side, occupied)
    }

    /// As [`attackers`](Self::attackers), inside a loop that has chosen its [`Cpu`].
    #[cfg_attr(for_speed, inline(always))]
    pub fn attackers_with(
        &self,
        cpu: impl Cpu,
        square: Square,
        side: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        // Not two lookups: across unrelated positions, their tables keep missing the cache.
        let in_sight = cpu.sliding_attacks(square.into(), square.into(), occupied);
        self.leapers_onto(square, side)
            | (King::MOVEMENT.leaps_onto(side, square) & self.by_piece(Role::KING.of(side)))
            | (in_sight & self.sliders(side).aimed_at(square))
    }

    /// The pieces of `side` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn aimed_at(&self, square: Square, side: Color) -> Bitboard {
        let origins = P::ORIGINS[square.index()][side.index()].as_ref().iter();
        let aimed = origins.zip(self.roles.as_ref()).map(|(&origins, &pieces)| origins & pieces);
        aimed.fold(Bitboard::EMPTY, |all, pieces| all | pieces) & self.by_color(side)
    }

    /// Those of them that are of one role.
    #[inline(always)]
    pub(crate) fn aimed_pieces(&self, square: Square, piece: Piece) -> Bitboard {
        let origins = P::ORIGINS[square.index()][piece.color.index()].as_ref();
        origins.get(P::slot(piece.role)).copied().unwrap_or_default() & self.by_piece(piece)
    }

    /// The pieces, of either colour, that stand alone between `square` and a slider of `side`.
    #[inline(always)]
    pub fn screens(&self, square: Square, side: Color) -> Bitboard {
        let mut screens = Bitboard::EMPTY;
        for slider in self.sliders(side).aimed_at(square) {
            let blockers = between(square, slider) & self.occupied();
            screens |= blockers.when(!blockers.many());
        }
        screens
    }

    /// The pieces that attack the king of `color`.
    #[inline(always)]
    pub(crate) fn checkers_with(&self, cpu: impl Cpu, color: Color) -> Bitboard {
        self.attackers_with(cpu, self.king(color), !color, self.occupied())
    }

    /// Every square that `side` attacks, if just the squares in `occupied` stopped a slider.
    #[inline(always)]
    pub(crate) fn attacked_by(&self, cpu: impl Cpu, side: Color, occupied: Bitboard) -> Bitboard {
        self.officer_attacks(cpu, side, occupied)
            | Pawn::attacks(side, self.by_piece(Role::PAWN.of(side)))
            | King::MOVEMENT.leaps_from(side, self.king(side))
    }

    /// As `attacked_by`, for a side that may have no king or several.
    #[inline(always)]
    pub(crate) fn attacked_by_any_kings(
        &self,
        cpu: impl Cpu,
        side: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        self.officer_attacks(cpu, side, occupied)
            | Pawn::attacks(side, self.by_piece(Role::PAWN.of(side)))
            | King::MOVEMENT.leaps_from_all(side, self.by_piece(Role::KING.of(side)))
    }

    #[cfg_attr(for_speed, inline(always))]
    pub(crate) fn officer_attacks(
        &self,
        cpu: impl Cpu,
        side: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let sliders = self.sliders(side);
        let mut attacked = cpu.sliding_attacks(sliders.orthogonal, sliders.diagonal, occupied);
        P::each_officer(
            #[inline(always)]
            |officer| {
                attacked |=
                    officer.movement.leaps_from_all(side, self.by_piece(officer.role.of(side)))
            },
        );
        attacked
    }

    /// The pawns and officers of `side` whose attack on `square` cannot be blocked.
    #[inline(always)]
    pub(crate) fn leapers_onto(&self, square: Square, side: Color) -> Bitboard {
        let mut leapers = Pawn::MOVEMENT.leaps_onto(side, square) & self.by_role(Role::PAWN);
        P::each_officer(
            #[inline(always)]
            |officer| {
                leapers |= officer.movement.leaps_onto(side, square) & self.by_role(officer.role)
            },
        );
        leapers & self.by_color(side)
    }

    #[inline(always)]
    pub(crate) fn sliders(&self, side: Color) -> Sliders {
        let mut sliders = Sliders { orthogonal: Bitboard::EMPTY, diagonal: Bitboard::EMPTY };
        P::each_officer(
            #[inline(always)]
            |officer| {
                sliders.orthogonal |=
                    self.by_role(officer.role).when(officer.movement.slides_orthogonally);
                sliders.diagonal |=
                    self.by_role(officer.role).when(officer.movement.slides_diagonally);
            },
        );
        sliders.orthogonal &= self.by_color(side);
        sliders.diagonal &= self.by_color(side);
        sliders
    }

    /// Adds `piece` on those of `squares` that are empty, and lifts it from those that hold it.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        if let Some(board) = self.roles.as_mut().get_mut(P::slot(piece.role)) {
            *board ^= squares;
            self.colors[piece.color.index()] ^= squares;
        }
    }

    /// As `toggle`, with masks in place of indices. The boards can then stay in registers, where a
    /// copy from memory would wait for each store.
    #[inline(always)]
    pub(crate) fn toggle_masked(&mut self, piece: Piece, squares: Bitboard) {
        for (board, kind) in self.roles.as_mut().iter_mut().zip(P::KINDS) {
            *board ^= squares.when(kind.role == piece.role);
        }
        self.colors[0] ^= squares.when(piece.color == Color::White);
        self.colors[1] ^= squares.when(piece.color == Color::Black);
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, squares: Bitboard) {
        self.colors = self.colors.map(|board| board & !squares);
        for board in self.roles.as_mut() {
            *board &= !squares;
        }
    }

    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self { colors: Default::default(), roles: Default::default() }
    }
}

// Written out because deriving them would ask the same of the piece types.

impl<P: PieceSet> Copy for Placement<P> {}

impl<P: PieceSet> Clone for Placement<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: PieceSet> Eq for Placement<P> {}

impl<P: PieceSet> PartialEq for Placement<P> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors && self.roles == other.roles
    }
}

impl<P: PieceSet> Hash for Placement<P> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.colors[0].hash(state);
        self.roles.as_ref().iter().for_each(|board| board.hash(state));
    }
}

impl<P: PieceSet> fmt::Debug for Placement<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
