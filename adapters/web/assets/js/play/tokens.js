/** Finding out whether a seat's token works: one from a link, or one that may have been replaced. */

import * as api from "../api.js";
import { COLORS } from "../chess.js";
import { reportTrouble, tellIfSlow } from "../notices.js";
import { forgetToken, keepToken, savedGame } from "./seats.js";

/** @import { Color, Game } from "../types.js" */

const RETRY_MS = 2000;

/**
 * Saves the token, and drops any that the server refuses, such as one from a link that was cut off.
 * @param {string} id
 * @param {Color} seat
 * @param {string} token
 * @param {AbortSignal} signal
 */
export async function acceptInvitation(id, seat, token, signal) {
  // Saved before the server is asked, since it is no longer in the address.
  keepToken(id, seat, token);
  const held = savedGame(id)?.tokens[seat] ?? token;
  if (!(await isRefused(id, held, signal))) return;
  forgetToken(id, seat, held);
  if (held !== token) await acceptInvitation(id, seat, token, signal);
}

/**
 * Told from two states, since a page that polls or was closed never hears the event itself.
 * @param {Game | undefined} before nothing for the game as it began
 * @param {Game} after
 * @returns {boolean} whether it has changed more often than its moves and offers account for
 */
export function mayHaveReissued(before, after) {
  const changes = after.version - (before?.version ?? 1);
  const moves = Math.max(after.ply - (before?.ply ?? 0), 0);
  const offered = before && JSON.stringify(before.offers) !== JSON.stringify(after.offers);
  return !after.over && changes > moves + (offered ? 1 : 0);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function dropReplacedTokens(id, signal) {
  for (const seat of COLORS) {
    const token = savedGame(id)?.tokens[seat];
    if (token && (await isRefused(id, token, signal))) forgetToken(id, seat, token);
  }
}

/**
 * No game has version 0, so this action changes nothing: only the kind of refusal matters.
 * @param {string} id
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
async function isRefused(id, token, signal) {
  while (!signal.aborted) {
    const asked = api.act({ id, version: 0 }, token, "offers/redo/decline");
    const answer = await tellIfSlow(asked).catch(api.asProblem);
    if (!(answer instanceof api.Problem)) break;
    if (!answer.isPassing && !answer.waitMs) return answer.code === "wrong_token";
    if (!signal.aborted) reportTrouble(answer.whileRetrying);
    await api.pause(Math.max(RETRY_MS, answer.waitMs));
    reportTrouble("");
  }
  return false;
}
