/** Small things that many views draw. */

import { html, svg } from "./dom.js";
import { warningInWords } from "./wording.js";

/** @import { Notice, Piece } from "./types.js" */

/** @type {(name: string) => SVGSVGElement} */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** @type {(piece: Piece) => SVGSVGElement} */
export const pieceImage = ({ color, type }) =>
  svg(
    "svg",
    { class: "piece", viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("use", { href: `#${color}-${type}` }),
  );

/** @type {(words: string) => HTMLElement} */
export const note = (words) => html("p", { class: "note" }, words);

/**
 * A title and a line under it, beside a piece if there is one.
 * @param {string} title
 * @param {string} detail
 * @param {Piece} [piece]
 * @returns {HTMLElement}
 */
export function headline(title, detail, piece) {
  const words = html("div", {}, html("h2", {}, title), detail && note(detail));
  return html("div", { class: "headline" }, piece ? pieceImage(piece) : "", words);
}

/** @type {(warnings: Notice[]) => HTMLElement[]} each once */
export const warningNotes = (warnings) =>
  [...new Set(warnings.map(warningInWords))].map((words) =>
    html("p", { class: "note warning" }, words),
  );

/**
 * @param {(string | false | undefined)[]} facts each is isolated, as it may run from right to left
 * @returns {(Node | string)[]}
 */
export const dotted = (facts) =>
  facts.flatMap((fact) => (fact ? [" · ", html("bdi", {}, fact)] : [])).slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
