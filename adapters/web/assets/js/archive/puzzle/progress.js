/** How far an attempt at a puzzle has come. */

/** @import { Move, Position } from "../../types.js" */
/** @import { State } from "./actions.js" */

/** @type {(state: State) => Position | undefined} the position, if the visitor may move in it */
export const playable = ({ position, solution, trying, wanted }) =>
  !solution && !trying && position?.moves.length === wanted ? position : undefined;

/** @type {(state: State) => number} */
export const movesLeft = ({ puzzle, wanted }) => puzzle.mate_in - wanted / 2;

/** @type {(state: State) => Move | undefined} */
export const hintedMove = (state) =>
  state.hints > 0
    ? playable(state)?.legal_moves.find(({ uci }) => uci === state.line[state.wanted])
    : undefined;
