/** Drawing a listing. Each game keeps its link for as long as it is there, and so the focus. */

import { byId, html, retell } from "../dom.js";
import { addressOfGame } from "../play/seats.js";
import { card, isLive } from "./card.js";

/** @import { Summary } from "../types.js" */
/** @import { Listing } from "./listing.js" */

/** @type {Map<string, { link: HTMLElement, drawn: string }>} */
const rows = new Map();
/** @type {Listing | undefined} */
let shown;

/** @type {(id: string | undefined) => HTMLElement | undefined} */
export const linkTo = (id) => rows.get(id ?? "")?.link;

/** @param {Listing} listing */
export function showList(listing) {
  const { games, next, filters } = listing;
  for (const [id, { link }] of rows) {
    if (listing === shown && games.has(id)) continue;
    link.parentElement?.remove();
    rows.delete(id);
  }
  shown = listing;
  for (const game of games.values()) showGame(game);

  const isRead = next !== undefined;
  const count = `${games.size} ${games.size === 1 ? "game" : "games"}${next ? " so far" : ""}`;
  byId("listed").ariaBusy = "false";
  retell(byId("games-count"), isRead ? count : "");
  byId("new-games").hidden = !listing.hasNews;
  byId("more-games").hidden = !next;
  byId("all-pgn").hidden = games.size === 0 && !next;
  byId("no-games").hidden = !isRead || games.size > 0;

  const isFiltered = Object.keys(filters).length > 0;
  const [title, hint] = whyEmpty(listing);
  retell(byId("no-games-title"), title);
  retell(byId("no-games-hint"), hint);
  byId("clear-filters").hidden = !isFiltered;
  byId("first-game").hidden = isFiltered;
}

/** @param {Summary} game */
function showGame(game) {
  const row = rows.get(game.id) ?? addRow(game.id);
  const drawn = JSON.stringify([game.fen, game.status, game.ply]);
  if (drawn !== row.drawn) row.link.replaceChildren(...card(game));
  row.drawn = drawn;
}

/** @param {string} id a game that this browser plays in opens at its seat */
function addRow(id) {
  const href = addressOfGame(id);
  const row = { link: html("a", { class: "card", href, "data-id": id }), drawn: "" };
  byId("game-list").append(html("li", {}, row.link));
  rows.set(id, row);
  return row;
}

/**
 * @param {Listing} listing
 * @returns {[string, string]}
 */
function whyEmpty({ next, filters: { status, player, event } }) {
  const onlyListed = "A game is here only if it was started with “List this game publicly”.";
  if (next) return ["No match among the latest games", "There are older ones to look through."];
  if (player || event) return ["No game matches", "Give a name in full. Capitals do not matter."];
  if (status === "playing") return ["No game is live", onlyListed];
  return [status ? "No game has finished" : "No games yet", onlyListed];
}

/** @returns {string[]} the ids of the live games that are on the screen */
export function liveOnScreen() {
  const live = [...(shown?.games.values() ?? [])].filter(isLive).map(({ id }) => id);
  return live.filter((id) => {
    const box = linkTo(id)?.getBoundingClientRect();
    return box && box.bottom > 0 && box.top < innerHeight;
  });
}
