/** A new position in Judge, with which all goes that was asked about the last one. */

import { withStipulation } from "./goal.js";
import { readFen } from "./setup.js";
import { ofSetup, readingOf } from "./subject.js";

/** @import { Subject } from "./subject.js" */
/** @import { State } from "./types.js" */

const UNDO_DEPTH = 200;

/** @type {(state: State, subject: Subject) => State} with no step for Undo */
export const replaced = (state, subject) => ({
  ...state,
  subject,
  verdicts: new Map(),
  judging: undefined,
  search: undefined,
  stressed: undefined,
  waiting: undefined,
  arrival: undefined,
  refusal: undefined,
  selected: undefined,
  isTyping: false,
});

/** @type {(state: State, subject: Subject) => State} */
export function changed(state, subject) {
  const earlier = [...state.earlier, { subject: state.subject, verdicts: state.verdicts }];
  return { ...replaced(state, subject), earlier: earlier.slice(-UNDO_DEPTH) };
}

/** @type {(state: State) => State} with the form set to what its text asks the solver */
export function withOwnGoal(state) {
  const { stipulation, max_moves: moves } = readingOf(state.subject) ?? {};
  return {
    ...state,
    goal: withStipulation(state.goal, stipulation ?? (moves ? `#${moves}` : null)),
  };
}

/** @type {(state: State) => Subject} a step of the solver's line, or else the problem */
export function shownSubject({ subject, search }) {
  const step = readFen(search?.step?.position.fen ?? "");
  return step ? ofSetup(step) : subject;
}
