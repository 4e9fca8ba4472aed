/** The link that gives a friend the other seat: showing it, and accepting it. */

import { link } from "../address.js";
import * as api from "../api.js";
import { byId, find, retell } from "../dom.js";
import { reportTrouble, tellIfSlow } from "../notices.js";
import { forgetToken, keepToken, savedGame } from "./seats.js";
import { moment } from "./standing.js";

/** @import { Color, Game } from "../types.js" */

const RETRY_MS = 2000;

/**
 * @param {Game} game
 * @param {Color | undefined} friend the seat to give away, if there is one
 * @param {boolean} open
 */
export function showInvitation(game, friend, open) {
  const token = friend && savedGame(game.id)?.tokens[friend];
  const address = token && open ? link(`play/${game.id}`, { seat: friend, token }) : "";
  const field = find("invitation-link", HTMLInputElement);
  if (field.value !== address) field.value = address;
  byId("invitation").hidden = !address;
  byId("show-invitation").hidden = !token;
  byId("show-invitation").ariaExpanded = `${open}`;
  retell(
    byId("invitation-expiry"),
    game.aborts_at
      ? `It expires at ${moment(game.aborts_at)}, unless both sides have moved.`
      : "It does not expire while the server keeps the game.",
  );
}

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
    if (!answer.isPassing) return answer.code === "wrong_token";
    if (!signal.aborted) reportTrouble(`${answer.message} Trying again…`);
    await api.pause(RETRY_MS);
  }
  return false;
}
