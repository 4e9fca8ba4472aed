/** This browser's games: how urgent each is, and keeping what is known of them current. */

import * as api from "../api.js";
import { COLORS } from "../chess.js";
import { hasEnded, noteProgress, ownSeats, savedGames } from "../seats.js";
import { playerName } from "../summary.js";

/** @import { SavedGame } from "../seats.js" */

/** The pause between rounds grows with the games, so that a hundred ask no more than two a second. */
const [REFRESH_MS, MS_PER_GAME] = [3000, 500];

/** @type {(game: SavedGame) => boolean} */
export const isRunning = ({ progress }) => progress?.turn !== undefined;

/** @type {(game: SavedGame) => boolean} */
export const isYourMove = (game) =>
  ownSeats(game).some((seat) => seat === game.progress?.turn && game.tokens[seat]);

/** @type {(game: SavedGame) => number} a clock that runs counts for more than a move that can wait */
const urgency = (game) =>
  Number(isRunning(game)) +
  Number(isYourMove(game)) +
  2 * Number(game.progress?.isTicking ?? false);

/** @type {(games: SavedGame[]) => SavedGame[]} */
export const mostUrgentFirst = (games) =>
  games.toSorted((one, other) => urgency(other) - urgency(one));

/**
 * @param {SavedGame} game
 * @returns {string} its players, with the visitor as "You" if they gave no name
 */
export function titleOf(game) {
  const { summary, title = "A game" } = game;
  if (!summary) return title;
  const [own, second] = ownSeats(game);
  const names = COLORS.map((color) =>
    color === own && !second && !summary[color].name ? "You" : playerName(summary, color),
  );
  return names.join(" – ");
}

/**
 * Asks about each game that may still be running, for as long as the view can be seen.
 * @param {(fault: string) => void} tell
 * @param {AbortSignal} signal
 */
export async function keepCurrent(tell, signal) {
  while (!signal.aborted) {
    const open = mostUrgentFirst(savedGames()).filter(
      (game) => !hasEnded(game) || !(game.summary || game.progress?.gone),
    );
    for (const { id } of document.hidden ? [] : open) {
      const answer = await api.game(id, signal).catch(api.asProblem);
      if (signal.aborted) return;
      const failed = answer instanceof api.Problem;
      if (!failed || answer.status === 404) noteProgress(id, failed ? undefined : answer);
      tell(failed && answer.status !== 404 ? answer.message : "");
      if (failed && answer.isPassing) break;
      if (failed) await api.pause(answer.waitMs);
    }
    await api.pause(Math.max(REFRESH_MS, MS_PER_GAME * open.length));
  }
}
