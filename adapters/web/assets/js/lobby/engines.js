/** The new-game form's lists of engines. */

import { find, isOutdated } from "../dom.js";

/** @import { EngineOffer } from "../types.js" */

const FIRST_LEVEL = 3;
const LISTS = ["engine", "white-player", "black-player"].map((id) => find(id, HTMLSelectElement));

/**
 * @param {EngineOffer[]} offers the built-in levels and the operator's engines. Until they have
 *   come, the server picks one.
 * @param {string} variant an engine that does not play it gives way to the built-in one
 */
export function showEngines(offers, variant) {
  for (const list of offers.length > 0 ? LISTS : []) {
    if (!isOutdated(list, [offers, variant])) continue;
    const chosen = list.value;
    const options = offers.map(({ engine, variants }) => {
      const level = `${list.id === "engine" ? "Level" : "Engine, level"} ${engine.level}`;
      const name = engine.name ?? `${level}${engine.level === 1 ? ", the weakest" : ""}`;
      return Object.assign(new Option(name, JSON.stringify(engine)), {
        disabled: !variants.includes(variant),
      });
    });
    list.replaceChildren(...list.querySelectorAll('[value=""]'), ...options);
    const isKept = !chosen || options.some(({ value, disabled }) => value === chosen && !disabled);
    list.value = isKept ? chosen : JSON.stringify({ level: FIRST_LEVEL });
  }
}
