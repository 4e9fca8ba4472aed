/** The public API, which is all that the page knows of the server. Addresses are relative to the page. */

import { ANSWER_MS, asProblem, Problem } from "./http.js";
import { randomText } from "./random.js";
import { localCopy, request, respond } from "./request.js";

export { asProblem, Problem } from "./http.js";
export { pause } from "./request.js";

/** @import { Color, EngineOffer, Filters, Game, Page, Position } from "./types.js" */
/** @import { Question, Reading, Solution, Statistics, Tokens, Verdict } from "./types.js" */

/** An action can be sent again safely, so one attempt at it is given less time. */
const ATTEMPT_MS = 5000;
const SOLVER_SECONDS = 10;
/** A file of every game can be large. */
const DOWNLOAD_MS = 600_000;

/**
 * The idempotency key of each board that was sent and got no verdict. It may have been counted.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/**
 * Each judgement counts once, however many attempts it takes.
 * @param {string} board
 * @returns {Promise<Verdict>}
 */
export async function judge(board) {
  const key = unanswered.get(board) ?? randomText();
  unanswered.set(board, key);
  const options = { body: board, headers: { "Idempotency-Key": key } };
  const answer = await request("checkmate/detector?explain=true", options).catch(asProblem);
  const isRefused = answer instanceof Problem;
  if (!isRefused || !(answer.isPassing || answer.isAboutClient)) unanswered.delete(board);
  if (isRefused) throw answer;
  return answer;
}

/** @type {(ends: { from?: string, to?: string }, signal: AbortSignal) => Promise<Statistics>} */
export const statistics = (ends, signal) =>
  request(`checkmate/stats?${new URLSearchParams({ ...ends, by: "day" })}`, { signal });

/** @type {(ends: { from?: string, to?: string }) => Promise<string>} */
export const statisticsCopy = (ends) =>
  localCopy(`checkmate/stats?${new URLSearchParams({ ...ends, by: "day" })}`, {
    headers: { Accept: "text/csv" },
  });

/**
 * @param {string} text in any format
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>} its one question
 */
export async function read(text, signal) {
  const { questions } = await request("positions/read", { body: text, signal });
  const fault = questions.find((/** @type {object} */ question) => "code" in question);
  if (fault) throw new Problem(fault.status, fault);
  if (questions.length === 1) return questions[0];
  throw new Problem(400, { detail: `This text holds ${questions.length} positions, not one.` });
}

/**
 * @param {object | string} board a document; one that is not JSON goes as it is, to learn why
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
export function solve(board, question, signal) {
  /** @type {(seconds?: number) => Promise<Solution>} */
  const search = (seconds) =>
    request("checkmate/solver", {
      body: typeof board === "string" ? board : { ...board, ...question, seconds },
      patience: ANSWER_MS + SOLVER_SECONDS * 1000,
      signal,
    });
  // A server that allows less time refuses, and is then left to choose.
  return search(SOLVER_SECONDS).catch((error) =>
    asProblem(error).errors[0]?.pointer === "/seconds" ? search() : Promise.reject(error),
  );
}

/** @type {(body: { fen: string, variant?: string, moves: string[] }) => Promise<Position>} */
export const position = (body) => request("positions", { body });

/**
 * @param {Blob} pgn
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<import("./archive/types.js").Contents>}
 */
export const readPgn = (pgn, query, signal) =>
  request(`pgn?${new URLSearchParams(query)}`, { body: pgn, patience: 4 * ANSWER_MS, signal });

/** @type {(fen: string, orientation: Color) => string} */
export const diagramAddress = (fen, orientation) =>
  `positions/diagram.svg?${new URLSearchParams({ fen, orientation })}`;

/** @type {(address: string) => Promise<string>} */
export const diagramCopy = (address) => localCopy(address);

/**
 * It asks for no key, as a guest comes to the lobby too, for the list of their games.
 * @type {() => Promise<{ engines: EngineOffer[] }>}
 */
export const engines = () => request("engines", { quiet: true });

/** @type {(settings: object) => Promise<{ game: Game, tokens: Tokens }>} */
export const createGame = (settings) => request("games", { body: settings });

/** @type {(id: string) => string} */
export const gameAddress = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(id: string, signal?: AbortSignal) => Promise<Game>} */
export const game = (id, signal) => request(gameAddress(id), { signal });

/** @type {(id: string, ply: number, signal: AbortSignal) => Promise<Position>} */
export const gamePosition = (id, ply, signal) =>
  request(`${gameAddress(id)}/positions/${ply}`, { signal });

/**
 * @param {Filters} filters
 * @returns {Filters} with the built-in engine under the server's name for it, in place of the page's
 */
function forServer(filters) {
  const level = filters.player?.match(/^engine,? level (\d+)$/i)?.[1];
  return level ? { ...filters, player: `checkmate level ${level}` } : filters;
}

/**
 * @param {Filters} filters
 * @param {number} limit
 * @param {string | undefined} cursor
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
export function games(filters, limit, cursor, signal) {
  const query = { ...forServer(filters), limit: `${limit}`, ...(cursor && { cursor }) };
  return request(`games?${new URLSearchParams(query)}`, { signal });
}

/** @type {(filters: Filters) => string} */
export const pgnAddress = (filters) =>
  `games?${new URLSearchParams({ format: "pgn", ...forServer(filters) })}`;

/** @type {(filters: Filters) => Promise<string>} */
export const pgnCopy = (filters) => localCopy(pgnAddress(filters), { patience: DOWNLOAD_MS });

/** @type {(token: string) => Record<string, string>} */
const bearing = (token) => ({ Authorization: `Bearer ${encodeURIComponent(token)}` });

/**
 * Sends one action. It carries a version of the game, so it takes effect at most once.
 * @param {{ id: string, version: number }} seen
 * @param {string} token
 * @param {string} action such as `moves` or `offers/draw/accept`
 * @param {string} [move]
 * @returns {Promise<Game>} the game with only its last move
 */
export const act = ({ id, version }, token, action, move) =>
  request(`${gameAddress(id)}/${action}`, {
    headers: { ...bearing(token), Prefer: "return=minimal" },
    body: { version, move },
    patience: ATTEMPT_MS,
  });

/** @type {(id: string, token: string, body: { result: string, note?: string }) => Promise<Game>} */
export const adjudicate = (id, token, body) =>
  request(`${gameAddress(id)}/adjudicate`, { headers: bearing(token), body });

/** @type {(id: string, token: string) => Promise<Game>} */
export const abort = (id, token) =>
  request(`${gameAddress(id)}/abort`, { headers: bearing(token), body: {} });

/** @type {(id: string, token: string, seat: Color) => Promise<{ token: string }>} */
export const reissue = (id, token, seat) =>
  request(`${gameAddress(id)}/tokens/${seat}`, { headers: bearing(token), method: "POST" });

/** @type {(id: string, token: string) => Promise<{ code: string }>} */
export const invite = (id, token) =>
  request(`${gameAddress(id)}/invitations`, { headers: bearing(token), method: "POST" });

/** @type {(id: string, code: string, nonce: string) => Promise<{ seat: Color, token: string }>} */
export const join = (id, code, nonce) =>
  request(`${gameAddress(id)}/join`, { body: { code, nonce }, patience: ATTEMPT_MS });

/** @type {(id: string, token: string) => Promise<unknown>} */
export const deleteGame = (id, token) =>
  respond(gameAddress(id), { headers: bearing(token), method: "DELETE" });
