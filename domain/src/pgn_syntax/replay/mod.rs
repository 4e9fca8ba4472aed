//! Plays a game's movetext. The variant and the processor are chosen once a game, not once a move.

mod variations;

use std::borrow::Cow;

use self::variations::check_variation;
pub(super) use self::variations::{play_or_pass, read_move_or_pass};
use super::error::{Cause, Fault, Reached};
use super::lexer::{Lexeme, Lexer};
use super::text::decode;
use crate::cpu::Cpu;
use crate::variants::KingRule;
use crate::{
    AnyGame, Game, IllegalMove, Language, MAX_MOVE_BYTES, Move, Position, Signs, Variant, with_cpu,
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
    // Where the last variation began. It follows the game only when another does.
    let (mut fork, mut fork_ply) = (*game.start(), 0);
    loop {
        let lexeme = lexer.next_after_plain_moves(
            #[inline(always)]
            |word, checks| match game.position().read_plain_san(cpu, word) {
                Some(m) => (!checks || game.position().is_plain_check(m)) && game.try_push(m),
                None => !checks && castle(game, word),
            },
        );
        match lexeme {
            None => return Ok(()),
            Some(Lexeme::Move(word)) => play_any_word(game, word, lexer)
                .map_err(|cause| illegal(game.position(), word, false, cause).at(lexer.last))?,
            Some(Lexeme::Open) => {
                let ply = game.ply().saturating_sub(1);
                game.replay(&mut fork, std::mem::replace(&mut fork_ply, ply)..ply);
                check_variation(cpu, &fork, ply, lexer)?;
            }
            Some(other) => check_syntax(other, lexer)?,
        }
    }
}

#[inline(never)]
fn castle<V: Variant>(game: &mut Game<V>, word: &[u8]) -> bool {
    game.position().read_plain_castling(word).is_some_and(|m| game.push(m).is_ok())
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

/// Notes a sign of the lexer's last word that the board contradicts. Its move, which follows `ply`
/// others, has led to `position`.
#[inline(never)]
fn check_signs<V: Variant>(
    position: &Position<V>,
    ply: usize,
    played: Move,
    lexer: &mut Lexer<'_>,
) {
    let signs = Signs::of(decode(lexer.read()).trim_end_matches(['!', '?']));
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
