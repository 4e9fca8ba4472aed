/** The solver's answer, with a main line to step through. */

import { inWords, turnOf } from "../chess.js";
import { button, headline, html, warningNotes } from "../dom.js";

/** @import { Solution } from "../types.js" */

/**
 * @typedef {object} Finding
 * @property {Solution} solution
 * @property {number} maxMoves
 * @property {boolean} neither the other side has no forced mate either
 */

/**
 * @param {Finding} finding
 * @param {(played: number) => void} visit shows the position after this many moves of the line
 * @returns {HTMLElement[]}
 */
export function presentSolution(finding, visit) {
  const { solution } = finding;
  const line = solution.result === "mate" ? [mainLine(solution, visit)] : [];
  // The headline names the side that was taken to move.
  const warnings = solution.warnings.filter(({ code }) => code !== "turn_assumed");
  return [outcome(finding), ...line, ...warningNotes(warnings)];
}

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function outcome({ solution, maxMoves, neither }) {
  const side = inWords(turnOf(solution.fen));
  const within = maxMoves === 1 ? "one move" : `${maxMoves} moves`;
  if (solution.result === "no_mate") {
    const nobody = neither ? "neither side can" : `${side} cannot`;
    return headline("No forced mate", `It is proven that ${nobody} force mate in ${within}.`);
  }
  if (solution.result !== "mate") {
    const detail = `Time ran out before a mate by ${side} was found or ruled out. Try fewer moves.`;
    return headline("Undecided", detail);
  }

  const { keys, keys_complete: complete } = solution;
  const listed = keys.map((key) => `${key.san} (mate in ${key.mate_in})`).join(", ");
  const detail =
    keys.length === 1 && complete
      ? `${keys[0]?.san} is the only key move within ${within}.`
      : `Key moves: ${listed}.${complete ? "" : " Time ran out, so there may be more."}`;
  return headline(`${side} mates in ${solution.mate_in}`, detail);
}

/**
 * @param {Solution} solution
 * @param {(played: number) => void} visit
 * @returns {HTMLElement}
 */
function mainLine({ fen, line }, visit) {
  const labels = line.map(({ san }, index) => {
    const ply = index + (turnOf(fen) === "black" ? 1 : 0);
    const number = Math.floor(ply / 2) + 1;
    return ply % 2 === 0 ? `${number}. ${san}` : index === 0 ? `${number}… ${san}` : san;
  });
  const steps = ["Start", ...labels].map((label, played) =>
    button({ "aria-current": `${played === 0}` }, () => visit(played), label),
  );
  return html("div", { class: "line", role: "group", "aria-label": "Main line" }, ...steps);
}
