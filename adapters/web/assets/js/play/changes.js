/** Working out a game from the one that is known and what the server tells of it. */

import { inWords, opposite } from "../chess.js";

/** @import { Color, Game, Message, Offer } from "../types.js" */

/**
 * @param {Game} game
 * @param {Message} change
 * @returns {Game | undefined} nothing if the change does not follow on from this game
 */
export function afterChange(game, change) {
  if (change.version !== game.version + 1 || !change.new_moves) return undefined;
  // A change says nothing about the time control, whose warning still holds.
  const lasting = game.warnings.filter(({ code }) => code.includes("time_control"));
  return {
    ...game,
    // A change is the ruling, or has overtaken it.
    result_pending: false,
    ...change,
    moves: [...game.moves, ...change.new_moves].slice(0, change.ply),
    warnings: [...lasting, ...(change.warnings ?? [])],
  };
}

/**
 * @param {Game} game
 * @param {Game} answer to an action, which has only the last move
 * @returns {Game | undefined} nothing if the answer does not follow on from this game
 */
export function afterAnswer(game, answer) {
  const moves = [...game.moves.slice(0, Math.max(answer.ply - 1, 0)), ...answer.moves];
  const followsOn = answer.version === game.version + 1 && moves.length === answer.ply;
  return followsOn ? { ...answer, moves } : undefined;
}

/** @type {(before: Game, after: Game, count?: number) => boolean} whether its first moves still stand */
export const keepsMoves = (before, after, count) =>
  before.moves
    .slice(0, count)
    .every((move, index) => move.played_at === after.moves[index]?.played_at);

/** @type {(before: Game, after: Game) => boolean} */
export const offersDiffer = (before, after) =>
  JSON.stringify(before.offers) !== JSON.stringify(after.offers);

/**
 * Told from two states, since a page that polls never hears the event itself.
 * @param {Game} before
 * @param {Game} after
 * @returns {boolean} whether it has changed more often than its moves and offers account for
 */
export function mayHaveReissued(before, after) {
  const moves = Math.max(after.ply - before.ply, 0);
  return (
    !after.over && after.version - before.version > moves + (offersDiffer(before, after) ? 1 : 0)
  );
}

/** @type {[Offer, string][]} */
const REQUESTS = [
  ["draw", "the draw"],
  ["undo", "to take the move back"],
  ["redo", "to redo the move"],
];

/**
 * Likewise told from two states.
 * @param {Game} before
 * @param {Game} after
 * @param {Color[]} seats
 * @returns {string | undefined} the news, if an offer by one of these seats was turned down
 */
export function declinedOffer(before, after, seats) {
  if (after.over || !keepsMoves(before, after)) return undefined;
  const moved = after.moves.length > before.moves.length;
  for (const [offer, words] of REQUESTS) {
    const asker = before.offers[offer];
    if (!asker || after.offers[offer] || !seats.includes(asker)) continue;
    // New moves may be the redo itself.
    if (offer === "redo" && moved) continue;
    return `${inWords(opposite(asker))} declined ${words}${moved ? " by moving" : ""}.`;
  }
  return undefined;
}
