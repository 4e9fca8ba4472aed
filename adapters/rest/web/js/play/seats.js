/** The games that this browser has a seat in. Tokens stay here, and out of the address bar. */

import { recall, remember } from "../storage.js";

/** @import { Color, Tokens } from "../types.js" */

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {Color | "both"} seat
 * @property {Tokens} tokens
 * @property {string} title
 * @property {number} opened
 */

const KEPT = 100;

/** @returns {SavedGame[]} the last opened first */
export function savedGames() {
  const games = recall("games");
  return Array.isArray(games) ? games : [];
}

/** @type {(id: string) => SavedGame | undefined} */
export const savedGame = (id) => savedGames().find((game) => game.id === id);

/**
 * @param {string} id
 * @param {Partial<SavedGame>} changes
 */
export function saveGame(id, changes) {
  const blank = { id, seat: "white", tokens: {}, title: "A game" };
  const game = { ...blank, ...savedGame(id), ...changes, opened: Date.now() };
  remember("games", [game, ...savedGames().filter((other) => other.id !== id)].slice(0, KEPT));
}

/**
 * Takes the token from an invitation. One already held is kept: no link can take a seat away.
 * @param {string} id
 * @param {Color} seat
 * @param {string} token
 */
export function acceptInvitation(id, seat, token) {
  const tokens = savedGame(id)?.tokens;
  if (!tokens?.[seat]) saveGame(id, { seat, tokens: { ...tokens, [seat]: token } });
}

/**
 * @param {string} id
 * @param {Color} seat whose token the server refused
 */
export function forgetToken(id, seat) {
  saveGame(id, { tokens: { ...savedGame(id)?.tokens, [seat]: null } });
}
