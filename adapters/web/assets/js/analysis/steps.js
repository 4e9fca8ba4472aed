/** Walking through the solver's moves. */

import * as api from "../api.js";
import { START } from "../chess.js";

/** @import { Move, Position } from "../types.js" */
/** @import { Place, Search } from "./types.js" */

/** A threat and set play are what follows if a side could pass. */
export const PASS = "0000";

/**
 * @param {{ fen: string, moves: string[], variant?: string }} start
 * @param {AbortSignal} signal
 * @returns {Promise<Position>}
 */
export async function positionAfter({ fen, moves, variant }, signal) {
  const pass = moves.indexOf(PASS);
  if (pass < 0) return api.position({ fen, moves, variant }, signal);
  const before = await api.position({ fen, moves: moves.slice(0, pass), variant }, signal);
  const [placement, turn, castling] = before.fen.split(" ");
  const passed = `${placement} ${turn === "w" ? "b" : "w"} ${castling} -`;
  return positionAfter({ fen: passed, moves: moves.slice(pass + 1), variant }, signal);
}

/** @type {(search: Search | undefined) => { fen: string, line: Move[] } | undefined} */
export function proofGame(search) {
  const answer = search?.reachability?.answer;
  const line = answer instanceof api.Problem ? undefined : answer?.line;
  return line && { fen: START, line };
}

/** The board itself is the end of a proof game. @type {(search: Search | undefined) => Place | undefined} */
export function proofEnd(search) {
  const line = proofGame(search)?.line.map(({ uci }) => uci);
  return line && { fen: START, line, moves: line };
}

/**
 * @param {Search | undefined} search
 * @param {string} key
 * @returns {Place | undefined} where the key leads along the line that the visitor is on
 */
export function placeByKey(search, key) {
  const solution = search?.findings.find((finding) => finding.solution?.line.length)?.solution;
  const main = solution && {
    fen: solution.fen,
    moves: [],
    line: solution.line.map(({ uci }) => uci),
  };
  const end = proofEnd(search);
  const visited = [search?.wanted, search?.step].find((it) => it && (end || it.moves.length > 0));
  const from = visited ?? end ?? main;
  if (!from) return undefined;
  const {
    fen,
    moves: { length },
    line,
  } = from;
  const played = {
    ArrowLeft: Math.max(length - 1, 0),
    ArrowRight: length + 1,
    Home: 0,
    End: line.length,
  }[key];
  return played === undefined ? undefined : { fen, line, moves: line.slice(0, played) };
}
