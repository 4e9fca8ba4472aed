//! A seeded collection in the shape of an online server's export.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use fastrand::Rng;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position, Role};

/// Writes `count` games of 13 tags and about 78 plies. One in ten has a clock after every move.
pub fn file(path: PathBuf, count: usize) -> io::Result<PathBuf> {
    let (mut out, mut rng) = (BufWriter::new(File::create(&path)?), Rng::with_seed(1851));
    (0..count).try_for_each(|_| write_game(&mut out, &mut rng))?;
    out.flush()?;
    Ok(path)
}

fn write_game(out: &mut impl Write, rng: &mut Rng) -> io::Result<()> {
    let (plies, has_clocks) = (rng.usize(10..70) + rng.usize(10..70), rng.u8(..10) == 0);
    let (mut position, mut movetext) = (Chess::default(), Vec::new());
    for ply in 0..plies {
        let Some(m) = choose(&position, rng).filter(|_| !position.is_insufficient_material())
        else {
            break;
        };
        match position.turn() {
            Color::White => write!(movetext, "{}. ", position.fullmoves())?,
            Color::Black if has_clocks => write!(movetext, "{}... ", position.fullmoves())?,
            Color::Black => {}
        }
        write!(movetext, "{} ", SanPlus::from_move_and_play_unchecked(&mut position, m))?;
        if has_clocks {
            write!(movetext, "{{ [%clk 0:0{}:{:02}] }} ", (300 - ply) / 60, (300 - ply) % 60)?;
        }
    }
    let result = match position.outcome().known() {
        Some(outcome) => outcome.to_string(),
        None if position.has_insufficient_material(Color::White) => "0-1".to_owned(),
        None if position.has_insufficient_material(Color::Black) => "1-0".to_owned(),
        None => ["1-0", "0-1", "1/2-1/2"][rng.usize(..5) / 2].to_owned(),
    };
    let mut name = || (0..rng.usize(6..14)).map(|_| rng.alphanumeric()).collect::<String>();
    let tags = [
        ("Event", "Rated Blitz game".to_owned()),
        ("Site", format!("https://example.org/{}", name())),
        ("Date", "2024.03.09".to_owned()),
        ("Round", "-".to_owned()),
        ("White", name()),
        ("Black", name()),
        ("Result", result.clone()),
        ("WhiteElo", rng.u32(900..2600).to_string()),
        ("BlackElo", rng.u32(900..2600).to_string()),
        ("ECO", format!("{}{:02}", rng.char('A'..='E'), rng.u8(..100))),
        ("Opening", "Sicilian Defense: Closed".to_owned()),
        ("TimeControl", "300+0".to_owned()),
        ("Termination", "Normal".to_owned()),
    ];
    tags.iter().try_for_each(|(name, value)| writeln!(out, "[{name} \"{value}\"]"))?;
    writeln!(out)?;
    out.write_all(&movetext)?;
    writeln!(out, "{result}\n")
}

/// A random move, weighted so that castling, captures and development come about as often as in play.
fn choose(position: &Chess, rng: &mut Rng) -> Option<Move> {
    let is_opening = position.fullmoves().get() < 12;
    let weight = |m: &Move| match m.role() {
        _ if m.is_castle() => 400,
        _ if m.is_capture() || m.promotion() == Some(Role::Queen) => 16,
        Role::King | Role::Rook if is_opening => 1,
        Role::Knight | Role::Bishop if is_opening && m.from().is_some_and(is_at_home) => 40,
        _ => 4,
    };
    let moves = position.legal_moves();
    let mut ticket = rng.choice(0..moves.iter().map(weight).sum::<i32>())?;
    moves.into_iter().find(|m| {
        ticket -= weight(m);
        ticket < 0
    })
}

fn is_at_home(square: shakmaty::Square) -> bool {
    shakmaty::Bitboard::BACKRANKS.contains(square)
}
