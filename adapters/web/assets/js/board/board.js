/** A chessboard for pointer, keyboard and screen reader. It shows what it is told and decides nothing. */

import { describe } from "../chess.js";
import { html, refill, svg } from "../dom.js";
import { pieceImage } from "../parts.js";
import { carry, forgiveSlip } from "./drag.js";
import { placeOf, squareAt } from "./geometry.js";
import { drawMark } from "./marks.js";
import { explode, slide } from "./motion.js";

/** @import { Color, Piece, Pieces } from "../types.js" */
/** @import { Gesture, Highlights, Scene } from "./types.js" */

/**
 * Each highlight's class, and what a screen reader hears of it.
 * @type {[keyof Highlights, string][]}
 */
const HIGHLIGHTS = [
  ["last", "last move"],
  ["check", "in check"],
  ["selected", "selected"],
  ["target", "legal move"],
  ["fault", "fault"],
  ["goal", "goal"],
  ["blast", "explosion"],
];

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const EDITING_KEYS = /^([kqrbnp]|Delete|Backspace)$/i;

export class Board {
  /** @type {Scene} */ #scene = { pieces: new Map(), bottom: "white" };
  /** @type {Map<string, HTMLElement>} */ #cells = new Map();
  /** A piece that was dragged to its square does not slide there too. */ #isDropping = false;
  #canvas = svg("svg", { class: "marks", viewBox: "0 0 800 800", "aria-hidden": "true" });
  #grid;
  #tell;

  /**
   * @param {HTMLElement} root
   * @param {string} label
   * @param {(gesture: Gesture) => void} tell
   */
  constructor(root, label, tell = () => {}) {
    this.#tell = tell;
    this.#grid = html("div", { role: "grid", "aria-label": label });
    // After a click the arrow keys are for the moves, and after Tab for the squares.
    const byKeyboard = (/** @type {boolean} */ is) =>
      this.#grid.classList.toggle("by-keyboard", is);
    this.#grid.addEventListener("focusin", () => byKeyboard(true));
    this.#grid.addEventListener("mousedown", ({ target }) => {
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
      byKeyboard(false);
    });
    root.classList.add("board");
    root.replaceChildren(this.#grid, this.#canvas);
    this.#layOut("white");
  }

  /** @returns {HTMLElement | undefined} the square that Tab stops at */
  get tabStop() {
    return [...this.#cells.values()].find((cell) => cell.tabIndex === 0);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    const { pieces, bottom, highlights = {}, marks = [], stressed = [], movable } = scene;
    if (bottom !== before.bottom) this.#layOut(bottom);
    this.#scene = scene;
    for (const [square, cell] of this.#cells) {
      const piece = pieces.get(square);
      const words = [square, describe(piece)];
      if (cell.dataset.piece !== describe(piece)) {
        cell.dataset.piece = describe(piece);
        cell.replaceChildren(piece ? pieceImage(piece) : "");
      }
      for (const [name, spoken] of HIGHLIGHTS)
        if (cell.classList.toggle(name, highlights[name]?.includes(square) ?? false))
          words.push(spoken);
      cell.classList.toggle("movable", Boolean(piece && movable?.includes(piece.color)));
      cell.ariaLabel = words.join(", ");
    }
    refill(
      this.#canvas,
      marks.map((mark) => drawMark(mark, bottom, stressed.includes(mark))),
    );
    this.#animate(before.pieces, before.highlights?.blast);
  }

  /**
   * Lets a piece be dragged onto the board, from a square or from beside it.
   * @param {PointerEvent} press
   * @param {HTMLElement} origin
   * @param {string} from what the gestures call the place that it comes from
   * @param {Piece} piece
   */
  carry(press, origin, from, piece) {
    if (press.button !== 0) return;
    const look = { piece, size: this.#grid.clientWidth / 8 };
    carry(press, origin, look, {
      lift: () => this.#tell({ type: "lift", place: from }),
      cancel: () => this.#tell({ type: "cancel" }),
      drop: ({ clientX, clientY }) => {
        const { left, top, width } = this.#grid.getBoundingClientRect();
        const [x = -1, y = -1] = [clientX - left, clientY - top].map((at) =>
          Math.floor((at * 8) / width),
        );
        this.#isDropping = true;
        this.#tell({ type: "drop", from, to: squareAt(x, y, this.#scene.bottom) });
        this.#isDropping = false;
      },
    });
  }

  /**
   * @param {Pieces} before
   * @param {string[] | undefined} blastBefore
   */
  #animate(before, blastBefore) {
    const { pieces, bottom, highlights: { last = [], blast = [] } = {} } = this.#scene;
    const [from = "", to = ""] = last;
    if (before.has(from) && !pieces.has(from) && !this.#isDropping)
      slide(this.#cells.get(to)?.firstElementChild, placeOf(from, bottom), placeOf(to, bottom));
    if (before.size > pieces.size && blast.length > 0 && `${blast}` !== `${blastBefore}`)
      explode(this.#grid, placeOf(to, bottom));
  }

  /** @param {Color} bottom */
  #layOut(bottom) {
    const lines = [0, 1, 2, 3, 4, 5, 6, 7];
    const row = (/** @type {number} */ y) => lines.map((x) => this.#cell(x, y, bottom));
    this.#grid.replaceChildren(...lines.map((y) => html("div", { role: "row" }, ...row(y))));
  }

  /** @type {(x: number, y: number, bottom: Color) => HTMLElement} */
  #cell = (x, y, bottom) => {
    const square = squareAt(x, y, bottom) ?? "";
    const cell = html("div", {
      role: "gridcell",
      class: (x + y) % 2 ? "square dark" : "square",
      tabindex: x === 0 && y === 7 ? 0 : -1,
      "data-square": square,
    });
    if (x === 0) cell.dataset.row = square.charAt(1);
    if (y === 7) cell.dataset.column = square.charAt(0);
    cell.addEventListener("click", () => this.#tell({ type: "tap", place: square }));
    cell.addEventListener("pointerdown", (press) => {
      const piece = this.#scene.pieces.get(square);
      if (piece && cell.matches(".movable")) this.carry(press, cell, square, piece);
      else if (press.pointerType !== "mouse") forgiveSlip(press, cell);
    });
    cell.addEventListener("keydown", (event) => this.#key(event, square));
    // The board is one stop for Tab: the square that last had the focus.
    cell.addEventListener("focus", () => {
      for (const other of this.#cells.values()) other.tabIndex = other === cell ? 0 : -1;
    });
    this.#cells.set(square, cell);
    return cell;
  };

  /**
   * @param {KeyboardEvent} event
   * @param {string} square
   */
  #key(event, square) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const [step, { bottom }] = [STEPS[key], this.#scene];
    if (step) {
      const { x, y } = placeOf(square, bottom);
      this.#cells.get(squareAt(x + step[0], y + step[1], bottom) ?? square)?.focus();
    } else if (key === "Enter" || key === " ") this.#tell({ type: "tap", place: square });
    else if (key === "Escape") this.#tell({ type: "cancel" });
    else if (EDITING_KEYS.test(key)) this.#tell({ type: "key", place: square, key });
    else return;
    event.preventDefault();
  }
}
