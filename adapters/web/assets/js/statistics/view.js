/** The Statistics view, kept current while it can be seen. */

import { fragment, rewriteAddress } from "../address.js";
import * as api from "../api.js";
import { showSection } from "../controls.js";
import { byId, isOutdated, retell } from "../dom.js";
import { downloadOnClick } from "../download.js";
import { tellIfSlow } from "../notices.js";
import { runView } from "../state.js";
import { faultBars, pieceColumns, total, winRing } from "./charts.js";
import { today } from "./days.js";
import { endsOf, faultOf, onRange, rangeIn, showRange } from "./range.js";
import { showTimeline } from "./timeline.js";

/** @import { Metrics, Statistics } from "../types.js" */
/** @import { Range } from "./range.js" */

/**
 * @typedef {object} State
 * @property {Range} range
 * @property {string} rangeFault why it cannot be asked for
 * @property {{ range: Range, day: string, statistics: Statistics }} [figures] as last read, and when
 * @property {string} fault
 */
/** @typedef {import("../state.types.js").View<State, typeof actions>} View */

/** The pause grows with the days, since years of them make a large answer. */
const [REFRESH_MS, MS_PER_DAY] = [2000, 10];

const actions = {
  /** @type {(state: State, range: Range, rangeFault: string) => State} */
  chosen(state, range, rangeFault) {
    const isSame =
      JSON.stringify([range, rangeFault]) === JSON.stringify([state.range, state.rangeFault]);
    return isSame ? state : { ...state, range, rangeFault, fault: "" };
  },
  /** @type {(state: State, statistics: Statistics, day: string) => State} */
  read: (state, statistics, day) => ({
    ...state,
    figures: { range: state.range, day, statistics },
    fault: "",
  }),
  /** @type {(state: State, fault: string) => State} */
  failed: (state, fault) => ({ ...state, fault }),
};

/** @type {(query: URLSearchParams, signal: AbortSignal) => void} */
export function openStatistics(query, signal) {
  showSection("statistics");
  const opening = rangeIn(query);
  showRange(opening, today());
  /** @type {State} */
  const state = { range: opening, rangeFault: faultOf(opening), fault: "" };
  const view = runView(
    state,
    {
      actions,
      draw,
      tasks: ({ range, rangeFault }) => ({ follow: !rangeFault && [range, follow] }),
    },
    signal,
  );
  onRange(view.act.chosen, signal);
  const copy = () => api.statisticsCopy(endsOf(view.state.range, today()));
  downloadOnClick("days-csv", () => ({ name: "checkmate-statistics.csv", copy: copy() }), signal);
}

/** @param {View} view */
async function follow(view) {
  const {
    act,
    signal,
    state: { range },
  } = view;
  rewriteAddress(fragment("statistics", range));
  while (!signal.aborted) {
    let waitMs = 0;
    if (!document.hidden) {
      const day = today();
      const answer = await tellIfSlow(api.statistics(endsOf(range, day), signal)).catch(
        api.asProblem,
      );
      if (answer instanceof api.Problem) act.failed(answer.message);
      else act.read(answer, day);
      waitMs = answer instanceof api.Problem ? answer.waitMs : MS_PER_DAY * answer.days.length;
    }
    await api.pause(Math.max(REFRESH_MS, waitMs));
  }
}

/** @param {State} state the figures of another range are hidden, or they would be taken for this one's */
function draw({ range, rangeFault, figures, fault }) {
  const isCurrent = figures?.range === range;
  const caveat = isCurrent && fault ? "These figures may be out of date. " : "";
  retell(byId("statistics-fault"), rangeFault || caveat + fault);
  byId("figures").hidden = Boolean(rangeFault || (fault && !isCurrent));
  byId("figures").ariaBusy = `${!isCurrent}`;
  if (range.last) showRange(range, isCurrent ? figures.day : today());
  // Drawing the same again would lose a reader's place.
  if (figures && isOutdated(byId("figures"), [JSON.stringify(figures)]))
    showFigures(figures.statistics, endsOf(figures.range, figures.day));
}

/** @type {(metrics: Metrics) => number} */
const boardsIn = (metrics) => total(metrics.win_distribution) + metrics.invalid_boards;

/** @type {(statistics: Statistics, ends: { from?: string, to?: string }) => void} */
function showFigures(statistics, ends) {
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
