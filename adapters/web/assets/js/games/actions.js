/** The games that match one set of filters, as far as they have been read. */

import { isLive } from "./card.js";

/** @import { Filters, Page, Summary } from "../types.js" */

/**
 * @typedef {object} State
 * @property {{ filters: Filters, key?: string }} search an admin's key finds private games too
 * @property {Summary[]} games newest first
 * @property {string[]} left the ids of those that no longer match, whose places stay empty
 * @property {string | null} [next] unset before the first page, and null after the last
 * @property {boolean} hasNews whether the server has games that belong above or among these
 * @property {boolean} wantsMore
 * @property {string} fault
 */

/** @type {(search: State["search"]) => State} */
const searchFor = (search) => ({
  search,
  games: [],
  left: [],
  hasNews: false,
  wantsMore: false,
  fault: "",
});

/** @type {(state: Pick<State, "search">, filters: Filters) => State} */
export const filtered = (state, filters) => searchFor({ ...state.search, filters });

/** @type {(state: State, key: string | undefined) => State} */
export const keyChanged = (state, key) => searchFor({ ...state.search, key });

/** @type {(state: State) => State} */
export const askedForMore = (state) => ({ ...state, wantsMore: true, fault: "" });

/** @type {(state: State, page: Page) => State} */
export function extended(state, { games, next }) {
  const added = games.filter(({ id }) => !state.games.some((game) => game.id === id));
  return { ...state, games: [...state.games, ...added], next, wantsMore: false, fault: "" };
}

/** @type {(state: State, fault: string) => State} */
export const failed = (state, fault) => ({ ...state, fault, wantsMore: false });

/**
 * Brings games up to date. None is added and none is taken out, so that none moves from under the
 * pointer, unless no game would be left.
 * @param {State} state
 * @param {Page} newest
 * @param {Map<string, Summary | undefined>} others those asked about one by one; nothing if gone
 * @returns {State}
 */
export function refreshed(state, newest, others) {
  const { search, next } = state;
  const known = new Map([
    ...others,
    ...newest.games.map((game) => /** @type {const} */ ([game.id, game])),
  ]);
  const reach = newest.next === null ? "" : newest.games.at(-1)?.created_at;
  /** @param {Summary} game */
  function hasLeft({ id, created_at }) {
    const now = known.get(id);
    if (now) return search.filters.status === "playing" && !isLive(now);
    return known.has(id) || (reach !== undefined && created_at > reach) || state.left.includes(id);
  }
  const left = state.games.filter(hasLeft).map(({ id }) => id);
  const oldest = next === null ? "" : (state.games.at(-1)?.created_at ?? "");
  const isNew = (/** @type {Summary} */ { id, created_at }) =>
    created_at > oldest && !state.games.some((game) => game.id === id);
  if (left.length === state.games.length && (left.length > 0 || newest.games.length > 0))
    return extended(searchFor(search), newest);
  const games = state.games.map((game) => known.get(game.id) ?? game);
  return { ...state, games, left, hasNews: newest.games.some(isNew), fault: "" };
}
