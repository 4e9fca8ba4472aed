/** @import { Color, PieceSymbol, Square } from "./names.js" */

/** A legal move. A drop starts where it lands, and has the flag `d`. */
export class Move {
  /** @type {PieceSymbol | undefined} */
  captured;
  /** @type {PieceSymbol | undefined} */
  promotion;

  /**
   * @param {string} record The fields of `src/record.rs`.
   * @param {string} before
   */
  constructor(record, before) {
    const [from, to, piece, captured, promotion, flags = "", san = "", lan = "", after = ""] =
      record.split(",");
    this.color = /** @type {Color} */ (before[before.indexOf(" ") + 1]);
    this.from = /** @type {Square} */ (from);
    this.to = /** @type {Square} */ (to);
    this.piece = /** @type {PieceSymbol} */ (piece);
    this.captured = /** @type {PieceSymbol | undefined} */ (captured || undefined);
    this.promotion = /** @type {PieceSymbol | undefined} */ (promotion || undefined);
    this.flags = flags;
    this.san = san;
    this.lan = lan;
    this.before = before;
    this.after = after;
  }

  /** As in chess.js, this is false of a capture en passant. */
  isCapture() {
    return this.flags.includes("c");
  }

  isPromotion() {
    return this.flags.includes("p");
  }

  isEnPassant() {
    return this.flags.includes("e");
  }

  isKingsideCastle() {
    return this.flags.includes("k");
  }

  isQueensideCastle() {
    return this.flags.includes("q");
  }

  isBigPawn() {
    return this.flags.includes("b");
  }

  isDrop() {
    return this.flags.includes("d");
  }
}
