/** Stacked bars and their axes. The picture is stretched to its box: a unit across is one bar. */

import { html, svg } from "../dom.js";
import { total } from "./charts.js";
import { SERIES } from "./periods.js";

/** @import { Period } from "./periods.js" */

/** A few bars are no wider than this many would be. */
const FEWEST = 12;
/** With more bars than this, gaps would be thinner than a pixel and shimmer. */
const MOST_WITH_GAPS = 100;

/**
 * @param {Period[]} periods
 * @param {number} ticks how many dates there is room for
 * @returns {Element[]}
 */
export function plot(periods, ticks) {
  const top = roundUp(Math.max(...periods.map(({ counts }) => total(counts))));
  const levels = [top, top / 2, 0].map((level) =>
    html("span", {}, level.toLocaleString("en", { notation: "compact" })),
  );
  return [
    html("div", { class: "levels" }, ...levels),
    bars(periods, top),
    html("div", { class: "dates" }, ...dates(periods, ticks)),
  ];
}

/**
 * @param {number} count
 * @returns {number} a round number that is no smaller, and whose half is whole
 */
function roundUp(count) {
  const power = 10 ** Math.floor(Math.log10(Math.max(count, 1)));
  const steps = [1, 2, 3, 4, 6, 8, 10].map((step) => step * power);
  return steps.find((step) => step >= count && step % 2 === 0) ?? count;
}

/**
 * @param {Period[]} periods
 * @param {number} top
 * @returns {SVGElement}
 */
function bars(periods, top) {
  const { length } = periods;
  const slot = Math.min(1, length / FEWEST);
  const width = length > MOST_WITH_GAPS ? 1 : 0.76 * slot;
  const outlines = { white: "", black: "", no_checkmate: "", invalid: "" };
  for (const [index, { counts }] of periods.entries()) {
    let y = 100;
    for (const key of SERIES.filter((key) => counts[key] > 0)) {
      const height = (100 * counts[key]) / top;
      y -= height;
      outlines[key] += `M${index + (1 - width) / 2} ${y}h${width}v${height}h${-width}z`;
    }
  }
  return svg(
    "svg",
    { viewBox: `0 0 ${length} 100`, preserveAspectRatio: "none" },
    svg("path", { class: "rules", d: [0, 50, 100].map((y) => `M0 ${y}H${length}`).join("") }),
    svg("rect", { class: "cursor", x: (1 - slot) / 2, width: slot, height: 100 }),
    ...SERIES.map((key) => svg("path", { class: key, d: outlines[key] })),
  );
}

/**
 * @param {Period[]} periods
 * @param {number} most
 * @returns {HTMLElement[]} each under its bar, and far enough from the ends to fit
 */
function dates(periods, most) {
  const step = Math.ceil(periods.length / most);
  return periods.flatMap(({ tick }, index) => {
    if (index % step !== Math.floor(step / 2) || index + step / 3 > periods.length) return [];
    const label = html("span", {}, tick);
    label.style.left = `${(100 * (index + 0.5)) / periods.length}%`;
    return [label];
  });
}
