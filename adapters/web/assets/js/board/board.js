/** A chessboard for pointer, keyboard and screen reader. It shows what it is told and decides nothing. */

import { describe, opposite } from "../chess.js";
import { html, pieceImage, svg } from "../dom.js";
import { carry } from "./drag.js";
import { placeOf, squareAt } from "./geometry.js";
import { drawMark } from "./marks.js";

/** @import { Color, Pieces } from "../types.js" */
/** @import { Mark } from "./marks.js" */

/**
 * @typedef {object} Handlers
 * @property {(square: string) => boolean} canLift
 * @property {(square: string) => void} lift a drag has begun
 * @property {(from: string, to: string | undefined) => void} drop `to` is absent off the board
 * @property {(square: string) => void} choose a click, a tap, Enter or Space
 * @property {(square: string, key: string) => boolean} key any other key; true if it was used
 */

/** Each highlight's class, and what a screen reader hears of it. */
const HIGHLIGHTS = {
  last: "last move",
  check: "in check",
  selected: "selected",
  target: "legal move",
  fault: "fault",
  goal: "goal",
  blast: "explosion",
};

/** @typedef {Partial<Record<keyof typeof HIGHLIGHTS, string[]>>} Highlights */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {Color} */ #bottom = "white";
  /** @type {Map<string, HTMLElement>} */ #cells = new Map();
  /** @type {Pieces} */ #pieces = new Map();
  /** @type {Highlights} */ #highlights = {};
  /** @type {Mark[]} */ #marks = [];
  #canvas = svg("svg", { class: "marks", viewBox: "0 0 800 800", "aria-hidden": "true" });
  #grid;
  #handlers;

  /**
   * @param {HTMLElement} root
   * @param {string} label
   * @param {Handlers} handlers
   */
  constructor(root, label, handlers) {
    this.#handlers = handlers;
    this.#grid = html("div", { role: "grid", "aria-label": label });
    root.classList.add("board");
    root.replaceChildren(this.#grid, this.#canvas);
    this.#layOut();
  }

  /** @returns {Color} the side whose first row is nearest */
  get bottom() {
    return this.#bottom;
  }

  /** @returns {number} a square's side in pixels */
  get squareSize() {
    return this.#grid.clientWidth / 8;
  }

  /** @returns {HTMLElement | undefined} the square that Tab stops at */
  get tabStop() {
    return [...this.#cells.values()].find((cell) => cell.tabIndex === 0);
  }

  flip() {
    this.#bottom = opposite(this.#bottom);
    this.#layOut();
    this.show(this.#pieces, this.#highlights, this.#marks);
  }

  /**
   * @param {Pieces} pieces
   * @param {Highlights} highlights
   * @param {Mark[]} marks
   */
  show(pieces, highlights = {}, marks = []) {
    this.#pieces = pieces;
    this.#highlights = highlights;
    this.#marks = marks;
    for (const [square, cell] of this.#cells) {
      const piece = pieces.get(square);
      const words = [square, describe(piece)];
      if (cell.dataset.piece !== describe(piece)) {
        cell.dataset.piece = describe(piece);
        cell.replaceChildren(piece ? pieceImage(piece) : "");
      }
      for (const [name, spoken] of Object.entries(HIGHLIGHTS)) {
        const lit = highlights[/** @type {keyof Highlights} */ (name)]?.includes(square) ?? false;
        if (cell.classList.toggle(name, lit)) words.push(spoken);
      }
      cell.classList.toggle("movable", this.#handlers.canLift(square));
      cell.ariaLabel = words.join(", ");
    }
    this.#canvas.replaceChildren(...marks.map((mark) => drawMark(mark, this.#bottom)));
  }

  /** @param {Mark[]} marks those to stand out, while the others fade */
  stress(marks) {
    for (const [index, mark] of this.#marks.entries()) {
      this.#canvas.children[index]?.classList.toggle("stressed", marks.includes(mark));
    }
  }

  /**
   * Slides the piece now on `to` in from `from`.
   * @param {string} from
   * @param {string} to
   */
  slide(from, to) {
    if (prefersStillness.matches) return;
    const [start, end] = [placeOf(from, this.#bottom), placeOf(to, this.#bottom)];
    const translate = [`${(start.x - end.x) * 100}% ${(start.y - end.y) * 100}%`, "0 0"];
    const piece = this.#cells.get(to)?.firstElementChild;
    piece?.animate({ translate, zIndex: [2, 2] }, { duration: 180, easing: "ease-out" });
  }

  /** @param {string} square the middle of a flash that covers its neighbours */
  explode(square) {
    if (prefersStillness.matches) return;
    const { x, y } = placeOf(square, this.#bottom);
    const flash = html("div", { class: "flash" });
    flash.style.translate = `${((x - 1) * 100) / 3}% ${((y - 1) * 100) / 3}%`;
    this.#grid.after(flash);
    const frames = { scale: [0.2, 1.1, 1.3], opacity: [1, 0.9, 0] };
    flash.animate(frames, { duration: 500, easing: "ease-out" }).onfinish = () => flash.remove();
  }

  /**
   * @param {PointerEvent} event
   * @returns {string | undefined}
   */
  squareUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.#grid.getBoundingClientRect();
    const x = Math.floor(((clientX - left) * 8) / width);
    return squareAt(x, Math.floor(((clientY - top) * 8) / height), this.#bottom);
  }

  #layOut() {
    const lines = [0, 1, 2, 3, 4, 5, 6, 7];
    this.#grid.replaceChildren(
      ...lines.map((y) => html("div", { role: "row" }, ...lines.map((x) => this.#cell(x, y)))),
    );
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {HTMLElement}
   */
  #cell(x, y) {
    const square = squareAt(x, y, this.#bottom) ?? "";
    const cell = html("div", {
      role: "gridcell",
      class: (x + y) % 2 ? "square dark" : "square",
      tabindex: x === 0 && y === 7 ? 0 : -1,
      "data-square": square,
    });
    if (x === 0) cell.dataset.row = square.charAt(1);
    if (y === 7) cell.dataset.column = square.charAt(0);
    cell.addEventListener("click", () => this.#handlers.choose(square));
    cell.addEventListener("pointerdown", (event) => this.#press(event, square, cell));
    cell.addEventListener("keydown", (event) => this.#key(event, square));
    // The board is one stop for Tab: the square that last had the focus.
    cell.addEventListener("focus", () => {
      for (const other of this.#cells.values()) other.tabIndex = other === cell ? 0 : -1;
    });
    this.#cells.set(square, cell);
    return cell;
  }

  /**
   * @param {PointerEvent} event
   * @param {string} square
   * @param {HTMLElement} cell
   */
  #press(event, square, cell) {
    const piece = this.#pieces.get(square);
    if (event.button !== 0 || !piece || !this.#handlers.canLift(square)) return;
    carry(event, piece, this.squareSize, {
      lift: () => {
        cell.classList.add("lifted");
        this.#handlers.lift(square);
      },
      drop: (at) => this.#handlers.drop(square, this.squareUnder(at)),
      end: () => cell.classList.remove("lifted"),
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} square
   */
  #key(event, square) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) {
      const { x, y } = placeOf(square, this.#bottom);
      this.#cells.get(squareAt(x + step[0], y + step[1], this.#bottom) ?? square)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#handlers.choose(square);
    } else if (!this.#handlers.key(square, event.key)) {
      return;
    }
    event.preventDefault();
  }
}
