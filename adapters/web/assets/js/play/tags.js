/** A game's time control, Event, Round and opening. */

import { fragment } from "../address.js";
import { byId, html, refill, retell } from "../dom.js";
import { clockInWords, occasionOf } from "../summary.js";

/** @import { Game } from "../types.js" */

/** @param {Game} game */
export function showTags(game) {
  const { event, round } = occasionOf(game);
  const name = html("bdi", {}, event);
  const parts = [
    html("span", {}, clockInWords(game.time_control) || "No clock"),
    event && (game.listed ? html("a", { href: fragment("games", { event }) }, name) : name),
    round && html("bdi", {}, round),
    game.listed && html("span", {}, "Listed publicly"),
  ].filter((part) => part instanceof HTMLElement);
  refill(
    byId("tags"),
    parts.map((part) => html("li", {}, part)),
  );
}

/** @param {Game} game */
export function showOpening(game) {
  const opening = game.opening ? `${game.opening.eco} ${game.opening.name}` : "";
  retell(byId("game-opening"), opening);
  byId("game-opening").title = opening;
  byId("game-opening").hidden = game.variant !== "standard";
}
