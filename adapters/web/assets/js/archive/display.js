/** A board that is only looked at. */

import { Board } from "../board/board.js";
import { COLORS, inWords, kingSquares, turnOf } from "../chess.js";
import { byId } from "../dom.js";
import { checksIn, piecesIn, pocketsIn } from "../variants.js";

/** @import { Highlights } from "../board/board.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Move } from "../types.js" */

const root = byId("replay-board");
const nothing = () => false;

export const board = new Board(root, "Chessboard. Arrow keys move between its squares.", {
  canLift: nothing,
  lift: nothing,
  drop: nothing,
  choose: nothing,
  key: nothing,
});

/**
 * @param {{ fen: string, move?: Move | null }} position with the move that led to it
 * @param {Mark[]} marks
 * @param {Highlights} more
 */
export function display({ fen, move }, marks = [], more = {}) {
  const pieces = piecesIn(fen);
  const check = /[+#]$/.test(move?.san ?? "") ? kingSquares(pieces, turnOf(fen)) : [];
  board.show(pieces, { last: move ? [move.from, move.to] : [], check, ...more }, marks);
}

/**
 * @param {string} fen
 * @returns {string[]} what a variant keeps beside the board: pockets, or counts of checks
 */
export function besideBoard(fen) {
  const [inHand, checks] = [pocketsIn(fen), checksIn(fen)];
  if (checks) return [`Checks given: White ${checks.white}, Black ${checks.black}`];
  if (!inHand) return [];
  return COLORS.map((side) => {
    const held = inHand.filter(({ color }) => color === side).map(({ type }) => type);
    return `${inWords(side)} holds ${held.join(", ") || "nothing"}`;
  });
}

// A square with the focus would take the arrow keys, which after a click are meant for the moves.
root.addEventListener("mousedown", (event) => event.preventDefault());
