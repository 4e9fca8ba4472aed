/** Getting a seat's token from a link, and finding out whether one has been replaced. */

import * as api from "../api.js";
import { COLORS } from "../chess.js";
import { reportTrouble, tellIfSlow } from "../notices.js";
import { randomText } from "../random.js";
import { recall, remember } from "../storage.js";
import { forgetToken, keepToken, savedGame } from "./seats.js";

/** @import { Color, Game } from "../types.js" */

const RETRY_MS = 2000;

/**
 * Trades an invitation's code for a token. A browser that has the seat leaves the code unused, so
 * that a host may try a link before sending it.
 * @param {string} id
 * @param {Color} seat
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function acceptInvitation(id, seat, code, signal) {
  await dropReplacedTokens(id, signal);
  if (savedGame(id)?.tokens[seat]) return;
  const guest = await untilAnswered(() => api.join(id, code, nonce()), signal);
  if (guest && !(guest instanceof api.Problem)) keepToken(id, guest.seat, guest.token);
}

/** @returns {string} this browser's secret, with which it can open a link again if an answer is lost */
function nonce() {
  if (!recall("nonce")) remember("nonce", randomText());
  return `${recall("nonce")}`;
}

/**
 * Saves the token, and drops any that the server refuses, such as one from a link that was cut off.
 * @param {string} id
 * @param {Color} seat
 * @param {string} token
 * @param {AbortSignal} signal
 */
export async function acceptToken(id, seat, token, signal) {
  // Saved before the server is asked, since it is no longer in the address.
  keepToken(id, seat, token);
  const held = savedGame(id)?.tokens[seat] ?? token;
  if (!(await isRefused(id, held, signal))) return;
  forgetToken(id, seat, held);
  if (held !== token) await acceptToken(id, seat, token, signal);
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
  const ask = () => api.act({ id, version: 0 }, token, "offers/redo/decline");
  const answer = await untilAnswered(ask, signal);
  return answer instanceof api.Problem && answer.code === "wrong_token";
}

/**
 * Repeats a request for as long as the server is away or busy.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {AbortSignal} signal
 * @returns {Promise<T | api.Problem | undefined>} nothing once the signal is aborted
 */
export async function untilAnswered(ask, signal) {
  while (!signal.aborted) {
    const answer = await tellIfSlow(ask()).catch(api.asProblem);
    if (!(answer instanceof api.Problem) || (!answer.isPassing && !answer.waitMs)) return answer;
    if (!signal.aborted) reportTrouble(answer.whileRetrying);
    await api.pause(Math.max(RETRY_MS, answer.waitMs));
    reportTrouble("");
  }
  return undefined;
}
