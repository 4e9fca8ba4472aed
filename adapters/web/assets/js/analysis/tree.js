/** A problem's whole solution. Pressing a move shows it on the board, and opens the play after it. */

import { button, html } from "../dom.js";
import { note } from "../parts.js";
import { PASS } from "./steps.js";

/** @import { Branch, Solution } from "../types.js" */
/** @import { Act } from "./panel.js" */
/** @import { Search } from "./types.js" */

/**
 * Where a list of moves stands. Problemists number from 1, whichever side begins.
 * @typedef {{ before: string[], ply: number, solution: Solution, search: Search, act: Act }} Level
 */

/** @type {(solution: Solution, search: Search, act: Act) => HTMLElement[]} */
export function presentTree(solution, search, act) {
  const start = { before: [], ply: solution.result === "mated" ? 1 : 0, solution, search, act };
  const title = solution.shortest === undefined ? "Solution" : "Proof";
  const parts = [
    phase(title, solution.tree, start, start.ply === 0 && !solution.solutions ? "!" : ""),
    phase("Tries", solution.tries, start, "?"),
    phase("Set play", solution.set_play, after(start, PASS), ""),
  ].flat();
  if (solution.tree_complete === false && search.stage !== "running" && parts.length > 0)
    parts.push(note("It is cut short, by time or by its size."));
  const attributes = { class: "tree", role: "group", "aria-label": "Whole solution" };
  return parts.length > 0 ? [html("div", attributes, ...parts)] : [];
}

/** @type {(title: string, branches: Branch[] | undefined, level: Level, mark: string) => HTMLElement[]} */
const phase = (title, branches, level, mark) =>
  branches?.length
    ? [html("h3", {}, title), html("ul", {}, ...branches.map((it) => item(it, level, mark)))]
    : [];

/** @type {(level: Level, move: string) => Level} */
const after = (level, move) => ({ ...level, before: [...level.before, move], ply: level.ply + 1 });

/**
 * A proof can have 100,000 moves, so only the lists that are open are built.
 * @type {(branch: Branch, level: Level, mark: string, remark?: string) => HTMLElement}
 */
function item(branch, level, mark, remark = "") {
  const { ply, solution, search, act } = level;
  const next = after(level, branch.uci);
  const label = `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."} ${branch.san}${mark}`;
  const opens = branch.replies.length > 0 || branch.refutation !== undefined;
  const isOpen = opens && search.opened.includes(`${next.before}`);
  const attributes = {
    "aria-current": `${`${search.step?.moves}` === `${next.before}`}`,
    ...(opens && { "aria-expanded": `${isOpen}` }),
  };
  const line = [...next.before];
  for (let [reply] = branch.replies; reply; [reply] = reply.replies) line.push(reply.uci);
  const step = button(
    attributes,
    () => act.branched({ fen: solution.fen, moves: next.before, line }),
    label,
  );
  const below = isOpen ? html("ul", {}, ...play(branch, next)) : "";
  return html("li", {}, step, html("span", { class: "note" }, remark), below);
}

/**
 * @param {Branch} branch
 * @param {Level} next
 * @returns {HTMLElement[]} its threats, the defences that parry them, and then those that do not
 */
function play({ threats = [], replies, refutation }, next) {
  const areDuals = next.ply % 2 === 0 && replies.length > 1 && !next.solution.solutions;
  const remark = (/** @type {Branch} */ reply) =>
    reply.allows_threat ? "allows the threat" : areDuals ? "dual" : "";
  const sorted = replies.toSorted((a, b) => Number(!!a.allows_threat) - Number(!!b.allows_threat));
  return [
    ...threats.map((threat) => item(threat, after(next, PASS), "", "threat")),
    ...(refutation ? [item({ ...refutation, replies: [] }, next, "!", "refutes it")] : []),
    ...sorted.map((reply) => item(reply, next, "", remark(reply))),
  ];
}
