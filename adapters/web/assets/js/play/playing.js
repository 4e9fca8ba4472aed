/** The actions of a player, and of anybody who looks through the moves. */

import { inWords, opposite } from "../chess.js";
import { handle } from "../mover/hand.js";
import { actingSeat, hasBegun, hasMoved, isSamePosition, mayMove } from "./roles.js";

/** @import { Gesture } from "../board/types.js" */
/** @import { Problem } from "../http.js" */
/** @import { Color, Offer, Position } from "../types.js" */
/** @import { Sending, State } from "./types.js" */

/**
 * @param {State} state
 * @param {Color} seat
 * @param {string} action
 * @param {string} [move]
 * @returns {State}
 */
export function send(state, seat, action, move) {
  const { game, sent, sending, inviting } = state;
  if (!game) return state;
  return {
    ...state,
    sent: sent + 1,
    sending: [...sending, { number: sent, seat, action, move, seen: game }],
    // Only the player's own move may close the invitation, since that moves what is below it.
    inviting: move ? inviting.filter((guest) => !hasMoved(game, guest)) : inviting,
    hand: move ? {} : state.hand,
    doubt: undefined,
    question: undefined,
    refusal: "",
    news: "",
  };
}

/** @type {(state: State, gesture: Gesture) => State} */
export function touched(state, gesture) {
  if (!state.game || !mayMove(state)) return state;
  const { hand, move } = handle(state.hand, state.game, gesture);
  return move ? send(state, state.game.turn, "moves", move) : { ...state, hand };
}

/** @type {(state: State, move: string | undefined) => State} */
export const promoted = (state, move) =>
  move && state.game ? send(state, state.game.turn, "moves", move) : { ...state, hand: {} };

/** @type {(state: State, typing: string) => State} */
export const typed = (state, typing) => ({ ...state, typing });

/** @type {(state: State, action: "moves" | "claim") => State} */
export function entered(state, action) {
  const [{ game }, seat, text] = [state, actingSeat(state), state.typing.trim()];
  if (!game || !seat) return state;
  const refuse = (/** @type {string} */ refusal) => ({ ...state, refusal });
  if (state.wanted !== undefined)
    return refuse("You are looking at an earlier position. Return to the game to move.");
  if (seat !== game.turn) return refuse(`It is ${inWords(game.turn)}’s move, and not yours yet.`);
  if (!mayMove(state)) return state;
  if (text || (action === "claim" && game.claimable.length > 0))
    return send(state, seat, action, text || undefined);
  return refuse(
    action === "claim"
      ? "No draw can be claimed as the position stands. Type the move that would bring one about."
      : "Type a move first, such as Nf3.",
  );
}

/**
 * At one screen an undo is asked for by the side that has just moved.
 * @type {(state: State, offer: Offer) => State}
 */
export function offered(state, offer) {
  const seat = actingSeat(state);
  const isOther = offer === "undo" && state.claimed.length > 1;
  return seat ? send(state, isOther ? opposite(seat) : seat, `offers/${offer}`) : state;
}

/** @type {(state: State) => State} */
export const gaveUp = (state) => ({
  ...state,
  question: {
    kind: state.game && hasBegun(state.game) ? "resign" : "cancel",
    seat: actingSeat(state),
  },
});

/** @type {(state: State, sending: Sending) => State} */
export const delayed = (state, sending) => ({ ...state, late: [...state.late, sending] });

/**
 * @param {State} state
 * @param {Sending} sending
 * @param {Problem | string | undefined} outcome why it failed, or news of how it was received
 * @returns {State}
 */
export function finished(state, sending, outcome) {
  const others = (/** @type {Sending[]} */ all) => all.filter((other) => other !== sending);
  const next = { ...state, sending: others(state.sending), late: others(state.late) };
  if (!outcome && sending.move === state.typing.trim()) return { ...next, typing: "" };
  if (typeof outcome === "string") return { ...next, news: outcome };
  // If the game has ended meanwhile, or the seat is lost, the page tells of that.
  if (!outcome || !state.game || !actingSeat(state)) return next;
  if (!outcome.isPassing) return { ...next, refusal: outcome.message };
  if (!isSamePosition(sending.seen, state.game)) return next;
  const refusal = `${outcome.message} If that did get through, it will show here.`;
  return { ...next, refusal, doubt: sending };
}

/**
 * The server answers again, and the game has been read.
 * @type {(state: State) => State}
 */
export function cleared(state) {
  const { doubt, game } = state;
  if (!doubt || doubt.seen.version !== game?.version) return { ...state, doubt: undefined };
  const refusal = doubt.move
    ? `Your move did not get through${game.clock?.running ? ", and your clock is running" : ""}. Play it again.`
    : "That did not get through. Please do it again.";
  return { ...state, doubt: undefined, refusal };
}

/** @type {(state: State, played: number) => State} shows the position after this many moves */
export function visited(state, played) {
  const wanted = Math.max(played, 0);
  const next = { ...state, hand: {}, refusal: state.doubt ? state.refusal : "" };
  if (wanted < (state.game?.moves.length ?? 0)) return { ...next, wanted };
  return { ...next, wanted: undefined, past: undefined };
}

/** @type {(state: State, moves: number) => State} */
export const stepped = (state, moves) =>
  visited(state, (state.wanted ?? state.game?.moves.length ?? 0) + moves);

/** @type {(state: State, past: Position) => State} */
export const recalled = (state, past) => ({ ...state, past });

/** @type {(state: State, problem: Problem) => State} */
export const notRecalled = (state, { message }) => ({
  ...state,
  wanted: state.past?.moves.length,
  refusal: message,
});

/** @type {(state: State) => State} */
export const flipped = (state) => ({ ...state, isFlipped: !state.isFlipped });
