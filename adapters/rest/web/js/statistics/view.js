/** The Statistics view, kept current while it can be seen. */

import * as api from "../api.js";
import { showSection } from "../controls.js";
import { byId, retell } from "../dom.js";
import { tellIfSlow } from "../notices.js";
import { faultBars, pieceColumns, total, winRing } from "./charts.js";

const REFRESH_MS = 2000;

/** The statistics on show. Drawing the same again would lose a reader's place. */
let drawn = "";

/** @param {AbortSignal} signal */
export async function openStatistics(signal) {
  showSection(byId("statistics"));
  while (!signal.aborted) {
    if (!document.hidden) await refresh();
    await api.pause(REFRESH_MS);
  }
}

async function refresh() {
  const fault = byId("statistics-fault");
  try {
    draw(await tellIfSlow(api.statistics()));
    fault.replaceChildren();
  } catch (error) {
    retell(fault, `These figures may be out of date. ${api.asProblem(error).message}`);
  }
}

/** @param {import("../types.js").Statistics} statistics */
function draw(statistics) {
  if (JSON.stringify(statistics) === drawn) return;
  drawn = JSON.stringify(statistics);
  const { win_distribution: wins, invalid_boards: invalid } = statistics;
  byId("store").textContent = statistics.store;
  byId("total-boards").textContent = (total(wins) + invalid).toLocaleString("en");
  byId("total-mates").textContent = (wins.white + wins.black).toLocaleString("en");
  byId("total-invalid").textContent = invalid.toLocaleString("en");
  byId("wins").replaceChildren(...winRing(wins));
  byId("conquerors").replaceChildren(...pieceColumns(statistics.conquering_pieces));
  byId("faults").replaceChildren(...faultBars(statistics.invalid_reasons));
}
