//! Plays the variations, of which nothing is kept but a fault.

use super::{check_syntax, illegal, in_english, reaching};
use crate::cpu::Cpu;
use crate::pgn_syntax::MAX_VARIATION_DEPTH;
use crate::pgn_syntax::error::{Cause, Fault};
use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::{Color, IllegalMove, IllegalReason, Move, Position, Variant};

/// One open variation.
struct Line<V: Variant> {
    /// Where its `(` stands.
    opened_at: usize,
    now: Position<V>,
    /// How many moves lead there.
    ply: usize,
    /// An earlier position of it, which follows only when a variation within it begins.
    fork: Position<V>,
    fork_ply: usize,
}

impl<V: Variant> Line<V> {
    fn new(opened_at: usize, start: Position<V>, ply: usize) -> Self {
        Self { opened_at, now: start, ply, fork: start, fork_ply: ply }
    }
}

/// The variations that are open.
struct Lines<V: Variant> {
    innermost: Line<V>,
    outer: Vec<Line<V>>,
    /// The moves of each from its fork on, with `None` for a pass.
    moves: Vec<Option<Move>>,
}

impl<V: Variant> Lines<V> {
    #[inline(always)]
    fn play(&mut self, played: Option<Move>) {
        play_or_pass(&mut self.innermost.now, played);
        self.innermost.ply += 1;
        self.moves.push(played);
    }

    /// Begins a variation in place of the last move.
    #[inline(always)]
    fn open(&mut self, at: usize) {
        let line = &mut self.innermost;
        let (first, last) =
            (self.moves.len() - (line.ply - line.fork_ply), self.moves.len().max(1) - 1);
        for played in self.moves.drain(first..last.max(first)) {
            play_or_pass(&mut line.fork, played);
            line.fork_ply += 1;
        }
        let inner = Line::new(at, line.fork, line.fork_ply);
        self.outer.push(std::mem::replace(line, inner));
    }

    /// Ends the innermost, and says whether another is still open.
    #[inline(always)]
    fn close(&mut self) -> bool {
        self.moves.truncate(self.moves.len() - (self.innermost.ply - self.innermost.fork_ply));
        self.outer.pop().map(|resumed| self.innermost = resumed).is_some()
    }
}

/// Plays a variation that has just been opened, and those within it, up to its `)`.
#[inline(never)]
pub(super) fn check_variation<V: Variant>(
    cpu: impl Cpu,
    start: &Position<V>,
    ply: usize,
    lexer: &mut Lexer<'_>,
) -> Result<(), Fault> {
    let innermost = Line::new(lexer.last, *start, ply);
    let mut lines = Lines { innermost, outer: Vec::new(), moves: Vec::with_capacity(32) };
    cpu.enter(
        #[inline(always)]
        || play_lines(cpu, &mut lines, lexer),
    )
    .map_err(|fault| reaching(fault, &lines.innermost.now, lines.innermost.ply))
}

#[inline(always)]
fn play_lines<V: Variant>(
    cpu: impl Cpu,
    lines: &mut Lines<V>,
    lexer: &mut Lexer<'_>,
) -> Result<(), Fault> {
    loop {
        let lexeme = lexer.next_after_plain_moves(
            #[inline(always)]
            |word, _| {
                let Some(m) = lines.innermost.now.read_plain_san(cpu, word) else { return false };
                lines.play(Some(m));
                true
            },
        );
        match lexeme.ok_or_else(|| Cause::UnclosedVariation.at(lines.innermost.opened_at))? {
            Lexeme::Move(word) => {
                let now = &lines.innermost.now;
                let played = in_english(word, lexer.language)
                    .and_then(|text| read_move_or_pass(now, &text))
                    .map_err(|cause| illegal(now, word, true, cause).at(lexer.last))?;
                lines.play(played);
            }
            Lexeme::Open if lines.outer.len() + 1 == MAX_VARIATION_DEPTH => {
                return Err(Cause::VariationsTooDeep.at(lexer.last));
            }
            Lexeme::Open => lines.open(lexer.last),
            Lexeme::Close if !lines.close() => return Ok(()),
            other => check_syntax(other, lexer)?,
        }
    }
}

/// Analysts pass in a variation to show a threat, which is harmless unless the king is in check.
pub(crate) fn read_move_or_pass<V: Variant>(
    position: &Position<V>,
    text: &str,
) -> Result<Option<Move>, IllegalMove> {
    match position.read_move(text) {
        Err(cause) if cause.reason() == IllegalReason::NullMove && !position.is_check() => Ok(None),
        read => read.map(Some),
    }
}

#[inline(always)]
pub(crate) fn play_or_pass<V: Variant>(position: &mut Position<V>, played: Option<Move>) {
    match played {
        Some(m) => position.play_in_place(m),
        None => {
            position.move_number += u32::from(position.turn() == Color::Black);
            *position = position.with_turn(!position.turn());
        }
    }
}
