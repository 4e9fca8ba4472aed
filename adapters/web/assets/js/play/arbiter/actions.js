/** The actions of a game's arbiter. Each is a question first. */

import { COLORS } from "../../chess.js";

/** @import { Intervention, Question, State } from "../types.js" */

/** @type {(state: State, question: Question | undefined) => State} */
export const asked = (state, question) =>
  state.intervention && question ? state : { ...state, question, arbiterFault: "" };

/**
 * A new link's place is made now, so that nothing moves when it comes.
 * @type {(state: State, intervention: Intervention) => State}
 */
export function intervened(state, intervention) {
  const reissued = intervention.seat ?? state.reissued;
  const inviting = COLORS.filter(
    (seat) => seat === intervention.seat || state.inviting.includes(seat),
  );
  return { ...state, question: undefined, intervention, reissued, inviting };
}

/** @type {(state: State) => State} */
export function carriedOut(state) {
  const seat = state.intervention?.seat;
  return {
    ...state,
    intervention: undefined,
    renewing: [...state.renewing, ...(seat ? [seat] : [])],
  };
}

/** @type {(state: State, words: string) => State} */
export function notCarriedOut(state, words) {
  // A game that has ended needs no ruling, whether or not it was this one that ended it.
  const isMoot = state.game?.over && state.intervention?.kind !== "delete";
  return { ...state, intervention: undefined, arbiterFault: isMoot ? "" : words };
}
