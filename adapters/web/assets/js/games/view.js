/** The Games view: its filters, and the controls that act on the list. */

import { fragment, rewriteAddress } from "../address.js";
import * as api from "../api.js";
import { showSection } from "../controls.js";
import { byId, find, onClicks, onSubmit } from "../dom.js";
import { downloadOnClick } from "../download.js";
import { heldKey, onKeyChange } from "../key.js";
import { runView } from "../state.js";
import * as actions from "./actions.js";
import { linkTo, showList } from "./list.js";
import { tasks } from "./tasks.js";

/** @import { Filters } from "../types.js" */

const form = find("filters", HTMLFormElement);

/** The list from which a game was opened, to come back to. @type {{ state: actions.State, id?: string } | undefined} */
let left;

/** @type {(query: URLSearchParams, signal: AbortSignal) => void} */
export function openGames(query, signal) {
  showSection("games");
  const search = { filters: filtersIn(query), key: heldKey() };
  const back =
    left && JSON.stringify(left.state.search) === JSON.stringify(search) ? left : undefined;
  left = undefined;
  showFilters(search.filters);
  const view = runView(
    back?.state ?? actions.filtered({ search }, search.filters),
    { actions, tasks, draw: showList },
    signal,
  );
  linkTo(back?.id)?.focus();
  const { act } = view;

  function applyFilters() {
    const filters = filtersIn(new FormData(form));
    rewriteAddress(fragment("games", filters));
    act.filtered(filters);
  }
  /** @param {Event} event a name must be whole, so half of one is not searched for */
  function applyIfChanged({ type, target }) {
    const isSettled =
      type === "change" || (target instanceof HTMLInputElement && target.value === "");
    const now = JSON.stringify(filtersIn(new FormData(form)));
    if (isSettled && now !== JSON.stringify(view.state.search.filters)) applyFilters();
  }
  /** @param {Event} event */
  function notePlace({ target }) {
    const item = target instanceof Element ? target.closest("li") : null;
    left = { state: view.state, id: item?.dataset.key };
  }

  onKeyChange(() => act.keyChanged(heldKey()), signal);
  onSubmit("filters", applyFilters, signal);
  for (const type of ["change", "input"]) form.addEventListener(type, applyIfChanged, { signal });
  byId("game-list").addEventListener("click", notePlace, { signal });
  downloadOnClick(
    "all-pgn",
    () => ({ name: "games.pgn", copy: api.pgnCopy(api.pgnAddress(view.state.search.filters)) }),
    signal,
  );
  onClicks(
    {
      "more-games": () => {
        // Tab then goes on through the games that come, which are before the button.
        linkTo(view.state.games.at(-1)?.id)?.focus({ preventScroll: true });
        act.askedForMore();
      },
      "new-games": () => act.filtered(view.state.search.filters),
      "clear-filters": () => {
        showFilters({});
        applyFilters();
      },
    },
    signal,
  );
}

/** @type {(source: URLSearchParams | FormData) => Filters} */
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
