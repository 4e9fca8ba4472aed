//! The quick path: strict JSON, lower case, no escapes, every piece on the board.

use checkmate_domain::{Color, Piece, Role, Setup, Square};

use crate::entry::MAX_QUESTION_BYTES;
use crate::formats::fen;
use crate::question::{Board, Field, Question};

/// The question that `bytes` start with, and its length. `None` means "ask the tolerant reader".
#[inline]
pub(crate) fn read(bytes: &[u8]) -> Option<(Question, usize)> {
    let bytes = &bytes[..bytes.len().min(MAX_QUESTION_BYTES)];
    let mut cursor = Cursor(bytes);
    let (mut pieces, mut fen, mut turn, mut id, mut name) = (None, None, None, None, None);
    cursor.object(|cursor| {
        if cursor.key(b"\"pieces\"") {
            once(&mut pieces, cursor.pieces()?)
        } else if cursor.key(b"\"fen\"") {
            once(&mut fen, cursor.string()?)
        } else if cursor.key(b"\"turn\"") {
            once(&mut turn, cursor.color()?)
        } else if cursor.key(b"\"id\"") {
            once(&mut id, cursor.string()?)
        } else if cursor.key(b"\"name\"") {
            once(&mut name, cursor.string()?)
        } else {
            None
        }
    })?;
    let mut question = Question { board: pieces.map(Board::Pieces), ..Question::default() };
    id.map_or(Ok(()), |id| question.set(Field::Id, id)).ok()?;
    name.map_or(Ok(()), |name| question.set(Field::Name, name)).ok()?;
    match (&question.board, fen) {
        (Some(_), None) => question.turn = turn,
        (None, Some(text)) => {
            fen::read(text, &mut question).ok()?;
            turn.map_or(Ok(()), |turn| question.set(Field::Turn, turn.name())).ok()?;
        }
        _ => return None,
    }
    Some((question, bytes.len() - cursor.0.len()))
}

#[inline(always)]
fn once<T>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.replace(value).is_none().then_some(())
}

/// What stands before each of a piece's four values, and after the last.
type Layout = [&'static str; 5];

/// As JavaScript, Go and serde write a piece.
const COMPACT: Layout =
    [r#"{"type":"#, r#","position":{"row":"#, r#","column":"#, r#"},"color":"#, "}"];
/// As Python writes it.
const SPACED: Layout =
    [r#"{"type": "#, r#", "position": {"row": "#, r#", "column": "#, r#"}, "color": "#, "}"];

/// The longest piece in either layout.
const PIECE_BYTES: usize = 80;

/// Each role's name in quotes, with a mask of its bytes, at its third letter. No two share that.
static NAMES: [Option<(Role, u64, u64)>; 32] = {
    let names: [(Role, &[u8; 8]); 6] = [
        (Role::PAWN, b"\"pawn\"\0\0"),
        (Role::KNIGHT, b"\"knight\""),
        (Role::BISHOP, b"\"bishop\""),
        (Role::ROOK, b"\"rook\"\0\0"),
        (Role::QUEEN, b"\"queen\"\0"),
        (Role::KING, b"\"king\"\0\0"),
    ];
    let (mut table, mut index) = ([None; 32], 0);
    while index < names.len() {
        let (role, name) = names[index];
        let word = u64::from_le_bytes(*name);
        table[name[3] as usize % 32] = Some((role, word, u64::MAX >> (word.leading_zeros() & 56)));
        index += 1;
    }
    table
};

/// The bytes that are left.
struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn pieces(&mut self) -> Option<Setup> {
        let mut setup = Setup::default();
        // A copy of its own stays in registers.
        let mut cursor = Cursor(self.0);
        cursor.list(
            b'[',
            b']',
            #[inline(always)]
            |cursor| {
                let (piece, square) = if let Some(placed) = cursor.piece_in(SPACED) {
                    placed
                } else if let Some(placed) = cursor.piece_in(COMPACT) {
                    placed
                } else {
                    cursor.piece()?
                };
                setup.place(piece, square);
                Some(())
            },
        )?;
        *self = cursor;
        Some(setup)
    }

    /// Compares whole runs of keys and punctuation, and takes nothing unless they all match.
    #[inline(always)]
    fn piece_in(&mut self, layout: Layout) -> Option<(Piece, Square)> {
        // Within a window of known length, no step needs a check of its own.
        let mut cursor = Cursor(self.0.first_chunk::<PIECE_BYTES>()?);
        let role = cursor.after(layout[0])?.role()?;
        let rank = cursor.after(layout[1])?.rank()?;
        let file = cursor.after(layout[2])?.file()?;
        let color = cursor.after(layout[3])?.color()?;
        let square = Square::new(file, rank)?;
        self.0 = &self.0[PIECE_BYTES - cursor.after(layout[4])?.0.len()..];
        Some((role.of(color), square))
    }

    #[inline(always)]
    fn piece(&mut self) -> Option<(Piece, Square)> {
        let (mut role, mut square, mut color) = (None, None, None);
        self.object(
            #[inline(always)]
            |cursor| {
                if cursor.key(b"\"type\"") {
                    once(&mut role, cursor.role()?)
                } else if cursor.key(b"\"position\"") {
                    once(&mut square, cursor.square()?)
                } else if cursor.key(b"\"color\"") {
                    once(&mut color, cursor.color()?)
                } else {
                    None
                }
            },
        )?;
        Some((role?.of(color?), square?))
    }

    #[inline(always)]
    fn square(&mut self) -> Option<Square> {
        let (mut file, mut rank) = (None, None);
        self.object(
            #[inline(always)]
            |cursor| {
                if cursor.key(b"\"row\"") {
                    once(&mut rank, cursor.rank()?)
                } else if cursor.key(b"\"column\"") {
                    once(&mut file, cursor.file()?)
                } else {
                    None
                }
            },
        )?;
        Square::new(file?, rank?)
    }

    #[inline(always)]
    fn rank(&mut self) -> Option<u8> {
        Some(self.character(true)?.wrapping_sub(b'1'))
    }

    #[inline(always)]
    fn file(&mut self) -> Option<u8> {
        Some(self.character(false)?.wrapping_sub(b'a'))
    }

    #[inline(always)]
    fn role(&mut self) -> Option<Role> {
        // A branch for each name would mostly be guessed wrong.
        let text: &[u8; 8] = self.0.first_chunk()?;
        let (role, name, mask) = NAMES[usize::from(text[3] % 32)]?;
        self.0 = &self.0[8 - (mask.leading_zeros() as usize / 8).min(2)..];
        (u64::from_le_bytes(*text) & mask == name).then_some(role)
    }

    #[inline(always)]
    fn color(&mut self) -> Option<Color> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        let (white, black) = (word == b"\"white\"", word == b"\"black\"");
        (white | black).then_some(if white { Color::White } else { Color::Black })
    }

    #[inline(always)]
    fn character(&mut self, may_be_bare: bool) -> Option<u8> {
        let (character, rest) = match self.0 {
            [b'"', character, b'"', rest @ ..] => (character, rest),
            [character, rest @ ..] if may_be_bare => (character, rest),
            _ => return None,
        };
        self.0 = rest;
        Some(*character)
    }

    fn string(&mut self) -> Option<&'a str> {
        let inside = self.0.strip_prefix(b"\"")?;
        let length = memchr::memchr2(b'"', b'\\', inside)?;
        // The least byte is found a vector at a time.
        if inside[..length].iter().fold(u8::MAX, |least, &byte| least.min(byte)) < b' ' {
            return None;
        }
        self.0 = inside[length..].strip_prefix(b"\"")?;
        str::from_utf8(&inside[..length]).ok()
    }

    #[inline(always)]
    fn object(&mut self, member: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.list(b'{', b'}', member)
    }

    /// One item or more between brackets.
    #[inline(always)]
    fn list(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        if self.next_symbol()? != open {
            return None;
        }
        loop {
            self.skip_spaces();
            item(self)?;
            match self.next_symbol()? {
                b',' => {}
                symbol => return (symbol == close).then_some(()),
            }
        }
    }

    /// Takes a key and its colon, and stops at the value.
    #[inline(always)]
    fn key<const N: usize>(&mut self, key: &[u8; N]) -> bool {
        match self.0.split_first_chunk() {
            Some((found, [b':', rest @ ..])) if found == key => {
                self.0 = rest;
                self.skip_spaces();
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn after(&mut self, text: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(text.as_bytes())?;
        Some(self)
    }

    #[inline(always)]
    fn next_symbol(&mut self) -> Option<u8> {
        self.skip_spaces();
        self.0.split_off_first().copied()
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = self.0 {
            self.0 = rest;
        }
    }
}
