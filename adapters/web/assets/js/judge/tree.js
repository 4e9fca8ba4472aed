/** A problem's whole solution. Pressing a move shows it on the board, and opens the play after it. */

import { button, html } from "../dom.js";
import { PASS } from "./steps.js";

/** @import { Visit } from "./steps.js" */
/** @import { Branch, Solution } from "../types.js" */

/**
 * Where a list of moves stands. Problemists number from 1, whichever side begins.
 * @typedef {{ before: string[], ply: number, visit: Visit, isHelp: boolean }} Place
 */

/**
 * @param {Solution} solution
 * @param {Visit} visit
 * @returns {HTMLElement[]}
 */
export function presentTree(solution, visit) {
  const isHelp = solution.solutions !== undefined;
  const start = { before: [], ply: solution.result === "mated" ? 1 : 0, visit, isHelp };
  const title = solution.shortest === undefined ? "Solution" : "Proof";
  const parts = [
    phase(title, solution.tree, start, start.ply === 0 && !isHelp ? "!" : ""),
    phase("Tries", solution.tries, start, "?"),
    phase("Set play", solution.set_play, after(start, PASS), ""),
  ].flat();
  if (solution.tree_complete === false)
    parts.push(html("p", { class: "note" }, "It is cut short, by time or by its size."));
  const attributes = { class: "tree", role: "group", "aria-label": "Whole solution" };
  return parts.length > 0 ? [html("div", attributes, ...parts)] : [];
}

/** @type {(title: string, branches: Branch[] | undefined, place: Place, mark: string) => HTMLElement[]} */
const phase = (title, branches, place, mark) =>
  branches?.length
    ? [html("h3", {}, title), html("ul", {}, ...branches.map((it) => item(it, place, mark)))]
    : [];

/** @type {(place: Place, move: string) => Place} */
const after = (place, move) => ({ ...place, before: [...place.before, move], ply: place.ply + 1 });

/**
 * A proof can have 100,000 moves, so a list is built when it is opened.
 * @param {Branch} branch
 * @param {Place} place
 * @param {string} mark
 * @param {string} remark
 * @returns {HTMLElement}
 */
function item(branch, place, mark, remark = "") {
  const next = after(place, branch.uci);
  const label = `${Math.floor(place.ply / 2) + 1}${place.ply % 2 ? "…" : "."} ${branch.san}${mark}`;
  const opens = branch.replies.length > 0 || branch.refutation !== undefined;
  const step = button(opens ? { "aria-expanded": "false" } : {}, press, label);
  const entry = html("li", {}, step, html("span", { class: "note" }, remark));

  function press() {
    const open = entry.querySelector("ul");
    if (open && step.ariaCurrent === "true") open.remove();
    if (opens && !open) entry.append(html("ul", {}, ...play(branch, next)));
    if (opens) step.ariaExpanded = `${entry.querySelector("ul") !== null}`;
    place.visit(next.before, step);
  }
  return entry;
}

/**
 * @param {Branch} branch
 * @param {Place} next
 * @returns {HTMLElement[]} its threats, the defences that parry them, and then those that do not
 */
function play({ threats = [], replies, refutation }, next) {
  const areDuals = next.ply % 2 === 0 && replies.length > 1 && !next.isHelp;
  const remark = (/** @type {Branch} */ reply) =>
    reply.allows_threat ? "allows the threat" : areDuals ? "dual" : "";
  const sorted = replies.toSorted((a, b) => Number(!!a.allows_threat) - Number(!!b.allows_threat));
  return [
    ...threats.map((threat) => item(threat, after(next, PASS), "", "threat")),
    ...(refutation ? [item({ ...refutation, replies: [] }, next, "!", "refutes it")] : []),
    ...sorted.map((reply) => item(reply, next, "", remark(reply))),
  ];
}
