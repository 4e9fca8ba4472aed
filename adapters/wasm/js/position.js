import { Move } from "./move.js";
import { SQUARES } from "./names.js";
import { GameState, open } from "./state.js";
import { STATE } from "./state-key.js";

/** @import { Color, Piece, PieceSymbol, Square } from "./names.js" */

/** The methods of `Chess` that read and edit the position. */
export class ChessPosition {
  #state;

  /** @param {string} [fen] The variant's start if absent. */
  constructor(fen, { skipValidation = false, variant = "standard" } = {}) {
    this.#state = new GameState(open(variant, fen, skipValidation));
  }

  /** @returns {unknown} */
  get [STATE]() {
    return this.#state;
  }

  variant() {
    return this.#state.board.variant();
  }

  /** @param {string} fen */
  load(fen, { skipValidation = false, preserveHeaders = false } = {}) {
    this.#state.replace(open(this.variant(), String(fen), skipValidation), preserveHeaders);
  }

  reset() {
    this.#state.replace(open(this.variant(), undefined, false), false);
  }

  clear({ preserveHeaders = false } = {}) {
    this.#state.board.clear();
    this.#state.replace(this.#state.board, preserveHeaders);
  }

  /** `forceEnpassantSquare` names the square behind any double step that was just played. */
  fen({ forceEnpassantSquare = false } = {}) {
    const last = forceEnpassantSquare ? this.#state.played.at(-1) : undefined;
    const move = last && new Move(...last);
    if (!move?.isBigPawn()) return this.#state.fen;
    const fields = this.#state.fen.split(" ");
    fields[3] = `${move.to[0]}${(Number(move.from[1]) + Number(move.to[1])) / 2}`;
    return fields.join(" ");
  }

  /** @returns {Color} */
  turn() {
    return this.#state.board.is_whites_turn() ? "w" : "b";
  }

  moveNumber() {
    return this.#state.board.move_number();
  }

  /** The key of a Polyglot book, in hexadecimal. */
  hash() {
    return this.#state.board.hash();
  }

  /** @param {Square} square */
  get(square) {
    return pieceOf(this.#state.board.letters()[SQUARES.indexOf(square)]);
  }

  /** @param {Piece} piece */
  findPiece({ type, color }) {
    const [letters, letter] = [
      this.#state.board.letters(),
      color === "w" ? type.toUpperCase() : type,
    ];
    return SQUARES.filter((_, index) => letters[index] === letter);
  }

  board() {
    const letters = this.#state.board.letters();
    const cells = SQUARES.map((square, index) => {
      const piece = pieceOf(letters[index]);
      return piece ? { square, ...piece } : null;
    });
    return Array.from({ length: 8 }, (_, row) => cells.slice(8 * row, 8 * row + 8));
  }

  ascii() {
    const edge = `   +${"-".repeat(24)}+`;
    const rows = this.#state.board.letters().match(/.{8}/g) ?? [];
    const lines = rows.map((row, index) => ` ${8 - index} | ${[...row].join("  ")} |`);
    return [edge, ...lines, edge, `     ${[..."abcdefgh"].join("  ")}`].join("\n");
  }

  /**
   * @param {Square} square
   * @returns {"light" | "dark" | null}
   */
  squareColor(square) {
    const index = SQUARES.indexOf(square);
    if (index < 0) return null;
    return (index + (index >> 3)) % 2 ? "dark" : "light";
  }

  /**
   * @param {Square} square
   * @param {Color} attackedBy
   */
  attackers(square, attackedBy = this.turn()) {
    const bits = this.#state.board.attackers(String(square), attackedBy === "w");
    return SQUARES.filter((_, index) => (bits >> BigInt(index ^ 56)) & 1n);
  }

  /**
   * @param {Square} square
   * @param {Color} attackedBy
   */
  isAttacked(square, attackedBy) {
    return this.#state.board.attackers(String(square), attackedBy === "w") !== 0n;
  }

  /** @param {Color} color */
  getCastlingRights(color) {
    return {
      k: this.#state.board.may_castle(color === "w", true),
      q: this.#state.board.may_castle(color === "w", false),
    };
  }

  // Edits. Each clears the history.

  /**
   * @param {Piece} piece
   * @param {Square} square
   */
  put({ type, color }, square) {
    const isSecondKing =
      type === "k" &&
      !/^(antichess|giveaway|suicide)/.test(this.variant()) &&
      this.findPiece({ type, color }).some((it) => it !== square);
    const isPut =
      !isSecondKing &&
      Boolean(type) &&
      this.#state.board.put(String(type), color === "w", String(square));
    if (isPut) this.#state.restart();
    return isPut;
  }

  /** @param {Square} square */
  remove(square) {
    const piece = this.get(square);
    if (piece && this.#state.board.put("", true, square)) this.#state.restart();
    return piece;
  }

  /**
   * @param {Color} color
   * @param {{k?: boolean, q?: boolean}} rights
   */
  setCastlingRights(color, rights) {
    return /** @type {const} */ (["k", "q"])
      .map((side) => {
        const may = rights[side];
        if (may === undefined || may === this.getCastlingRights(color)[side]) return true;
        this.#state.board.set_may_castle(color === "w", side === "k", may);
        this.#state.restart();
        return may === this.getCastlingRights(color)[side];
      })
      .every(Boolean);
  }
}

/**
 * @param {string | undefined} letter
 * @returns {Piece | undefined}
 */
function pieceOf(letter) {
  if (!letter || letter === ".") return undefined;
  const type = /** @type {PieceSymbol} */ (letter.toLowerCase());
  return { type, color: type === letter ? "b" : "w" };
}
