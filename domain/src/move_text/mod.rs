//! What the text of a move says, before any position is consulted.

pub(crate) mod glyphs;
mod language;
mod number;
mod signs;

pub use self::language::{Language, UnknownLanguage};
pub use self::number::{MoveNumber, NoMoveNumber};
pub use self::signs::Signs;
use crate::pieces::{Orthodox, PieceSet};
use crate::{Bitboard, CastlingSide, Role, Square};

/// The longest move that is read. A real one has under 20 bytes, annotations included.
pub const MAX_MOVE_BYTES: usize = 64;

/// What may follow a move and changes nothing, in lower case and without spaces.
const SUFFIXES: [&str; 18] = [
    "+",
    "#",
    "!",
    "?",
    "=",
    "~",
    "-",
    "/",
    ",",
    ";",
    ".",
    "(=)",
    "e.p",
    "ep",
    "checkmate",
    "check",
    "ch",
    "mate",
];

/// What the text of a move says, before any position is consulted.
#[derive(Clone, Copy, Debug)]
pub enum MoveText {
    /// `O-O` or `O-O-O`.
    Castling(CastlingSide),
    /// A pass, as analysts write it.
    Null,
    /// A piece from the pocket, as in `N@f3`.
    Drop(Role, Square),
    /// Any other move.
    One(Reading),
    /// The first letter may be a file or a piece, as in `bxc3`.
    Either {
        /// With the letter as a file.
        pawn: Reading,
        /// With the letter as a piece.
        piece: Reading,
        /// Lower case speaks for the pawn. A text in capitals throughout does not tell.
        case_tells: bool,
    },
}

/// A move as far as it was written.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// `None` if a starting square stands for whatever is on it, as in UCI.
    pub role: Option<Role>,
    /// The starting file, from 0.
    pub from_file: Option<u8>,
    /// The starting rank, from 0.
    pub from_rank: Option<u8>,
    /// The target.
    pub to: Square,
    /// Whether the text marks a capture.
    pub takes: bool,
    /// The piece that a pawn becomes.
    pub promotion: Option<Role>,
}

impl Reading {
    /// The starting square, if all of it was written.
    pub fn origin(&self) -> Option<Square> {
        Square::new(self.from_file?, self.from_rank?)
    }

    /// The squares that the piece may start on.
    pub fn origins(&self) -> Bitboard {
        let own_file = Bitboard::file(self.to.file());
        let files = match self.from_file {
            Some(file) => Bitboard::file(file),
            // `c4` never means a capture, and `xc4` never an advance.
            None if self.role == Some(Role::PAWN) && self.takes => !own_file,
            None if self.role == Some(Role::PAWN) => own_file,
            None => Bitboard::ALL,
        };
        files & self.from_rank.map_or(Bitboard::ALL, Bitboard::rank)
    }
}

impl MoveText {
    /// Reads SAN, UCI, long algebraic or numeric notation, for a variant with the pieces `P`.
    pub fn parse<P: PieceSet>(text: &str) -> Option<Self> {
        let mut buffer = [0; MAX_MOVE_BYTES];
        let text = without_number(to_ascii(text, &mut buffer)?);
        let marks = text.iter().rev().take_while(|byte| matches!(byte, b'!' | b'?')).count();
        if matches!(&text[..text.len() - marks], b"--" | b"Z0" | b"0000" | b"@@@@" | b"<>") {
            return Some(Self::Null);
        }
        let text = without_suffixes(text);
        castling(text)
            .map(Self::Castling)
            .or_else(|| ordinary::<P>(text))
            .or_else(|| drop::<P>(text))
            .or_else(|| numeric(text).map(Self::One))
    }
}

/// Whether `text` could be a move in the numeric notation of correspondence chess.
pub(crate) fn is_numeric_move(text: &[u8]) -> bool {
    numeric(without_suffixes(text)).is_some()
}

/// Whether `text` could be a move of standard chess, in any language. A year is not taken for one.
pub(crate) fn looks_like_move(text: &str) -> bool {
    is_english_move(text) || languages_of(text).next().is_some()
}

/// The other languages in which `text` is a move with a piece letter, each with the move in English.
pub(crate) fn languages_of(text: &str) -> impl Iterator<Item = (Language, String)> {
    let translations =
        Language::others().filter_map(|language| Some((language, language.to_english(text).ok()?)));
    translations.filter(move |(_, english)| {
        english != text && !english.starts_with('P') && is_english_move(english)
    })
}

fn is_english_move(text: &str) -> bool {
    MoveText::parse::<Orthodox>(text)
        .is_some_and(|read| !matches!(read, MoveText::Null | MoveText::Drop(..)))
        && !is_numeric_move(text.as_bytes())
}

/// Drops spaces, and spells figurines and typographic signs in ASCII.
fn to_ascii<'a>(text: &str, buffer: &'a mut [u8; MAX_MOVE_BYTES]) -> Option<&'a [u8]> {
    if text.len() > MAX_MOVE_BYTES {
        return None;
    }
    let mut length = 0;
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        buffer[length] = match symbol {
            ':' | '×' => b'x',
            _ if symbol.is_ascii() => symbol as u8,
            '♔'..='♟' => b"KQRBNP"[(symbol as usize - '♔' as usize) % 6],
            '\u{2010}'..='\u{2015}' | '−' => b'-',
            '…' => b'.',
            _ if matches!(symbol, '†' | '‡') || glyphs::is_sign(symbol) => b'!',
            // A byte order mark, and the selectors that keep a figurine from becoming an emoji.
            '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' => continue,
            _ => return None,
        };
        length += 1;
    }
    Some(&buffer[..length])
}

/// Drops a leading `12.`, `12...` or `...`.
fn without_number(text: &[u8]) -> &[u8] {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match text[digits..].iter().take_while(|&&byte| byte == b'.').count() {
        0 => text,
        dots => &text[digits + dots..],
    }
}

fn without_suffixes(mut text: &[u8]) -> &[u8] {
    // No suffix ends in a digit, and most moves do.
    while !text.last().is_some_and(u8::is_ascii_digit)
        && let Some(rest) = SUFFIXES.iter().find_map(|suffix| {
            let (rest, end) = text.split_at(text.len().checked_sub(suffix.len())?);
            end.eq_ignore_ascii_case(suffix.as_bytes()).then_some(rest)
        })
    {
        text = rest;
    }
    text
}

fn castling(text: &[u8]) -> Option<CastlingSide> {
    let rings = text.iter().try_fold(0, |rings, byte| match byte {
        b'O' | b'o' | b'0' => Some(rings + 1),
        b'-' => Some(rings),
        _ => None,
    });
    match rings? {
        2 => Some(CastlingSide::Kingside),
        3 => Some(CastlingSide::Queenside),
        _ => None,
    }
}

/// `N@f3`, and `P@e4` or `@e4` for a pawn.
fn drop<P: PieceSet>(text: &[u8]) -> Option<MoveText> {
    let [head @ .., b'@', to_file, to_rank] = text else { return None };
    let role = match *head {
        [] => Role::PAWN,
        [letter] => P::kind_of(Role::from_letter(letter.into())?)?.role,
        _ => return None,
    };
    Some(MoveText::Drop(role, Square::new(file(*to_file)?, rank(*to_rank)?)?))
}

/// The ICCF numbers the files too: `5254` is e2-e4. A fifth digit, 1 to 4, names a promotion.
fn numeric(text: &[u8]) -> Option<Reading> {
    let [from_file, from_rank, rest @ ..] = text else { return None };
    let [to_file, to_rank, promotion @ ..] = rest.strip_prefix(b"-").unwrap_or(rest) else {
        return None;
    };
    let promotion = match promotion {
        [] => None,
        [digit @ b'1'..=b'4'] => {
            Some([Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT][usize::from(digit - b'1')])
        }
        _ => return None,
    };
    let (from_file, from_rank) = (Some(rank(*from_file)?), Some(rank(*from_rank)?));
    let to = Square::new(rank(*to_file)?, rank(*to_rank)?)?;
    Some(Reading { role: None, from_file, from_rank, to, takes: false, promotion })
}

/// Reads from the end, where the target square always stands.
fn ordinary<P: PieceSet>(text: &[u8]) -> Option<MoveText> {
    let (text, promotion) = match text {
        [rest @ .., b'(', letter, b')'] | [rest @ .., b'=' | b'/', letter] => (rest, Some(*letter)),
        [rest @ .., letter] if letter.is_ascii_alphabetic() => (rest, Some(*letter)),
        _ => (text, None),
    };
    let promotion = match promotion {
        Some(letter) => Some(Role::from_letter(letter.into())?),
        None => None,
    };
    let [head @ .., to_file, to_rank] = text else { return None };
    let to = Square::new(file(*to_file)?, rank(*to_rank)?)?;
    let piece =
        |letter: u8| Role::from_letter(letter.into()).filter(|&role| P::kind_of(role).is_some());
    let (head, takes) = match head {
        [b'X'] if piece(b'X').is_some() => (head, false),
        [rest @ .., b'x' | b'X'] => (rest, true),
        [rest @ .., b'-'] => (rest, false),
        _ => (head, false),
    };
    let reading = |role, origin: &[u8]| {
        let (from_file, from_rank) = match *origin {
            [] => (None, None),
            [one] if one.is_ascii_digit() => (None, Some(rank(one)?)),
            [one] => (Some(file(one)?), None),
            [first, second] => (Some(file(first)?), Some(rank(second)?)),
            _ => return None,
        };
        Some(Reading { role, from_file, from_rank, to, takes, promotion })
    };

    let named =
        head.split_first().and_then(|(&letter, origin)| reading(Some(piece(letter)?), origin));
    let unnamed = match *head {
        [_, _] => reading(None, head),
        // A pawn that advances does not name its file, so `bb5` is a bishop's move.
        [only] if file(only).is_none_or(|file| file == to.file()) => None,
        _ => reading(Some(Role::PAWN), head),
    };
    let shouted = to_file.is_ascii_uppercase();
    Some(match (unnamed, named) {
        (Some(_), Some(piece)) if head[0].is_ascii_uppercase() && !shouted => MoveText::One(piece),
        (Some(square), Some(_)) if square.role.is_none() => MoveText::One(square),
        (Some(pawn), Some(piece)) => MoveText::Either { pawn, piece, case_tells: !shouted },
        // `Cd4` names a piece that this variant lacks, and `Dxc5` a German queen. Neither may pass
        // for a pawn's capture.
        (Some(_), None)
            if let [letter @ b'A'..=b'H'] = *head
                && !shouted
                && (!takes || Language::is_foreign_piece(letter)) =>
        {
            return None;
        }
        (one, other) => MoveText::One(one.or(other)?),
    })
}

fn file(letter: u8) -> Option<u8> {
    Some(letter.to_ascii_lowercase().wrapping_sub(b'a')).filter(|&file| file < 8)
}

fn rank(digit: u8) -> Option<u8> {
    Some(digit.wrapping_sub(b'1')).filter(|&rank| rank < 8)
}
