/** What the three layers of `Chess` share. */

import { guarded } from "./errors.js";
import { Board } from "./generated/rules.js";
import { DEFAULT_POSITION, SEVEN_TAG_ROSTER } from "./names.js";
import { STATE } from "./state-key.js";

/** @param {{ [STATE]: unknown }} game */
export const stateOf = (game) => /** @type {GameState} */ (game[STATE]);

/**
 * @param {string} variant
 * @param {string | undefined} fen
 * @param {boolean} mayBeInvalid
 */
export function open(variant, fen, mayBeInvalid) {
  return guarded(
    () => new Board(String(variant), fen === undefined ? fen : String(fen), mayBeInvalid),
    (text) => new Error(fen === undefined ? text : `Invalid FEN: ${text}`),
  );
}

/** A board with its moves, tags and comments. */
export class GameState {
  fen = "";
  /** @type {number | undefined} */
  facts;
  /** @type {[record: string, before: string][]} */
  played = [];
  /** @type {Map<string, string>} */
  headers = new Map(Object.entries(SEVEN_TAG_ROSTER));
  /** By FEN. @type {Map<string, string>} */
  comments = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.restart();
  }

  /** After anything but a move, the position is the game's first. */
  restart() {
    this.fen = this.board.fen();
    this.facts = undefined;
    this.played = [];
    const isStandard = this.board.variant() === "standard";
    const isUsual = isStandard && this.fen === DEFAULT_POSITION;
    for (const [name, value] of Object.entries({ SetUp: "1", FEN: this.fen })) {
      if (isUsual) this.headers.delete(name);
      else this.headers.set(name, value);
    }
    if (!isStandard) this.headers.set("Variant", this.board.title() ?? this.board.variant());
  }

  /**
   * @param {Board} board
   * @param {boolean} preserveHeaders
   */
  replace(board, preserveHeaders) {
    if (board !== this.board) this.board.free();
    this.board = board;
    this.comments.clear();
    if (!preserveHeaders) this.headers = new Map(Object.entries(SEVEN_TAG_ROSTER));
    this.restart();
  }

  /** @param {number} bits Some of `Board.facts`. */
  has(bits) {
    this.facts ??= this.board.facts();
    return (this.facts & bits) !== 0;
  }
}
