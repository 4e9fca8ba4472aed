/** The bars of the chart by day. Where days would be too thin, a bar is a week, a month or a year. */

import { addDays, countDays, dayWriter, later, mondayOf, today } from "./days.js";

/** @import { Day } from "../types.js" */
/** @typedef {Record<(typeof SERIES)[number], number>} Outcomes */
/** @typedef {{ name: string, tick: string, counts: Outcomes }} Period */

/** From the bottom of a bar to its top. */
export const SERIES = /** @type {const} */ (["white", "black", "no_checkmate", "invalid"]);
export const SERIES_NAMES = {
  white: "White mates",
  black: "Black mates",
  no_checkmate: "No checkmate",
  invalid: "Invalid",
};

const inFull = dayWriter({ day: "numeric", month: "short", year: "numeric" });
const asDay = dayWriter({ day: "numeric", month: "short" });
const asMonth = dayWriter({ month: "short", year: "numeric" });
const asYear = dayWriter({ year: "numeric" });

/** @typedef {{ unit: string, longest: number, startOf: (day: string) => string }} Unit */

/** @type {Unit} */
const YEAR = { unit: "year", longest: 366, startOf: (day) => `${day.slice(0, 4)}-01-01` };
/** @type {Unit[]} */
const SHORTER = [
  { unit: "day", longest: 1, startOf: (day) => day },
  { unit: "week", longest: 7, startOf: mondayOf },
  { unit: "month", longest: 31, startOf: (day) => `${day.slice(0, 7)}-01` },
];

/**
 * @param {Day[]} days oldest first, and none for a day on which nothing was judged
 * @param {{ from?: string, to?: string }} ends
 * @param {number} most how many bars there is room for
 * @returns {{ unit: string, periods: Period[] }} with no gaps, and none that is still to come
 */
export function periodsOf(days, { from, to }, most) {
  const [oldest, newest] = [days[0]?.day, days.at(-1)?.day];
  if (!oldest || !newest) return { unit: "day", periods: [] };
  const now = later(newest, today());
  const [first, last] = [from ?? oldest, to && to < now ? to : now];
  const span = countDays(first, last);
  const { unit, longest, startOf } = SHORTER.find(({ longest }) => span <= most * longest) ?? YEAR;
  const tick = unit === "year" ? asYear : span > 366 ? asMonth : asDay;

  /** @type {Map<string, Period>} */
  const periods = new Map();
  for (let start = startOf(first); start <= last; ) {
    const next = startOf(addDays(start, longest));
    // A period that the range cuts short is named by the days that it does have.
    const [opens, closes] = [later(start, first), next > last ? last : addDays(next, -1)];
    const counts = { white: 0, black: 0, no_checkmate: 0, invalid: 0 };
    periods.set(start, { name: inFull(opens, closes), tick: tick(opens), counts });
    start = next;
  }
  for (const { day, win_distribution: wins, invalid_boards: invalid } of days) {
    const counts = periods.get(startOf(day))?.counts;
    if (counts) for (const key of SERIES) counts[key] += { ...wins, invalid }[key];
  }
  return { unit, periods: [...periods.values()] };
}
