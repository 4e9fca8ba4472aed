/**
 * Offers that wait for an answer, and draws that may be claimed. An undo or a redo has the first
 * row and a draw the second, always. In each, the left button says yes and the right one no.
 */

import { inWords, opposite } from "../chess.js";
import { button, html } from "../dom.js";
import { movesInWords } from "./moves.js";
import { actingSeat, seatsOf } from "./roles.js";
import { drawnBy } from "./status.js";

/** @import { Color, Game, Offer } from "../types.js" */
/** @import { Act, State } from "./types.js" */

/**
 * @param {State} state
 * @param {Game} game
 * @param {Act} act
 * @returns {[HTMLElement | "", HTMLElement | ""]}
 */
export function offerRows(state, game, act) {
  const seats = seatsOf(state);
  const isAsked = (/** @type {Offer} */ offer) =>
    seats.some((seat) => game.offers[offer] === opposite(seat));
  // At one screen an undo is accepted by the page itself, unless that was cut short.
  const isOwnAffair = seats.length > 1 && state.sending.length > 0;
  const rewind = !game.offers.undo || (isAsked("redo") && !isAsked("undo")) ? "redo" : "undo";
  const [claim] = actingSeat(state) === game.turn && !isAsked("draw") ? game.claimable : [];

  /** @type {(seat: Color, action: string, label: string, place: string) => HTMLElement} */
  function answer(seat, action, label, place) {
    const isSent = state.sending.some((sending) => sending.action === action);
    const attributes = { class: place, ...(isSent && { "aria-disabled": "true" }) };
    return button(attributes, () => act.send(seat, action), label);
  }

  /** @type {(offer: Offer) => HTMLElement | ""} */
  function offerRow(offer) {
    const asker = game.offers[offer];
    if (!asker) return "";
    const words = `${inWords(asker)} ${request(game, offer, asker)}.`;
    if (isAsked(offer))
      return row(offer, words, [
        answer(opposite(asker), `offers/${offer}/accept`, "Accept", "yes primary"),
        answer(opposite(asker), `offers/${offer}/decline`, "Decline", "no"),
      ]);
    const mayWithdraw = seats.includes(asker) && offer !== "draw";
    if (!mayWithdraw) return row(offer, `${words} Waiting for an answer…`, []);
    return row(offer, words, [answer(asker, `offers/${offer}/withdraw`, "Withdraw", "no")]);
  }

  return [
    isOwnAffair ? "" : offerRow(rewind),
    claim
      ? row("draw", `${inWords(game.turn)} may draw ${drawnBy(claim)}.`, [
          answer(game.turn, "claim", "Claim draw", "yes primary"),
        ])
      : offerRow("draw"),
  ];
}

/** @type {(game: Game, offer: Offer, asker: Color) => string} */
function request(game, offer, asker) {
  if (offer !== "undo")
    return offer === "draw" ? "offers a draw" : "asks to redo what was taken back";
  const first = game.moves.findLastIndex(({ player }) => player === asker);
  return `asks to take back ${movesInWords(game, first)}`;
}

/**
 * Its words are its key, so its buttons are new ones whenever they mean something else.
 * @type {(offer: Offer, words: string, buttons: HTMLElement[]) => HTMLElement}
 */
const row = (offer, words, buttons) =>
  html("div", { class: `offer ${offer}`, "data-key": words }, html("span", {}, words), ...buttons);
