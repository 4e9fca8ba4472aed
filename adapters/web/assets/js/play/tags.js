/** A game's Event and Round. */

import { fragment } from "../address.js";
import { byId, html, refill } from "../dom.js";

/** @import { Game, Summary } from "../types.js" */

/** @type {(value?: string) => string} */
const known = (value = "") => (["?", "-"].includes(value.trim()) ? "" : value.trim());

/**
 * @param {Summary} game
 * @returns {{ event: string, round: string }} each empty if absent, or PGN's mark for unknown
 */
export function occasionOf({ tags }) {
  return { event: known(tags.Event), round: known(tags.Round) && `Round ${tags.Round}` };
}

/** @param {Game} game */
export function showTags(game) {
  const { event, round } = occasionOf(game);
  const name = html("bdi", {}, event);
  const parts = [
    event && (game.listed ? html("a", { href: fragment("games", { event }) }, name) : name),
    round && html("bdi", {}, round),
    game.listed && html("span", {}, "Listed publicly"),
  ].filter((part) => part instanceof HTMLElement);
  refill(
    byId("tags"),
    parts.map((part) => html("li", {}, part)),
  );
  byId("tags").hidden = parts.length === 0;
}
