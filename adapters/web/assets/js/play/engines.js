/** The new-game form's lists of engines. */

import * as api from "../api.js";
import { byId, find } from "../dom.js";

const FIRST_LEVEL = 3;
const LISTS = ["engine", "white-player", "black-player"].map((id) => find(id, HTMLSelectElement));

/** The variants that each engine plays, by its option's value. @type {Map<string, string[]>} */
const repertoires = new Map();

/** The built-in levels and the operator's engines. With no list, the server picks one. */
export async function listEngines() {
  const answer = await api.engines().catch(api.asProblem);
  const failed = answer instanceof api.Problem;
  byId("key-needed").hidden = !failed || answer.code !== "missing_key";
  if (failed || repertoires.size > 0) return;
  for (const { engine, variants } of answer.engines)
    repertoires.set(JSON.stringify(engine), variants);
  for (const list of LISTS) {
    const wasEngine = list.value !== "";
    list.querySelector('[value="{}"]')?.remove();
    for (const { engine } of answer.engines) {
      const level = `${list.id === "engine" ? "Level" : "Engine, level"} ${engine.level}`;
      const name = engine.name ?? `${level}${engine.level === 1 ? ", the weakest" : ""}`;
      const chosen = wasEngine && engine.level === FIRST_LEVEL;
      list.add(new Option(name, JSON.stringify(engine), false, chosen));
    }
  }
}

/** @param {string} variant an engine that does not play it gives way to the built-in one */
export function offerEnginesFor(variant) {
  for (const list of LISTS) {
    for (const option of list.options)
      option.disabled = repertoires.get(option.value)?.includes(variant) === false;
    if (list.selectedOptions[0]?.disabled) list.value = JSON.stringify({ level: FIRST_LEVEL });
  }
}
