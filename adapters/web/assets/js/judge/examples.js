/** Positions to start from. */

import { START } from "../chess.js";

export const FIRST_EXAMPLE = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR";

/** @type {[name: string, fen: string][]} */
export const EXAMPLES = [
  ["Starting position", START],
  ["Scholar’s mate", FIRST_EXAMPLE],
  ["Smothered mate", "r5rk/pp3Npp/8/8/8/8/PP3PPP/6K1"],
  ["Mate by a pin", "r1bqkb1r/pp1npppp/2pN1n2/8/3P4/8/PPP1QPPP/R1B1KBNR"],
  ["Check, with ways out", "r1bqk2r/ppp2ppp/3b1n2/1B1p4/3P4/2N5/PPP2PPP/R1BQK1NR"],
  ["Stalemate", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"],
  ["Puzzle: mate in 2", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"],
  ["An invalid board", "8/8/8/3kK3/8/8/8/R7"],
];
