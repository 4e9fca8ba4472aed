/** Moving, adding and removing pieces: the board and the two palettes round it. */

import { Board } from "../board/board.js";
import { carry } from "../board/drag.js";
import { describe, inWords, opposite, pieceOfLetter, TYPES } from "../chess.js";
import { button, byId, icon, pieceImage } from "../dom.js";
import { announce } from "../notices.js";

/** @import { Color, Piece, Pieces } from "../types.js" */
/** @import { Highlights } from "../board/board.js" */
/** @import { Mark } from "../board/marks.js" */
/** @typedef {"move" | "erase" | Piece} Tool */

const LABEL =
  "Board editor. Arrow keys move; K, Q, R, B, N or P places a piece, with Shift for White; Delete removes it.";

/** @type {(tool: Tool) => string} */
const nameOf = (tool) => (typeof tool === "string" ? `${tool} pieces` : describe(tool));

export class Editor {
  /** @type {Pieces} */ #pieces = new Map();
  /** @type {Highlights} */ #highlights = {};
  /** @type {Mark[]} */ #marks = [];
  /** @type {Tool} */ #tool = "move";
  /** @type {string | undefined} */ #selected;
  #onEdit;

  /** @param {(pieces: Pieces) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.board = new Board(byId("judge-board"), LABEL, {
      canLift: (square) => this.#pieces.has(square),
      lift: () => this.#select(undefined),
      drop: (from, to) => this.#move(from, to),
      choose: (square) => this.#choose(square),
      key: (square, key) => this.#key(square, key),
    });
    this.#layOutPalettes();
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
    this.#select(undefined);
  }

  flip() {
    this.board.flip();
    this.#layOutPalettes();
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    const highlights = { ...this.#highlights, selected: square ? [square] : [] };
    this.board.show(this.#pieces, highlights, this.#marks);
  }

  /** @param {string} square */
  #choose(square) {
    const there = this.#pieces.get(square);
    if (this.#tool === "erase") this.#put(square, undefined);
    else if (this.#tool !== "move")
      this.#put(square, describe(there) === nameOf(this.#tool) ? undefined : this.#tool);
    else if (this.#selected) this.#move(this.#selected, square);
    else if (there) this.#select(square);
  }

  /**
   * @param {string} square
   * @param {string} key
   * @returns {boolean}
   */
  #key(square, key) {
    const piece = pieceOfLetter(key);
    if (key === "Escape") this.#take("move");
    else if (piece || key === "Delete" || key === "Backspace") this.#put(square, piece);
    else return false;
    return true;
  }

  /**
   * @param {string} from
   * @param {string | undefined} to absent to take the piece off the board
   */
  #move(from, to) {
    const piece = this.#pieces.get(from);
    if (from === to) this.#select(undefined);
    else if (to) this.#put(to, piece, from);
    else this.#put(from, undefined);
  }

  /**
   * @param {string} square
   * @param {Piece | undefined} piece
   * @param {string} vacated
   */
  #put(square, piece, vacated = square) {
    if (!piece && !this.#pieces.has(square)) return;
    const pieces = new Map(this.#pieces);
    pieces.delete(vacated);
    if (piece) pieces.set(square, piece);
    announce(`${square}, ${describe(piece)}`);
    this.#onEdit(pieces);
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.#tool = tool;
    this.#select(undefined);
    byId("judge-board").classList.toggle("painting", tool !== "move");
    for (const control of document.querySelectorAll(".palette button")) {
      control.ariaPressed = `${control.ariaLabel === inWords(nameOf(tool))}`;
    }
  }

  #layOutPalettes() {
    this.#fillPalette(byId("palette-top"), opposite(this.board.bottom));
    this.#fillPalette(byId("palette-bottom"), this.board.bottom);
    this.#take(this.#tool);
  }

  /**
   * @param {HTMLElement} palette
   * @param {Color} color
   */
  #fillPalette(palette, color) {
    /** @type {Tool[]} */
    const tools = ["move", ...TYPES.map((type) => ({ type, color })), "erase"];
    palette.ariaLabel = `${inWords(color)} pieces`;
    palette.replaceChildren(...tools.map((tool) => this.#toolButton(tool)));
  }

  /**
   * @param {Tool} tool
   * @returns {HTMLElement}
   */
  #toolButton(tool) {
    const label = inWords(nameOf(tool));
    const control = button(
      { "aria-label": label, title: label },
      () => this.#take(nameOf(tool) === nameOf(this.#tool) ? "move" : tool),
      typeof tool === "string" ? icon(tool === "move" ? "pointer" : "erase") : pieceImage(tool),
    );
    control.addEventListener("pointerdown", (press) => {
      if (typeof tool === "string" || press.button !== 0) return;
      carry(press, tool, this.board.squareSize, {
        drop: (at) => {
          const square = this.board.squareUnder(at);
          if (square) this.#put(square, tool);
        },
      });
    });
    return control;
  }
}
