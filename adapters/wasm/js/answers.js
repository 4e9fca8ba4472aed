/** The detector, the solver and claims. Their answers are the API's documents. */

import { guarded } from "./errors.js";
import * as rules from "./generated/rules.js";

/** @import { Chess } from "./chess.js" */

/** @typedef {string | Record<string, unknown>} BoardInput A FEN or EPD, or a board document or its JSON. */
/** @typedef {{code: string, message: string}} Warning */
/** @typedef {{type: string, color: "white" | "black", position: {row: number, column: string}}} PlacedPiece */
/** @typedef {{uci: string, san: string, from: string, to: string, promotion: string | null}} NamedMove */
/** @typedef {NamedMove & {mate_in?: number, replies: Branch[], threats?: Branch[], refutation?: NamedMove}} Branch */

/**
 * @typedef {object} Verdict
 * @property {boolean} checkmate
 * @property {"white" | "black" | null} winner
 * @property {"checkmate" | "check" | "stalemate" | "active"} status
 * @property {PlacedPiece[]} attackers
 * @property {string} fen
 * @property {Warning[]} warnings
 * @property {string} [id]
 * @property {{summary: string, sentences: string[], patterns: string[]} & Record<string, unknown>} [explanation]
 */

/**
 * @typedef {object} Solution
 * @property {"mate" | "mated" | "no_mate" | "undecided"} result
 * @property {number | null} mate_in
 * @property {(NamedMove & {mate_in: number})[]} keys
 * @property {boolean} keys_complete
 * @property {NamedMove[]} line
 * @property {number} no_mate_within
 * @property {number} max_moves
 * @property {string} [twin]
 * @property {Solution[]} [twins]
 * @property {string} fen
 * @property {Warning[]} warnings
 * @property {boolean} [shortest]
 * @property {NamedMove[][]} [solutions]
 * @property {Branch[]} [tree]
 * @property {Branch[]} [tries]
 * @property {Branch[]} [set_play]
 * @property {number} [stated_mate_in]
 * @property {Warning[]} [flaws]
 * @property {string} [id]
 */

/**
 * @typedef {object} Reachability
 * @property {"reachable" | "unreachable" | "undecided"} result
 * @property {NamedMove[]} [line]
 * @property {string} [pgn]
 * @property {{code: string, message: string, squares: string[]}} [reason]
 * @property {string} fen
 * @property {Warning[]} warnings
 * @property {string} [id]
 */

/**
 * @typedef {object} Ruling
 * @property {boolean} valid
 * @property {("threefold_repetition" | "fifty_moves")[]} grounds
 * @property {string | null} drawn_already
 * @property {string} reasons
 * @property {string} message
 * @property {string} at
 * @property {"white" | "black"} turn
 * @property {"white" | "black"} by
 * @property {NamedMove | null} intended
 * @property {boolean} must_play
 * @property {string} fen
 * @property {number[]} occurrences
 * @property {{ply: number, differences: string[], message: string}[]} near_misses
 * @property {number | null} quiet_plies
 * @property {number | null} missing_plies
 * @property {NamedMove[]} good_moves
 * @property {Warning[]} warnings
 */

/** A board or a question that has no answer. */
export class ProblemError extends Error {
  /** @param {string} document */
  constructor(document) {
    /** @type {{code: string, detail: string, errors?: {code: string}[]}} */
    const problem = JSON.parse(document);
    super(problem.detail);
    /** The API's document. */
    this.problem = problem;
  }
}

/** @param {BoardInput} board */
function toJson(board) {
  if (typeof board !== "string") return JSON.stringify(board ?? null);
  const isJson = board.trimStart().startsWith("{");
  return isJson ? board.replace(/\r\n?/g, "\n") : JSON.stringify({ fen: board });
}

/** @param {() => string} call */
function ask(call) {
  return JSON.parse(guarded(call, (text) => new ProblemError(text)));
}

/**
 * Says whether a board is checkmate, who wins and by which pieces.
 * @param {BoardInput} board
 * @param {boolean | {explain?: boolean}} options
 * @returns {Verdict}
 */
export function detect(board, options = {}) {
  return ask(() =>
    rules.detect(toJson(board), options === true || Boolean(Object(options).explain)),
  );
}

/**
 * Finds the shortest forced mate and its keys, within 3 moves and 10 seconds unless told otherwise.
 * @param {BoardInput} board
 * @param {number | {maxMoves?: number, stipulation?: string, any?: boolean, tree?: boolean, seconds?: number, variant?: string, solutions?: number, knight?: string}} options
 * @returns {Solution}
 */
export function solve(board, options = {}) {
  const { maxMoves, ...others } = typeof options === "number" ? { maxMoves: options } : options;
  return ask(() => rules.solve(toJson(board), JSON.stringify({ max_moves: maxMoves, ...others })));
}

/**
 * Finds a game that reaches a position, or why there is none, within 10 seconds unless told otherwise.
 * @param {BoardInput} board
 * @param {{seconds?: number}} options
 * @returns {Reachability}
 */
export function reachability(board, options = {}) {
  return ask(() => rules.reachability(toJson(board), options.seconds));
}

/**
 * Rules on a claim of threefold repetition or fifty moves, in a game or after some moves.
 * @param {Chess | string | string[]} game
 * @param {{at?: string | number, by?: "white" | "black" | "w" | "b", intends?: string, fen?: string, variant?: string}} options
 *   `fen` and `variant` say where moves start. A game has its own.
 * @returns {Ruling}
 */
export function claim(game, options = {}) {
  if (typeof game !== "string" && !Array.isArray(game)) {
    const played = game.history({ verbose: true });
    const start = { fen: played[0]?.before ?? game.fen(), variant: game.variant() };
    const moves = played.map((move) => move.san);
    return claim(moves, { ...options, ...start });
  }
  const { fen, variant, at, by, intends } = options;
  const [moves, text] = [[game].flat().join(" "), (/** @type {unknown} */ it) => String(it ?? "")];
  return ask(() => rules.claim(moves, text(fen), text(variant), text(at), text(by), text(intends)));
}
