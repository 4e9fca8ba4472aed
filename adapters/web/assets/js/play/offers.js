/** Offers that wait for an answer or were declined, and draws that may be claimed. */

import { inWords, opposite } from "../chess.js";
import { button, html } from "../dom.js";
import { drawnBy } from "./status.js";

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

const REQUESTS = { draw: "the draw", undo: "to take the move back", redo: "to redo the move" };

/**
 * Told from two states, since a page that polls never hears the event itself.
 * @param {Game} before
 * @param {Game} after
 * @param {Color[]} seats
 * @returns {string | undefined} the news, if an offer by one of these seats was turned down
 */
export function declinedOffer(before, after, seats) {
  const kept = before.moves.every(
    (move, index) => move.played_at === after.moves[index]?.played_at,
  );
  if (after.over || !kept) return undefined;
  const moved = after.moves.length > before.moves.length;
  for (const [offer] of OFFERS) {
    const asker = before.offers[offer];
    if (!asker || after.offers[offer] || !seats.includes(asker)) continue;
    // New moves may be the redo itself.
    if (offer === "redo" && moved) continue;
    return `${inWords(opposite(asker))} declined ${REQUESTS[offer]}${moved ? " by moving" : ""}.`;
  }
  return undefined;
}
