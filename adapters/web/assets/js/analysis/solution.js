/** The solver's answer, with a main line to step through. */

import { inWords, turnOf } from "../chess.js";
import { html } from "../dom.js";
import { counted, note, warningNotes } from "../parts.js";
import { lineButtons, titled } from "./parts.js";
import { presentReachability } from "./reachability.js";
import { presentTree } from "./tree.js";
import { presentProblem } from "./verdict.js";

/** @import { Solution } from "../types.js" */
/** @import { Act } from "./panel.js" */
/** @import { Finding, Search } from "./types.js" */

/** The page has other places for what these say. */
const TOLD_ELSEWHERE = ["turn_assumed", "already_checkmate", "no_legal_move"];

/** By a flaw's code. The others are about the search, of which the answer tells anyway. */
const FLAWS = new Map([
  ["no_solution", "The problem has no solution in its stated length."],
  ["shorter_mate", "The problem has a shorter solution than it states."],
  ["several_keys", "The problem is cooked: more than one first move solves it."],
]);

/** @type {(search: Search, act: Act) => (HTMLElement | string)[]} */
export function presentSearch(search, act) {
  const { findings, stage, stepFault } = search;
  const fault = stepFault ? html("p", { class: "alert" }, stepFault) : "";
  if (search.reachability)
    return [html("div", { class: "findings" }, presentReachability(search, act)), fault];
  if (findings.length === 0)
    return [note(stage === "running" ? "Searching…" : "The search was stopped.")];
  const [first, second] = findings.map(({ solution }) => solution);
  const isNeither = [first, second].every((one) => one?.result === "no_mate" && !ending(one));
  const blocks =
    first && isNeither
      ? [
          titled("No forced mate", [
            note(`It is proven that neither side can force mate in ${length(first)}.`),
          ]),
        ]
      : findings.map((finding, index) => presentFinding(finding, search, act, index > 0));
  const warnings = findings.flatMap(({ solution }) => solution?.warnings ?? []);
  return [
    html("div", { class: "findings" }, ...blocks),
    fault,
    ...warningNotes(warnings.filter(({ code }) => !TOLD_ELSEWHERE.includes(code))),
  ];
}

/**
 * The line comes before the words, so that it stays where it is while they change.
 * @type {(finding: Finding, search: Search, act: Act, isSecond: boolean) => HTMLElement}
 */
function presentFinding({ solution, fault }, search, act, isSecond) {
  if (!solution) {
    if (fault && !isSecond)
      return html("div", { class: "finding" }, ...presentProblem(fault).content);
    return note(`Black’s mate was not searched for. ${fault?.message} Search again.`);
  }
  const why = fault
    ? `The search broke off. ${fault.message}`
    : { running: "The search goes on…", stopped: "The search was stopped.", done: "Time ran out." }[
        search.stage
      ];
  const [title, detail] = ending(solution) ?? outcome(solution, why);
  const flaws = search.inquiry?.isStated ? (solution.flaws ?? []) : [];
  const content = [
    solution.line.length > 0 ? mainLine(solution, search, act) : "",
    note(detail),
    ...flaws
      .flatMap(({ code, message }) =>
        code === "wrong_solution_count"
          ? `The problem is flawed: ${message}.`
          : (FLAWS.get(code) ?? []),
      )
      .map((words) => html("p", { class: "note warning" }, words)),
    ...presentTree(solution, search, act),
  ];
  // The other side's lack of a mate needs no heading.
  if (isSecond && solution.line.length === 0 && !solution.mate_within) return note(detail);
  // One side's lack of a mate is no answer about either side.
  const isHalf = search.inquiry?.isOpen && (search.findings.length > 1 || search.stage !== "done");
  const isOpen = isHalf && solution.result === "no_mate" && !ending(solution);
  return titled(isOpen ? "Undecided" : title, content, solution.fen);
}

/** @type {(solution: Solution) => string} */
const aimOf = ({ stipulation }) => (stipulation?.includes("=") ? "stalemate" : "mate");

/** @type {(solution: Solution) => string} */
const length = ({ max_moves: moves }) => (moves === 1 ? "one move" : counted(moves, "move"));

/** @type {(solution: Solution) => [string, string] | undefined} if the side to begin cannot move */
function ending({ warnings, fen }) {
  const has = (/** @type {string} */ code) => warnings.some((warning) => warning.code === code);
  const side = inWords(turnOf(fen));
  if (has("already_checkmate"))
    return [`${side} is checkmated already`, "There is nothing to search for."];
  return has("no_legal_move")
    ? [`${side} has no legal move`, `With ${side} to move it is stalemate.`]
    : undefined;
}

/**
 * @param {Solution} solution
 * @param {string} why what has become of a search that has more to find out
 * @returns {[title: string, detail: string]}
 */
function outcome(solution, why) {
  const {
    result,
    mate_in: moves,
    mate_within: proven,
    stipulation = "#",
    solutions,
    shortest,
  } = solution;
  const [side, within] = [inWords(turnOf(solution.fen)), length(solution)];
  const aim = aimOf(solution);
  const kind = (solutions ? "help" : stipulation.startsWith("s") ? "self" : "") + aim;
  const isMated = stipulation.startsWith("#-");
  const feat = isMated ? "is mated" : kind === aim ? `${aim}s` : `forces a ${kind}`;
  const { no_mate_within: ruledOut } = solution;
  const bound = ruledOut > 0 ? `There is none in ${counted(ruledOut, "move")}.` : "";

  if (result === "undecided" && proven)
    return [`${side} ${feat} in at most ${proven}`, `${bound} ${why}`];
  if (result === "undecided") {
    const sought = stipulation === "#" ? `mate by ${side}` : kind;
    return ["Undecided", `A ${sought} is neither found nor ruled out. ${bound} ${why}`];
  }
  if (isMated)
    return result === "mated"
      ? [`${side} is mated ${moves ? `in ${moves}` : "already"}`, "No move helps."]
      : ["Not mated", `It is proven that ${side} can hold out for ${within}.`];
  if (result === "no_mate")
    return kind === aim
      ? [`No forced ${aim}`, `It is proven that ${side} cannot force ${aim} in ${within}.`]
      : [`No ${kind}`, `It is proven that there is none in ${within}, ${side} first.`];
  if (solutions) {
    const count = solutions.length === 1 ? "one solution" : `${solutions.length} solutions`;
    const found = solution.keys_complete ? `${count}.` : `at least ${count}. ${why}`;
    return [`Help${aim} in ${moves}`, `${side} begins. Within ${within} it has ${found}`];
  }
  return [
    `${side} ${feat} in ${shortest === false ? "at most " : ""}${moves}`,
    aboutKeys(solution, why, bound),
  ];
}

/** @type {(solution: Solution, why: string, bound: string) => string} */
function aboutKeys(solution, why, bound) {
  const { keys, keys_complete: complete, shortest } = solution;
  const first = keys[0]?.san;
  if (shortest) return `${first} is proven. No mate is shorter.`;
  if (shortest === false) return `${first} is proven, but there may be a shorter mate. ${bound}`;
  if (keys.length === 1 && complete)
    return `${first} is the only key move within ${length(solution)}.`;
  const listed = keys.map((key) => `${key.san} (${aimOf(solution)} in ${key.mate_in})`).join(", ");
  return `Key moves: ${listed}.${complete ? "" : ` There may be more. ${why}`}`;
}

/** @type {(solution: Solution, search: Search, act: Act) => HTMLElement} */
function mainLine(solution, search, act) {
  const { fen, solutions, result } = solution;
  // These are numbered as their trees are.
  const firstPly = result === "mated" || (turnOf(fen) === "black" && !solutions) ? 1 : 0;
  return lineButtons(solution, firstPly, search, act);
}
