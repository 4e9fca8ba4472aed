/** The public API, which is all that the page knows of the server. Addresses are relative to the page. */

/** @import { Color, EngineOffer, Fault, Game, Position, Solution, Statistics, Tokens, Verdict } from "./types.js" */

const ANSWER_MS = 15_000;
const SOLVER_SECONDS = 10;
/** The waits before an action whose outcome is unknown is sent again. */
const RETRY_MS = [300, 1000, 2000, 4000];

/** A refusal by the server, or the lack of an answer (status 0). */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{ code?: string, detail?: string, errors?: Fault[] }} document
   */
  constructor(status, { code, detail, errors }) {
    super(detail ?? `The server answered with status ${status}.`);
    this.status = status;
    this.code = code ?? "";
    this.errors = errors ?? [];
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
 * @template T
 * @param {string} path
 * @param {{ body?: string | object, token?: string, patience?: number }} options a body makes a POST
 * @returns {Promise<T>}
 */
async function request(path, { body, token, patience = ANSWER_MS } = {}) {
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    body: typeof body === "object" ? JSON.stringify(body) : body,
    headers: token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : {},
    cache: "no-store",
    signal: AbortSignal.timeout(patience),
  }).catch(() => undefined);
  const document = await response?.json().catch(() => undefined);
  if (response && !response.ok) throw new Problem(response.status, document ?? {});
  if (document === undefined) throw new Problem(0, { detail: "The server did not answer." });
  return document;
}

/** @type {(board: string) => Promise<Verdict>} */
export const judge = (board) => request("checkmate/detector?explain=true", { body: board });

/** @type {() => Promise<Statistics>} */
export const statistics = () => request("checkmate/stats");

/** @type {(fen: string, maxMoves: number) => Promise<Solution>} */
export const solve = (fen, maxMoves) =>
  request("checkmate/solver", {
    body: { fen, max_moves: maxMoves, seconds: SOLVER_SECONDS },
    patience: ANSWER_MS + SOLVER_SECONDS * 1000,
  });

/** @type {(body: { fen: string, variant?: string, moves: string[] }) => Promise<Position>} */
export const position = (body) => request("positions", { body });

/** @type {(fen: string, orientation: Color) => string} */
export const diagramAddress = (fen, orientation) =>
  `positions/diagram.svg?${new URLSearchParams({ fen, orientation })}`;

/** @type {() => Promise<{ engines: EngineOffer[] }>} */
export const engines = () => request("engines");

/** @type {(settings: object) => Promise<{ game: Game, tokens: Tokens }>} */
export const createGame = (settings) => request("games", { body: settings });

/** @type {(id: string) => string} */
export const gameAddress = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(id: string) => Promise<Game>} */
export const game = (id) => request(gameAddress(id));

/**
 * Acts in a game. The action carries the game's version, so sending it again plays it at most once.
 * @param {Game} seen the game as the player saw it
 * @param {string} token
 * @param {string} action such as `moves` or `offers/draw/accept`
 * @param {string} [move]
 * @returns {Promise<Game>}
 */
export async function act({ id, version }, token, action, move) {
  /** @type {() => Promise<Game>} */
  const send = () => request(`${gameAddress(id)}/${action}`, { token, body: { version, move } });
  for (const wait of RETRY_MS) {
    try {
      return await send();
    } catch (error) {
      const { status } = asProblem(error);
      if (status !== 0 && status < 502) throw error;
      await pause(wait);
    }
  }
  return send();
}
