/** The three charts. Each is also a plain list of names and numbers, for screen readers. */

import { inWords, TYPES } from "../chess.js";
import { html, svg } from "../dom.js";
import { pieceImage } from "../parts.js";

/** @typedef {Record<string, number>} Counts */

/** @type {(counts: Counts) => number} */
export const total = (counts) => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** @type {(count: number) => HTMLElement} */
export const figure = (count) => html("strong", {}, count.toLocaleString("en"));

/**
 * @param {number} count
 * @param {Counts} counts the longest bar is the largest of these
 * @returns {HTMLElement}
 */
function bar(count, counts) {
  const element = html("span", { class: "bar" });
  element.style.setProperty("--share", `${count / Math.max(1, ...Object.values(counts))}`);
  return element;
}

/**
 * @param {number} percent
 * @returns {string} which is 0% or 100% only if that is exact
 */
function shareInWords(percent) {
  if (percent > 0 && percent < 0.1) return "<0.1%";
  if (percent > 99.9 && percent < 100) return ">99.9%";
  return `${Number(percent.toFixed(percent < 1 || percent > 99 ? 1 : 0))}%`;
}

/**
 * @param {Counts} wins
 * @returns {Element[]}
 */
export function winRing(wins) {
  const circle = { cx: 50, cy: 50, r: 41, pathLength: 100 };
  const ring = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  ring.append(svg("circle", { ...circle, class: "rim" }), svg("circle", circle));
  const legend = html("ul");
  let start = 0;
  for (const key of ["white", "black", "no_checkmate"]) {
    const count = wins[key] ?? 0;
    const percent = (100 * count) / Math.max(1, total(wins));
    const arc = { "stroke-dasharray": `${percent} 101`, "stroke-dashoffset": -start };
    if (count) ring.append(svg("circle", { ...circle, ...arc, class: key }));
    start += percent;
    const share = html("span", { class: "note" }, shareInWords(percent));
    legend.append(html("li", { class: key, "data-key": key }, inWords(key), figure(count), share));
  }
  return [ring, legend];
}

/**
 * @param {Counts} pieces
 * @returns {Element[]}
 */
export function pieceColumns(pieces) {
  return TYPES.map((type) => {
    const count = pieces[type] ?? 0;
    const image = pieceImage({ type, color: "white" });
    return html(
      "li",
      { "data-key": type },
      figure(count),
      bar(count, pieces),
      image,
      inWords(type),
    );
  });
}

/**
 * @param {Counts} faults
 * @returns {Element[]}
 */
export function faultBars(faults) {
  const bars = Object.entries(faults)
    .filter(([, count]) => count > 0)
    .sort(([, one], [, other]) => other - one)
    .map(([code, count]) =>
      html("li", { "data-key": code }, inWords(code), bar(count, faults), figure(count)),
    );
  return bars.length ? bars : [html("li", { class: "note" }, "None in this range.")];
}
