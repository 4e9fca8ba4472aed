/** Judge and the solver, for the position that a game's board shows. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { enable, revealTogether } from "../controls.js";
import { byId, find, html, onClick } from "../dom.js";
import { presentSolution } from "../judge/solution.js";
import { markStep } from "../judge/steps.js";
import { presentProblem, presentVerdict } from "../judge/verdict.js";
import { tellIfSlow } from "../notices.js";
import { variantOf } from "../variants.js";
import { askOnce } from "./archive.js";
import { board, display } from "./display.js";
import { pointLink } from "./selection.js";

/** @import { Mark } from "../board/marks.js" */
/** @import { Move, Solution, Verdict } from "../types.js" */
/** @typedef {{ fen: string, move?: Move | null }} Shown */

const panel = byId("findings");

/** By FEN, so that a position counts once in the statistics. @type {Map<string, Promise<Verdict>>} */
const verdicts = new Map();
/** The game's position, or one of the solver's line from it. @type {Shown} */
let shown = { fen: "" };
/** Aborted when an answer would no longer be about the board. */
let question = new AbortController();
/** The length being searched for. @type {number | undefined} */
let running;

/**
 * @param {Shown | undefined} position nothing while there is none to ask about
 * @param {string} variant
 */
export function analyse(position, variant = "standard") {
  forget();
  byId("replay-board").classList.remove("aside");
  // Chess960 differs only in castling, which is no way out of check but may be part of a mate.
  const fields = position?.fen.split(" ") ?? [];
  const canJudge = ["standard", "chess960"].includes(variant);
  const canSolve = variant === "standard" || (canJudge && fields[2] === "-");
  const fen = canSolve || !canJudge ? fields : fields.toSpliced(2, 1, "-");
  shown = { ...position, fen: fen.join(" ") };
  enable(byId("judge-move"), Boolean(position) && canJudge);
  enable(byId("solve-move"), Boolean(position) && canSolve);
  pointLink("edit-move", position && canJudge ? fragment("judge", { fen: shown.fen }) : undefined);
  byId("analysis-note").hidden = !position || canSolve;
  byId("analysis-note").textContent = canJudge
    ? "The solver takes a position of Chess960 once neither side may castle."
    : `Judge and the solver know standard chess, and this is ${variantOf({ variant }).title}.`;
}

/** @returns {AbortSignal} for the next question */
function forget() {
  question.abort();
  question = new AbortController();
  run(undefined);
  panel.replaceChildren();
  byId("analysis-fault").replaceChildren();
  return question.signal;
}

/** @param {number | undefined} maxMoves */
function run(maxMoves) {
  running = maxMoves;
  byId("solve-move").ariaBusy = maxMoves === undefined ? null : "true";
}

/** @param {HTMLElement[]} content */
function present(content) {
  panel.replaceChildren(...content);
  revealTogether(byId("replay-board"), panel.querySelector(".line, .headline") ?? panel);
}

async function judge() {
  const signal = forget();
  const { fen } = shown;
  panel.replaceChildren(html("p", { class: "note" }, "Judging…"));
  const asked = askOnce(verdicts, fen, () => api.judge(JSON.stringify({ fen })));
  const answer = await tellIfSlow(asked).catch(api.asProblem);
  if (signal.aborted) return;
  const { content, highlights, marks } =
    answer instanceof api.Problem
      ? presentProblem(answer)
      : presentVerdict(answer, (stressed) => board.stress(stressed));
  display(shown, marks, highlights);
  present(content);
}

async function search() {
  const maxMoves = find("analysis-moves", HTMLInputElement).valueAsNumber;
  if (maxMoves === running || byId("solve-move").ariaDisabled) return;
  const signal = forget();
  const start = shown;
  run(maxMoves);
  display(start);
  panel.replaceChildren(html("p", { class: "note" }, "Searching…"));
  const solution = await api
    .solve({ fen: start.fen }, { max_moves: maxMoves }, signal)
    .catch(api.asProblem);
  if (signal.aborted) return;
  run(undefined);
  if (solution instanceof api.Problem) return present(presentProblem(solution).content);
  display(start, keyArrows(solution));
  present(presentSolution({ solution, neither: false }, stepper(start, solution, signal)));
}

/**
 * @param {Shown} start
 * @param {Solution} solution
 * @param {AbortSignal} signal
 * @returns {import("../judge/steps.js").Visit}
 */
function stepper(start, solution, signal) {
  const wasAside = byId("replay-board").classList.contains("aside");
  /** @type {HTMLElement | undefined} */
  let wanted;
  return async (moves, step) => {
    wanted = step;
    const played = moves.length;
    const reached = await tellIfSlow(api.position({ fen: start.fen, moves })).catch(api.asProblem);
    if (signal.aborted || wanted !== step) return;
    byId("analysis-fault").textContent = reached instanceof api.Problem ? reached.message : "";
    if (reached instanceof api.Problem) return;

    shown = played === 0 ? start : { fen: reached.fen, move: reached.moves.at(-1) };
    display(shown, played === 0 ? keyArrows(solution) : []);
    byId("replay-board").classList.toggle("aside", wasAside || played > 0);
    pointLink("edit-move", fragment("judge", { fen: shown.fen }));
    markStep(panel, step);
  };
}

/** @type {(solution: Solution) => Mark[]} */
const keyArrows = ({ keys }) =>
  keys.map(({ uci }) => ({ kind: "escape", from: uci.slice(0, 2), to: uci.slice(2, 4) }));

onClick("judge-move", judge);
byId("analysis").addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
