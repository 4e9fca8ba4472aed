/** The games that this browser plays in or hosts. Tokens stay here, and out of the address bar. */

import { isStored, onChange, recall, remember } from "./storage.js";

/** @import { Color, Game, Notice, Summary, Tokens } from "./types.js" */

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {Color | "both" | "none"} seat none for a host
 * @property {Tokens} tokens
 * @property {Partial<Record<Color, string>>} [codes] of the invitations that were made here
 * @property {Color[]} [playedAs] the other seats that have been taken in this browser
 * @property {string} [title] until the game has been read
 * @property {number} opened
 * @property {Progress} [progress] as last heard
 * @property {Omit<Summary, "tags">} [summary] likewise
 * @property {Notice[]} [warnings] those that only the game's creation gives
 */

/** @typedef {{ turn?: Color, isTicking?: boolean, result?: string, gone?: boolean }} Progress */

/** Past this many, the oldest of those that have ended are forgotten. */
const KEPT = 100;

/** @returns {SavedGame[]} the last opened first */
export function savedGames() {
  const games = recall("games");
  return Array.isArray(games) ? games : [];
}

/** @type {(id: string) => SavedGame | undefined} */
export const savedGame = (id) => savedGames().find((game) => game.id === id);

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export const onSavedChange = (listener, signal) => onChange("games", listener, signal);

/** @type {() => boolean} false if the browser's storage is forbidden or full */
export const areSeatsStored = () => isStored("games");

/** @type {(game: SavedGame) => boolean} */
export const hasEnded = ({ progress }) => progress !== undefined && progress.turn === undefined;

/**
 * @param {SavedGame | undefined} game
 * @returns {Color[]} the seats that this browser plays, whether or not it still has their tokens
 */
export function ownSeats(game) {
  const { seat = "none", playedAs = [] } = game ?? {};
  if (seat === "both") return ["white", "black"];
  return seat === "none" ? playedAs.slice(-1) : [seat];
}

/**
 * @param {string} id
 * @param {Partial<SavedGame>} changes
 */
export function saveGame(id, changes) {
  /** @type {SavedGame} */
  const game = { id, seat: "none", tokens: {}, ...savedGame(id), ...changes, opened: Date.now() };
  const others = savedGames().filter((other) => other.id !== id);
  const spare = Math.max(others.length + 1 - KEPT, 0);
  const dropped = others.filter(hasEnded).toReversed().slice(0, spare);
  remember("games", [game, ...others.filter((other) => !dropped.includes(other))]);
}

/**
 * Notes how a saved game stands, and leaves its place in the list alone.
 * @param {string} id
 * @param {Game | undefined} game nothing if the server does not have it
 */
export function noteProgress(id, game) {
  const games = savedGames();
  const saved = games.find((other) => other.id === id);
  if (!saved) return;
  const before = JSON.stringify(saved);
  saved.progress = { gone: true };
  if (game) {
    const { white, black, status, result, ply, fen, variant, time_control, created_at, listed } =
      game;
    saved.progress = game.over ? { result } : { turn: game.turn, isTicking: !!game.clock?.running };
    saved.summary = {
      id,
      white,
      black,
      status,
      result,
      ply,
      fen,
      variant,
      time_control,
      created_at,
      listed,
    };
  }
  if (JSON.stringify(saved) !== before) remember("games", games);
}

/**
 * Takes the token of a link. One that is held already stays: no link can take a seat away.
 * @param {string} id
 * @param {Color} seat
 * @param {string} token
 */
export function keepToken(id, seat, token) {
  const saved = savedGame(id);
  if (saved?.tokens[seat]) return;
  const tokens = { ...saved?.tokens, [seat]: token };
  const hasRole = saved?.tokens.arbiter || ownSeats(saved).some((own) => saved?.tokens[own]);
  const playedAs = [...(saved?.playedAs ?? []), seat];
  saveGame(id, hasRole ? { tokens, playedAs } : { tokens, seat });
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
 * One who opens a guest's link and plays is not just trying it, and a host is then no longer neutral.
 * @param {string} id
 * @param {Color} seat
 */
export function notePlayed(id, seat) {
  const { seat: own, playedAs = [] } = savedGame(id) ?? {};
  const isOwn = !own || own === "both" || own === seat;
  if (!isOwn && !playedAs.includes(seat)) saveGame(id, { playedAs: [...playedAs, seat] });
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
