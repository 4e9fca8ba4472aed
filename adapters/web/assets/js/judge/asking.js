/** The actions that put Judge's position to the server: to be read, judged and solved. */

import { askedReachability, askedSolver, askedVerdict, judged } from "../analysis/actions.js";
import { shownDocument } from "../analysis/panel.js";
import { Problem } from "../http.js";
import { changed, replaced, withOwnGoal } from "./change.js";
import { goalIn, questionFor, stipulationOf } from "./goal.js";
import { readQuery } from "./setup.js";
import {
  asRead,
  boardOf,
  documentOf,
  isUnread,
  ofSetup,
  ofText,
  questionOf,
  questionsOf,
  readingOf,
} from "./subject.js";

/** @import { Contents } from "../types.js" */
/** @import { Goal } from "./goal.js" */
/** @import { State } from "./types.js" */

/** @type {(state: State, contents: Contents | Problem) => State} */
export function read(state, contents) {
  const { verdict, search } = state.waiting ?? {};
  const next = withOwnGoal({
    ...state,
    subject: asRead(state.subject, contents, 0),
    waiting: undefined,
  });
  const withVerdict = verdict ? judge(next) : next;
  return search ? solve(withVerdict, search) : withVerdict;
}

/** @type {(state: State, text: string, contents: Contents) => State} */
export const opened = (state, text, contents) => read(changed(state, ofText(text)), contents);

/** @type {(state: State, index: number) => State} one of a text's several questions */
export const choseQuestion = (state, index) =>
  state.subject.contents
    ? withOwnGoal(replaced(state, asRead(state.subject, state.subject.contents, index)))
    : state;

/** @type {(state: State, query: URLSearchParams) => State} all that an address or a shared link says */
export function linked(state, query) {
  const setup = readQuery(query);
  const subject = setup ? ofSetup(setup) : ofText(query.get("fen") || query.get("board") || "");
  /** @type {State} */
  const next = {
    ...changed(state, subject),
    goal: goalIn(query),
    bottom: query.get("orientation") === "black" ? "black" : "white",
  };
  return query.has("solve") ? pressedSearch(next, query.get("line")?.split(",") ?? []) : next;
}

/** @type {(state: State, goal: Goal) => State} */
export const choseGoal = (state, goal) => ({ ...state, goal });

/** @type {(state: State) => State} */
export const pressedJudge = (state) => whenRead(state, { verdict: true }) ?? judge(state);

/** @type {(state: State, line?: string[]) => State} */
export const pressedSearch = (state, line = []) =>
  whenRead(state, { search: line }) ?? solve(state, line);

/** @type {(state: State) => State} */
export function pressedReachable(state) {
  const board = boardOf(state.subject);
  return board
    ? askedReachability({ ...state, sought: undefined, refusal: undefined }, board)
    : state;
}

/** @type {(state: State, waiting: State["waiting"]) => State | undefined} nothing if it has been read */
function whenRead(state, waiting) {
  const { subject } = state;
  const hasFailed = subject.contents instanceof Problem && subject.contents.mayRetry;
  if (!hasFailed && !isUnread(subject)) return undefined;
  const unread = hasFailed ? { ...subject, contents: undefined } : subject;
  return {
    ...state,
    subject: unread,
    waiting: { ...state.waiting, ...waiting },
    refusal: undefined,
  };
}

/** @type {(state: State) => State} */
function judge(state) {
  const { subject } = state;
  const [document, question] = [shownDocument(state, documentOf(subject)), questionOf(subject)];
  const next = { ...askedVerdict(state, document), refusal: undefined };
  const cannotBeSent =
    subject.contents instanceof Problem || (questionsOf(subject).length > 1 && !boardOf(subject));
  return cannotBeSent && question instanceof Problem ? judged(next, document, question) : next;
}

/** @type {(state: State, line: string[]) => State} */
function solve(state, line) {
  const { subject, goal } = state;
  const [board, fault] = [boardOf(subject), questionOf(subject)];
  const isStated = readingOf(subject)?.stipulation === stipulationOf(goal);
  const solutions = isStated ? readingOf(subject)?.solutions : undefined;
  const question = { ...questionFor(goal, isStated), solutions };
  const isOpen = !board?.fen.includes(" ") && !question.stipulation;
  const inquiry = board
    ? { board, question, isOpen, isStated }
    : fault instanceof Problem
      ? fault
      : undefined;
  const next = { ...state, sought: goal, refusal: undefined };
  return inquiry ? askedSolver(next, inquiry, line.length > 0 ? line : undefined) : state;
}
