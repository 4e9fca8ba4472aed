/** The pieces in hand, beside each player's name. It shows what it is told and decides nothing. */

import { COLORS, describe, inWords, letterOf } from "../chess.js";
import { enable } from "../controls.js";
import { html, retell } from "../dom.js";
import { pieceImage } from "../parts.js";
import { randomText } from "../random.js";

/** @import { Board } from "../board/board.js" */
/** @import { Gesture } from "../board/types.js" */
/** @import { Color, Piece, PieceType } from "../types.js" */

/** @type {PieceType[]} */
const SLOTS = ["pawn", "knight", "bishop", "rook", "queen"];

/**
 * A place in a pocket is named as UCI starts a drop, so it can stand wherever a move's square does.
 * @type {(type: PieceType) => string}
 */
export const slotOf = (type) => `${letterOf({ type, color: "white" })}@`;

export class Pockets {
  /** @type {{ piece: Piece, control: HTMLElement, count: HTMLElement }[]} */ #slots = [];
  #board;
  #tell;

  /**
   * @param {Board} board
   * @param {(gesture: Gesture) => void} tell
   */
  constructor(board, tell) {
    this.#board = board;
    this.#tell = tell;
    this.elements = { white: this.#pocket("white"), black: this.#pocket("black") };
  }

  /**
   * @param {Piece[] | undefined} held nothing if the variant has no pockets
   * @param {Color | undefined} dropper the side that may drop now
   * @param {string | undefined} selected
   */
  show(held, dropper, selected) {
    for (const color of COLORS) this.elements[color].hidden = !held;
    for (const { piece, control, count } of this.#slots) {
      const { length } = (held ?? []).filter((other) => describe(other) === describe(piece));
      const usable = length > 0 && piece.color === dropper;
      enable(control, usable);
      control.tabIndex = usable ? 0 : -1;
      control.dataset.count = `${length}`;
      control.ariaLabel = `${inWords(describe(piece))}, ${length} in hand`;
      control.ariaPressed = `${usable && selected === slotOf(piece.type)}`;
      retell(count, length > 0 ? `${length}` : "");
    }
  }

  /** @param {Color} color */
  #pocket(color) {
    // Its key keeps a redrawn strip from taking it for another game's.
    const group = {
      class: "pocket",
      role: "group",
      "data-key": randomText(),
      "aria-label": `${inWords(color)}’s pocket`,
    };
    return html("div", group, ...SLOTS.map((type) => this.#slot({ type, color })));
  }

  /** @param {Piece} piece */
  #slot(piece) {
    const [slot, count] = [slotOf(piece.type), html("span", { "aria-hidden": "true" })];
    const attributes = { type: "button", "data-piece": describe(piece) };
    const control = html("button", attributes, pieceImage(piece), count);
    control.addEventListener("click", ({ detail, isTrusted }) => {
      this.#tell({ type: "tap", place: slot });
      // The keyboard goes on to the board, to choose the square.
      if (detail === 0 && isTrusted) this.#board.tabStop?.focus();
    });
    control.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#tell({ type: "cancel" });
    });
    control.addEventListener("pointerdown", (press) => {
      if (!control.ariaDisabled) this.#board.carry(press, control, slot, piece);
    });
    this.#slots.push({ piece, control, count });
    return control;
  }
}
