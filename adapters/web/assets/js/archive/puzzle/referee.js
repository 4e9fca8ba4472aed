/** Whether a move keeps a puzzle's mate on time, and what the defence answers. The server knows the rules. */

import * as api from "../../api.js";

/** @import { Position } from "../../types.js" */
/** @import { Puzzle } from "../types.js" */

/**
 * @typedef {{ kind: "mate" } | { kind: "wrong" } | { kind: "undecided" } | Progress} Outcome
 * @typedef {{ kind: "right", line: string[], position: Position }} Progress the whole solution as it
 *   now runs, and the position after the defence
 */

const SECONDS = 10;

/**
 * A first move must be one of the keys. Later, any move that mates as soon is right too.
 * @param {{ puzzle: Puzzle, line: string[] }} attempt with a solution that has been followed until this move
 * @param {Position} before
 * @param {Position} after
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function weigh({ puzzle, line }, before, after, signal) {
  if (after.status === "checkmate") return { kind: "mate" };
  const played = after.moves.map(({ uci }) => uci);
  /** @type {(defence: string | undefined) => Promise<Position>} */
  const answerWith = (defence) =>
    api.position({ fen: puzzle.fen, moves: [...played, defence ?? ""] }, signal);
  /** @type {(fen: string, moves: number) => ReturnType<typeof api.solve>} */
  const solve = (fen, moves) => api.solve({ fen }, { max_moves: moves, seconds: SECONDS }, signal);
  if (played.at(-1) === line[played.length - 1])
    return { kind: "right", line, position: await answerWith(line[played.length]) };
  const left = puzzle.mate_in - before.moves.length / 2;
  if (left === 1) return { kind: "wrong" };

  const { keys, keys_complete: complete } =
    played.length === 1
      ? { keys: puzzle.keys, keys_complete: true }
      : await solve(before.fen, left);
  if (!keys.some(({ uci }) => uci === played.at(-1)))
    return complete ? { kind: "wrong" } : { kind: "undecided" };
  // No mate from here is shorter than `left`, so some defence lasts that long.
  for (const { uci: defence } of after.legal_moves) {
    const position = await answerWith(defence);
    const mate = await solve(position.fen, left - 1);
    if (mate.mate_in === left - 1)
      return {
        kind: "right",
        line: [...played, defence, ...mate.line.map(({ uci }) => uci)],
        position,
      };
  }
  return { kind: "undecided" };
}
