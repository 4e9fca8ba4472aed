/** Which puzzles this browser has solved, and whose solutions it has been shown. */

import { recall, remember } from "../../storage.js";

/** @typedef {"solved" | "shown"} PuzzleMark */

const KEPT = 5000;

/** @returns {Record<string, PuzzleMark | undefined>} by FEN */
export const puzzleMarks = () => ({ ...Object(recall("puzzles")) });

/** @type {(fen: string, mark: PuzzleMark) => void} the first mark of a puzzle stays */
export function markPuzzle(fen, mark) {
  const marks = puzzleMarks();
  if (!marks[fen])
    remember("puzzles", Object.fromEntries([...Object.entries(marks), [fen, mark]].slice(-KEPT)));
}
