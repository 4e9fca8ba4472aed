import { guarded } from "./errors.js";
import { Move } from "./move.js";
import { ChessPosition } from "./position.js";
import { stateOf } from "./state.js";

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
    if (stateOf(this).board.is_valid()) {
      this.move(null);
    } else {
      stateOf(this).board.set_turn(color === "w");
      stateOf(this).restart();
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
      stateOf(this).board.moves(String(square ?? ""), String(piece ?? ""), verbose),
    ).split("\n");
    lines.pop();
    return verbose ? lines.map((record) => new Move(record, stateOf(this).fen)) : lines;
  }

  /**
   * Plays a move, or with null passes. An illegal one throws, with the reason as the `cause`.
   * @param {string | {from: string, to: string, promotion?: string} | null} move
   */
  move(move, { strict = false } = {}) {
    const record = guarded(
      () =>
        move && typeof move === "object"
          ? stateOf(this).board.play_squares(
              String(move.from),
              String(move.to),
              String(move.promotion ?? ""),
            )
          : stateOf(this).board.play_text(move === null ? "--" : String(move), strict),
      (cause) =>
        new Error(`Invalid move: ${typeof move === "string" ? move : JSON.stringify(move)}`, {
          cause,
        }),
    );
    const played = new Move(record, stateOf(this).fen);
    stateOf(this).played.push([record, stateOf(this).fen]);
    stateOf(this).fen = played.after;
    stateOf(this).facts = undefined;
    return played;
  }

  undo() {
    const last = stateOf(this).played.pop();
    if (!last) return null;
    stateOf(this).board.undo();
    stateOf(this).fen = last[1];
    stateOf(this).facts = undefined;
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
    const moves = stateOf(this).played.map((it) => new Move(...it));
    return verbose ? moves : moves.map(({ san }) => san);
  }

  /** @param {number} depth */
  perft(depth) {
    return guarded(() => stateOf(this).board.perft(depth));
  }

  // Endings.

  isCheck() {
    return stateOf(this).has(CHECK);
  }

  inCheck() {
    return this.isCheck();
  }

  isCheckmate() {
    return stateOf(this).has(CHECKMATE);
  }

  isStalemate() {
    return stateOf(this).has(STALEMATE);
  }

  isInsufficientMaterial() {
    return stateOf(this).has(NO_MATERIAL);
  }

  isThreefoldRepetition() {
    return stateOf(this).has(THREEFOLD);
  }

  isDrawByFiftyMoves() {
    return stateOf(this).has(FIFTY_MOVES);
  }

  isDraw() {
    return !this.winner() && stateOf(this).has(STALEMATE | THREEFOLD | FIFTY_MOVES | DRAWN);
  }

  isGameOver() {
    return stateOf(this).has(WHITE_WON | BLACK_WON) || this.isDraw();
  }

  /**
   * The side that has won, by mate or by its variant's own rule.
   * @returns {Color | null}
   */
  winner() {
    if (stateOf(this).has(WHITE_WON)) return "w";
    return stateOf(this).has(BLACK_WON) ? "b" : null;
  }
}
