/** Where squares are on the screen: `x` from the left and `y` from the top, each 0 to 7. */

import { COLUMNS } from "../chess.js";

/** @import { Color } from "../types.js" */

/**
 * @param {string} square
 * @param {Color} bottom the side whose first row is nearest
 * @returns {{ x: number, y: number }}
 */
export function placeOf(square, bottom) {
  const x = COLUMNS.indexOf(square.charAt(0));
  const y = 8 - Number(square.charAt(1));
  return bottom === "white" ? { x, y } : { x: 7 - x, y: 7 - y };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Color} bottom
 * @returns {string | undefined} nothing off the board
 */
export function squareAt(x, y, bottom) {
  if (x < 0 || x > 7 || y < 0 || y > 7) return undefined;
  return bottom === "white" ? `${COLUMNS[x]}${8 - y}` : `${COLUMNS[7 - x]}${y + 1}`;
}

/**
 * @param {string} square
 * @returns {string[]} it and its neighbours
 */
export function squaresAround(square) {
  const { x, y } = placeOf(square, "white");
  const steps = [-1, 0, 1];
  return steps.flatMap((down) =>
    steps.flatMap((across) => squareAt(x + across, y + down, "white") ?? []),
  );
}
