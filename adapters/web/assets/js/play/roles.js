/** What the visitor is to a game, and so may do. It all follows from the tokens and the key. */

import { COLORS, opposite } from "../chess.js";
import { ownSeats } from "../seats.js";

/** @import { Color, Game } from "../types.js" */
/** @import { Sending, State } from "./types.js" */

/** @type {(state: State) => Color[]} those played from this window: none for a watcher */
export const seatsOf = ({ claimed, saved }) => claimed.filter((seat) => saved?.tokens[seat]);

/**
 * @param {State} state
 * @returns {Color | undefined} the seat that may act now: with both at one screen, the one to move
 */
export function actingSeat(state) {
  const [{ game }, seats] = [state, seatsOf(state)];
  if (!game || game.over || game.result_pending) return undefined;
  return seats.length > 1 ? game.turn : seats[0];
}

/** @type {(one: Game, other: Game) => boolean} */
export const isSamePosition = (one, other) =>
  one.fen === other.fen && one.moves.length === other.moves.length && one.over === other.over;

/** @type {(state: State) => Sending | undefined} the move that has been sent and not yet answered */
export const awaitedMove = ({ game, sending }) =>
  sending.find(({ move, seen }) => move !== undefined && game && isSamePosition(seen, game));

/** @type {(state: State) => boolean} */
export const mayMove = (state) =>
  actingSeat(state) !== undefined &&
  actingSeat(state) === state.game?.turn &&
  state.wanted === undefined &&
  !awaitedMove(state);

/** @type {(game: Game, color: Color) => boolean} */
export const hasMoved = (game, color) => game.moves.some(({ player }) => player === color);

/** @type {(game: Game) => boolean} */
export const hasBegun = (game) => game.moves.length >= 2;

/**
 * @param {State} state
 * @returns {boolean} with the arbiter's token, false for one who plays against a person
 */
export function mayArbitrate({ game, saved, claimed, isAdmin }) {
  const [seat, second] = claimed.length > 0 ? claimed : (saved?.playedAs ?? []);
  const isNeutral = !seat || second || game?.[opposite(seat)].engine;
  return isAdmin || Boolean(saved?.tokens.arbiter && isNeutral);
}

/**
 * @param {State} state
 * @returns {Color[]} the seats that this browser holds for other people
 */
export function guestSeats({ saved, claimed, reissued }) {
  // A player who has moved once for their guest may still have the invitation to send.
  const played = saved?.playedAs?.filter((seat) => saved.seat === "none" || !saved.codes?.[seat]);
  const taken = [...claimed, ...ownSeats(saved), ...(played ?? [])];
  return COLORS.filter(
    (seat) => seat === reissued || (saved?.tokens[seat] && !taken.includes(seat)),
  );
}

/** @type {(state: State) => Color | undefined} the guest's seat, if this window only tries its link */
export function triedSeat(state) {
  const [seat] = seatsOf(state);
  const taken = [...ownSeats(state.saved), ...(state.saved?.playedAs ?? [])];
  return seat && !taken.includes(seat) ? seat : undefined;
}
