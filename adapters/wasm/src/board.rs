//! An editable board's calls. Squares are names, and pieces are a FEN's letters.

use checkmate_binding_kit::{Edit, EditableBoard, open};
use checkmate_domain::{
    AnyGame, Bitboard, CastlingSide, Color, IllegalReason, Move, Role, Square, Status,
};
use wasm_bindgen::prelude::*;

use crate::{order, record};

/// Deeper counts would not end, and would use up the stack.
const MAX_PERFT_DEPTH: u32 = 32;

#[wasm_bindgen]
pub struct Board(Box<dyn EditableBoard>);

fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

fn role(letter: &str) -> Option<Role> {
    Role::from_letter(letter.parse().ok()?).filter(|role| Role::ORTHODOX.contains(role))
}

impl Board {
    fn game(&self) -> Result<&dyn AnyGame, String> {
        self.0.game().map_err(ToString::to_string)
    }

    fn play(&mut self, m: Option<Move>) -> Result<String, String> {
        let game = self.game()?;
        let record = m.map_or_else(|| record::PASS.into(), |m| record::describe(game, m));
        self.0.push(m).map_err(|refusal| refusal.message)?;
        Ok(record + &self.fen())
    }

    fn castling_rooks(&self, color: Color, side: CastlingSide) -> Bitboard {
        let rooks =
            self.0.placement().by_piece(Role::ROOK.of(color)) & Bitboard::rank(color.rank(0));
        let king = self.0.placement().king(color);
        rooks.into_iter().filter(|&rook| CastlingSide::of(king, rook) == side).collect()
    }
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(variant: &str, fen: Option<String>, may_be_invalid: bool) -> Result<Self, String> {
        let board = Self(open(variant, fen.as_deref())?);
        if !may_be_invalid {
            board.game()?;
        }
        Ok(board)
    }

    pub fn variant(&self) -> String {
        self.0.variant_name().into()
    }

    /// The variant's name in a PGN tag.
    pub fn title(&self) -> Option<String> {
        self.game().ok().map(|game| game.variant_title().into())
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn is_valid(&self) -> bool {
        self.0.game().is_ok()
    }

    pub fn is_whites_turn(&self) -> bool {
        self.0.turn() == Color::White
    }

    pub fn move_number(&self) -> u32 {
        self.0.counters().1
    }

    pub fn hash(&self) -> String {
        format!("{:x}", self.0.zobrist())
    }

    /// A letter or a dot for each square, from a8 along each rank.
    pub fn letters(&self) -> String {
        let letter = |&square| self.0.placement().piece_at(square).map_or('.', |it| it.letter());
        Square::ALL.chunks(8).rev().flatten().map(letter).collect()
    }

    /// A bit for each square, from a1.
    pub fn attackers(&self, square: &str, is_white: bool) -> u64 {
        let placement = self.0.placement();
        let attackers = |square| placement.attackers(square, color(is_white), placement.occupied());
        Square::from_name(square).map_or(0, |square| attackers(square).0)
    }

    /// The bits that `js/chess.js` names.
    pub fn facts(&self) -> u32 {
        let Ok(game) = self.game() else { return 0 };
        let status = game.status();
        let facts = [
            self.0.checkers().any(),
            matches!(status, Status::Checkmate { .. }),
            status == Status::Stalemate,
            self.0.is_insufficient_material(),
            self.0.occurrences() >= 3,
            self.0.counters().0 >= 100 && game.pockets().is_none(),
            matches!(status, Status::Draw(_)),
            status.winner() == Some(Color::White),
            status.winner() == Some(Color::Black),
        ];
        facts.into_iter().rev().fold(0, |bits, fact| bits << 1 | u32::from(fact))
    }

    /// Each legal move's SAN or record, and a line end. An empty `square` or `piece` means any.
    pub fn moves(&self, square: &str, piece: &str, as_records: bool) -> Result<String, String> {
        let (game, from, role) = (self.game()?, Square::from_name(square), role(piece));
        let mut moves = game.legal_moves();
        moves.retain(|m| {
            (square.is_empty() || from == Some(m.from()))
                && (piece.is_empty() || role == Some(m.role()))
        });
        moves.sort_by_cached_key(order::key);
        let mut text = String::with_capacity(8 * moves.len());
        for m in moves {
            if as_records {
                text += &record::describe(game, m);
                text.extend(game.restarted_after(Some(m)).map(|next| next.fen()));
            } else {
                text += &game.san(m);
            }
            text.push('\n');
        }
        Ok(text)
    }

    /// Plays a move in any spelling, or if `strict` in SAN alone, and gives its record.
    pub fn play_text(&mut self, text: &str, strict: bool) -> Result<String, String> {
        let game = self.game()?;
        let m = match game.read_move(text) {
            Err(cause) if cause.reason() == IllegalReason::NullMove => return self.play(None),
            read => read.map_err(|cause| cause.to_string())?,
        };
        let bare = |san: &str| san.trim_end_matches(['+', '#', '!', '?']).replace('=', "");
        if strict && bare(text) != bare(&game.san(m)) {
            return Err(format!("In strict SAN it is {}.", game.san(m)));
        }
        self.play(Some(m))
    }

    /// A `promotion` is ignored by a move that is none, since boards send one with every move.
    pub fn play_squares(
        &mut self,
        from: &str,
        to: &str,
        promotion: &str,
    ) -> Result<String, String> {
        let squares = Square::from_name(from).zip(Square::from_name(to));
        let (start, end) = squares.ok_or("A square is a1 to h8.")?;
        let find = |arriving| self.0.find(start, end, arriving);
        let m = match find(None).or_else(|| find(role(promotion))) {
            Some(m) => m,
            None => match self.game()?.read_move(&format!("{start}{end}")) {
                Ok(m) if m.promotion().is_some() => return Err("Name the `promotion`.".into()),
                read => read.map_err(|cause| cause.to_string())?,
            },
        };
        self.play(Some(m))
    }

    pub fn undo(&mut self) {
        self.0.pop();
    }

    pub fn perft(&self, depth: u32) -> Result<f64, String> {
        if depth > MAX_PERFT_DEPTH {
            return Err(format!("A depth is 0 to {MAX_PERFT_DEPTH}."));
        }
        Ok(self.game()?.perft(depth) as f64)
    }

    pub fn clear(&mut self) {
        self.0.edit(Edit::Clear);
    }

    /// With no `piece` it empties the square. False if there is no such square or piece.
    pub fn put(&mut self, piece: &str, is_white: bool, square: &str) -> bool {
        let role = role(piece);
        let square = Square::from_name(square).filter(|_| role.is_some() || piece.is_empty());
        let put = |square| self.0.edit(Edit::Put(role.map(|it| it.of(color(is_white))), square));
        square.map(put).is_some()
    }

    pub fn set_turn(&mut self, is_white: bool) {
        self.0.edit(Edit::Turn(color(is_white)));
    }

    pub fn may_castle(&self, is_white: bool, is_kingside: bool) -> bool {
        (self.castling_rooks(color(is_white), side(is_kingside)) & self.0.castling_rooks()).any()
    }

    pub fn set_may_castle(&mut self, is_white: bool, is_kingside: bool, may: bool) {
        let wing = self.castling_rooks(color(is_white), side(is_kingside));
        let outermost = if is_kingside { wing.last() } else { wing.first() };
        let granted = Bitboard::from_iter(outermost.filter(|_| may));
        self.0.edit(Edit::CastlingRooks((self.0.castling_rooks() & !wing) | granted));
    }
}

fn side(is_kingside: bool) -> CastlingSide {
    if is_kingside { CastlingSide::Kingside } else { CastlingSide::Queenside }
}
