/** The days that the statistics cover: in the address, and in the form that chooses them. */

import { find } from "../dom.js";
import { addDays, isDay, today } from "./days.js";

/** @typedef {{ last?: string, from?: string, to?: string }} Range empty for all time */

const form = find("range", HTMLFormElement);
const presets = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll('[name="last"]')]);
const fields = { from: find("from", HTMLInputElement), to: find("to", HTMLInputElement) };

/** @type {(from: string | null, to: string | null) => Range} */
const between = (from, to) => ({ ...(from && { from }), ...(to && { to }) });

/**
 * @param {URLSearchParams} query
 * @returns {Range}
 */
export function rangeIn(query) {
  const last = query.get("last") ?? "";
  return /^[1-9]\d{0,3}$/.test(last) ? { last } : between(query.get("from"), query.get("to"));
}

/**
 * The last days have no end, so that a browser whose date is behind still gets the server's today.
 * @param {Range} range
 * @returns {{ from?: string, to?: string }}
 */
export const endsOf = (range) =>
  range.last ? { from: addDays(today(), 1 - Number(range.last)) } : range;

/**
 * @param {Range} range
 * @returns {string} empty if it can be asked for
 */
export function faultOf({ from, to }) {
  if ([from, to].some((day) => day && !isDay(day)))
    return "The address has a date that does not exist. Choose a range.";
  return from && to && from > to ? "The first day is after the last." : "";
}

/** @param {Range} range */
export function showRange(range) {
  markPreset(range);
  fields.from.value = endsOf(range).from ?? "";
  fields.to.value = range.last ? today() : (range.to ?? "");
}

/** @param {Range} range */
function markPreset({ last = "", from, to }) {
  for (const preset of presets) preset.checked = !from && !to && preset.value === last;
}

/**
 * @param {(range: Range) => void} chosen
 * @param {AbortSignal} signal
 */
export function onRange(chosen, signal) {
  /** @param {Event} event */
  function read({ target }) {
    const preset = presets.find((radio) => radio === target);
    if (preset) {
      const range = preset.value ? { last: preset.value } : {};
      showRange(range);
      chosen(range);
    } else if (!fields.from.validity.rangeUnderflow && !fields.to.validity.rangeUnderflow) {
      // A year passes through 0002, 0020 and 0202 as it is typed, and those are not meant.
      const range = between(fields.from.value, fields.to.value);
      markPreset(range);
      chosen(range);
    }
  }
  form.addEventListener("change", read, { signal });
}
