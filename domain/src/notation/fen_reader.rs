use std::fmt;

use super::placement_reader::{placement_problem, read_placement};
use super::{copied_fen::bare_fen_of, pocket_fen};
use crate::pieces::PieceSet;
use crate::variants::{FormId, KingRule};
use crate::{Bitboard, CastlingSide, Color, Role, Setup, Square, Variant, Warning};

/// The longest FEN that is read. A full board takes about 100 bytes.
pub const MAX_FEN_BYTES: usize = 256;

/// Why a text is not a FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError {
    field: &'static str,
    problem: String,
}

impl FenError {
    pub(super) fn new(field: &'static str, problem: String) -> Self {
        Self { field, problem }
    }

    /// The part that is wrong, such as `placement` or `side to move`.
    pub fn field(&self) -> &'static str {
        self.field
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The FEN's {} {}.", self.field, self.problem)
    }
}

impl std::error::Error for FenError {}

impl<V: Variant> Setup<V> {
    /// Reads a FEN, X-FEN or Shredder-FEN. Trailing fields may be missing, and underscores may stand
    /// for spaces, as in a URL, and `S` for the knight. A right that the board contradicts is dropped
    /// with a warning. The FEN may stand in a link, a label or a PGN tag: see [`bare_fen`].
    #[inline(always)]
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        Self::read_fen(V::default(), fen)
    }

    /// As [`from_fen`](Self::from_fen), in one of the variant's [forms](Variant::FORMS).
    pub fn from_fen_in(form: FormId, fen: &str) -> Result<Self, FenError> {
        Self::read_fen(V::default().with_form(form), fen)
    }

    /// `state` is the one that a game starts with.
    fn read_fen(state: V, fen: &str) -> Result<Self, FenError> {
        if fen.len() > MAX_FEN_BYTES {
            return Self::from_copied_fen(state, fen);
        }
        let fen = fen.trim_start_matches(is_separator);
        let Some((mut setup, length)) = Self::read_first_field(state, fen) else {
            return Self::from_copied_fen(state, fen);
        };
        let mut fields = fen[length..].split(is_separator).filter(|field| !field.is_empty());
        if let Some(field) = fields.next() {
            let turn = read_turn(field).ok_or_else(|| {
                FenError::new("side to move", format!("is {field:?}, not w or b"))
            })?;
            setup.set_turn(turn);
        }
        if let Some(field) = fields.next().filter(|field| !is_dash(field)) {
            field.chars().try_for_each(|right| setup.read_castling_right(right))?;
        }
        if let Some(field) = fields.next().filter(|field| !is_dash(field)) {
            setup.read_en_passant(field)?;
        }
        setup.read_counters(fields)?;
        Ok(setup)
    }

    /// The pieces that `fen` starts with, on the board and in hand, and the length of that text.
    #[inline(always)]
    fn read_first_field(state: V, fen: &str) -> Option<(Self, usize)> {
        let mut setup = Self::default();
        setup.draft.variant = state;
        let length;
        if let Some(pockets) = setup.draft.variant.pockets_mut() {
            length = fen.find(is_separator).unwrap_or(fen.len());
            (setup.draft.placement, *pockets) = pocket_fen::read(&fen[..length]).ok()?;
        } else {
            (setup.draft.placement, length) = read_placement(fen)?;
        }
        Some((setup, length))
    }

    /// For a text that is too long, or does not begin with a placement.
    #[cold]
    fn from_copied_fen(state: V, text: &str) -> Result<Self, FenError> {
        let fen = bare_fen_of(state, text)?;
        if fen.len() > MAX_FEN_BYTES {
            return Err(FenError::new("text", format!("is longer than {MAX_FEN_BYTES} bytes")));
        }
        let fen = fen.trim_start_matches(is_separator);
        match fen.split(is_separator).next() {
            _ if Self::read_first_field(state, fen).is_some() => Self::read_fen(state, fen),
            None | Some("") => Err(FenError::new("text", "is empty".into())),
            Some(field)
                if V::default().pockets().is_some()
                    && let Err(error) = pocket_fen::read::<V::Pieces>(field) =>
            {
                Err(error)
            }
            Some(field) if Self::has_springer(field) => {
                Self::read_fen(state, &with_usual_knights(field, &fen[field.len()..])?)
            }
            Some(field) => Err(FenError::new("placement", placement_problem::<V::Pieces>(field))),
        }
    }

    /// Whether a placement has `S` for the knight, as composers write it.
    pub(crate) fn has_springer(field: &str) -> bool {
        field.contains(['S', 's'])
            && field.matches('/').count() >= 7
            && Role::from_letter('s').and_then(V::Pieces::kind_of).is_none()
    }

    pub(crate) fn read_castling_right(&mut self, right: char) -> Result<(), FenError> {
        let color = if right.is_ascii_uppercase() { Color::White } else { Color::Black };
        let on_back_rank = |role: Role| {
            self.draft.placement.by_piece(role.of(color)) & Bitboard::rank(color.rank(0))
        };
        let (mut kings, mut rooks) = (on_back_rank(Role::KING), on_back_rank(Role::ROOK));
        if !self.draft.has_chess960_castling() {
            kings &= Bitboard::file(4);
            rooks &= Bitboard::file(0) | Bitboard::file(7);
        }
        // Of two common kings on a shuffled back rank, neither is known to have the right.
        kings = kings.when(V::king_rule(color) != KingRule::Common || !kings.many());
        let wing = |side| -> Bitboard {
            rooks
                .into_iter()
                .filter(|&rook| {
                    kings.first().is_some_and(|king| CastlingSide::of(king, rook) == side)
                })
                .collect()
        };
        let (kingside, queenside) = (wing(CastlingSide::Kingside), wing(CastlingSide::Queenside));
        // In X-FEN, K and Q name the outermost rook.
        let rook = match right.to_ascii_lowercase() {
            'k' => kingside.last(),
            'q' => queenside.first(),
            file @ 'a'..='h' => {
                ((kingside | queenside) & Bitboard::file(file as u8 - b'a')).first()
            }
            _ => {
                return Err(FenError::new(
                    "castling field",
                    format!("has {right:?}, not K, Q, k, q, a file or \"-\""),
                ));
            }
        };
        let wing_is_free = |rook: &Square| {
            let wing = if kingside.contains(*rook) { kingside } else { queenside };
            (self.draft.castling_rooks & (wing ^ *rook)).is_empty()
        };
        let promoted = self.draft.pockets().map_or(Bitboard::EMPTY, |pockets| pockets.promoted());
        match rook.filter(|&rook| !promoted.contains(rook)).filter(wing_is_free) {
            // Some programs write the usual rights for a variant that has no castling.
            _ if !self.draft.allows_castling(color) => {}
            Some(rook) => self.draft.castling_rooks |= rook,
            None => self.warn(Warning::CastlingRightDropped(right)),
        }
        Ok(())
    }

    fn read_en_passant(&mut self, field: &str) -> Result<(), FenError> {
        let passed = Square::from_name(field).ok_or_else(|| {
            FenError::new("en passant field", format!("is {field:?}, not a square or \"-\""))
        })?;
        self.set_en_passant(Some(passed));
        Ok(())
    }

    fn read_counters<'a>(&mut self, fields: impl Iterator<Item = &'a str>) -> Result<(), FenError> {
        let number = |name, field: &str, most: u32| match field.parse() {
            Ok(number) if number <= most => Ok(number),
            _ if is_dash(field) => Ok(0),
            _ => Err(FenError::new(name, format!("is {field:?}, not a number from 0 to {most}"))),
        };
        let mut counters_read = 0;
        for field in fields {
            if let Some(mut state) = V::from_fen_field(field) {
                if let (Some(kept), Some(read)) = (state.pockets_mut(), self.draft.pockets()) {
                    *kept = *read;
                }
                self.draft.variant = state.with_form(self.draft.variant.form());
                continue;
            }
            match counters_read {
                _ if field == "moves" => {
                    let problem =
                        "goes on with moves. Give them apart, or the FEN that they lead to";
                    return Err(FenError::new("text", problem.into()));
                }
                0 => {
                    self.draft.halfmove_clock =
                        number("halfmove clock", field, u16::MAX.into())? as u16
                }
                1 => {
                    self.draft.move_number =
                        number("move number", field, Self::MAX_MOVE_NUMBER)?.max(1)
                }
                _ => {
                    return Err(FenError::new(
                        "text",
                        format!("goes on after the move number, with {field:?}"),
                    ));
                }
            }
            counters_read += 1;
        }
        Ok(())
    }
}

/// The FEN whose `placement` has `S` for the knight, as it is usually written.
fn with_usual_knights(placement: &str, rest: &str) -> Result<String, FenError> {
    if placement.contains(['N', 'n']) {
        let problem = "has both S and N. Where S is the knight, N is the nightrider, and fairy \
                       pieces are not played";
        return Err(FenError::new("placement", problem.into()));
    }
    Ok(placement.replace('S', "N").replace('s', "n") + rest)
}

#[inline]
fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '_' || symbol == '\u{feff}'
}

pub(super) fn read_turn(field: &str) -> Option<Color> {
    match field {
        "w" | "W" => Some(Color::White),
        "b" | "B" => Some(Color::Black),
        word => Color::from_name(word),
    }
}

/// Word processors turn a lone hyphen into a dash.
pub(super) fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "\u{2013}" | "\u{2014}" | "\u{2212}")
}
