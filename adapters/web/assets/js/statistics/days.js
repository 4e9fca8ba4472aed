/** Days in UTC, written as the API writes them: `2026-12-25`. In that form they sort as text. */

const DAY_MS = 86_400_000;

/** @type {(time: number) => string} */
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

/** @type {() => string} */
export const today = () => dayOf(Date.now());

/** @type {(day: string, count: number) => string} */
export const addDays = (day, count) => dayOf(Date.parse(day) + count * DAY_MS);

/** @type {(first: string, last: string) => number} */
export const countDays = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;

/** @type {(one: string, other: string) => string} */
export const later = (one, other) => (countDays(one, other) > 0 ? other : one);

/** @type {(day: string) => string} */
export const mondayOf = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

/**
 * @param {string} text
 * @returns {boolean} false also for 30 February, which `Date` would take for a day in March
 */
export function isDay(text) {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && dayOf(time) === text;
}

/**
 * @param {Intl.DateTimeFormatOptions} parts
 * @returns {(first: string, last?: string) => string} writes a day or a span, in the visitor's way
 */
export function dayWriter(parts) {
  const format = new Intl.DateTimeFormat(undefined, { ...parts, timeZone: "UTC" });
  return (first, last = first) => format.formatRange(new Date(first), new Date(last));
}
