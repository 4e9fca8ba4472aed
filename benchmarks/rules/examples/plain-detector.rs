//! The peer for `checkmate detect --json`: typed, borrowing serde_json and shakmaty, a line at a time.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use serde::{Deserialize, Serialize};
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Position, Role, Setup, Square};

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    pieces: Vec<Piece<'a>>,
}

#[derive(Deserialize, Serialize)]
struct Piece<'a> {
    r#type: &'a str,
    position: Place,
    color: &'a str,
}

#[derive(Deserialize, Serialize)]
struct Place {
    row: u8,
    column: char,
}

#[derive(Serialize)]
struct Verdict<'a> {
    checkmate: bool,
    winner: Option<&'a str>,
    status: &'a str,
    attackers: Vec<&'a Piece<'a>>,
    fen: String,
}

impl Piece<'_> {
    fn square(&self) -> Option<Square> {
        Square::from_ascii(&[self.position.column as u8, b'0' + self.position.row]).ok()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = BufReader::with_capacity(
        1 << 16,
        File::open(std::env::args().nth(1).ok_or("name a file")?)?,
    );
    let (mut out, mut line) =
        (BufWriter::with_capacity(1 << 16, io::stdout().lock()), String::new());
    while input.read_line(&mut line)? > 0 {
        let document: Document = serde_json::from_str(&line)?;
        serde_json::to_writer(&mut out, &judge(&document).ok_or("invalid board")?)?;
        out.write_all(b"\n")?;
        line.clear();
    }
    Ok(out.flush()?)
}

fn judge<'a>(document: &'a Document) -> Option<Verdict<'a>> {
    let mut setup = Setup::empty();
    for piece in &document.pieces {
        let role = if piece.r#type == "knight" {
            Role::Knight
        } else {
            Role::from_char(piece.r#type.chars().next()?)?
        };
        setup
            .board
            .set_piece_at(piece.square()?, role.of(Color::from_white(piece.color == "white")));
    }
    let black_is_attacked = setup
        .board
        .attacks_to(setup.board.king_of(Color::Black)?, Color::White, setup.board.occupied())
        .any();
    setup.turn = Color::from_white(!black_is_attacked);
    let position = Chess::from_setup(setup, CastlingMode::Standard).ok()?;
    let checkers = position.checkers();
    let checkmate = checkers.any() && position.is_checkmate();
    Some(Verdict {
        checkmate,
        winner: checkmate.then(|| position.turn().fold_wb("black", "white")),
        status: if checkmate {
            "checkmate"
        } else if checkers.any() {
            "check"
        } else {
            "active"
        },
        attackers: checkers
            .into_iter()
            .filter_map(|square| {
                document.pieces.iter().find(|piece| piece.square() == Some(square))
            })
            .collect(),
        fen: position.board().to_string(),
    })
}
