/** The form of the filters. What is typed into it counts only once it is applied. */

import { byId, retell } from "../../dom.js";
import { filterInWords, readFilter } from "../filters.js";

const fields = [...byId("filter-form").querySelectorAll("[data-filter]")].filter(
  (field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement,
);

/** @type {(field: HTMLInputElement | HTMLSelectElement) => field is HTMLInputElement} */
const isTick = (field) => field.type === "checkbox";

/** @returns {string} */
export function typedFilter() {
  const texts = fields.map(
    (field) =>
      /** @type {const} */ ([
        field.dataset.filter,
        isTick(field) ? (field.checked ? "true" : "") : field.value,
      ]),
  );
  return readFilter(new Map(texts));
}

/** @param {string} filter */
export function showFilter(filter) {
  const [given, count] = [new URLSearchParams(filter), filterInWords(filter).length];
  for (const field of fields) {
    const text = given.get(field.dataset.filter ?? "") ?? "";
    if (isTick(field)) field.checked = text !== "";
    else field.value = text;
  }
  retell(byId("filters-title"), count > 0 ? `Filters (${count})` : "Filters");
}
