/** What an annotator has put on a move: glyphs, words, and the commands inside comments. */

import { glyphsInWords } from "./glyphs.js";

/** @import { Mark } from "../../board/marks.js" */
/** @import { MoveNode } from "../types.js" */

/** Such as `[%clk 0:03:00]`. */
const COMMAND = /\[%(\w+)\s([^[\]]*)\]/g;
const FACTS = new Map([
  ["clk", "Clock"],
  ["emt", "Time taken"],
  ["eval", "Evaluation"],
]);
/** The board's arrows that come nearest to green, red, yellow and blue. @type {Record<string, Mark["kind"]>} */
const ARROWS = { G: "escape", R: "attack", Y: "guard", B: "waiting" };

/**
 * @param {MoveNode} node
 * @param {boolean} numbered Black's move has its number only where the text was broken
 * @returns {string} such as `12… Nf6!? ±`
 */
export function moveInWords({ label, move, nags }, numbered) {
  const number = numbered || !label.endsWith("...") ? `${label.replace("...", "…")} ` : "";
  const { before, after } = glyphsInWords(nags);
  return `${before}${number}${move?.san ?? "--"}${after}`;
}

/** @type {(comments: string[]) => string} without their commands */
export const prose = (comments) => comments.join(" ").replace(COMMAND, "").trim();

/** @type {(node: MoveNode) => string[][]} each a name and a value */
const commands = ({ comments }) =>
  [...comments.join(" ").matchAll(COMMAND)].map((found) => found.slice(1));

/** @type {(node: MoveNode) => string[]} */
export const factsOf = (node) =>
  commands(node).flatMap(([name = "", value]) =>
    FACTS.has(name) ? [`${FACTS.get(name)} ${value}`] : [],
  );

/** @type {(node: MoveNode) => Mark[]} */
export const arrowsOf = (node) =>
  commands(node)
    .filter(([name]) => name === "cal")
    .flatMap(([, value = ""]) => [...value.matchAll(/([GRYB])([a-h][1-8])(?!\2)([a-h][1-8])/g)])
    .map(([, color = "", from, to = ""]) => ({ kind: ARROWS[color] ?? "escape", from, to }));
