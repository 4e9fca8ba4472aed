//! The [`EditableBoard`] of one variant.

use std::mem;

use checkmate_domain::variants::FormId;
use checkmate_domain::{
    AnyGame, Bitboard, CastlingSide, Color, FenError, Game, IllegalReason, InvalidBoard, MAX_PLIES,
    Move, Placement, Position, Role, Setup, Square, with_cpu,
};

use super::editable_board::{Edit, EditableBoard, Unplayable};
use super::variant::{BuiltIn, VariantTask, with_variant};

/// A board of `variant`, from `fen` or from its start. The board may be invalid.
pub fn open(variant: &str, fen: Option<&str>) -> Result<Box<dyn EditableBoard>, String> {
    struct Open<'a>(Option<&'a str>);

    impl VariantTask for Open<'_> {
        type Output = Result<Box<dyn EditableBoard>, FenError>;

        fn run<V: BuiltIn>(self, form: FormId) -> Self::Output {
            let fen = self.0.unwrap_or(form.of::<V>().start);
            Ok(Box::new(VariantBoard::<V>::set_up(Setup::from_fen_in(form, fen)?)))
        }
    }
    with_variant(variant, Open(fen)).map_err(|it| it.to_string())?.map_err(|it| it.to_string())
}

#[derive(Clone)]
struct VariantBoard<V: BuiltIn> {
    /// The games that ended in a pass, which a [`Game`] cannot hold.
    passed: Vec<Game<V>>,
    now: Result<Game<V>, (Setup<V>, InvalidBoard)>,
}

impl<V: BuiltIn> VariantBoard<V> {
    fn set_up(setup: Setup<V>) -> Self {
        let checked = setup.clone().into_position();
        let now = checked.map(|(position, _)| Game::new(position)).map_err(|why| (setup, why));
        Self { passed: Vec::new(), now }
    }

    fn at(position: &Position<V>) -> Box<dyn EditableBoard> {
        Box::new(Self { passed: Vec::new(), now: Ok(Game::new(*position)) })
    }

    fn form(&self) -> FormId {
        self.either(Position::variant, Setup::variant).form()
    }

    #[inline]
    fn either<'a, T>(
        &'a self,
        of_position: impl FnOnce(&'a Position<V>) -> T,
        of_setup: impl FnOnce(&'a Setup<V>) -> T,
    ) -> T {
        match &self.now {
            Ok(game) => of_position(game.position()),
            Err((setup, _)) => of_setup(setup),
        }
    }

    #[inline]
    fn ask<T: Default>(&self, question: impl FnOnce(&Position<V>) -> T) -> T {
        self.either(question, |_| T::default())
    }
}

impl<V: BuiltIn> EditableBoard for VariantBoard<V> {
    fn game(&self) -> Result<&dyn AnyGame, &InvalidBoard> {
        self.now.as_ref().map(|game| game as _).map_err(|(_, why)| why)
    }
    fn variant_name(&self) -> &'static str {
        self.form().of::<V>().name
    }
    fn placement(&self) -> &Placement {
        self.either(Position::placement, Setup::placement)
    }
    fn turn(&self) -> Color {
        self.either(Position::turn, |setup| setup.turn().unwrap_or(Color::White))
    }
    fn castling_rooks(&self) -> Bitboard {
        self.either(Position::castling_rooks, Setup::castling_rooks)
    }
    fn counters(&self) -> (u16, u32) {
        self.either(|it| (it.halfmove_clock() as u16, it.move_number()), Setup::counters)
    }
    fn fen(&self) -> String {
        self.either(Position::to_string, Setup::fen)
    }
    fn en_passant(&self) -> Option<Square> {
        self.ask(Position::en_passant)
    }
    fn checkers(&self) -> Bitboard {
        self.ask(|it| with_cpu!(|cpu| it.checkers_with(cpu)))
    }
    fn pinned(&self, color: Color) -> Bitboard {
        self.ask(|it| it.pinned(color))
    }
    fn count_moves(&self) -> usize {
        self.ask(Position::count_moves)
    }
    fn is_checkmate(&self) -> bool {
        self.ask(Position::is_checkmate)
    }
    fn is_stalemate(&self) -> bool {
        self.ask(|it| !it.has_legal_move() && it.is_stalemate())
    }
    fn is_insufficient_material(&self) -> bool {
        self.ask(Position::is_insufficient_material)
    }
    fn gives_check(&self, m: Move) -> bool {
        self.ask(|it| it.gives_check(m))
    }
    fn zobrist(&self) -> u64 {
        self.ask(Position::zobrist)
    }
    fn occurrences(&self) -> usize {
        self.now.as_ref().map_or(1, Game::occurrences)
    }

    fn find(&self, from: Square, to: Square, arriving: Option<Role>) -> Option<Move> {
        let position = self.now.as_ref().ok()?.position();
        let by_squares = |to: Square| position.find_move(from, to, arriving);
        // Castling is also written as the king's move onto its rook.
        by_squares(to).or_else(|| {
            let side = CastlingSide::of(from, to);
            let onto_rook = from.rank() == to.rank() && position.castling_rooks().contains(to);
            let target = onto_rook.then(|| side.king_target(position.turn()))?;
            by_squares(target).filter(|m| m.castling_side() == Some(side))
        })
    }

    fn push(&mut self, m: Option<Move>) -> Result<(), Unplayable> {
        let game = self.now.as_mut().map_err(|(_, why)| &*why)?;
        let Some(m) = m else {
            let next = game.position().play_null().filter(|_| self.passed.len() < MAX_PLIES);
            let next = next.ok_or_else(|| Unplayable {
                reason: IllegalReason::NullMove.code(),
                message: format!(
                    "A side cannot pass in check, after the game's end, or over {MAX_PLIES} times."
                ),
            })?;
            self.passed.push(mem::replace(game, Game::new(next)));
            return Ok(());
        };
        Ok(game.play(m)?)
    }

    fn pop(&mut self) -> Option<Option<Move>> {
        let game = self.now.as_mut().ok()?;
        game.undo().map(Some).or_else(|| {
            *game = self.passed.pop()?;
            Some(None)
        })
    }

    fn moves_back(&self) -> Box<dyn Iterator<Item = Option<Move>> + '_> {
        let passed = self.passed.iter().flat_map(|game| game.moves().map(Some).chain([None]));
        Box::new(passed.chain(self.now.iter().flat_map(|game| game.moves().map(Some))).rev())
    }

    fn edit(&mut self, edit: Edit) {
        let mut setup = self.either(|&position| position.into(), Setup::clone);
        match edit {
            Edit::Clear => {
                setup = Setup::default();
                setup.set_variant(V::default().with_form(self.form()));
                setup.set_turn(Color::White);
            }
            Edit::Put(piece, square) if piece == setup.placement().piece_at(square) => {}
            Edit::Put(piece, square) => {
                setup.remove(square);
                piece.into_iter().for_each(|piece| setup.place(piece, square));
            }
            Edit::Turn(turn) => setup.set_turn(turn),
            Edit::CastlingRooks(rooks) => setup.set_castling_rooks(rooks),
            Edit::Counters(clock, number) => setup.set_counters(clock, number),
        }
        *self = Self::set_up(setup);
    }

    fn copy(&self, with_moves: bool) -> Box<dyn EditableBoard> {
        match &self.now {
            Ok(game) if !with_moves => Self::at(game.position()),
            _ => Box::new(self.clone()),
        }
    }

    fn root(&self) -> Box<dyn EditableBoard> {
        let first = self.passed.first().or(self.now.as_ref().ok());
        first.map_or_else(|| self.copy(true), |game| Self::at(game.start()))
    }
}
