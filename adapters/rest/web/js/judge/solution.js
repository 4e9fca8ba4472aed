/** The solver's answer, with a main line to step through. */

import { inWords } from "../chess.js";
import { button, headline, html } from "../dom.js";

/** @import { Color, Solution } from "../types.js" */

/**
 * @param {Solution} solution
 * @param {Color} side who moves first
 * @param {number} maxMoves
 * @param {(moves: string[]) => void} visit shows the position after these moves
 * @returns {HTMLElement[]}
 */
export function presentSolution(solution, side, maxMoves, visit) {
  const within = maxMoves === 1 ? "one move" : `${maxMoves} moves`;
  if (solution.result === "no_mate") {
    return [
      headline(
        "No forced mate",
        `It is proven that ${inWords(side)} cannot force mate in ${within}.`,
      ),
    ];
  }
  if (solution.result !== "mate") {
    return [
      headline("Undecided", "Time ran out before a mate was found or ruled out. Try fewer moves."),
    ];
  }

  const { keys, line, keys_complete: complete } = solution;
  const listed = keys.map((key) => `${key.san} (mate in ${key.mate_in})`).join(", ");
  const detail =
    keys.length === 1 && complete
      ? `${keys[0]?.san} is the only key move within ${within}.`
      : `Key moves: ${listed}.${complete ? "" : " Time ran out, so there may be more."}`;

  const labels = line.map(({ san }, index) => {
    const ply = index + (side === "black" ? 1 : 0);
    const number = Math.floor(ply / 2) + 1;
    return ply % 2 === 0 ? `${number}. ${san}` : index === 0 ? `${number}… ${san}` : san;
  });
  const steps = ["Start", ...labels].map((label, played) =>
    button(
      { "aria-current": `${played === 0}` },
      () => {
        for (const [index, step] of steps.entries()) step.ariaCurrent = `${index === played}`;
        visit(line.slice(0, played).map((move) => move.uci));
      },
      label,
    ),
  );
  return [
    headline(`${inWords(side)} mates in ${solution.mate_in}`, detail),
    html("div", { class: "line", role: "group", "aria-label": "Main line" }, ...steps),
  ];
}
