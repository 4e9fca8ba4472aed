/** The actions that say who the visitor is, and those that invite others. */

import { ownSeats } from "../seats.js";
import { REPLACED_LINK, WRONG_LINK } from "../wording.js";
import { guestSeats, hasMoved, mayArbitrate, seatsOf } from "./roles.js";

/** @import { SavedGame } from "../seats.js" */
/** @import { Color } from "../types.js" */
/** @import { State } from "./types.js" */

/**
 * The server has said which seat a link is for.
 * @param {State} state
 * @param {Color | undefined} seat nothing if the link is good for none
 * @returns {State}
 */
export function seated(state, seat) {
  const own = ownSeats(state.saved);
  const claimed = seat && !own.includes(seat) ? [seat] : own;
  const isIdle = claimed.length === 0 && !state.saved?.tokens.arbiter;
  return { ...state, link: undefined, claimed, linkFault: isIdle ? WRONG_LINK : undefined };
}

/** @type {(state: State, saved: SavedGame | undefined, isStored: boolean) => State} */
export function savedAs(state, saved, isStored) {
  const next = { ...state, saved, isStored };
  const [had, has] = [seatsOf(state).length > 0, seatsOf(next).length > 0];
  if (has) return { ...next, linkFault: undefined };
  // The game may also have been removed from the lobby in another tab, with no token refused.
  return had ? { ...next, linkFault: REPLACED_LINK, question: undefined, news: "" } : next;
}

/** @type {(state: State, key: string | undefined) => State} */
export function keyChanged(state, key) {
  const next = { ...state, key, isAdmin: false };
  const isPlayers = ["resign", "cancel"].includes(state.question?.kind ?? "");
  return isPlayers || mayArbitrate(next) ? next : { ...next, question: undefined };
}

/** @type {(state: State, isAdmin: boolean) => State} */
export const keyTried = (state, isAdmin) => ({ ...state, isAdmin });

/**
 * The game comes on show, with the invitations of those who have yet to move.
 * @type {(state: State) => State}
 */
export function begun(state) {
  const { game } = state;
  const isAwaited = game && !game.over && guestSeats(state).some((seat) => !hasMoved(game, seat));
  return isAwaited ? toggledInvitation(state) : state;
}

/** @type {(state: State) => State} */
export function toggledInvitation(state) {
  const inviting = state.inviting.length > 0 ? [] : guestSeats(state);
  return { ...state, inviting, renewing: inviting.filter((seat) => !state.saved?.codes?.[seat]) };
}

/** @type {(state: State, seat: Color) => State} */
export const renewed = (state, seat) => ({ ...state, renewing: [...state.renewing, seat] });

/** @type {(state: State, seat: Color) => State} */
export const invited = (state, seat) => ({
  ...state,
  renewing: state.renewing.filter((other) => other !== seat),
});
