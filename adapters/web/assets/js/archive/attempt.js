/** Solving one puzzle by playing it. */

import * as api from "../api.js";
import { inWords, opposite, readPlacement, turnOf } from "../chess.js";
import { enable, rescueFocus } from "../controls.js";
import { button, byId, headline, html } from "../dom.js";
import { tellIfSlow } from "../notices.js";
import { counted, taskOf } from "./about.js";
import { positionAfter, weigh } from "./referee.js";

/** @import { Mover } from "../play/mover.js" */
/** @import { Position } from "../types.js" */
/** @import { Puzzle } from "./types.js" */

/** How long a move stays on the board before it is answered or taken back. */
const BEAT_MS = 400;

export class Attempt {
  /** With the visitor to move, or the mate; nothing until the server has given it. @type {Position | undefined} */
  #position;
  /** An earlier position, looked at after the mate. @type {Position | undefined} */
  #reviewed;
  #busy = false;
  #hints = 0;
  /** The solution as it runs from the moves played so far. */ #line;
  #puzzle;
  #mover;
  #onSolved;
  #signal;

  /**
   * @param {Puzzle} puzzle
   * @param {Mover} mover
   * @param {() => void} onSolved
   * @param {AbortSignal} signal
   */
  constructor(puzzle, mover, onSolved, signal) {
    this.#puzzle = puzzle;
    this.#line = puzzle.line.map(({ uci }) => uci);
    this.#mover = mover;
    this.#onSolved = onSolved;
    this.#signal = signal;
  }

  get #isOver() {
    return this.#position?.status === "checkmate";
  }

  async start() {
    if (this.#mover.board.bottom !== turnOf(this.#puzzle.fen)) this.#mover.board.flip();
    this.#say(taskOf(this.#puzzle), "Play the moves on the board. Only one first move works.");
    this.#showControls();
    await this.#work(async () => {
      this.#position = await positionAfter(this.#puzzle, []);
    });
  }

  /**
   * @param {string} text a move, in any form that the server reads
   * @returns {Promise<boolean>} whether it was legal
   */
  async play(text) {
    const before = this.#position;
    if (!before || this.#isOver) return false;
    let legal = false;
    await this.#work(async () => {
      this.#mover.show(before, false, { text, late: false });
      const after = await positionAfter(this.#puzzle, [...uciOf(before), text]);
      this.#signal.throwIfAborted();
      legal = true;
      this.#mover.show(after, false);
      await this.#answer(before, after);
    });
    return legal;
  }

  /** The first press shows the piece, and the second its move. */
  hint() {
    const position = this.#position;
    const move = position?.legal_moves.find(({ uci }) => uci === this.#line[position.moves.length]);
    const pieces = position && readPlacement(position.fen);
    if (!move || !pieces || this.#busy) return;
    const { from, to, san } = move;
    const whole = this.#hints++ > 0;
    this.#mover.show(position, true);
    this.#mover.board.show(pieces, { last: [from] }, whole ? [{ kind: "escape", from, to }] : []);
    const words = whole ? `Play ${san}.` : `Move the ${pieces.get(from)?.type} on ${from}.`;
    this.#say(taskOf(this.#puzzle), words);
  }

  async reveal() {
    await this.#work(async () => {
      const mate = await positionAfter(this.#puzzle, this.#line);
      this.#signal.throwIfAborted();
      this.#position = mate;
      this.#say("The solution", "Press a move to see it on the board.");
    });
  }

  /**
   * @param {Position} before
   * @param {Position} after
   */
  async #answer(before, after) {
    const [puzzle, san] = [this.#puzzle, after.moves.at(-1)?.san];
    const beat = api.pause(BEAT_MS);
    const outcome = await weigh(puzzle, this.#line, before, after, this.#signal);
    const left = puzzle.mate_in - before.moves.length / 2;
    const next =
      outcome.kind === "right"
        ? await positionAfter(puzzle, outcome.line.slice(0, after.moves.length + 1))
        : undefined;
    if (outcome.kind !== "mate") await beat;
    this.#signal.throwIfAborted();

    if (outcome.kind === "right") {
      [this.#position, this.#line, this.#hints] = [next, outcome.line, 0];
      const defence = `${inWords(opposite(before.turn))} answers ${next?.moves.at(-1)?.san}.`;
      this.#say(`${san} is right`, `${defence} Now mate in ${left - 1}.`, "right");
    } else if (outcome.kind === "mate") {
      [this.#position, this.#line] = [after, uciOf(after)];
      this.#onSolved();
      const game = puzzle.missed ? "The player missed it." : "The player found the first move too.";
      this.#say("Solved", `${san} is checkmate. ${game}`, "right");
    } else if (outcome.kind === "wrong") {
      const why = left === 1 ? "is not mate" : `does not force mate in ${counted(left, "move")}`;
      this.#say("Try again", `${san} ${why}.`, "wrong");
    } else {
      this.#say("Undecided", `Time ran out before ${san} was proven. Try another move.`);
    }
  }

  /** @param {number} played */
  async #review(played) {
    await this.#work(async () => {
      this.#reviewed = await positionAfter(this.#puzzle, this.#line.slice(0, played));
    });
  }

  /**
   * Does one thing at a time, says why if it fails, and then draws the puzzle as it stands.
   * @param {() => Promise<void>} work
   */
  async #work(work) {
    if (this.#busy) return;
    this.#busy = true;
    byId("puzzle-fault").replaceChildren();
    const done = await tellIfSlow(work()).catch((error) =>
      this.#signal.aborted ? undefined : api.asProblem(error),
    );
    this.#busy = false;
    if (this.#signal.aborted) return;
    if (done instanceof api.Problem) byId("puzzle-fault").textContent = done.message;
    const shown = this.#reviewed ?? this.#position;
    if (shown) this.#mover.show(shown, !this.#isOver);
    else this.#mover.board.show(readPlacement(this.#puzzle.fen) ?? new Map());
    this.#showControls(shown);
  }

  /** @param {Position} [shown] */
  #showControls(shown) {
    const over = this.#isOver;
    const line = byId("puzzle-line");
    const moves = over ? (this.#position?.moves ?? []) : [];
    if (line.children.length !== (over ? moves.length + 1 : 0)) {
      const labels = over ? ["Start", ...moves.map(({ san }) => san)] : [];
      line.replaceChildren(
        ...labels.map((label, played) => button({}, () => this.#review(played), label)),
      );
    }
    for (const [played, step] of [...line.children].entries())
      step.ariaCurrent = `${played === shown?.moves.length}`;
    for (const id of ["puzzle-hint", "puzzle-solution", "puzzle-typed"]) byId(id).hidden = over;
    enable(byId("puzzle-hint"), this.#position !== undefined);
    byId("puzzle-onward").hidden = !over;
    if (over) rescueFocus(byId("puzzle-onward"));
  }

  /**
   * @param {string} title
   * @param {string} detail
   * @param {string} tone
   */
  #say(title, detail, tone = "") {
    const king = /** @type {const} */ ({ type: "king", color: turnOf(this.#puzzle.fen) });
    byId("task").replaceChildren(html("div", { class: tone }, headline(title, detail, king)));
  }
}

/** @type {(position: Position) => string[]} */
const uciOf = ({ moves }) => moves.map(({ uci }) => uci);
