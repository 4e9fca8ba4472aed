//! A game in words, for the terminal.

use checkmate_domain::hosted::{EventKind, HostedGame, Offer};
use checkmate_domain::{Bitboard, Color, DrawReason, Status};
use checkmate_ports::inbound::games::{EventReport, GameView};

use crate::board_drawing;

pub(super) const HELP: &str =
    "Type a move, as e4, Nf3, O-O, e7e8q, e2-e4 or the drop N@f3, or one of:
  moves         list the legal moves
  board         draw the board again
  undo, redo    take your last move back, or play it again
  draw          offer a draw
  claim [MOVE]  claim a draw by repetition or fifty moves
  resign        give up
  fen, pgn      print the position, or the game
  quit          leave the game unfinished";

/// The board, with the last move marked.
pub(super) fn board(game: &HostedGame, bottom: Color) -> String {
    let last = game.game().moves_from(game.game().ply().saturating_sub(1));
    let marked = last.first().map_or(Bitboard::EMPTY, |(played, _)| {
        Bitboard::of(played.from()) | Bitboard::of(played.to())
    });
    board_drawing::draw(&game.game().pieces(), marked, bottom)
        + &board_drawing::state(game.game().pockets(), game.game().checks_left())
}

/// As `12. White (4:05, Black 3:58), in check> `.
pub(super) fn prompt(GameView { game, now_ms, .. }: &GameView) -> String {
    let (number, turn) = (game.game().move_number(), game.game().turn());
    let clock = game.clock_at(*now_ms).map(|clock| {
        let [own, other] = [turn, !turn].map(|side| minutes(clock.remaining_ms[side.index()]));
        format!(" ({own}, {} {other})", !turn)
    });
    let check = if game.status() == Status::Check { ", in check" } else { "" };
    let claim = if game.game().claimable_draws().is_empty() { "" } else { ", may claim a draw" };
    format!("{number}. {turn}{}{check}{claim}> ", clock.unwrap_or_default())
}

fn minutes(ms: i64) -> String {
    format!("{}:{:02}", ms / 60_000, ms / 1000 % 60)
}

/// What a change says that the board does not.
pub(super) fn news(change: &EventReport) -> Option<String> {
    Some(match change.event.what {
        EventKind::Moved(side, _) => format!("{side} plays {}.", change.new_moves.first()?.san),
        EventKind::Declined(side, offer) => format!("{side} declines the {}.", offer.name()),
        EventKind::Accepted(_, Offer::Undo) => "Taken back.".to_owned(),
        EventKind::Accepted(_, Offer::Redo) => "Played again.".to_owned(),
        _ => return None,
    })
}

/// As `1-0: White wins by checkmate.`
pub(super) fn ending(status: Status) -> String {
    let how = match status {
        Status::Checkmate { winner } => format!("{winner} wins by checkmate"),
        Status::Resigned { winner } => format!("{winner} wins by resignation"),
        Status::Timeout { winner } => format!("{winner} wins on time"),
        Status::EngineFailed { winner } => format!("{winner} wins, since the engine failed"),
        Status::IllegalMove { winner } => {
            format!("{winner} wins, since the engine chose an illegal move")
        }
        Status::VariantEnd { winner } => format!("{winner} wins by the variant's own rule"),
        Status::Draw(DrawReason::VariantEnd) => "a draw by the variant's own rule".to_owned(),
        Status::Aborted => "the game is aborted".to_owned(),
        Status::Draw(reason) => format!("a draw by {reason}"),
        _ => format!("a draw by {}", status.name().replace('_', " ")),
    };
    format!("{}: {how}.", status.result())
}
