/** The squares that a game's position lights up. */

import { squaresAround } from "../board/geometry.js";
import { kingSquares } from "../chess.js";
import { checksIn, variantOf } from "../variants.js";

/** @import { Move, Pieces, Position } from "../types.js" */

/**
 * A square, or for a drop the place in the pocket.
 * @type {(move: Move) => string}
 */
export const sourceOf = (move) => move.uci.slice(0, 2);

/**
 * The square to put the piece on. For castling in Chess960 that is the rook's, as in UCI.
 * @type {(move: Move) => string}
 */
export const targetOf = (move) => move.uci.slice(2, 4);

/** @type {(move: Move) => boolean} */
export const isCapture = (move) => move.san.includes("x");

/**
 * @param {Position} position
 * @returns {string | undefined} the square on which the last move exploded
 */
export function explosionIn(position) {
  const last = position.moves.at(-1);
  return last && variantOf(position).explodes && isCapture(last) ? last.to : undefined;
}

/**
 * @param {Position} position
 * @param {Pieces} pieces
 * @returns {import("../board/types.js").Highlights}
 */
export function highlightsOf(position, pieces) {
  const [last, explosion] = [position.moves.at(-1), explosionIn(position)];
  return {
    last: last && [sourceOf(last), last.to],
    check: isCheck(position) ? kingSquares(pieces, position.turn) : [],
    goal: variantOf(position).goal,
    blast: explosion ? squaresAround(explosion) : [],
  };
}

/**
 * A game that ends in another way keeps the check of its last move. But `#` also marks a variant's
 * own win, which is a check only where checks are counted.
 * @type {(position: Position) => boolean}
 */
const isCheck = ({ status, moves, fen }) =>
  status.startsWith("check") ||
  (status === "variant_end" && checksIn(fen) !== undefined) ||
  (moves.at(-1)?.san.endsWith("+") ?? false);
