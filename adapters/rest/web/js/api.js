/** The public API, which is all that the page knows of the server. Addresses are relative to the page. */

import { problemInWords } from "./wording.js";

/** @import { Color, EngineOffer, Filters, Game, Page, Position } from "./types.js" */
/** @import { Solution, Statistics, Tokens, Verdict } from "./types.js" */

const ANSWER_MS = 15_000;
/** An action can be sent again safely, so one attempt at it is given less time. */
const ATTEMPT_MS = 5000;
const SOLVER_SECONDS = 10;

/** A refusal by the server, or the lack of an answer (status 0). Its message is for people. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {import("./wording.js").ProblemDocument} document
   */
  constructor(status, document = {}) {
    super(problemInWords(status, document));
    this.status = status;
    this.code = document.code ?? "";
    this.errors = document.errors ?? [];
  }

  /** @returns {boolean} whether the same request may fare better later */
  get isPassing() {
    return this.status === 0 || this.status >= 502;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem} anything else is a fault of the page, and is thrown on
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @typedef {object} Options
 * @property {string | object} [body] makes it a POST
 * @property {Record<string, string>} [headers]
 * @property {number} [patience] in milliseconds
 * @property {AbortSignal} [signal]
 */

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Response>} only one that tells of success
 */
async function respond(path, { body, headers, patience = ANSWER_MS, signal } = {}) {
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    body: typeof body === "object" ? JSON.stringify(body) : body,
    headers,
    cache: "no-store",
    signal: AbortSignal.any([AbortSignal.timeout(patience), ...(signal ? [signal] : [])]),
  }).catch(() => undefined);
  if (!response) throw new Problem(0);
  if (response.ok) return response;
  throw new Problem(response.status, (await response.json().catch(() => undefined)) ?? {});
}

/**
 * @template T
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
async function request(path, options) {
  const response = await respond(path, options);
  return response.json().catch(() => Promise.reject(new Problem(0)));
}

/** @type {(board: string) => Promise<Verdict>} */
export const judge = (board) => request("checkmate/detector?explain=true", { body: board });

/** @type {(ends: { from?: string, to?: string }, signal: AbortSignal) => Promise<Statistics>} */
export const statistics = (ends, signal) =>
  request(`checkmate/stats?${new URLSearchParams({ ...ends, by: "day" })}`, { signal });

/**
 * @param {object | string} board a document; one that is not JSON goes as it is, to learn why
 * @param {number} maxMoves
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
export function solve(board, maxMoves, signal) {
  /** @type {(seconds?: number) => Promise<Solution>} */
  const search = (seconds) =>
    request("checkmate/solver", {
      body: typeof board === "string" ? board : { ...board, max_moves: maxMoves, seconds },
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

/** @type {(fen: string, orientation: Color) => string} */
export const diagramAddress = (fen, orientation) =>
  `positions/diagram.svg?${new URLSearchParams({ fen, orientation })}`;

/** @type {(address: string) => Promise<string>} */
export const diagram = async (address) => (await respond(address)).text().catch(() => "");

/** @type {() => Promise<{ engines: EngineOffer[] }>} */
export const engines = () => request("engines");

/** @type {(settings: object) => Promise<{ game: Game, tokens: Tokens }>} */
export const createGame = (settings) => request("games", { body: settings });

/** @type {(id: string) => string} */
export const gameAddress = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(id: string, signal?: AbortSignal) => Promise<Game>} */
export const game = (id, signal) => request(gameAddress(id), { signal });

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
    headers: { Authorization: `Bearer ${encodeURIComponent(token)}`, Prefer: "return=minimal" },
    body: { version, move },
    patience: ATTEMPT_MS,
  });
