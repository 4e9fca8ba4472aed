/** The state of one game of a PGN, and all that can happen to it. */

import { askedSolver, askedVerdict } from "../../analysis/actions.js";
import { shownDocument } from "../../analysis/panel.js";
import { opposite } from "../../chess.js";
import { asNowRead } from "../mended.js";
import { boardsOf } from "./position.js";
import { forward } from "./tree.js";

export * from "../../analysis/actions.js";

/** @import { Analysis } from "../../analysis/types.js" */
/** @import { Problem } from "../../http.js" */
/** @import { Color } from "../../types.js" */
/** @import { Archive, Claim, Entry, Repair } from "../types.js" */

/**
 * @typedef {object} Own
 * @property {Archive} archive
 * @property {import("../selection.js").Selection} selection
 * @property {Entry} written the game as the file has it
 * @property {Repair} [repair] the one that the visitor has chosen
 * @property {Repair[] | Problem} [repairs]
 * @property {Entry | Problem} [game] with its moves, as written or as repaired
 * @property {{ node?: number, ply?: number }} opensAt
 * @property {number} place the index of the move on the board
 * @property {Color} bottom
 * @property {Claim | Problem | "asked"} [claim]
 * @typedef {Analysis & Own} State
 */

/** @type {(state: State, place: number) => State} what was asked about the last place goes */
export const moved = (state, place) => ({
  ...state,
  place,
  judging: undefined,
  search: undefined,
  latest: undefined,
  stressed: undefined,
  claim: undefined,
});

/** @type {(state: State, game: Entry | Problem) => State} a broken game opens at its fault */
export function loaded(state, game) {
  const nodes = ("nodes" in game && game.nodes) || [];
  const fault = "problem" in game ? nodes.findLastIndex(({ fen }) => fen === game.problem.fen) : 0;
  const { node, ply } = state.opensAt;
  const place = node ?? (ply === undefined ? Math.max(fault, 0) : forward(nodes, 0, ply));
  return moved({ ...state, game }, nodes[place] ? place : 0);
}

/** @type {(state: State) => State} */
export const retried = (state) => ({
  ...state,
  game: state.game && "number" in state.game ? state.game : undefined,
  repairs: Array.isArray(state.repairs) ? state.repairs : undefined,
});

/** @type {(state: State, repairs: Repair[] | Problem) => State} */
export function mended(state, repairs) {
  const repair = Array.isArray(repairs) ? asNowRead(state.repair, repairs) : state.repair;
  const next = { ...state, repairs };
  return repair?.pgn === state.repair?.pgn ? next : choseRepair(next, repair);
}

/** @type {(state: State, repair: Repair | undefined) => State} it opens at its first edit */
export const choseRepair = (state, repair) =>
  moved({ ...state, repair, game: undefined, opensAt: { ply: repair?.edits[0]?.ply } }, 0);

/** @type {(state: State) => State} */
export const flipped = (state) => ({ ...state, bottom: opposite(state.bottom) });

/** @type {(state: State) => State} */
export function pressedJudge(state) {
  const board = boardsOf(state).judged;
  return board
    ? askedVerdict({ ...state, claim: undefined }, shownDocument(state, JSON.stringify(board)))
    : state;
}

/** @type {(state: State, moves: number) => State} */
export function pressedSearch(state, moves) {
  const board = boardsOf(state).solved;
  const question = { max_moves: moves };
  return board
    ? askedSolver(
        { ...state, claim: undefined },
        { board, question, isOpen: false, isStated: false },
      )
    : state;
}

/** @type {(state: State, claim: State["claim"]) => State} */
export const claimed = (state, claim) => ({ ...moved(state, state.place), claim });
