/** What can happen to a verdict and a search, in any view that has them. */

import { Problem } from "../http.js";

/** @import { Position, Reachability, Verdict } from "../types.js" */
/** @import { Analysis, Finding, Inquiry, Place, Search } from "./types.js" */

/**
 * A document is asked about once, however often the button is pressed, so it counts once.
 * @type {<S extends Analysis>(state: S, document: string) => S}
 */
export function askedVerdict(state, document) {
  const known = state.verdicts.get(document);
  const isKnown = known && !(known instanceof Problem && known.mayRetry);
  return { ...state, judging: isKnown ? undefined : document, latest: "verdict" };
}

/** @type {<S extends Analysis>(state: S, document: string, answer: Verdict | Problem) => S} */
export const judged = (state, document, answer) => ({
  ...state,
  verdicts: new Map(state.verdicts).set(document, answer),
  judging: undefined,
});

/** @type {<S extends Analysis>(state: S, stressed: number | undefined) => S} */
export const pointedAt = (state, stressed) =>
  stressed === state.stressed ? state : { ...state, stressed };

/**
 * A search is always of the problem, and never of a step in its solution.
 * @type {<S extends Analysis>(state: S, inquiry: Inquiry | Problem, linked?: string[]) => S}
 */
export function askedSolver(state, inquiry, linked) {
  const { search } = state;
  if (search?.stage === "running" && JSON.stringify(search.inquiry) === JSON.stringify(inquiry))
    return state;
  /** @type {Search} */
  const next =
    inquiry instanceof Problem
      ? { findings: [{ fault: inquiry }], stage: "done", opened: [] }
      : { inquiry, findings: [], stage: "running", opened: [], linked };
  return { ...state, search: next, latest: "search" };
}

/** @type {<S extends Analysis>(state: S, board: Inquiry["board"]) => S} */
export function askedReachability(state, board) {
  const { stage, reachability } = state.search ?? {};
  if (stage === "running" && reachability?.board.fen === board.fen) return state;
  /** @type {Search} */
  const search = { reachability: { board }, findings: [], stage: "running", opened: [] };
  return { ...state, search, latest: "search" };
}

/** @type {<S extends Analysis>(state: S, board: Inquiry["board"], answer: Reachability | Problem) => S} */
export const traced = (state, board, answer) =>
  withSearch(state, { reachability: { board, answer }, stage: "done" });

/** @type {<S extends Analysis>(state: S, changes: Partial<Search>) => S} */
const withSearch = (state, changes) =>
  state.search ? { ...state, search: { ...state.search, ...changes } } : state;

/** @type {<S extends Analysis>(state: S, findings: Finding[]) => S} */
export function found(state, findings) {
  const moves = state.search?.linked;
  const solution = findings.find((finding) => finding.solution?.line.length)?.solution;
  const next = withSearch(state, { findings });
  if (!moves || !solution) return next;
  const main = solution.line.map(({ uci }) => uci);
  const line = moves.every((move, index) => move === main[index]) ? main : moves;
  return visited(next, { fen: solution.fen, moves, line });
}

/** @type {<S extends Analysis>(state: S, stage: "stopped" | "done") => S} */
export const ended = (state, stage) =>
  state.search?.stage === "running" ? withSearch(state, { stage }) : state;

/** @type {<S extends Analysis>(state: S, place: Place) => S} */
export function visited(state, place) {
  // A solution starts from the board itself, but a proof game does not.
  const isStart = place.moves.length === 0 && !state.search?.reachability;
  const changes = { wanted: place, stepFault: undefined, linked: undefined };
  return {
    ...withSearch(state, isStart ? { ...changes, step: undefined } : changes),
    latest: "search",
  };
}

/** @type {<S extends Analysis>(state: S, place: Place, position: Position) => S} */
export const reached = (state, place, position) =>
  withSearch(state, { step: { ...place, position } });

/** @type {<S extends Analysis>(state: S, problem: Problem) => S} */
export const notReached = (state, { message }) =>
  withSearch(state, { wanted: undefined, stepFault: message });

/**
 * Pressing a move of the tree opens the play after it, and pressing it again closes that.
 * @type {<S extends Analysis>(state: S, place: Place) => S}
 */
export function branched(state, place) {
  const { opened = [], wanted } = state.search ?? {};
  const name = `${place.moves}`;
  const closes = opened.includes(name) && `${wanted?.moves}` === name;
  const others = opened.filter((other) => other !== name);
  return visited(withSearch(state, { opened: closes ? others : [...others, name] }), place);
}
