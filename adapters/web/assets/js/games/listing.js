/** The games that match one set of filters, as far as they have been read. */

import * as api from "../api.js";

/** @import { Filters, Summary } from "../types.js" */

const PAGE = 20;
/** The server may answer with few games or none and still have more, so a page can take several. */
const MOST_REQUESTS = 5;

export class Listing {
  /** By id, newest first. @type {Map<string, Summary>} */ games = new Map();
  /** Unset before the first page, null after the last. @type {string | null | undefined} */ next;
  /** Whether the server has games that belong above or among these. */
  hasNews = false;

  /** @param {Filters} filters */
  constructor(filters) {
    this.filters = filters;
  }

  /**
   * Adds a page, whole or not at all.
   * @param {AbortSignal} signal
   * @returns {Promise<Summary[]>} the games that it added
   */
  async extend(signal) {
    const found = [];
    let { next } = this;
    for (let asked = 0; asked < MOST_REQUESTS && next !== null && found.length < PAGE; asked++) {
      const page = await api.games(this.filters, PAGE - found.length, next, signal);
      found.push(...page.games.filter(({ id }) => !this.games.has(id)));
      next = page.next;
    }
    for (const game of found) this.games.set(game.id, game);
    this.next = next;
    return found;
  }

  /**
   * Brings games up to date. None is added, so that none moves from under the pointer.
   * @param {string[]} watched those to ask about one by one, if the first page does not have them
   * @param {AbortSignal} signal
   */
  async refresh(watched, signal) {
    const { games } = await api.games(this.filters, PAGE, undefined, signal);
    const oldest = this.next === null ? "" : ([...this.games.values()].at(-1)?.created_at ?? "");
    this.hasNews = games.some(({ id, created_at }) => !this.games.has(id) && created_at > oldest);
    for (const game of games) if (this.games.has(game.id)) this.games.set(game.id, game);

    for (const id of watched.filter((id) => !games.some((game) => game.id === id))) {
      const answer = await api.game(id, signal).catch(api.asProblem);
      if (!(answer instanceof api.Problem)) this.games.set(id, answer);
      else if (answer.status === 404) this.games.delete(id);
      else throw answer;
    }
  }
}
