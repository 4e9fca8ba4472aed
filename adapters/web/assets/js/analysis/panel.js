/** A view's verdict and search: their requests, their panel, and their marks on the board. */

import * as api from "../api.js";
import { kingSquares } from "../chess.js";
import { isOutdated, refill } from "../dom.js";
import { tellIfSlow } from "../notices.js";
import { note } from "../parts.js";
import { piecesIn } from "../variants.js";
import { inquire } from "./inquiry.js";
import { presentSearch } from "./solution.js";
import { positionAfter } from "./steps.js";
import { presentProblem, presentVerdict } from "./verdict.js";

/** @import { Mark } from "../board/marks.js" */
/** @import { Scene } from "../board/types.js" */
/** @import { Bound, Tasks } from "../state.types.js" */
/** @import { Analysis, Search } from "./types.js" */
/** @typedef {Bound<typeof import("./actions.js")>} Act */

/** @type {(state: Analysis) => Tasks<Analysis, typeof import("./actions.js")>} */
export function analysisTasks({ judging, search }) {
  const { inquiry, reachability, stage, wanted } = search ?? {};
  return {
    verdict: judging && [
      judging,
      async ({ act, signal }) =>
        act.judged(judging, await tellIfSlow(api.judge(judging, signal)).catch(api.asProblem)),
    ],
    search: stage === "running" &&
      inquiry && [
        inquiry,
        ({ act, signal }) => inquire(inquiry, act.found, signal).then(() => act.ended("done")),
      ],
    reachability: stage === "running" &&
      reachability && [
        reachability,
        async ({ act, signal }) =>
          act.traced(
            reachability.board,
            await api.reachability(reachability.board, signal).catch(api.asProblem),
          ),
      ],
    step: wanted !== undefined &&
      (wanted.moves.length > 0 || reachability !== undefined) && [
        wanted,
        async ({ act, signal }) => {
          const start = { ...wanted, variant: inquiry?.board.variant };
          const position = await tellIfSlow(positionAfter(start, signal)).catch(api.asProblem);
          if (position instanceof api.Problem) act.notReached(position);
          else act.reached(wanted, position);
        },
      ],
  };
}

/**
 * @param {Analysis} state
 * @param {string} document that of the view's own position
 * @returns {string} what the detector is asked about the board as it is shown
 */
export function shownDocument({ search }, document) {
  const position = search?.step?.position;
  return position
    ? JSON.stringify({ fen: position.fen, variant: search.inquiry?.board.variant })
    : document;
}

/**
 * Fills the two panels.
 * @param {Analysis} state
 * @param {Act} act
 * @param {{ verdict: HTMLElement, solution: HTMLElement, idle: HTMLElement[] }} panels
 * @param {string} document that of the view's own position
 * @param {Scene} scene the same position
 * @returns {Scene} the board as the analysis has it
 */
export function showAnalysis(state, act, panels, document, scene) {
  const { search, verdicts, judging, latest, stressed } = state;
  const shown = shownDocument(state, document);
  const isJudging = judging !== undefined && judging === shown;
  const answer = isJudging ? undefined : verdicts.get(shown);
  const step = search?.step?.position;
  const pieces = step ? piecesIn(step.fen) : scene.pieces;
  const verdict =
    answer &&
    (answer instanceof api.Problem ? presentProblem(answer) : presentVerdict(answer, pieces));
  const waiting = isJudging ? [note("Judging…")] : search ? [] : panels.idle;
  refill(panels.verdict, verdict?.content ?? waiting);
  if (isOutdated(panels.solution, [search, act]))
    refill(panels.solution, search ? presentSearch(search, act) : []);

  const last = step?.moves.at(-1);
  const own = step
    ? {
        last: last && [last.from, last.to],
        check: step.status.startsWith("check") ? kingSquares(pieces, step.turn) : [],
      }
    : scene.highlights;
  const fault = search?.findings[0]?.fault;
  const traced = search?.reachability?.answer;
  const reason = traced instanceof api.Problem ? undefined : traced?.reason;
  const keys = step ? [] : keyMarks(search);
  const showsKeys = keys.length > 0 && (latest === "search" || !verdict) && stressed === undefined;
  return {
    ...scene,
    pieces,
    highlights: {
      ...own,
      ...(reason && { fault: reason.squares }),
      ...(fault && presentProblem(fault).highlights),
      ...verdict?.highlights,
    },
    marks: showsKeys ? keys : (verdict?.marks ?? (step ? [] : scene.marks)),
    stressed: verdict?.reasons[stressed ?? -1]?.marks,
  };
}

/** @type {(search: Search | undefined) => Mark[]} */
const keyMarks = (search) =>
  (search?.findings[0]?.solution?.keys ?? []).map(({ uci }) => ({
    kind: "escape",
    from: uci.slice(0, 2),
    to: uci.slice(2, 4),
  }));

/**
 * Pointing at a sentence of the verdict picks out its marks.
 * @type {(panel: HTMLElement, act: Act, signal: AbortSignal) => void}
 */
export function followPointer(panel, act, signal) {
  /** @param {Event} event */
  function point({ type, target }) {
    const item =
      target instanceof HTMLElement && /(over|in)$/.test(type) ? target.dataset.reason : undefined;
    // A finger leaves as soon as it is lifted, but its tap gives the sentence the focus.
    const focused = panel.querySelector(":focus")?.getAttribute("data-reason");
    const reason = item ?? (type === "focusout" ? undefined : focused);
    act.pointedAt(reason ? Number(reason) : undefined);
  }
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"])
    panel.addEventListener(type, point, { signal });
}
