/** Asking the solver, and stepping through its line. */

import * as api from "../api.js";
import { kingSquares, turnOf } from "../chess.js";
import { rescueFocus, revealTogether } from "../controls.js";
import { byId, find, html } from "../dom.js";
import { tellIfSlow } from "../notices.js";
import { readSetup, saysMore, writePuzzle } from "./reading.js";
import { changed } from "./setup.js";
import { presentSolution } from "./solution.js";
import { markStep, positionAfter } from "./steps.js";
import { presentProblem } from "./verdict.js";

/** @import { Editor } from "./editor.js" */
/** @import { Setup } from "./setup.js" */
/** @import { Finding } from "./solution.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Question, Reading, Solution } from "../types.js" */

const panel = byId("solution");
const goal = find("goal", HTMLSelectElement);
const length = find("max-moves", HTMLInputElement);
const whole = find("whole", HTMLInputElement);

export class Search {
  /** Aborted when the search and its line no longer belong to the position. */
  #current = new AbortController();
  /** The question being searched, as JSON. @type {string | undefined} */ #running;
  /** The step that was last asked for. @type {HTMLElement | undefined} */ #wanted;
  /** What the server last read in a text for the page. @type {Reading | undefined} */ #read;
  /** The text whose stipulation the form has taken. @type {string | undefined} */ #adopted;
  #editor;
  #reach;

  /**
   * @param {Editor} editor
   * @param {(setup: Setup) => void} reach makes a position of the line the one in the editor
   */
  constructor(editor, reach) {
    this.#editor = editor;
    this.#reach = reach;
  }

  forget() {
    this.#current.abort();
    this.#current = new AbortController();
    this.#run(undefined);
    panel.replaceChildren();
    byId("step-fault").replaceChildren();
    rescueFocus(byId("solve"));
  }

  /** @param {Setup} setup a new question takes the place of one that is still running */
  async start(setup) {
    const question = readQuestion();
    if (JSON.stringify(question) === this.#running) return;
    this.forget();
    const { signal } = this.#current;
    this.#run(question);
    panel.replaceChildren(html("p", { class: "note" }, "Searching…"));
    const finding = await this.#find(setup, question, signal).catch(api.asProblem);
    if (signal.aborted) return;
    this.#run(undefined);

    if (finding instanceof api.Problem) {
      const { content, highlights } = presentProblem(finding);
      panel.replaceChildren(...content);
      this.#editor.show(setup.pieces, highlights);
    } else {
      // The server may have read a text that the page could not.
      const { solution } = finding;
      const start = setup.unreadable ? { ...readSetup(solution.fen), text: setup.text } : setup;
      if (start !== setup) this.#reach(start);
      panel.replaceChildren(
        ...presentSolution(finding, (moves, step) => this.#visit(start, solution, moves, step)),
      );
      this.#editor.show(start.pieces, {}, keyMarks(solution));
    }
    revealTogether(byId("judge-board"), panel.querySelector(".line") ?? panel);
  }

  /**
   * A text's own stipulation is asked first, and shown in the form. After that the form decides.
   * @param {Setup} setup
   * @param {Question} question
   * @param {AbortSignal} signal
   * @returns {Promise<Finding>}
   */
  async #find(setup, question, signal) {
    this.#read = undefined;
    if (setup.text === undefined || !saysMore(setup)) return findMate(setup, question, signal);
    this.#read = await api.read(setup.text, signal);
    const { variant, fen, moves, stipulation } = this.#read;
    const asked = stipulation && setup.text !== this.#adopted ? adopt(stipulation) : question;
    this.#adopted = setup.text;
    // A direct mate needs its stipulation too, for the rights that a diagram has as a problem.
    const stated = stipulation ? { stipulation: `#${asked.max_moves}` } : {};
    const solution = await api.solve({ variant, fen, moves, ...stated }, asked, signal);
    return { solution, neither: false };
  }

  /** @param {Question | undefined} question */
  #run(question) {
    this.#running = JSON.stringify(question);
    byId("solve").ariaBusy = question ? "true" : null;
  }

  /**
   * @param {Setup} start
   * @param {Solution} solution
   * @param {string[]} moves
   * @param {HTMLElement} step
   */
  async #visit(start, solution, moves, step) {
    const { signal } = this.#current;
    this.#wanted = step;
    const position =
      moves.length === 0
        ? undefined
        : await tellIfSlow(positionAfter(solution.fen, moves, this.#read?.variant)).catch(
            api.asProblem,
          );
    if (signal.aborted || this.#wanted !== step) return;
    byId("step-fault").textContent = position instanceof api.Problem ? position.message : "";
    if (position instanceof api.Problem) return;

    const setup = position ? readSetup(position.fen) : start;
    this.#reach(setup);
    markStep(panel, step);
    const last = position?.moves.at(-1);
    if (!position || !last) return this.#editor.show(setup.pieces, {}, keyMarks(solution));
    const check = position.status.startsWith("check")
      ? kingSquares(setup.pieces, position.turn)
      : [];
    this.#editor.show(setup.pieces, { check, last: [last.from, last.to] });
    this.#editor.board.slide(last.from, last.to);
  }
}

/** @returns {Question} */
function readQuestion() {
  const asked = { max_moves: length.valueAsNumber, tree: whole.checked || goal.value === "h#" };
  if (goal.value === "any") return { ...asked, any: true };
  return goal.value === "#" ? asked : { ...asked, stipulation: goal.value + asked.max_moves };
}

/**
 * Sets the form to a stipulation, as nearly as it can show it.
 * @param {string} stipulation as the server writes one, such as `h#2.5`
 * @returns {Question}
 */
function adopt(stipulation) {
  const [, kind = "#", moves = ""] = /^(\D+)(.*)$/.exec(stipulation) ?? [];
  const isLong = kind === "#" && Number(moves) > 20;
  goal.value = isLong ? "any" : kind;
  goal.dispatchEvent(new Event("change"));
  length.valueAsNumber = Math.ceil(Number(moves));
  return { ...readQuestion(), stipulation };
}

/**
 * With either side to move, the server starts with the one in check, or else White. Black gets a
 * turn if White has no mate.
 * @param {Setup} setup
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Finding>}
 */
async function findMate(setup, question, signal) {
  const solution = await api.solve(writePuzzle(setup), question, signal);
  const first = { solution, neither: false };
  const open = !setup.turn && turnOf(solution.fen) === "white";
  if (!open || question.stipulation || solution.result !== "no_mate") return first;

  const blackFirst = changed(setup, { turn: "black", castling: "", enPassant: "" });
  const second = await api.solve(writePuzzle(blackFirst), question, signal).catch(api.asProblem);
  // It is refused if White is in check.
  if (second instanceof api.Problem) return first;
  return { solution: second, neither: true };
}

/** @type {(solution: Solution) => Mark[]} */
const keyMarks = ({ keys }) =>
  keys.map(({ uci }) => ({ kind: "escape", from: uci.slice(0, 2), to: uci.slice(2, 4) }));

goal.addEventListener("change", () => {
  length.max = goal.value === "any" ? "100" : "20";
});
