/** The public API, which is all that the page knows of the server. Addresses are relative to the page. */

import { ANSWER_MS, asProblem, Problem } from "./http.js";
import { randomText } from "./random.js";
import { localCopy, request, respond } from "./request.js";

export { asProblem, Problem } from "./http.js";
export { pause, untilAnswered } from "./request.js";

/** @import { Color, Contents, EngineOffer, Filters, Game, Page, Position } from "./types.js" */
/** @import { ProblemDocument, Question, Reading, Solution, Statistics } from "./types.js" */
/** @import { Tokens, Verdict } from "./types.js" */

/** An action can be sent again safely, so one attempt at it is given less time. */
const ATTEMPT_MS = 5000;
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
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function judge(board, signal) {
  const key = unanswered.get(board) ?? randomText();
  unanswered.set(board, key);
  const options = { body: board, headers: { "Idempotency-Key": key }, signal };
  const answer = await request("checkmate/detector?explain=true", options).catch(asProblem);
  const isRefused = answer instanceof Problem;
  if (!isRefused || !answer.mayRetry) unanswered.delete(board);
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
 * @param {string | Blob} body a text in any format
 * @param {AbortSignal} signal
 * @returns {Promise<Contents>}
 */
export async function read(body, signal) {
  /** @type {{ format: string | null, questions: (Reading | ProblemDocument & { status: number })[] }} */
  const { format, questions } = await request("positions/read", { body, signal });
  return {
    format,
    questions: questions.map((entry) =>
      "status" in entry ? new Problem(entry.status, entry) : entry,
    ),
  };
}

/**
 * @param {object} board
 * @param {Question & { seconds: number }} question
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
export function solve(board, question, signal) {
  /** @type {(seconds?: number) => Promise<Solution>} */
  const search = (seconds) =>
    request("checkmate/solver", {
      body: { ...board, ...question, seconds },
      patience: ANSWER_MS + question.seconds * 1000,
      signal,
    });
  // A server that allows less time refuses, and is then left to choose.
  return search(question.seconds).catch((error) =>
    asProblem(error).errors[0]?.pointer === "/seconds" ? search() : Promise.reject(error),
  );
}

/** @type {(body: { fen?: string, variant?: string, moves?: string[] }, signal: AbortSignal) => Promise<Position>} */
export const position = (body, signal) => request("positions", { body, signal });

/**
 * @param {Blob} pgn
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<import("./archive/types.js").Games>}
 */
export const readPgn = (pgn, query, signal) =>
  request(`pgn?${new URLSearchParams(query)}`, { body: pgn, patience: 4 * ANSWER_MS, signal });

/** @type {(pgn: Blob, query: Record<string, string>, signal: AbortSignal) => Promise<import("./archive/types.js").Explored>} */
export const explorePgn = (pgn, query, signal) =>
  request(`pgn/explore?${new URLSearchParams(query)}`, {
    body: pgn,
    patience: 4 * ANSWER_MS,
    signal,
  });

/** @type {(body: object, signal: AbortSignal) => Promise<import("./archive/types.js").Claim>} */
export const claim = (body, signal) => request("positions/claim", { body, signal });

/** @type {(query: { fen: string, variant?: string, orientation: Color }) => string} */
export const diagramAddress = (query) => `positions/diagram.svg?${new URLSearchParams(query)}`;

/** @type {(address: string) => Promise<string>} */
export const diagramCopy = (address) => localCopy(address);

/**
 * It asks for no key, as a guest comes to the lobby too, for the list of their games.
 * @type {(signal: AbortSignal) => Promise<{ engines: EngineOffer[] }>}
 */
export const engines = (signal) => request("engines", { quiet: true, signal });

/** @type {(signal: AbortSignal) => Promise<{ admin: boolean }>} */
export const keyRights = (signal) => request("key", { quiet: true, signal });

/** @type {(settings: object) => Promise<{ game: Game, tokens: Tokens }>} */
export const createGame = (settings) => request("games", { body: settings });

/** @type {(id: string) => string} */
export const gameAddress = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(id: string, signal?: AbortSignal) => Promise<Game>} */
export const game = (id, signal) => request(gameAddress(id), { patience: ATTEMPT_MS, signal });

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

/** @type {(address: string) => Promise<string>} */
export const pgnCopy = (address) => localCopy(address, { patience: DOWNLOAD_MS });

/**
 * An admin's key needs no token beside it.
 * @type {(token: string | null | undefined) => Record<string, string>}
 */
const bearing = (token) => (token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : {});

/** @type {(id: string, token: string, signal: AbortSignal) => Promise<{ seat: Color }>} */
export const seatOf = (id, token, signal) =>
  request(`${gameAddress(id)}/seat`, { headers: bearing(token), patience: ATTEMPT_MS, signal });

/**
 * Sends one action. With a version of the game, it takes effect at most once.
 * @param {{ id: string, version?: number }} seen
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

/** @type {(id: string, token: string | undefined, body: { result: string, note?: string }) => Promise<Game>} */
export const adjudicate = (id, token, body) =>
  request(`${gameAddress(id)}/adjudicate`, { headers: bearing(token), body });

/** @type {(id: string, token: string | undefined) => Promise<Game>} */
export const abort = (id, token) =>
  request(`${gameAddress(id)}/abort`, { headers: bearing(token), body: {} });

/** @type {(id: string, token: string | undefined, seat: Color) => Promise<{ token: string }>} */
export const reissue = (id, token, seat) =>
  request(`${gameAddress(id)}/tokens/${seat}`, { headers: bearing(token), method: "POST" });

/** @type {(id: string, token: string) => Promise<{ code: string }>} */
export const invite = (id, token) =>
  request(`${gameAddress(id)}/invitations`, { headers: bearing(token), method: "POST" });

/** @type {(id: string, code: string, nonce: string) => Promise<{ seat: Color, token: string }>} */
export const join = (id, code, nonce) =>
  request(`${gameAddress(id)}/join`, { body: { code, nonce }, patience: ATTEMPT_MS });

/** @type {(id: string, token: string | undefined) => Promise<unknown>} */
export const deleteGame = (id, token) =>
  respond(gameAddress(id), { headers: bearing(token), method: "DELETE" });

/** @type {(board: object, signal: AbortSignal) => Promise<import("./types.js").Reachability>} in the server's own time */
export const reachability = (board, signal) =>
  request("positions/reachability", { body: board, patience: ANSWER_MS + 60_000, signal });
