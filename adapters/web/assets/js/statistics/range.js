/** The days that the statistics cover: in the address, and in the form that chooses them. */

import { find, setValue } from "../dom.js";
import { addDays, isDay } from "./days.js";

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
 * @param {string} today
 * @returns {{ from?: string, to?: string }}
 */
export const endsOf = (range, today) =>
  range.last ? { from: addDays(today, 1 - Number(range.last)) } : range;

/**
 * @param {Range} range
 * @returns {string} empty if it can be asked for
 */
export function faultOf({ from, to }) {
  if ([from, to].some((day) => day && !isDay(day)))
    return "The address has a date that does not exist. Choose a range.";
  return from && to && from > to ? "The first day is after the last." : "";
}

/** @type {(range: Range, today: string) => void} */
export function showRange(range, today) {
  markPreset(range);
  setValue(fields.from, endsOf(range, today).from ?? "");
  setValue(fields.to, range.last ? today : (range.to ?? ""));
}

/** @param {Range} range */
function markPreset({ last = "", from, to }) {
  for (const preset of presets) preset.checked = !from && !to && preset.value === last;
}

/**
 * @param {(range: Range, fault: string) => void} chosen
 * @param {AbortSignal} signal
 */
export function onRange(chosen, signal) {
  /** @param {Event} event */
  function read({ type, target }) {
    const preset = presets.find((radio) => radio === target);
    if (preset && type === "change") {
      // This also clears a date that is only half typed.
      fields.from.value = fields.to.value = "";
      return chosen(preset.value ? { last: preset.value } : {}, "");
    }
    // A field whose date does not exist has no value, and so tells of no change.
    const wrong = Object.entries(fields).find(([, field]) => !field.validity.valid);
    const isUntouched = type === "keyup" && !wrong && presets.some(({ checked }) => checked);
    if (preset || isUntouched) return;
    const range = between(fields.from.value, fields.to.value);
    markPreset(wrong ? { last: "none" } : range);
    const name = wrong?.[0] === "from" ? "From" : "To";
    chosen(
      range,
      wrong ? `The date under “${name}” is incomplete, or does not exist.` : faultOf(range),
    );
  }
  for (const type of ["change", "keyup"]) form.addEventListener(type, read, { signal });
}
