/** The place in a game that is on the board, and what can be asked about it. */

import { COLORS, inWords } from "../../chess.js";
import { checksIn, pocketsIn } from "../../variants.js";

/** @import { MoveNode } from "../types.js" */
/** @import { State } from "./actions.js" */

/** @type {MoveNode[]} */
const NONE = [];

/** @type {(state: State) => MoveNode[]} */
export const nodesOf = ({ game }) => (game && "nodes" in game && game.nodes) || NONE;

/** @type {(state: State) => string} */
export const variantIn = ({ written }) => written.variant ?? "standard";

/**
 * Chess960 differs only in castling, which is no way out of check but may be part of a mate.
 * @param {State} state
 * @returns {{ judged?: { fen: string }, solved?: { fen: string } }} each absent if it cannot be asked
 */
export function boardsOf(state) {
  const [fen, variant] = [nodesOf(state)[state.place]?.fen, variantIn(state)];
  if (!fen || !["standard", "chess960"].includes(variant)) return {};
  const fields = fen.split(" ");
  if (variant === "standard" || fields[2] === "-") return { judged: { fen }, solved: { fen } };
  return { judged: { fen: fields.toSpliced(2, 1, "-").join(" ") } };
}

/** @type {(state: State) => { fen: string, variant: string, moves: string[] }} the game so far */
export function lineOf(state) {
  const nodes = nodesOf(state);
  /** @type {string[]} */
  const moves = [];
  let node = nodes[state.place];
  // No position repeats across a pass, so the line starts after the last one.
  for (; node?.move; node = nodes[node.parent ?? 0]) moves.push(node.move.uci);
  return { fen: node?.fen ?? "", variant: variantIn(state), moves: moves.reverse() };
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
