/** The games that this browser plays in or hosts. Tokens stay here, and out of the address bar. */

import { fragment } from "../address.js";
import { recall, remember } from "../storage.js";

/** @import { Color, Notice, Tokens } from "../types.js" */

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {Color | "both" | "none"} seat none for a host
 * @property {Tokens} tokens
 * @property {Partial<Record<Color, string>>} [codes] of the invitations that were made here
 * @property {Color[]} [playedAs] the seats that a host has played all the same
 * @property {string} title
 * @property {number} opened
 * @property {Progress} [progress] as last heard
 * @property {Notice[]} [warnings] those that only the game's creation gives
 */

/** @typedef {{ turn?: Color, result?: string, gone?: boolean }} Progress one of the three */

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
 * @returns {string} the fragment that opens the game, at this browser's seat if it has one
 */
export function addressOfGame(id) {
  const seat = savedGame(id)?.seat ?? "none";
  return fragment(`play/${id}`, seat === "none" ? {} : { seat });
}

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
 * Notes how a saved game stands, and leaves its place in the list alone.
 * @param {string} id
 * @param {import("../types.js").Game | undefined} game nothing if the server does not have it
 */
export function noteProgress(id, game) {
  /** @type {Progress} */
  const progress = !game
    ? { gone: true }
    : game.over
      ? { result: game.result }
      : { turn: game.turn };
  const games = savedGames();
  const saved = games.find((other) => other.id === id);
  if (!saved || JSON.stringify(saved.progress) === JSON.stringify(progress)) return;
  saved.progress = progress;
  remember("games", games);
}

/**
 * Takes a token, unless one is held already: no link can take a seat away.
 * @param {string} id
 * @param {Color} seat
 * @param {string} token
 */
export function keepToken(id, seat, token) {
  const tokens = savedGame(id)?.tokens;
  if (!tokens?.[seat]) saveGame(id, { seat, tokens: { ...tokens, [seat]: token } });
}

/** @type {(id: string, seat: Color, token: string) => void} */
export const replaceToken = (id, seat, token) =>
  saveGame(id, {
    tokens: { ...savedGame(id)?.tokens, [seat]: token },
    codes: { ...savedGame(id)?.codes, [seat]: undefined },
  });

/** @type {(id: string, seat: Color, code: string) => void} */
export const keepCode = (id, seat, code) =>
  saveGame(id, { codes: { ...savedGame(id)?.codes, [seat]: code } });

/**
 * A host who opens a player's link and plays is no longer neutral.
 * @param {string} id
 * @param {Color} seat
 */
export function notePlayed(id, seat) {
  const { seat: own, playedAs = [] } = savedGame(id) ?? {};
  if (own === "none" && !playedAs.includes(seat)) saveGame(id, { playedAs: [...playedAs, seat] });
}

/**
 * A game with no token left is forgotten too.
 * @param {string} id
 * @param {Color} seat
 * @param {string} refused another tab may have saved a better token meanwhile, which stays
 */
export function forgetToken(id, seat, refused) {
  const held = savedGame(id)?.tokens;
  if (held?.[seat] !== refused) return;
  const tokens = { ...held, [seat]: null };
  if (Object.values(tokens).some(Boolean)) saveGame(id, { tokens });
  else forgetGame(id);
}

/** @param {string} id */
export function forgetGame(id) {
  const others = savedGames().filter((game) => game.id !== id);
  remember("games", others);
}
