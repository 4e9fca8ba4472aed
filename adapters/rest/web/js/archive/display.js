/** A board that is only looked at. */

import { Board } from "../board/board.js";
import { kingSquares, readPlacement, turnOf } from "../chess.js";
import { byId } from "../dom.js";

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
  const pieces = readPlacement(fen) ?? new Map();
  const check = /[+#]$/.test(move?.san ?? "") ? kingSquares(pieces, turnOf(fen)) : [];
  board.show(pieces, { last: move ? [move.from, move.to] : [], check, ...more }, marks);
}

// A square with the focus would take the arrow keys, which after a click are meant for the moves.
root.addEventListener("mousedown", (event) => event.preventDefault());
