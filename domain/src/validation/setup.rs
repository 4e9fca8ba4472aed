use std::any::Any;

use crate::cpu::{Cpu, Portable};
use crate::variants::{KingRule, Standard};
use crate::{
    Bitboard, Color, Fault, InvalidBoard, Piece, Placement, Position, Role, Square, Variant,
    Warning,
};

/// Pieces as a user listed them, unchecked. It becomes a [`Position`] or a
/// [`Board`](crate::detector::Board), neither of which can be invalid.
///
/// ```
/// use checkmate_domain::{Color, Role, Setup, Square};
///
/// let mut setup: Setup = Setup::default();
/// setup.place(Role::KING.of(Color::White), Square::E1);
/// setup.place(Role::ROOK.of(Color::Black), Square::E1);
/// let invalid = setup.into_position().unwrap_err();
/// let codes: Vec<_> = invalid.faults().iter().map(|fault| fault.code()).collect();
/// assert_eq!(codes, ["square_occupied_twice", "missing_king"]);
/// ```
#[derive(Clone, Debug)]
pub struct Setup<V: Variant = Standard> {
    /// Its rights agree with its placement, but it may break any other rule of a position.
    pub(crate) draft: Position<V>,
    pub(crate) turn_is_known: bool,
    /// Boxed, so that a sound setup is small and has nothing to drop.
    pub(crate) remarks: Option<Box<Remarks>>,
}

/// What was left out of a setup's draft.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<Warning>,
    /// One for each listed piece that is not in the placement.
    pub misplaced: Vec<Fault>,
}

/// An empty board with no side to move.
impl<V: Variant> Default for Setup<V> {
    #[inline]
    fn default() -> Self {
        let draft = Position {
            placement: Placement::empty(),
            castling_rooks: Bitboard::EMPTY,
            double_step_file: 0,
            turn: Color::White,
            halfmove_clock: 0,
            move_number: 1,
            variant: V::default(),
        };
        Self { draft, turn_is_known: false, remarks: None }
    }
}

impl<V: Variant> Setup<V> {
    /// Adds the next piece of the list. A role that the variant does not have is left out.
    #[inline(always)]
    pub fn place(&mut self, piece: Piece, square: Square) {
        if self.draft.placement.occupied().contains(square) {
            self.place_twice(piece, square);
        } else {
            self.draft.placement.toggle(piece, square.into());
        }
    }

    #[cold]
    fn place_twice(&mut self, piece: Piece, square: Square) {
        let first = self.draft.placement.piece_at(square).unwrap_or(piece);
        let fault =
            Fault::SquareOccupiedTwice { index: self.listed(), first, second: piece.on(square) };
        self.remarks.get_or_insert_default().misplaced.push(fault);
    }

    /// Adds a piece of the list whose `place`, such as `row 9, column d`, is no square.
    pub fn place_off_board(&mut self, piece: Piece, place: String) {
        let fault = Fault::SquareOffBoard { index: self.listed(), piece, place };
        self.remarks.get_or_insert_default().misplaced.push(fault);
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        let warnings = &mut self.remarks.get_or_insert_default().warnings;
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Whether it left out something that it was given, such as a castling right of Chess960.
    #[inline]
    pub fn has_omissions(&self) -> bool {
        self.remarks.is_some()
    }

    /// The side to move, if one was given.
    #[inline]
    pub fn turn(&self) -> Option<Color> {
        self.turn_is_known.then_some(self.draft.turn)
    }

    /// Gives the side to move. Changing it ends any en passant right.
    #[inline]
    pub fn set_turn(&mut self, turn: Color) {
        (self.draft, self.turn_is_known) = (self.draft.with_turn(turn), true);
    }

    /// Validates it. With no side to move, it is the side in check, else White, with a warning.
    pub fn into_position(mut self) -> Result<(Position<V>, Vec<Warning>), InvalidBoard> {
        // A piece that was placed after the right was given may stand in the pawn's path.
        self.set_en_passant(self.draft.passed_square(self.draft.turn).first());
        let checkers = self.validate(Portable)?;
        if !self.turn_is_known {
            let turn =
                if checkers[Color::Black.index()].any() { Color::Black } else { Color::White };
            self.set_turn(turn);
            self.warn(Warning::TurnAssumed(turn));
            self.validate(Portable)?;
        }
        if let Some(sentence) = V::fault(&self.draft) {
            return Err(InvalidBoard(vec![Fault::AgainstVariant(sentence)]));
        }
        let mut warnings = self.remarks.map(|remarks| remarks.warnings).unwrap_or_default();
        warnings.extend(Warning::about(&self.draft.placement, checkers));
        let standard = (&self.draft as &dyn Any).downcast_ref::<Position>();
        warnings.extend(standard.and_then(|it| Warning::about_check(&it.placement, checkers)));
        warnings.retain(|&warning| !V::expects(warning));
        Ok((self.draft, warnings))
    }

    /// The pieces that attack White's king and Black's, if the setup has no fault.
    #[inline(always)]
    pub(crate) fn validate(&self, cpu: impl Cpu) -> Result<[Bitboard; 2], InvalidBoard> {
        if Color::ALL.map(V::king_rule) != [KingRule::Royal; 2] {
            let (invalid, checkers) = (self.faults(), |side| self.draft.checkers_of(cpu, side));
            return if invalid.0.is_empty() { Ok(Color::ALL.map(checkers)) } else { Err(invalid) };
        }
        let placement = &self.draft.placement;
        let kings = Color::ALL.map(|color| placement.by_piece(Role::KING.of(color)));
        let one_king_each =
            kings[0].any() & kings[1].any() & (placement.by_role(Role::KING).len() == 2);
        if one_king_each && self.misplaced().is_empty() {
            let checkers = [
                placement.checkers_with(cpu, Color::White),
                placement.checkers_with(cpu, Color::Black),
            ];
            let waiting_side_in_check =
                self.turn_is_known & checkers[(!self.draft.turn).index()].any();
            if !waiting_side_in_check & (checkers[0] & kings[1]).is_empty() {
                return Ok(checkers);
            }
        }
        Err(self.faults())
    }

    #[cold]
    fn faults(&self) -> InvalidBoard {
        let placement = &self.draft.placement;
        let mut faults = self.misplaced().to_vec();
        let kings = Color::ALL.map(|color| {
            let king = Role::KING.of(color);
            let squares = placement.by_piece(king);
            // A tested king may have been lost, which ends the game.
            let is_lost = V::king_rule(color) == KingRule::Tested
                && V::winner(&self.draft) == Some(!color)
                && placement.by_role(Role::KING).any();
            // A king in the wrong place is still a king.
            match squares.len()
                + self
                    .misplaced()
                    .iter()
                    .filter(|fault| misplaced_piece(fault) == Some(king))
                    .count()
            {
                _ if V::king_rule(color) == KingRule::Common => {}
                0 if is_lost => {}
                0 => faults.push(Fault::MissingKing(color)),
                1 => return squares.first(),
                _ => faults.push(Fault::TooManyKings { color, squares }),
            }
            None
        });
        if let [Some(white), Some(black)] = kings
            && self.draft.checkers_of(Portable, Color::White).contains(black)
        {
            faults.push(Fault::KingsAdjacent(white, black));
        }
        let royal_kings = placement
            .by_role(Role::KING)
            .when(!Color::ALL.map(V::king_rule).contains(&KingRule::Common));
        if let Some(turn) = self.turn()
            && let Some(square) = kings[(!turn).index()]
            && (self.draft.checkers_of(Portable, !turn) & !royal_kings).any()
        {
            faults.push(Fault::WaitingSideInCheck(Role::KING.of(!turn).on(square)));
        }
        InvalidBoard(faults)
    }

    #[inline(always)]
    fn misplaced(&self) -> &[Fault] {
        self.remarks.as_ref().map_or(&[], |remarks| &remarks.misplaced)
    }

    fn listed(&self) -> usize {
        self.draft.placement.occupied().len() + self.misplaced().len()
    }
}

fn misplaced_piece(fault: &Fault) -> Option<Piece> {
    match fault {
        Fault::SquareOffBoard { piece, .. } => Some(*piece),
        Fault::SquareOccupiedTwice { second, .. } => Some(second.role.of(second.color)),
        _ => None,
    }
}

impl<V: Variant> From<Position<V>> for Setup<V> {
    fn from(draft: Position<V>) -> Self {
        Self { draft, turn_is_known: true, ..Self::default() }
    }
}
