/** Drawing the list of games. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { enable, pointLink, rescueFocus } from "../controls.js";
import { byId, html, refill, retell } from "../dom.js";
import { counted } from "../parts.js";
import { card } from "./card.js";

/** @import { State } from "./actions.js" */

/** @type {(id: string | undefined) => HTMLElement | null} */
export const linkTo = (id) =>
  byId("game-list").querySelector(`[data-key="${CSS.escape(id ?? "")}"] a`);

/** @param {string} id */
export function isOnScreen(id) {
  const box = linkTo(id)?.getBoundingClientRect();
  return box !== undefined && box.bottom > 0 && box.top < innerHeight;
}

/** @param {State} state */
export function showList(state) {
  const {
    games,
    left,
    next,
    fault,
    search: { filters },
  } = state;
  const why =
    filters.status === "playing" ? "has ended, or is no longer listed" : "is no longer listed";
  const items = games.map((game) =>
    html(
      "li",
      { "data-key": game.id },
      left.includes(game.id)
        ? html("p", { class: "vacant note" }, `A game that was here ${why}.`)
        : html("a", { class: "card", href: fragment(`play/${game.id}`) }, ...card(game)),
    ),
  );
  refill(byId("game-list"), items);

  const [isRead, count] = [next !== undefined, games.length - left.length];
  byId("listed").ariaBusy = `${!isRead && !fault}`;
  retell(byId("games-count"), isRead ? `${counted(count, "game")}${next ? " so far" : ""}` : "");
  retell(
    byId("games-fault"),
    fault && count > 0 ? `This list may be out of date. ${fault}` : fault,
  );
  byId("new-games").hidden = !state.hasNews;
  byId("more-games").hidden = !next;
  enable(byId("more-games"), !state.wantsMore);
  pointLink("all-pgn", (count > 0 || Boolean(next)) && api.pgnAddress(filters));
  byId("no-games").hidden = !isRead || games.length > 0;

  const isFiltered = Object.keys(filters).length > 0;
  const [title, hint] = whyEmpty(state);
  retell(byId("no-games-title"), title);
  retell(byId("no-games-hint"), hint);
  byId("clear-filters").hidden = !isFiltered;
  byId("first-game").hidden = isFiltered;
  rescueFocus(byId("games").querySelector("h1"));
}

/** @type {(state: State) => [string, string]} */
function whyEmpty({
  next,
  search: {
    filters: { status, player, event },
  },
}) {
  const onlyListed = "A game is here only if it was started with “List this game publicly”.";
  if (next) return ["No match among the latest games", "There are older ones to look through."];
  if (player || event)
    return ["No game matches", "Give a name in full. Capitals and accents do not matter."];
  if (status === "playing") return ["No game is live", onlyListed];
  return [status ? "No game has finished" : "No games yet", onlyListed];
}
