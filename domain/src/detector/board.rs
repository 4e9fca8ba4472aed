use crate::cpu::Cpu;
use crate::tally::{Counter, Tally};
use crate::validation::setup::Remarks;
use crate::{
    Bitboard, Color, Fault, InvalidBoard, PlacedPiece, Placement, Position, Setup, Status, Warning,
    with_cpu,
};

/// A valid board with its verdict. Unlike a [`Position`], it may have no side to move, and then each
/// king is judged on its own.
#[derive(Clone, Debug)]
pub struct Board {
    /// With no turn given, its side to move is the one that the verdict is about.
    pub(super) position: Position,
    turn_is_known: bool,
    /// The attackers of White's king, and of Black's.
    checkers: [Bitboard; 2],
    status: Status,
    remarks: Option<Box<Remarks>>,
}

impl Board {
    /// Validates a setup, and judges it.
    #[inline]
    pub fn judge(setup: Setup) -> Result<Self, InvalidBoard> {
        with_cpu!(|cpu| Self::judge_with(cpu, setup))
    }

    /// As [`judge`](Self::judge), inside a loop that has chosen its [`Cpu`].
    #[inline(always)]
    pub fn judge_with(cpu: impl Cpu, setup: Setup) -> Result<Self, InvalidBoard> {
        let checkers = setup.validate(cpu)?;
        let Setup { draft: mut position, turn_is_known, remarks } = setup;
        let in_check = (checkers[0] | checkers[1]).any();
        if !turn_is_known {
            position.turn = if checkers[0].any() { Color::White } else { Color::Black };
            if checkers[0].any() & checkers[1].any() {
                position.turn = side_in_greater_danger(position)?;
            }
        }
        let status = if (in_check | turn_is_known) && !position.has_legal_move_with(cpu) {
            if in_check { Status::Checkmate { winner: !position.turn } } else { Status::Stalemate }
        } else {
            std::hint::select_unpredictable(in_check, Status::Check, Status::Active)
        };
        Ok(Self { position, turn_is_known, checkers, status, remarks })
    }

    /// A setup with no omissions, whose verdict about `turn` has been found some other way.
    #[inline(always)]
    pub(crate) fn judged(
        setup: &Setup,
        turn: Color,
        checkers: [Bitboard; 2],
        status: Status,
    ) -> Self {
        let position = Position { turn, ..setup.draft };
        Self { position, turn_is_known: setup.turn_is_known, checkers, status, remarks: None }
    }

    /// `Checkmate`, `Check`, `Active`, or with a side to move `Stalemate`.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Where the pieces stand.
    pub fn placement(&self) -> &Placement {
        self.position.placement()
    }

    /// The side to move, if one was given.
    pub fn turn(&self) -> Option<Color> {
        self.turn_is_known.then_some(self.position.turn)
    }

    /// The pieces that attack the mated king or, with no mate, that give check.
    pub fn attackers(&self) -> impl Iterator<Item = PlacedPiece> + '_ {
        self.placement().pieces_on(match self.status.winner() {
            Some(winner) => self.checkers[(!winner).index()],
            None => self.checkers[0] | self.checkers[1],
        })
    }

    /// The FEN; just the placement if there is no side to move.
    pub fn fen(&self) -> String {
        use std::fmt::Write;
        let mut fen = String::with_capacity(96);
        let written = if self.turn_is_known {
            write!(fen, "{}", self.position)
        } else {
            write!(fen, "{}", self.placement())
        };
        written.expect("a string takes any text");
        fen
    }

    /// What was dropped from its FEN, and why no game could reach it.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> + '_ {
        self.remarks
            .iter()
            .flat_map(|remarks| &remarks.warnings)
            .copied()
            .chain(Warning::about(self.placement(), self.checkers))
            .chain(Warning::about_check(self.placement(), self.checkers))
    }

    /// What it adds to the statistics.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        match self.status.winner() {
            None => tally[Counter::NoCheckmate] = 1,
            Some(winner) => {
                tally[winner.choose(Counter::WhiteWins, Counter::BlackWins)] = 1;
                self.attackers()
                    .filter_map(|piece| Counter::from_key(piece.role.name()))
                    .for_each(|counter| tally[counter] += 1);
            }
        }
        tally
    }
}

/// With both kings attacked: the side that is mated, else White.
#[cold]
fn side_in_greater_danger(position: Position) -> Result<Color, InvalidBoard> {
    match Color::ALL.map(|turn| position.with_turn(turn).has_legal_move()) {
        [false, false] => {
            let [white, black] = Color::ALL.map(|color| position.placement().king(color));
            Err(InvalidBoard(vec![Fault::BothKingsMated(white, black)]))
        }
        [true, false] => Ok(Color::Black),
        [_, true] => Ok(Color::White),
    }
}

impl InvalidBoard {
    /// What it adds to the statistics: one board, and one for each kind of fault.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        tally[Counter::InvalidBoards] = 1;
        self.faults().iter().filter_map(Fault::counter).for_each(|counter| tally[counter] = 1);
        tally
    }
}
