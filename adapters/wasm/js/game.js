import { guarded } from "./errors.js";
import { Move } from "./move.js";
import { ChessPosition } from "./position.js";
import { STATE } from "./state.js";

/** @import { Color, PieceSymbol, Square } from "./names.js" */
/** @typedef {{square?: Square, piece?: PieceSymbol}} MoveFilter */

/** The bits of `Board.facts`. */
const CHECK = 1;
const CHECKMATE = 2;
const STALEMATE = 4;
const NO_MATERIAL = 8;
const THREEFOLD = 16;
const FIFTY_MOVES = 32;
const DRAWN = 64;
const WHITE_WON = 128;
const BLACK_WON = 256;

/** The methods of `Chess` that play moves and say how the game has ended. */
export class ChessGame extends ChessPosition {
  /**
   * On a valid board the other side passes.
   * @param {Color} color
   */
  setTurn(color) {
    if (color === this.turn()) return false;
    if (this[STATE].board.is_valid()) {
      this.move(null);
    } else {
      this[STATE].board.set_turn(color === "w");
      this[STATE].restart();
    }
    return true;
  }

  /**
   * @overload
   * @param {MoveFilter & {verbose?: false}} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {MoveFilter & {verbose: true}} options
   * @returns {Move[]}
   */
  /**
   * @overload
   * @param {MoveFilter & {verbose?: boolean}} options
   * @returns {string[] | Move[]}
   */
  /**
   * @param {MoveFilter & {verbose?: boolean}} [options]
   * @returns {string[] | Move[]}
   */
  moves({ square, piece, verbose = false } = {}) {
    const lines = guarded(() =>
      this[STATE].board.moves(String(square ?? ""), String(piece ?? ""), verbose),
    ).split("\n");
    lines.pop();
    return verbose ? lines.map((record) => new Move(record, this[STATE].fen)) : lines;
  }

  /**
   * Plays a move, or with null passes. An illegal one throws, with the reason as the `cause`.
   * @param {string | {from: string, to: string, promotion?: string} | null} move
   */
  move(move, { strict = false } = {}) {
    const record = guarded(
      () =>
        move && typeof move === "object"
          ? this[STATE].board.play_squares(
              String(move.from),
              String(move.to),
              String(move.promotion ?? ""),
            )
          : this[STATE].board.play_text(move === null ? "--" : String(move), strict),
      (cause) =>
        new Error(`Invalid move: ${typeof move === "string" ? move : JSON.stringify(move)}`, {
          cause,
        }),
    );
    const played = new Move(record, this[STATE].fen);
    this[STATE].played.push([record, this[STATE].fen]);
    this[STATE].fen = played.after;
    this[STATE].facts = undefined;
    return played;
  }

  undo() {
    const last = this[STATE].played.pop();
    if (!last) return null;
    this[STATE].board.undo();
    this[STATE].fen = last[1];
    this[STATE].facts = undefined;
    return new Move(...last);
  }

  /**
   * @overload
   * @param {{verbose?: false}} [options]
   * @returns {string[]}
   */
  /**
   * @overload
   * @param {{verbose: true}} options
   * @returns {Move[]}
   */
  /**
   * @overload
   * @param {{verbose: boolean}} options
   * @returns {string[] | Move[]}
   */
  /**
   * @param {{verbose?: boolean}} [options]
   * @returns {string[] | Move[]}
   */
  history({ verbose = false } = {}) {
    const moves = this[STATE].played.map((it) => new Move(...it));
    return verbose ? moves : moves.map(({ san }) => san);
  }

  /** @param {number} depth */
  perft(depth) {
    return guarded(() => this[STATE].board.perft(depth));
  }

  // Endings.

  isCheck() {
    return this[STATE].has(CHECK);
  }

  inCheck() {
    return this.isCheck();
  }

  isCheckmate() {
    return this[STATE].has(CHECKMATE);
  }

  isStalemate() {
    return this[STATE].has(STALEMATE);
  }

  isInsufficientMaterial() {
    return this[STATE].has(NO_MATERIAL);
  }

  isThreefoldRepetition() {
    return this[STATE].has(THREEFOLD);
  }

  isDrawByFiftyMoves() {
    return this[STATE].has(FIFTY_MOVES);
  }

  isDraw() {
    return !this.winner() && this[STATE].has(STALEMATE | THREEFOLD | FIFTY_MOVES | DRAWN);
  }

  isGameOver() {
    return this[STATE].has(WHITE_WON | BLACK_WON) || this.isDraw();
  }

  /**
   * The side that has won, by mate or by its variant's own rule.
   * @returns {Color | null}
   */
  winner() {
    if (this[STATE].has(WHITE_WON)) return "w";
    return this[STATE].has(BLACK_WON) ? "b" : null;
  }
}
