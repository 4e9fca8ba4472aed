/** The Games view: the filters, and reading the list and keeping it current. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { rescueFocus, showSection } from "../controls.js";
import { byId, find, onClick, retell, whileBusy } from "../dom.js";
import { download } from "../download.js";
import { heldKey, onKeyChange } from "../key.js";
import { tellIfSlow } from "../notices.js";
import { linkTo, liveOnScreen, showList } from "./list.js";
import { Listing } from "./listing.js";

/** @import { Filters } from "../types.js" */

const REFRESH_MS = 3000;
const form = find("filters", HTMLFormElement);

let listing = new Listing({});
/** Aborted when the filters change or the visitor leaves, so that a late answer is never drawn. */
let search = new AbortController();
/** The game that was opened from the list, which is where the visitor comes back to. */
let opened = "";

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export function openGames(query, signal) {
  signal.addEventListener("abort", () => search.abort());
  // An admin key sees private games too, which must come and go with it.
  onKeyChange(() => follow(new Listing(listing.filters)), signal);
  showSection(byId("games"));
  const filters = filtersIn(query);
  showFilters(filters);
  const place = isCurrent(filters) ? linkTo(opened) : undefined;
  opened = "";
  follow(place ? listing : new Listing(filters));
  place?.focus();
}

/**
 * @param {URLSearchParams | FormData} source
 * @returns {Filters}
 */
function filtersIn(source) {
  const [status, player, event] = ["status", "player", "event"].map((name) =>
    `${source.get(name) ?? ""}`.trim(),
  );
  return {
    ...((status === "playing" || status === "over") && { status }),
    ...(player && { player }),
    ...(event && { event }),
  };
}

/** @param {Filters} filters */
function showFilters(filters) {
  for (const field of form.querySelectorAll("input")) {
    const value = filters[/** @type {keyof Filters} */ (field.name)] ?? "";
    if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
  }
}

/** @type {(filters: Filters) => boolean} */
const isCurrent = (filters) => JSON.stringify(filters) === JSON.stringify(listing.filters);

function applyFilters() {
  // A field that is hidden with its view loses the focus, and tells of its change only then.
  if (byId("games").hidden) return;
  const filters = filtersIn(new FormData(form));
  history.replaceState(null, "", fragment("games", filters));
  follow(new Listing(filters));
}

/** @param {Listing} wanted */
async function follow(wanted) {
  search.abort();
  search = new AbortController();
  const { signal } = search;
  listing = wanted;
  byId("listed").ariaBusy = `${wanted.next === undefined}`;
  byId("more-games").ariaBusy = null;
  byId("more-fault").replaceChildren();
  find("all-pgn", HTMLAnchorElement).href = api.pgnAddress(wanted.filters);
  while (!signal.aborted) {
    let waitMs = 0;
    if (!document.hidden || wanted.next === undefined) {
      /** @type {Promise<unknown>} */
      const reading =
        wanted.next === undefined ? wanted.extend(signal) : wanted.refresh(liveOnScreen(), signal);
      const answer = await tellIfSlow(reading).catch(api.asProblem);
      if (signal.aborted) return;
      if (wanted.hasNews && wanted.games.size === 0)
        return void follow(new Listing(wanted.filters));
      if (answer instanceof api.Problem) waitMs = answer.waitMs;
      const caveat = wanted.games.size > 0 ? "This list may be out of date. " : "";
      retell(byId("games-fault"), answer instanceof api.Problem ? caveat + answer.message : "");
      showList(wanted);
      rescueFocus(byId("games").querySelector("h1"));
    }
    await api.pause(Math.max(REFRESH_MS, waitMs));
  }
}

async function showMore() {
  const { signal } = search;
  const button = byId("more-games");
  if (button.ariaBusy || !listing.next) return;
  button.ariaBusy = "true";
  const added = await tellIfSlow(listing.extend(signal)).catch(api.asProblem);
  if (signal.aborted) return;
  button.ariaBusy = null;
  if (added instanceof api.Problem) return retell(byId("more-fault"), added.message);
  byId("more-fault").replaceChildren();
  const hadFocus = document.activeElement === button;
  showList(listing);
  // Tab then goes on through the games that came, which are before the button.
  if (hadFocus) linkTo(added[0]?.id)?.focus({ preventScroll: true });
  rescueFocus(byId("games").querySelector("h1"));
}

byId("all-pgn").addEventListener("click", (event) => {
  if (!heldKey()) return;
  event.preventDefault();
  whileBusy(byId("all-pgn"), () => download(api.pgnCopy(listing.filters), "games.pgn"));
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  applyFilters();
});
form.addEventListener("change", () => isCurrent(filtersIn(new FormData(form))) || applyFilters());
// A name must be whole, so half of one is not searched for. An emptied field counts at once.
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.value === "") applyFilters();
});
byId("game-list").addEventListener("click", ({ target }) => {
  opened = (target instanceof Element && target.closest("a")?.dataset.id) || "";
});
onClick("more-games", showMore);
onClick("new-games", () => follow(new Listing(listing.filters)));
onClick("clear-filters", () => {
  showFilters({});
  applyFilters();
});
