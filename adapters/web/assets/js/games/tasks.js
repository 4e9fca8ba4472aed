/** Reading the list of games, and keeping it current. */

import * as api from "../api.js";
import { tellIfSlow } from "../notices.js";
import { isLive } from "./card.js";
import { isOnScreen } from "./list.js";

/** @import { Page, Summary } from "../types.js" */
/** @import { State } from "./actions.js" */
/** @typedef {import("../state.types.js").View<State, typeof import("./actions.js")>} View */

const PAGE = 20;
const REFRESH_MS = 3000;
/** The server may answer with few games or none and still have more, so a page can take several. */
const MOST_REQUESTS = 5;
/** A finished game can only be deleted, so one past the first page is asked about this seldom. */
const ROUNDS_FOR_FINISHED = 4;

/** @type {(state: State) => import("../state.types.js").Tasks<State, typeof import("./actions.js")>} */
export const tasks = ({ search, wantsMore }) => ({
  follow: [search, follow],
  more: wantsMore && [search, (view) => report(view, extend(view))],
});

/** @param {View} view */
async function follow(view) {
  for (let round = 0; !view.signal.aborted; round++) {
    const isRead = view.state.next !== undefined;
    const reading = !isRead ? extend(view) : !document.hidden && refresh(view, round);
    await api.pause(Math.max(REFRESH_MS, reading ? await report(view, reading) : 0));
  }
}

/** @type {(view: View, reading: Promise<void>) => Promise<number>} how long the server wants to rest */
async function report({ act }, reading) {
  const problem = await tellIfSlow(reading).catch(api.asProblem);
  if (problem) act.failed(problem.message);
  return problem?.waitMs ?? 0;
}

/** @param {View} view adds a page, whole or not at all */
async function extend({ state, act, signal }) {
  /** @type {Summary[]} */
  const games = [];
  let { next } = state;
  for (let asked = 0; asked < MOST_REQUESTS && next !== null && games.length < PAGE; asked++) {
    /** @type {Page} */
    const page = await api.games(state.search.filters, PAGE - games.length, next, signal);
    games.push(...page.games);
    next = page.next;
  }
  act.extended({ games, next: next ?? null });
}

/** @type {(view: View, round: number) => Promise<void>} */
async function refresh({ state, act, signal }, round) {
  const newest = await api.games(state.search.filters, PAGE, undefined, signal);
  const reach = newest.next === null ? "" : (newest.games.at(-1)?.created_at ?? "9");
  /** @type {Map<string, Summary | undefined>} */
  const others = new Map();
  for (const game of state.games) {
    const isDue = isLive(game) || round % ROUNDS_FOR_FINISHED === 0;
    if (game.created_at > reach || !isDue || !isOnScreen(game.id)) continue;
    const answer = await api.game(game.id, signal).catch(api.asProblem);
    if (answer instanceof api.Problem && answer.status !== 404) throw answer;
    others.set(game.id, answer instanceof api.Problem ? undefined : answer);
  }
  act.refreshed(newest, others);
}
