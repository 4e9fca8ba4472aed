/** The actions by which the server tells of the game. */

import { inWords } from "../chess.js";
import { ownSeats } from "../seats.js";
import {
  afterAnswer,
  afterChange,
  declinedOffer,
  keepsMoves,
  mayHaveReissued,
  offersDiffer,
} from "./changes.js";
import { hasBegun, seatsOf, triedSeat } from "./roles.js";

/** @import { Game, Message } from "../types.js" */
/** @import { State } from "./types.js" */

/**
 * @param {State} state
 * @param {Game} game
 * @param {Game | undefined} before as it was known when it was asked for. If nothing has overtaken
 *   the answer, a lower version means a game that has gone back.
 * @returns {State}
 */
export function read(state, game, before) {
  const isOvertaken = state.game && state.game !== before && game.version <= state.game.version;
  return isOvertaken ? state : withGame(state, game);
}

/** @type {(state: State, messages: Message[]) => State} */
export const heard = (state, messages) => messages.reduce(withMessage, state);

/**
 * @param {State} state
 * @param {Message} message the stream is in order, so its state counts even if the game has gone back
 * @returns {State}
 */
function withMessage(state, message) {
  const { type, seat, game } = message;
  const next = game
    ? withGame(state, game)
    : changed(state, message, (known) => afterChange(known, message));
  // A new link leaves no trace in the game, so only this tells of it.
  if (type !== "reissued" || !seat || state.claimed.includes(seat)) return next;
  return { ...next, news: `The arbiter has replaced the link to ${inWords(seat)}’s seat.` };
}

/** @type {(state: State, answer: Game) => State} */
export const answered = (state, answer) =>
  changed(state, answer, (known) => afterAnswer(known, answer));

/** @type {(state: State) => State} */
export const gone = (state) => ({ ...state, isGone: true, question: undefined, hand: {} });

/** @type {(state: State, news: { version: number }, apply: (known: Game) => Game | undefined) => State} */
function changed(state, news, apply) {
  if (state.game && news.version <= state.game.version) return state;
  const game = state.game && apply(state.game);
  return game ? withGame(state, game) : { ...state, gap: news };
}

/** @type {(state: State, game: Game) => State} */
function withGame(state, game) {
  const before = state.game;
  const next = { ...state, game, readAt: performance.now() };
  if (!before || before.version === game.version) return next;

  // The guest has come, so whoever tried the link goes back to their own place.
  const tried = state.sending.length === 0 && triedSeat(state);
  if (tried && game.moves.slice(before.moves.length).some(({ player }) => player === tried)) {
    const back = withGame({ ...state, claimed: ownSeats(state.saved), hand: {} }, game);
    return { ...back, news: `Your guest has moved, so you have left ${inWords(tried)}’s seat.` };
  }

  const seats = seatsOf(state);
  const hasMoved = game.fen !== before.fen;
  const withdrew = state.sending.some(({ action }) => action.endsWith("withdraw"));
  const declined = withdrew ? undefined : declinedOffer(before, game, seats);
  // A player is brought back for their turn, since their clock runs. A watcher stays.
  const isCalledBack = hasMoved && !game.over && seats.includes(game.turn);
  const staysBack =
    state.wanted !== undefined &&
    state.wanted < game.moves.length &&
    keepsMoves(before, game, state.wanted) &&
    !isCalledBack;
  const kind = state.question?.kind;
  const isMoot = game.over ? kind !== "delete" : kind === "cancel" && hasBegun(game);
  return {
    ...next,
    ...(!staysBack && { wanted: undefined, past: undefined }),
    ...(isMoot && { question: undefined }),
    ...(mayHaveReissued(before, game) && { tokenCheck: {} }),
    ...(game.over && { arbiterFault: "" }),
    ...((hasMoved || game.over) && { doubt: undefined }),
    refusal: "",
    news: declined ?? (hasMoved || offersDiffer(before, game) || game.over ? "" : state.news),
  };
}
