/** The state of one attempt at a puzzle, and all that can happen to it. */

import { inWords, opposite } from "../../chess.js";
import { handle } from "../../mover/hand.js";
import { counted } from "../../parts.js";
import { piecesIn } from "../../variants.js";
import { hintedMove, movesLeft, playable } from "./progress.js";

/** @import { Gesture } from "../../board/types.js" */
/** @import { Hand } from "../../mover/hand.js" */
/** @import { Move, Position } from "../../types.js" */
/** @import { Puzzle } from "../types.js" */
/** @import { PuzzleMark } from "./marks.js" */
/** @import { Outcome } from "./referee.js" */

/**
 * @typedef {object} State
 * @property {Puzzle} puzzle
 * @property {string} history what the player of its game did
 * @property {PuzzleMark} [mark]
 * @property {string[]} line the solution as it runs from the moves played so far
 * @property {Position} [position] as last given by the server
 * @property {number} wanted how many moves of `line` are to be on the board
 * @property {Move[]} [solution] once it has been played out or shown
 * @property {{ text: string, after?: Position }} [trying] a move that is being weighed
 * @property {Hand} hand
 * @property {string} typing
 * @property {number} hints for the present move
 * @property {{ title: string, detail: string, tone?: string }} [said]
 */

/** @type {(state: Pick<State, "puzzle" | "history" | "mark">) => State} */
export const restarted = ({ puzzle, history, mark }) => ({
  puzzle,
  history,
  mark,
  line: puzzle.line.map(({ uci }) => uci),
  wanted: 0,
  hand: {},
  typing: "",
  hints: 0,
});

/** @type {(state: State, position: Position) => State} */
export const reached = (state, position) => ({ ...state, position });

/** @type {(state: State, text: string | undefined) => State} */
export const tried = (state, text) => ({ ...state, hand: {}, trying: text ? { text } : undefined });

/** @type {(state: State, gesture: Gesture) => State} */
export function touched(state, gesture) {
  const position = playable(state);
  if (!position) return state;
  const { hand, move } = handle(state.hand, position, gesture);
  return move ? tried(state, move) : { ...state, hand };
}

/** @type {(state: State, typing: string) => State} */
export const typed = (state, typing) => ({ ...state, typing });

/** @type {(state: State) => State} */
export const entered = (state) => (playable(state) ? tried(state, state.typing.trim()) : state);

/** @type {(state: State, after: Position) => State} it is legal, and is shown while it is weighed */
export function played(state, after) {
  const text = state.trying?.text ?? "";
  return {
    ...state,
    trying: { text, after },
    typing: state.typing.trim() === text ? "" : state.typing,
  };
}

/** @type {(state: State, detail: string) => State} */
export const refused = (state, detail) => ({
  ...state,
  trying: undefined,
  said: { title: "Try again", detail, tone: "wrong" },
});

/** @type {(state: State, after: Position, outcome: Outcome) => State} */
export function weighed(state, after, outcome) {
  const [san, left] = [after.moves.at(-1)?.san, movesLeft(state)];
  const next = { ...state, trying: undefined };
  if (outcome.kind === "wrong")
    return refused(
      state,
      `${san} ${left === 1 ? "is not mate" : `does not force mate in ${counted(left, "move")}`}.`,
    );
  if (outcome.kind === "undecided")
    return {
      ...next,
      said: {
        title: "Undecided",
        detail: `Time ran out before ${san} was proven. Try another move.`,
      },
    };
  if (outcome.kind === "right") {
    const { line, position } = outcome;
    const defence = `${inWords(opposite(position.turn))} answers ${position.moves.at(-1)?.san}.`;
    const said = {
      title: `${san} is right`,
      detail: `${defence} Now mate in ${left - 1}.`,
      tone: "right",
    };
    return { ...next, line, position, wanted: position.moves.length, hints: 0, said };
  }
  const mark = state.mark ?? "solved";
  const said = {
    title: mark === "solved" ? "Solved" : "That is the solution",
    detail: `${san} is checkmate. ${state.history}`,
    tone: "right",
  };
  const line = after.moves.map(({ uci }) => uci);
  return { ...next, mark, line, position: after, wanted: line.length, solution: after.moves, said };
}

/**
 * The first press shows the piece, and the second its move. The key is as good as the solution.
 * @type {(state: State) => State}
 */
export function hinted(state) {
  const next = { ...state, hints: state.hints + 1, hand: {} };
  const [move, position] = [hintedMove(next), playable(state)];
  if (!move || !position) return state;
  const isWhole = next.hints > 1;
  const detail = isWhole
    ? `Play ${move.san}.`
    : `Move the ${piecesIn(position.fen).get(move.from)?.type} on ${move.from}.`;
  const mark = state.mark ?? (isWhole && state.wanted === 0 ? "shown" : undefined);
  return {
    ...next,
    mark,
    said: { title: `${inWords(position.turn)} mates in ${movesLeft(state)}`, detail },
  };
}

/** @type {(state: State) => State} */
export function revealed(state) {
  const { line: solution } = state.puzzle;
  const said = { title: "The solution", detail: "Press a move to see it on the board." };
  return {
    ...restarted(state),
    position: state.position,
    mark: state.mark ?? "shown",
    solution,
    wanted: solution.length,
    said,
  };
}

/** @type {(state: State, wanted: number) => State} */
export const reviewed = (state, wanted) =>
  state.solution ? { ...state, wanted: Math.max(0, Math.min(wanted, state.line.length)) } : state;
