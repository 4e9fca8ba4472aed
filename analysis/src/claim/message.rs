//! A ruling in the words that an arbiter would use.

use checkmate_domain::words::listed;
use checkmate_domain::{AnyGame, DrawReason};

use super::Ruling;
use super::near_miss::when;

/// So many occurrences are named, the latest.
const MOST_NAMED: usize = 5;

pub(super) fn verdict(ruling: &Ruling, game: &dyn AnyGame) -> &'static str {
    match () {
        _ if ruling.is_valid() => "The claim is correct, and the game is drawn.",
        _ if ruling.drawn_already.is_some() => "No claim is needed.",
        _ if game.status().is_over() => "Nothing can be claimed.",
        _ => "The claim is wrong.",
    }
}

/// `game` stands where the claim was made, and `judged` after any intended move.
pub(super) fn reasons(ruling: &Ruling, game: &dyn AnyGame, judged: &dyn AnyGame) -> String {
    let (turn, status) = (game.turn(), game.status());
    let drawn = ruling.drawn_already.map(|(ply, reason)| {
        format!("The game was drawn without a claim {}, by {reason}.", when(game, ply))
    });
    let mut said = Vec::new();
    if ruling.is_valid() {
        said.extend(ruling.grounds.iter().map(|ground| match ground {
            DrawReason::FiftyMoves => format!("{} (article 9.3).", quiet_moves(ruling, judged)),
            _ => format!("{} (article 9.2).", repetitions(ruling, judged)),
        }));
        said.extend(drawn);
    } else if let Some(drawn) = drawn {
        return drawn;
    } else if status.is_over() {
        let how = status.name().replace('_', " ");
        return format!("The game has ended by {how}.");
    } else if ruling.by != turn {
        said.push(format!("Only the player to move may claim, and that is {turn}."));
        if !game.grounds_for_claim().is_empty() {
            said.push(format!("{turn} could claim the draw."));
        }
    } else if let (Some((_, san)), Some(_)) = (&ruling.intended, judged.status().winner()) {
        said.push(format!("{san} wins the game."));
    } else {
        said.push(format!("{}, and it takes three times.", repetitions(ruling, judged)));
        said.extend(ruling.near_misses.iter().map(|miss| miss.message.clone()));
        if let Some(missing) = ruling.missing_plies() {
            let (quiet, missing) = (quiet_moves(ruling, judged), plies(missing));
            said.push(format!("{quiet}, so fifty moves are {missing} away."));
        }
        if ruling.intended.is_some() && !game.grounds_for_claim().is_empty() {
            said.push("The claim would have been correct without an intended move.".to_owned());
        }
    }
    if !ruling.is_valid() && ruling.by == turn && !ruling.good_moves.is_empty() {
        let moves = ruling.good_moves.iter().map(|(_, san)| san.clone());
        said.push(format!(
            "A claim would be correct with the intended move {}.",
            listed(moves, "or")
        ));
    }
    if let (Some((_, san)), true) = (&ruling.intended, ruling.must_play) {
        said.push(format!("{turn} must now play {} {san} (article 9.5.3).", ruling.at));
    }
    said.join(" ")
}

fn repetitions(ruling: &Ruling, judged: &dyn AnyGame) -> String {
    let count = ruling.occurrences.len();
    let latest = &ruling.occurrences[count.saturating_sub(MOST_NAMED)..];
    let places = listed(latest.iter().map(|&ply| when(judged, ply)), "and");
    let stands = if ruling.intended.is_some() { "would have stood" } else { "has stood" };
    match count {
        1 => format!("The position {stands} only once, {places}"),
        2 => format!("The position {stands} twice, {places}"),
        3..=MOST_NAMED => format!("The position {stands} {count} times, {places}"),
        _ => format!("The position {stands} {count} times, most lately {places}"),
    }
}

fn quiet_moves(ruling: &Ruling, judged: &dyn AnyGame) -> String {
    let quiet = ruling.quiet_plies.unwrap_or(0);
    match judged.ply().checked_sub(quiet as usize).filter(|&ply| ply > 0) {
        Some(ply) => {
            let last = when(judged, ply);
            let last = last.trim_start_matches("after ");
            match quiet {
                0 => format!("{last} is a capture or a pawn move"),
                _ => format!("The last capture or pawn move was {last}, {} ago", plies(quiet)),
            }
        }
        None => format!("There has been no capture or pawn move for {}", plies(quiet)),
    }
}

fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}
