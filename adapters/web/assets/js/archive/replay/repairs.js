/** A broken game's repairs, to choose from. */

import { button, byId, html, refill, retell } from "../../dom.js";
import { Problem } from "../../http.js";
import { AS_WRITTEN, mendable, refusalOf } from "../mended.js";

/** @import { Entry, Repair } from "../types.js" */
/** @import { State } from "./actions.js" */

/** The warnings that a slip in the writing leaves. */
const TRACES = ["false_sign", "move_number_gap", "kings_to_centre"];

/** @type {(game: Entry) => boolean} */
export const needsRepair = (game) =>
  "problem" in game ||
  mendable.has(game) ||
  game.warnings.some(({ code }) => TRACES.includes(code));

/** @type {(state: State, choose: (repair: Repair | undefined) => void) => void} */
export function showRepairs({ written, repairs, repair: chosen }, choose) {
  byId("repairs").hidden = !needsRepair(written);
  const all = Array.isArray(repairs) ? repairs : [];
  /** @type {(words: string, repair?: Repair) => HTMLElement} */
  const choice = (words, repair) =>
    html(
      "li",
      {},
      button({ "aria-pressed": `${repair?.pgn === chosen?.pgn}` }, () => choose(repair), words),
    );
  refill(byId("repair-list"), [
    choice(AS_WRITTEN, refusalOf(all)),
    ...all.map((repair) => choice(repair.message, repair)),
  ]);
  retell(byId("repairs-note"), inWords(repairs, chosen));
}

/** @type {(repairs: State["repairs"], chosen: Repair | undefined) => string} */
function inWords(repairs, chosen) {
  if (!repairs) return "Looking for what may have been meant…";
  if (repairs instanceof Problem) return repairs.message;
  if (chosen) return "The mended file will have the one that you have chosen.";
  if (repairs.length === 0) return "No small change makes the whole game legal.";
  return repairs[0]?.clear
    ? "The first stands clearly ahead. The mended file has it, unless you choose another."
    : "None stands clearly ahead, so choose the one that was played. The likeliest come first.";
}
