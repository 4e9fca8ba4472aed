/** Whether a move keeps a puzzle's mate on time, and what the defence answers. The server knows the rules. */

import * as api from "../api.js";

/** @import { Position } from "../types.js" */
/** @import { Puzzle } from "./types.js" */

/**
 * @typedef {{ kind: "mate" | "wrong" | "undecided" }} Ending
 * @typedef {{ kind: "right", line: string[] }} Progress `line` is the whole solution as it now runs
 */

/** @type {(puzzle: Puzzle, moves: string[]) => Promise<Position>} */
export const positionAfter = ({ fen }, moves) => api.position({ fen, moves });

/**
 * Only the first move is known to be the only one. Later, any move that mates as soon is right too.
 * @param {Puzzle} puzzle
 * @param {string[]} line a solution, in UCI, that has been followed until this move
 * @param {Position} before
 * @param {Position} after
 * @param {AbortSignal} signal
 * @returns {Promise<Ending | Progress>}
 */
export async function weigh(puzzle, line, before, after, signal) {
  if (after.status === "checkmate") return { kind: "mate" };
  const played = after.moves.map(({ uci }) => uci);
  if (played.at(-1) === line[played.length - 1]) return { kind: "right", line };
  const left = puzzle.mate_in - before.moves.length / 2;
  if (played.length === 1 || left === 1) return { kind: "wrong" };

  const { keys, keys_complete: complete } = await api.solve(
    { fen: before.fen },
    { max_moves: left },
    signal,
  );
  if (!keys.some(({ uci }) => uci === played.at(-1)))
    return { kind: complete ? "wrong" : "undecided" };
  // No mate from here is shorter than `left`, so some defence lasts that long.
  for (const defence of after.legal_moves) {
    const { fen } = await positionAfter(puzzle, [...played, defence.uci]);
    const mate = await api.solve({ fen }, { max_moves: left - 1 }, signal);
    if (mate.mate_in === left - 1)
      return { kind: "right", line: [...played, defence.uci, ...mate.line.map(({ uci }) => uci)] };
  }
  return { kind: "undecided" };
}
