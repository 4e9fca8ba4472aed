/** Asking the solver, and stepping through its line. */

import * as api from "../api.js";
import { kingSquares, turnOf } from "../chess.js";
import { rescueFocus, revealTogether } from "../controls.js";
import { byId, find, html } from "../dom.js";
import { tellIfSlow } from "../notices.js";
import { readSetup, writePuzzle } from "./reading.js";
import { changed } from "./setup.js";
import { presentSolution } from "./solution.js";
import { presentProblem } from "./verdict.js";

/** @import { Editor } from "./editor.js" */
/** @import { Setup } from "./setup.js" */
/** @import { Finding } from "./solution.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Solution } from "../types.js" */

const panel = byId("solution");

export class Search {
  /** Aborted when the search and its line no longer belong to the position. */
  #current = new AbortController();
  /** The length being searched for. @type {number | undefined} */ #running;
  /** The step of the line that was last asked for. */ #wanted = 0;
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
    const maxMoves = find("max-moves", HTMLInputElement).valueAsNumber;
    if (maxMoves === this.#running) return;
    this.forget();
    const { signal } = this.#current;
    this.#run(maxMoves);
    panel.replaceChildren(html("p", { class: "note" }, "Searching…"));
    const finding = await findMate(setup, maxMoves, signal).catch(api.asProblem);
    if (signal.aborted) return;
    this.#run(undefined);

    if (finding instanceof api.Problem) {
      const { content, highlights } = presentProblem(finding);
      panel.replaceChildren(...content);
      this.#editor.show(setup.pieces, highlights);
    } else {
      // The server may have read a text that the page could not.
      const { solution } = finding;
      const start = setup.unreadable ? readSetup(solution.fen) : setup;
      if (start !== setup) this.#reach(start);
      panel.replaceChildren(
        ...presentSolution(finding, (played) => this.#visit(start, solution, played)),
      );
      this.#editor.show(start.pieces, {}, keyMarks(solution));
    }
    revealTogether(byId("judge-board"), panel.querySelector(".line") ?? panel);
  }

  /** @param {number | undefined} maxMoves */
  #run(maxMoves) {
    this.#running = maxMoves;
    byId("solve").ariaBusy = maxMoves === undefined ? null : "true";
  }

  /**
   * @param {Setup} start
   * @param {Solution} solution
   * @param {number} played
   */
  async #visit(start, solution, played) {
    const { signal } = this.#current;
    this.#wanted = played;
    const moves = solution.line.slice(0, played).map((move) => move.uci);
    const position =
      played === 0
        ? undefined
        : await tellIfSlow(api.position({ fen: solution.fen, moves })).catch(api.asProblem);
    if (signal.aborted || this.#wanted !== played) return;
    byId("step-fault").textContent = position instanceof api.Problem ? position.message : "";
    if (position instanceof api.Problem) return;

    const setup = position ? readSetup(position.fen) : start;
    this.#reach(setup);
    for (const [index, step] of panel.querySelectorAll(".line button").entries())
      step.ariaCurrent = `${index === played}`;
    const last = position?.moves.at(-1);
    if (!position || !last) return this.#editor.show(setup.pieces, {}, keyMarks(solution));
    const check = position.status.startsWith("check")
      ? kingSquares(setup.pieces, position.turn)
      : [];
    this.#editor.show(setup.pieces, { check, last: [last.from, last.to] });
    this.#editor.board.slide(last.from, last.to);
  }
}

/**
 * With either side to move, the server starts with the one in check, or else White. Black gets a
 * turn if White has no mate.
 * @param {Setup} setup
 * @param {number} maxMoves
 * @param {AbortSignal} signal
 * @returns {Promise<Finding>}
 */
async function findMate(setup, maxMoves, signal) {
  const solution = await api.solve(writePuzzle(setup), maxMoves, signal);
  const first = { solution, maxMoves, neither: false };
  const open = !setup.turn && !setup.unreadable && turnOf(solution.fen) === "white";
  if (!open || solution.result !== "no_mate") return first;

  const blackFirst = changed(setup, { turn: "black", castling: "", enPassant: "" });
  const second = await api.solve(writePuzzle(blackFirst), maxMoves, signal).catch(api.asProblem);
  // It is refused if White is in check.
  if (second instanceof api.Problem) return first;
  return { solution: second, maxMoves, neither: true };
}

/** @type {(solution: Solution) => Mark[]} */
const keyMarks = ({ keys }) =>
  keys.map(({ uci }) => ({ kind: "escape", from: uci.slice(0, 2), to: uci.slice(2, 4) }));
