/** Mends wrong scoresheets. Its answers are the API's documents. */

import { guarded } from "./errors.js";
import * as rules from "./generated/rules.js";

/** @import { Warning } from "./answers.js" */

/** @typedef {{ply: number, written: string | null, meant: string | null, slip: string}} Edit */
/** @typedef {{edits: Edit[], message: string, fen: string, clear: boolean, pgn: string, unmended_pgn?: string}} Repair */

/**
 * A broken game has a `problem`. A legal one has `fen`, and `repairs` if a warning shows a slip.
 * @typedef {object} MendedGame
 * @property {number} number
 * @property {number} line
 * @property {Record<string, string>} tags
 * @property {string} pgn The game to keep: mended if that is sure, and else as far as it is legal.
 * @property {{code: string, detail: string, move?: string, fen?: string, ply?: number, repairs: Repair[]}} [problem]
 * @property {string} [variant]
 * @property {string} [fen]
 * @property {Warning[]} [warnings]
 * @property {Repair[]} [repairs]
 */

/**
 * Finds the repairs of each game of a PGN text that has a slip.
 * @param {string} pgn
 * @param {{against?: string, endsIn?: string, language?: string}} options
 *   The opponents' scoresheets as PGN, the final position, and the language of the piece letters.
 * @returns {MendedGame[]}
 */
export function mend(pgn, { against = "", endsIn, language = "en" } = {}) {
  const fen = endsIn === undefined ? undefined : String(endsIn);
  return JSON.parse(guarded(() => rules.mend(String(pgn), String(against), fen, String(language))));
}
