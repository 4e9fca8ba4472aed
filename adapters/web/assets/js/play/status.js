/** How the game stands, in words. */

import { inWords, opposite } from "../chess.js";
import { html } from "../dom.js";
import { isCapture } from "../mover/highlights.js";
import { headline, note, warningNotes } from "../parts.js";
import { moment } from "../summary.js";
import { piecesIn, titleUnlessStandard, variantOf } from "../variants.js";

/** @import { Color, Game, Notice } from "../types.js" */

const BY_RULING = "by the arbiter’s ruling";
const DRAWS = new Map([
  ["agreement", "by agreement"],
  ["stalemate", "by stalemate"],
  ["insufficient_material", "as neither side has the material to mate"],
  ["dead_position", "as neither side can ever mate"],
  ["threefold_repetition", "by threefold repetition"],
  ["fivefold_repetition", "by fivefold repetition"],
  ["fifty_moves", "by the fifty-move rule"],
  ["seventy_five_moves", "by the seventy-five-move rule"],
  ["timeout_without_mating_chance", "as time ran out against a side that cannot mate"],
  ["resignation_without_mating_chance", "as the side left after a resignation cannot mate"],
  ["engine_failure_without_mating_chance", "as an engine failed against a side that cannot mate"],
  ["adjudicated", BY_RULING],
  ["recorded", "by the rules under which it was played"],
]);

/** @type {(reason: string) => string} */
export const drawnBy = (reason) => DRAWS.get(reason) ?? `(${inWords(reason).toLowerCase()})`;

/**
 * @param {Game} game
 * @param {Color[]} seats those played from this window
 * @param {boolean} isArbiter
 * @returns {{ title: string, heading: HTMLElement }}
 */
export function gameStatus(game, seats, isArbiter) {
  if (game.result_pending) {
    const title = "Working out the result";
    const why = "It is a draw if the other side could never have mated.";
    return { title, heading: headline(`${title}…`, why) };
  }
  const [title, detail] = game.over ? ending(game) : progress(game, seats, isArbiter);
  const color = game.over ? game.winner : game.turn;
  return { title, heading: headline(title, detail, color ? { type: "king", color } : undefined) };
}

/**
 * @param {Game} game
 * @param {Notice[]} fromStart the warnings that came only when the game was created
 * @returns {HTMLElement[]}
 */
export function remarksOn(game, fromStart) {
  return [
    ...(game.note ? [html("p", {}, "The arbiter’s note: ", html("bdi", {}, game.note))] : []),
    ...warningNotes([...(game.moves.length < 2 ? fromStart : []), ...game.warnings]),
    ...(game.aborts_at ? [note(`Both sides must move by ${moment(game.aborts_at)}.`)] : []),
  ];
}

/**
 * @param {Game} game
 * @param {Color[]} seats
 * @param {boolean} isArbiter
 * @returns {[string, string]}
 */
function progress(game, seats, isArbiter) {
  const { turn, status, legal_moves: moves } = game;
  const title = seats.length === 1 && seats[0] === turn ? "Your move" : `${inWords(turn)} to move`;
  const [seat] = seats;
  const role = !seat
    ? `You are ${isArbiter ? "the arbiter" : "watching"}`
    : seats.length > 1
      ? "Both sides play here"
      : `You play ${inWords(seat)}`;
  const mustCapture = variantOf(game).mustCapture && moves.some(isCapture);
  const who = title === "Your move" ? "You" : inWords(turn);
  const duty = mustCapture
    ? `${who} must capture`
    : title + (status === "check" ? ", in check" : "");
  return [duty, [role, titleUnlessStandard(game)].filter(Boolean).join(" · ")];
}

/**
 * @param {Game} game
 * @returns {[string, string]}
 */
function ending(game) {
  const { status, winner, result, ended_by_arbiter, cancelled_by } = game;
  if (cancelled_by)
    return ["Game cancelled", `${inWords(cancelled_by)} called it off before it began.`];
  if (status === "aborted") {
    const why = ended_by_arbiter
      ? "The arbiter stopped it"
      : "The first moves were not made in time";
    return ["Game aborted", `${why}.`];
  }
  if (!winner) return ["Draw", `½–½ ${whyDrawn(game)}`];
  const loser = inWords(opposite(winner));
  const how = {
    checkmate: "by checkmate",
    resigned: `as ${loser} resigned`,
    timeout: `as ${loser} ran out of time`,
    engine_failed: `as ${loser}’s engine failed`,
    illegal_move: `as ${loser}’s engine chose an illegal move`,
    adjudicated: BY_RULING,
    variant_end: variantOf(game).wonBy?.(winner, piecesIn(game.fen)),
  }[status];
  return [`${inWords(winner)} wins`, `${result.replace("-", "–")} ${how ?? ""}`];
}

/**
 * @param {Game} game
 * @returns {string}
 */
function whyDrawn(game) {
  const reason = game.ended_by_arbiter ? game.status : (game.reason ?? game.status);
  const { drawnBy: own, wonBy } = variantOf(game);
  if (reason === "variant_end" && own) return own;
  // Mate is not the only way to win such a variant.
  return wonBy ? drawnBy(reason).replace(/\bmate$/, "win") : drawnBy(reason);
}
