/** The chart by day. It is a slider that reads out one bar, and has a table of all of them. */

import { byId, html, refill, retell } from "../dom.js";
import { figure, total } from "./charts.js";
import { periodsOf, SERIES, SERIES_NAMES } from "./periods.js";
import { plot } from "./plot.js";

/** @import { Day } from "../types.js" */
/** @import { Period } from "./periods.js" */

const narrow = matchMedia("(width < 800px)");
const slider = byId("plot");

/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -7,
  PageUp: 7,
  Home: -Infinity,
  End: Infinity,
};

/** @type {Period[]} */
let periods = [];
let picked = 0;
/** The name of the bar that the visitor chose, which stays picked as new figures come. */
let wanted = "";
let redraw = () => {};

/**
 * @param {Day[]} days
 * @param {{ from?: string, to?: string }} ends
 */
export function showTimeline(days, ends) {
  redraw = () => showTimeline(days, ends);
  const grouped = periodsOf(days, ends, narrow.matches ? 92 : 366);
  periods = grouped.periods;
  retell(byId("timeline-title"), `Boards by ${grouped.unit}`);
  byId("timeline").hidden = periods.length === 0;
  byId("no-days").hidden = periods.length > 0;
  if (periods.length === 0) return;

  slider.replaceChildren(...plot(periods, narrow.matches ? 3 : 7));
  slider.ariaValueMax = `${periods.length - 1}`;
  refill(byId("day-rows"), periods.filter(hasBoards).reverse().map(row));
  const kept = periods.findIndex(({ name }) => name === wanted);
  readOut(kept < 0 ? periods.findLastIndex(hasBoards) : kept);
}

/** @type {(period: Period) => boolean} */
const hasBoards = ({ counts }) => total(counts) > 0;

/**
 * @param {Period} period
 * @returns {HTMLElement}
 */
function row({ name, counts }) {
  const cells = [...SERIES.map((key) => counts[key]), total(counts)].map((count) =>
    html("td", {}, count.toLocaleString("en")),
  );
  return html("tr", {}, html("th", { scope: "row" }, name), ...cells);
}

/** @param {number} index */
function readOut(index) {
  picked = Math.max(0, Math.min(index, periods.length - 1));
  const period = periods[picked];
  if (!period) return;
  const { name, counts } = period;
  slider.querySelector(".cursor")?.setAttribute("transform", `translate(${picked})`);
  slider.ariaValueNow = `${picked}`;
  const spoken = SERIES.map((key) => `${SERIES_NAMES[key]} ${counts[key]}`);
  slider.ariaValueText = `${name}: ${spoken.join(", ")}`;
  retell(byId("picked-day"), name);
  refill(
    byId("picked-counts"),
    SERIES.map((key) => html("li", { class: key }, SERIES_NAMES[key], figure(counts[key]))),
  );
}

/** @param {number} index */
function pick(index) {
  readOut(index);
  wanted = periods[picked]?.name ?? "";
}

/** @param {PointerEvent} event */
function point({ clientX }) {
  const box = slider.querySelector("svg")?.getBoundingClientRect();
  if (box) pick(Math.floor(((clientX - box.left) / box.width) * periods.length));
}

slider.addEventListener("pointerdown", point);
slider.addEventListener("pointermove", point);
slider.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  pick(picked + step);
});
narrow.addEventListener("change", () => redraw());
