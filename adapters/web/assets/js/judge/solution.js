/** The solver's answer, with a main line to step through. */

import { inWords, turnOf } from "../chess.js";
import { button, headline, html, warningNotes } from "../dom.js";
import { presentTree } from "./tree.js";

/** @import { Visit } from "./steps.js" */
/** @import { Solution } from "../types.js" */

/**
 * @typedef {object} Finding
 * @property {Solution} solution
 * @property {boolean} neither the other side has no forced mate either
 */

/**
 * @param {Finding} finding
 * @param {Visit} visit
 * @returns {HTMLElement[]}
 */
export function presentSolution(finding, visit) {
  const { solution } = finding;
  const line = solution.line.length > 0 ? [mainLine(solution, visit)] : [];
  // The headline names the side that was taken to move.
  const warnings = solution.warnings.filter(({ code }) => code !== "turn_assumed");
  return [outcome(finding), ...line, ...presentTree(solution, visit), ...warningNotes(warnings)];
}

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function outcome({ solution, neither }) {
  const { result, mate_in: length, stipulation = "#", solutions } = solution;
  const side = inWords(turnOf(solution.fen));
  const within = solution.max_moves === 1 ? "one move" : `${solution.max_moves} moves`;
  const kind = solutions ? "helpmate" : stipulation.startsWith("s") ? "selfmate" : "mate";
  if (result === "undecided") {
    const sought = stipulation === "#" ? `mate by ${side}` : kind;
    const detail = `Time ran out before a ${sought} was found or ruled out. Try fewer moves.`;
    return headline("Undecided", detail);
  }
  if (stipulation.startsWith("#-")) {
    return result === "mated"
      ? headline(`${side} is mated ${length ? `in ${length}` : "already"}`, "No move helps.")
      : headline("Not mated", `It is proven that ${side} can hold out for ${within}.`);
  }
  if (result === "no_mate" && kind !== "mate")
    return headline(`No ${kind}`, `It is proven that there is none in ${within}, ${side} first.`);
  if (result === "no_mate") {
    const nobody = neither ? "neither side can" : `${side} cannot`;
    return headline("No forced mate", `It is proven that ${nobody} force mate in ${within}.`);
  }
  if (solutions) {
    const count = solutions.length === 1 ? "one solution" : `${solutions.length} solutions`;
    const found = `${solution.keys_complete ? "" : "at least "}${count}`;
    return headline(`Helpmate in ${length}`, `${side} begins. Within ${within} it has ${found}.`);
  }
  const title = `${side} ${kind === "mate" ? "mates" : "forces a selfmate"} in ${length}`;
  return headline(title, aboutKeys(solution, within));
}

/**
 * @param {Solution} solution
 * @param {string} within
 * @returns {string}
 */
function aboutKeys({ keys, keys_complete: complete, shortest }, within) {
  const first = keys[0]?.san;
  if (shortest !== undefined)
    return `${first} is proven. ${shortest ? "No mate is shorter." : "There may be a shorter mate."}`;
  if (keys.length === 1 && complete) return `${first} is the only key move within ${within}.`;
  const listed = keys.map((key) => `${key.san} (mate in ${key.mate_in})`).join(", ");
  return `Key moves: ${listed}.${complete ? "" : " Time ran out, so there may be more."}`;
}

/**
 * @param {Solution} solution
 * @param {Visit} visit
 * @returns {HTMLElement}
 */
function mainLine({ fen, line, solutions, result }, visit) {
  // These are numbered as their trees are.
  const firstPly = result === "mated" || (turnOf(fen) === "black" && !solutions) ? 1 : 0;
  const labels = line.map(({ san }, index) => {
    const ply = index + firstPly;
    const number = Math.floor(ply / 2) + 1;
    return ply % 2 === 0 ? `${number}. ${san}` : index === 0 ? `${number}… ${san}` : san;
  });
  const steps = ["Start", ...labels].map((label, played) => {
    const moves = line.slice(0, played).map(({ uci }) => uci);
    const step = button({ "aria-current": `${played === 0}` }, () => visit(moves, step), label);
    return step;
  });
  return html("div", { class: "line", role: "group", "aria-label": "Main line" }, ...steps);
}
