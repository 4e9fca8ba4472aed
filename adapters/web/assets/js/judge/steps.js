/** Walking through the solver's moves. */

import * as api from "../api.js";

/** @import { Position } from "../types.js" */

/**
 * Shows the position after some moves in UCI, for the button that was pressed.
 * @typedef {(moves: string[], step: HTMLElement) => void} Visit
 */

/** A threat and set play are what follows if a side could pass. */
export const PASS = "0000";

/**
 * @param {string} fen
 * @param {string[]} moves
 * @param {string} [variant]
 * @returns {Promise<Position>}
 */
export async function positionAfter(fen, moves, variant) {
  const pass = moves.indexOf(PASS);
  if (pass < 0) return api.position({ fen, moves, variant });
  const before = await api.position({ fen, moves: moves.slice(0, pass), variant });
  const [placement, turn, castling] = before.fen.split(" ");
  const passed = `${placement} ${turn === "w" ? "b" : "w"} ${castling} -`;
  return positionAfter(passed, moves.slice(pass + 1), variant);
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} current
 */
export function markStep(panel, current) {
  for (const step of panel.querySelectorAll("button")) step.ariaCurrent = `${step === current}`;
}
