//! Plays a game's movetext. The variant and the processor are chosen once a game, not once a move.

use std::borrow::Cow;

use super::MAX_VARIATION_DEPTH;
use super::error::{Cause, Fault, Reached};
use super::lexer::{Lexeme, Lexer};
use super::text::decode;
use crate::cpu::Cpu;
use crate::pieces::PieceSet;
use crate::variants::KingRule;
use crate::{
    AnyGame, Color, Game, IllegalMove, IllegalReason, Language, MAX_MOVE_BYTES, Move, Position,
    Role, Signs, Variant, with_cpu,
};

/// Most games fit, and so never move in memory.
const USUAL_PLIES: usize = 128;

/// [`replay`] for one variant.
pub(crate) type Replay = fn(&dyn AnyGame, &mut Lexer<'_>) -> Result<Box<dyn AnyGame>, Fault>;

/// The game that the lexer's moves make from the position of `start`, a game of the variant `V`.
pub(crate) fn replay<V: Variant>(
    start: &dyn AnyGame,
    lexer: &mut Lexer<'_>,
) -> Result<Box<dyn AnyGame>, Fault> {
    let start = start.downcast::<V>().expect("rules replay only the games that they started");
    let mut game = Game::with_capacity(*start.position(), USUAL_PLIES);
    match with_cpu!(|cpu| play_main_line(cpu, &mut game, lexer)) {
        Ok(()) => Ok(Box::new(game)),
        Err(fault) => Err(reaching(fault, game.position(), game.ply())),
    }
}

#[inline(always)]
fn play_main_line<V: Variant>(
    cpu: impl Cpu,
    game: &mut Game<V>,
    lexer: &mut Lexer<'_>,
) -> Result<(), Fault> {
    let language = lexer.language;
    while let Some(lexeme) = lexer.next() {
        match lexeme {
            Lexeme::Move(word) => {
                let played = match game.position().read_plain_san(cpu, word) {
                    Some(m) if language == Language::ENGLISH => {
                        // The short cut has checked any `x`, and only `+` and `#` are below the digits.
                        if let [.., ..b'0'] = word {
                            check_last_sign(cpu, game, m, lexer);
                        }
                        game.push(m)
                    }
                    _ => play_any_word(game, word, lexer),
                };
                played
                    .map_err(|cause| illegal(game.position(), word, false, cause).at(lexer.last))?;
            }
            Lexeme::Open => {
                let ply = game.ply().saturating_sub(1);
                check_variation(game.position_at(ply).unwrap_or(*game.start()), ply, lexer)?;
            }
            other => check_syntax(other, lexer)?,
        }
    }
    Ok(())
}

#[inline(never)]
fn play_any_word<V: Variant>(
    game: &mut Game<V>,
    word: &[u8],
    lexer: &mut Lexer<'_>,
) -> Result<(), IllegalMove> {
    let played = game.play_text(&in_english(word, lexer.language)?)?;
    check_signs(game.position(), game.ply() - 1, played, lexer);
    Ok(())
}

/// For a plain move with `+` or `#` that is about to be played. It is kept out of the loop, whose
/// other moves it would slow down.
#[cold]
#[inline(never)]
fn check_last_sign<V: Variant>(cpu: impl Cpu, game: &Game<V>, m: Move, lexer: &mut Lexer<'_>) {
    let (position, us) = (game.position(), game.position().turn());
    let (occupied, king) = (position.placement.occupied(), Role::KING.of(!us));
    let reach = V::Pieces::kind_of(m.role).map(|kind| {
        cpu.enter(
            #[inline(always)]
            || kind.movement.attacks(cpu, us, m.to, occupied),
        )
    });
    let is_direct_check = (reach.unwrap_or_default() & position.placement.by_piece(king)).any();
    if !(is_direct_check && lexer.read().ends_with(b"+")) {
        check_signs(&position.play(m), game.ply(), m, lexer);
    }
}

/// Notes a sign of the lexer's last word that the board contradicts. Its move, which follows `ply`
/// others, has led to `position`.
#[inline(never)]
fn check_signs<V: Variant>(
    position: &Position<V>,
    ply: usize,
    played: Move,
    lexer: &mut Lexer<'_>,
) {
    let signs = Signs::of(&decode(lexer.read()));
    // Some write `+` for an attack on a king that knows no check.
    let is_check =
        signs.check && (V::king_rule(position.turn()) == KingRule::Common || position.is_check());
    let found = signs.first_false(played, is_check, || position.status());
    lexer.false_sign = lexer.false_sign.or(found.map(|sign| (ply as u32, sign)));
}

pub(crate) fn in_english(word: &[u8], language: Language) -> Result<Cow<'_, str>, IllegalMove> {
    match language {
        Language::ENGLISH => Ok(decode(word)),
        _ => language.to_english(&decode(word)).map(Cow::Owned),
    }
}

/// One open variation.
struct Line<V: Variant> {
    /// Where its `(` stands.
    opened_at: usize,
    /// The position before its last move, from which a variation within it starts.
    before: Position<V>,
    now: Position<V>,
    /// How many moves lead to each of the two.
    plies: (usize, usize),
}

impl<V: Variant> Line<V> {
    fn new(opened_at: usize, start: Position<V>, ply: usize) -> Self {
        Self { opened_at, before: start, now: start, plies: (ply, ply) }
    }
}

/// Plays a variation that has just been opened, and those within it, up to its `)`.
#[inline(never)]
fn check_variation<V: Variant>(
    start: Position<V>,
    ply: usize,
    lexer: &mut Lexer<'_>,
) -> Result<(), Fault> {
    let mut open = vec![Line::new(lexer.last, start, ply)];
    play_lines(&mut open, lexer).map_err(|fault| match open.last() {
        Some(line) => reaching(fault, &line.now, line.plies.1),
        None => fault,
    })
}

fn play_lines<V: Variant>(open: &mut Vec<Line<V>>, lexer: &mut Lexer<'_>) -> Result<(), Fault> {
    while let (depth, Some(line)) = (open.len(), open.last_mut()) {
        match lexer.next().ok_or_else(|| Cause::UnclosedVariation.at(line.opened_at))? {
            Lexeme::Move(word) => {
                let (_, next) = in_english(word, lexer.language)
                    .and_then(|text| after(&line.now, &text))
                    .map_err(|cause| illegal(&line.now, word, true, cause).at(lexer.last))?;
                (line.before, line.now) = (line.now, next);
                line.plies = (line.plies.1, line.plies.1 + 1);
            }
            Lexeme::Open if depth == MAX_VARIATION_DEPTH => {
                return Err(Cause::VariationsTooDeep.at(lexer.last));
            }
            Lexeme::Open => {
                let inner = Line::new(lexer.last, line.before, line.plies.0);
                open.push(inner);
            }
            Lexeme::Close => drop(open.pop()),
            other => check_syntax(other, lexer)?,
        }
    }
    Ok(())
}

/// Analysts pass in a variation to show a threat, which is harmless unless the king is in check.
pub(super) fn after<V: Variant>(
    position: &Position<V>,
    text: &str,
) -> Result<(Option<Move>, Position<V>), IllegalMove> {
    match position.read_move(text) {
        Err(cause) if cause.reason() == IllegalReason::NullMove && !position.is_check() => {
            let mut next = position.with_turn(!position.turn());
            next.move_number += u32::from(position.turn() == Color::Black);
            Ok((None, next))
        }
        read => read.map(|m| (Some(m), position.play(m))),
    }
}

#[inline]
fn check_syntax(lexeme: Lexeme<'_>, lexer: &Lexer<'_>) -> Result<(), Fault> {
    match lexeme {
        Lexeme::UnclosedComment => Err(Cause::UnclosedComment.at(lexer.last)),
        Lexeme::UnopenedBracket(byte) => Err(Cause::UnopenedBracket(byte.into()).at(lexer.last)),
        _ => Ok(()),
    }
}

/// Adds the position at the fault, unless a variation has given its own.
#[cold]
fn reaching<V: Variant>(mut fault: Fault, position: &Position<V>, plies: usize) -> Fault {
    fault.reached.get_or_insert_with(|| Box::new(Reached { fen: position.to_string(), plies }));
    fault
}

#[cold]
fn illegal<V: Variant>(
    position: &Position<V>,
    word: &[u8],
    in_variation: bool,
    cause: IllegalMove,
) -> Cause {
    let text = decode(word).chars().take(MAX_MOVE_BYTES).collect();
    let (number, turn) = (position.move_number(), position.turn());
    Cause::Move { text, number, turn, in_variation, follows_blank: false, cause }
}
