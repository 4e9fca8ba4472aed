/** The state of the explorer, and all that can happen to it. */

import { opposite } from "../../chess.js";
import { handle } from "../../mover/hand.js";

/** @import { Gesture } from "../../board/types.js" */
/** @import { Problem } from "../../http.js" */
/** @import { Hand } from "../../mover/hand.js" */
/** @import { Color, Position } from "../../types.js" */
/** @import { Selection } from "../selection.js" */
/** @import { Archive, Explored } from "../types.js" */
/** @import { Line } from "./address.js" */

/**
 * @typedef {object} State
 * @property {Archive} archive
 * @property {Selection} selection
 * @property {Line} line with the moves that have been taken back
 * @property {number} ply how many of its moves are to be on the board
 * @property {{ moves: string, position: Position, explored: Explored }} [shown] the last answer, and the moves that it is for
 * @property {Problem} [fault] why the wanted position has none
 * @property {Hand} hand
 * @property {Color} bottom
 */

/** @type {(state: State) => string} */
export const wantedMoves = ({ line, ply }) => line.moves.slice(0, ply).join(" ");

/** @type {(state: State) => State["shown"]} the answer, if it is for the wanted position */
export const current = (state) =>
  state.shown?.moves === wantedMoves(state) ? state.shown : undefined;

/** @type {(state: State, ply: number) => State} */
const wentTo = (state, ply) => ({ ...state, ply, hand: {}, fault: undefined });

/** @type {(state: State, ply: number) => State} within the line */
const stepped = (state, ply) => (ply < 0 || ply === state.ply ? state : wentTo(state, ply));

/** @type {(state: State, uci: string | undefined) => State} a move that is not legal is not made */
function played(state, uci) {
  const { line, ply } = state;
  const isLegal = current(state)?.position.legal_moves.some((move) => move.uci === uci);
  if (!uci || !isLegal) return { ...state, hand: {} };
  const moves = line.moves[ply] === uci ? line.moves : [...line.moves.slice(0, ply), uci];
  return wentTo({ ...state, line: { ...line, moves } }, ply + 1);
}

export const actions = {
  stepped,
  played,

  /** @type {(state: State) => State} along the line, or else by the commonest move */
  advanced: (state) =>
    state.ply < state.line.moves.length
      ? wentTo(state, state.ply + 1)
      : played(state, current(state)?.explored.moves[0]?.uci),

  /** @type {(state: State, gesture: Gesture) => State} */
  touched(state, gesture) {
    const position = current(state)?.position;
    if (!position) return state;
    const { hand, move } = handle(state.hand, position, gesture);
    return move ? played(state, move) : { ...state, hand };
  },

  /** @type {(state: State, position: Position, explored: Explored) => State} */
  answered: (state, position, explored) => ({
    ...state,
    shown: { moves: wantedMoves(state), position, explored },
  }),

  /** @type {(state: State, fault: Problem | undefined) => State} nothing to try again */
  failed: (state, fault) => ({ ...state, fault }),

  /** @type {(state: State) => State} */
  flipped: (state) => ({ ...state, bottom: opposite(state.bottom) }),
};
