/** Offers that wait for an answer, and draws that may be claimed. */

import { inWords, opposite } from "../chess.js";
import { button, html } from "../dom.js";
import { drawnBy } from "./standing.js";

/** @import { Color, Game, Offer } from "../types.js" */

/** @type {[Offer, string][]} */
const OFFERS = [
  ["draw", "offers a draw"],
  ["undo", "asks to take a move back"],
  ["redo", "asks to redo the move"],
];

/**
 * @param {Game} game
 * @param {Color[]} seats
 * @param {(seat: Color, action: string) => void} act
 * @returns {HTMLElement[]}
 */
export function offerRows(game, seats, act) {
  /** @type {(words: string, ...buttons: HTMLElement[]) => HTMLElement} */
  const row = (words, ...buttons) =>
    html("div", { class: "row offer" }, html("span", {}, words), ...buttons);

  const rows = OFFERS.flatMap(([offer, words]) => {
    const asker = game.offers[offer];
    if (!asker) return [];
    const receiver = opposite(asker);
    if (!seats.includes(receiver)) return row(`${inWords(asker)} ${words}. Waiting for an answer…`);
    return row(
      `${inWords(asker)} ${words}.`,
      button({ class: "primary" }, () => act(receiver, `offers/${offer}/accept`), "Accept"),
      button({}, () => act(receiver, `offers/${offer}/decline`), "Decline"),
    );
  });

  const [claim] = game.claimable;
  if (claim && seats.includes(game.turn)) {
    const control = button({ class: "primary" }, () => act(game.turn, "claim"), "Claim the draw");
    rows.push(row(`${inWords(game.turn)} may draw ${drawnBy(claim)}.`, control));
  }
  return rows;
}
