//! Puzzles as one page to print, which needs no other file, font or script.

use std::fmt::{self, Formatter};

use checkmate_domain::pgn::RecordedGame;
use checkmate_domain::puzzles::Puzzle;
use checkmate_domain::words::listed;
use checkmate_domain::{Bitboard, Color, MoveNumber};
use html_escape::encode_text;

use super::{View, definitions};

/// The most puzzles in a worksheet, which then has a hundred sheets.
pub const MOST_EXERCISES: usize = 100 * TO_A_SHEET;
const TO_A_SHEET: usize = 6;

/// How every worksheet begins.
pub const OPENING: &str = "<!doctype html>\n<html lang=\"en\" class=\"checkmate-worksheet\">";

/// A tag is cut after so many characters, which is more than a caption can show.
const LONGEST_TAG: usize = 80;

/// A puzzle, with what is said of its game.
#[derive(Clone, Debug)]
pub struct Exercise {
    puzzle: Puzzle,
    players: [String; 2],
    /// The event and the date, as far as they are known.
    occasion: Vec<String>,
}

impl Exercise {
    /// Of a puzzle that was found in `record`.
    pub fn new(puzzle: &Puzzle, record: &RecordedGame<'_>) -> Self {
        let known = |name| {
            let value = record.tag(name)?.trim().trim_end_matches(".??");
            let text =
                value.chars().take(LONGEST_TAG).map(|it| if it.is_control() { ' ' } else { it });
            Some(String::from_iter(text)).filter(|it| !it.trim_matches(['?', '-']).is_empty())
        };
        Self {
            puzzle: puzzle.clone(),
            players: ["White", "Black"].map(|side| known(side).unwrap_or_else(|| "NN".to_owned())),
            occasion: ["Event", "Date"].into_iter().filter_map(known).collect(),
        }
    }

    fn next_move(&self) -> MoveNumber {
        let position = &self.puzzle.position;
        MoveNumber { number: position.move_number(), turn: position.turn() }
    }

    fn write_figure(&self, f: &mut Formatter<'_>, number: usize) -> fmt::Result {
        let (position, moves) = (&self.puzzle.position, self.puzzle.mate_in());
        let (side, view) = (position.turn(), View(position.turn()));
        writeln!(
            f,
            r#"<figure><svg viewBox="-50 -4 904 860" role="img"><title>{position}</title>"#
        )?;
        view.squares(f)?;
        write_margin(f, view)?;
        view.pieces(position.placement().pieces_on(Bitboard::ALL), f)?;
        write!(
            f,
            r#"</svg><figcaption><h2 class="{}">{number}. {side} to move and mate in {moves}</h2>"#,
            side.name()
        )?;
        // A name may run from right to left, and must not carry its neighbours with it.
        let isolated = |text: &String| format!("<bdi>{}</bdi>", encode_text(text));
        let [white, black] = self.players.each_ref().map(isolated);
        let place = format!("move {}", position.move_number());
        let occasion =
            Vec::from_iter([place].into_iter().chain(self.occasion.iter().rev().map(isolated)));
        writeln!(f, r#"<p class="players">{white} – {black}</p><p>{}</p>"#, occasion.join(" · "))?;
        writeln!(f, r#"<p class="answer"></p></figcaption></figure>"#)
    }

    fn write_solution(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Puzzle { position: start, keys, line, played, .. }, first) =
            (&self.puzzle, self.next_move());
        let mut position = *start;
        f.write_str("<li><b>")?;
        for (ply, &m) in (0..).zip(line) {
            match first.after(ply) {
                number if ply == 0 || number.turn == Color::White => write!(f, " {number}&nbsp;")?,
                _ => f.write_str(" ")?,
            }
            f.write_str(&position.san(m))?;
            position = position.play(m);
        }
        f.write_str("</b>")?;
        let numbered = |&m| format!("{first}&nbsp;{}", start.san(m));
        if let [_, others @ ..] = &keys[..]
            && !others.is_empty()
        {
            write!(f, " {} mates as soon.", listed(others.iter().map(numbered), "or"))?;
        }
        if let Some(played) = played.filter(|_| self.puzzle.is_missed()) {
            write!(f, " The game went {}.", numbered(&played))?;
        }
        writeln!(f, "</li>")
    }
}

/// The board's frame, and its coordinates outside it, where they can be large enough to read on paper.
fn write_margin(f: &mut Formatter<'_>, view: View) -> fmt::Result {
    write!(f, r#"<rect class="frame" width="800" height="800"/>"#)?;
    for square in Bitboard::ALL {
        let (x, y) = view.corner(square);
        if x == 0 {
            write!(f, r#"<text x="-26" y="{}">{}</text>"#, y + 62, square.rank_char())?;
        }
        if y == 700 {
            write!(f, r#"<text x="{}" y="840">{}</text>"#, x + 50, square.file_char())?;
        }
    }
    Ok(())
}

/// The page in HTML: six diagrams to a sheet, each seen from the side to move, and then the solutions.
pub fn worksheet(exercises: &[Exercise]) -> String {
    fmt::from_fn(|f| write(f, exercises)).to_string()
}

fn write(f: &mut Formatter<'_>, exercises: &[Exercise]) -> fmt::Result {
    let style = include_str!("worksheet.css");
    writeln!(f, "{OPENING}\n<meta charset=\"utf-8\">\n<title>Find the mate</title>")?;
    writeln!(f, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
    writeln!(f, "<style>\n{style}</style>")?;
    writeln!(f, r#"<svg class="artwork" aria-hidden="true">{}</svg>"#, definitions())?;
    let sheets = exercises.len().div_ceil(TO_A_SHEET);
    for (sheet, six) in exercises.chunks(TO_A_SHEET).enumerate() {
        writeln!(f, r#"<section class="sheet"><header><h1>Find the mate</h1>"#)?;
        writeln!(
            f,
            r#"<span class="name">Name</span><span>Sheet {} of {sheets}</span></header>"#,
            sheet + 1
        )?;
        for (exercise, number) in six.iter().zip(TO_A_SHEET * sheet + 1..) {
            exercise.write_figure(f, number)?;
        }
        writeln!(f, "</section>")?;
    }
    writeln!(f, r#"<section class="solutions"><h1>Solutions</h1><ol>"#)?;
    exercises.iter().try_for_each(|exercise| exercise.write_solution(f))?;
    writeln!(f, "</ol></section>\n</html>")
}
