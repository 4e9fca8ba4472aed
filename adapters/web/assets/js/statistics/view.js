/** The Statistics view, kept current while it can be seen. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { showSection } from "../controls.js";
import { byId, onClick, retell, whileBusy } from "../dom.js";
import { download } from "../download.js";
import { tellIfSlow } from "../notices.js";
import { faultBars, pieceColumns, total, winRing } from "./charts.js";
import { today } from "./days.js";
import { endsOf, faultOf, onRange, rangeIn, showRange } from "./range.js";
import { showTimeline } from "./timeline.js";

/** @import { Metrics, Statistics } from "../types.js" */
/** @import { Range } from "./range.js" */

/** The pause grows with the days, since years of them make a large answer. */
const [REFRESH_MS, MS_PER_DAY] = [2000, 10];

/** What is on show. Drawing the same again would lose a reader's place. */
const drawn = { range: "", figures: "" };
/** @type {Range} */
let chosen = {};

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export function openStatistics(query, signal) {
  let choice = new AbortController();
  const opening = rangeIn(query);
  showSection(byId("statistics"));
  showRange(opening);
  follow(opening, AbortSignal.any([signal, choice.signal]));
  onRange((range) => {
    choice.abort();
    choice = new AbortController();
    history.replaceState(null, "", fragment("statistics", range));
    follow(range, AbortSignal.any([signal, choice.signal]));
  }, signal);
}

/**
 * @param {Range} range
 * @param {AbortSignal} signal
 */
async function follow(range, signal) {
  chosen = range;
  const fault = faultOf(range);
  if (fault) return showFault(fault, range);
  byId("figures").ariaBusy = `${!isDrawn(range)}`;
  let days = 0;
  while (!signal.aborted) {
    let waitMs = 0;
    if (!document.hidden) {
      const ends = endsOf(range);
      const answer = await tellIfSlow(api.statistics(ends, signal)).catch(api.asProblem);
      if (signal.aborted) return;
      if (answer instanceof api.Problem) {
        waitMs = answer.waitMs;
        showFault(answer.message, range);
      } else {
        days = answer.days.length;
        draw(answer, range, ends);
      }
    }
    await api.pause(Math.max(REFRESH_MS, MS_PER_DAY * days, waitMs));
  }
}

/** @type {(range: Range) => boolean} */
const isDrawn = (range) => drawn.range === JSON.stringify(range);

/**
 * @param {string} words
 * @param {Range} range the figures of any other are hidden, or they would be taken for its own
 */
function showFault(words, range) {
  const caveat = isDrawn(range) ? "These figures may be out of date. " : "";
  retell(byId("statistics-fault"), caveat + words);
  byId("figures").hidden = !isDrawn(range);
}

/** @type {(metrics: Metrics) => number} */
const boardsIn = (metrics) => total(metrics.win_distribution) + metrics.invalid_boards;

/**
 * @param {Statistics} statistics
 * @param {Range} range
 * @param {{ from?: string, to?: string }} ends
 */
function draw(statistics, range, ends) {
  byId("statistics-fault").replaceChildren();
  byId("figures").hidden = false;
  byId("figures").ariaBusy = "false";
  const figures = JSON.stringify([statistics, today()]);
  if (isDrawn(range) && figures === drawn.figures) return;
  Object.assign(drawn, { range: JSON.stringify(range), figures });

  const { win_distribution: wins, invalid_boards: invalid, days } = statistics;
  byId("store").textContent = statistics.store;
  byId("total-boards").textContent = boardsIn(statistics).toLocaleString("en");
  byId("total-mates").textContent = (wins.white + wins.black).toLocaleString("en");
  byId("total-invalid").textContent = invalid.toLocaleString("en");
  byId("wins").replaceChildren(...winRing(wins));
  byId("conquerors").replaceChildren(...pieceColumns(statistics.conquering_pieces));
  byId("faults").replaceChildren(...faultBars(statistics.invalid_reasons));

  showTimeline(days, ends);
  const undated = days.reduce((left, day) => left - boardsIn(day), boardsIn(statistics));
  byId("undated").hidden = undated <= 0;
  byId("undated-boards").textContent = undated.toLocaleString("en");
}

const saveDays = () => download(api.statisticsCopy(endsOf(chosen)), "checkmate-statistics.csv");
onClick("days-csv", () => whileBusy(byId("days-csv"), saveDays));
