import { guarded } from "./errors.js";
import { Board, read_pgn } from "./generated/rules.js";
import { Move } from "./move.js";
import { DEFAULT_POSITION, SEVEN_TAG_ROSTER, SQUARES } from "./names.js";
import { writePgn } from "./pgn.js";

/** @import { Color, Piece, PieceSymbol, Square } from "./names.js" */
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

/**
 * @param {string} variant
 * @param {string | undefined} fen
 * @param {boolean} mayBeInvalid
 */
function open(variant, fen, mayBeInvalid) {
  return guarded(
    () => new Board(String(variant), fen === undefined ? fen : String(fen), mayBeInvalid),
    (text) => new Error(fen === undefined ? text : `Invalid FEN: ${text}`),
  );
}

/**
 * @param {string} fen
 * @returns {{ok: boolean, error?: string}}
 */
export function validateFen(fen, { variant = "standard" } = {}) {
  try {
    open(variant, String(fen), false).free();
    return { ok: true };
  } catch (error) {
    return { ok: false, error: /** @type {Error} */ (error).message };
  }
}

/** A game, with the methods of chess.js. The garbage collector frees it. */
export class Chess {
  #board;
  #fen = "";
  /** @type {number | undefined} */
  #facts;
  /** @type {[record: string, before: string][]} */
  #played = [];
  /** @type {Map<string, string>} */
  #headers = new Map(Object.entries(SEVEN_TAG_ROSTER));
  /** By FEN. @type {Map<string, string>} */
  #comments = new Map();

  /** @param {string} [fen] The variant's start if absent. */
  constructor(fen, { skipValidation = false, variant = "standard" } = {}) {
    this.#board = open(variant, fen, skipValidation);
    this.#restart();
  }

  /** After anything but a move, the position is the game's first. */
  #restart() {
    this.#fen = this.#board.fen();
    this.#facts = undefined;
    this.#played = [];
    const isStandard = this.variant() === "standard";
    const isUsual = isStandard && this.#fen === DEFAULT_POSITION;
    for (const [name, value] of Object.entries({ SetUp: "1", FEN: this.#fen })) {
      if (isUsual) this.#headers.delete(name);
      else this.#headers.set(name, value);
    }
    if (!isStandard) this.#headers.set("Variant", this.#board.title() ?? this.variant());
  }

  /**
   * @param {Board} board
   * @param {boolean} preserveHeaders
   */
  #replace(board, preserveHeaders) {
    if (board !== this.#board) this.#board.free();
    this.#board = board;
    this.#comments.clear();
    if (!preserveHeaders) this.#headers = new Map(Object.entries(SEVEN_TAG_ROSTER));
    this.#restart();
  }

  /** @param {number} bits */
  #has(bits) {
    this.#facts ??= this.#board.facts();
    return (this.#facts & bits) !== 0;
  }

  // The position.

  variant() {
    return this.#board.variant();
  }

  /** @param {string} fen */
  load(fen, { skipValidation = false, preserveHeaders = false } = {}) {
    this.#replace(open(this.variant(), String(fen), skipValidation), preserveHeaders);
  }

  reset() {
    this.#replace(open(this.variant(), undefined, false), false);
  }

  clear({ preserveHeaders = false } = {}) {
    this.#board.clear();
    this.#replace(this.#board, preserveHeaders);
  }

  /** `forceEnpassantSquare` names the square behind any double step that was just played. */
  fen({ forceEnpassantSquare = false } = {}) {
    const last = forceEnpassantSquare ? this.#played.at(-1) : undefined;
    const move = last && new Move(...last);
    if (!move?.isBigPawn()) return this.#fen;
    const fields = this.#fen.split(" ");
    fields[3] = `${move.to[0]}${(Number(move.from[1]) + Number(move.to[1])) / 2}`;
    return fields.join(" ");
  }

  /** @returns {Color} */
  turn() {
    return this.#board.is_whites_turn() ? "w" : "b";
  }

  moveNumber() {
    return this.#board.move_number();
  }

  /** The key of a Polyglot book, in hexadecimal. */
  hash() {
    return this.#board.hash();
  }

  /** @param {Square} square */
  get(square) {
    return pieceOf(this.#board.letters()[SQUARES.indexOf(square)]);
  }

  /** @param {Piece} piece */
  findPiece({ type, color }) {
    const [letters, letter] = [this.#board.letters(), color === "w" ? type.toUpperCase() : type];
    return SQUARES.filter((_, index) => letters[index] === letter);
  }

  board() {
    const letters = this.#board.letters();
    const cells = SQUARES.map((square, index) => {
      const piece = pieceOf(letters[index]);
      return piece ? { square, ...piece } : null;
    });
    return Array.from({ length: 8 }, (_, row) => cells.slice(8 * row, 8 * row + 8));
  }

  ascii() {
    const edge = `   +${"-".repeat(24)}+`;
    const rows = this.#board.letters().match(/.{8}/g) ?? [];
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
    const bits = this.#board.attackers(String(square), attackedBy === "w");
    return SQUARES.filter((_, index) => (bits >> BigInt(index ^ 56)) & 1n);
  }

  /**
   * @param {Square} square
   * @param {Color} attackedBy
   */
  isAttacked(square, attackedBy) {
    return this.#board.attackers(String(square), attackedBy === "w") !== 0n;
  }

  /** @param {Color} color */
  getCastlingRights(color) {
    return {
      k: this.#board.may_castle(color === "w", true),
      q: this.#board.may_castle(color === "w", false),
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
      this.variant() !== "antichess" &&
      this.findPiece({ type, color }).some((it) => it !== square);
    const isPut =
      !isSecondKing &&
      Boolean(type) &&
      this.#board.put(String(type), color === "w", String(square));
    if (isPut) this.#restart();
    return isPut;
  }

  /** @param {Square} square */
  remove(square) {
    const piece = this.get(square);
    if (piece && this.#board.put("", true, square)) this.#restart();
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
        this.#board.set_may_castle(color === "w", side === "k", may);
        this.#restart();
        return may === this.getCastlingRights(color)[side];
      })
      .every(Boolean);
  }

  /**
   * On a valid board the other side passes.
   * @param {Color} color
   */
  setTurn(color) {
    if (color === this.turn()) return false;
    if (this.#board.is_valid()) {
      this.move(null);
    } else {
      this.#board.set_turn(color === "w");
      this.#restart();
    }
    return true;
  }

  // Moves.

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
      this.#board.moves(String(square ?? ""), String(piece ?? ""), verbose),
    ).split("\n");
    lines.pop();
    return verbose ? lines.map((record) => new Move(record, this.#fen)) : lines;
  }

  /**
   * Plays a move, or with null passes. An illegal one throws, with the reason as the `cause`.
   * @param {string | {from: string, to: string, promotion?: string} | null} move
   */
  move(move, { strict = false } = {}) {
    const record = guarded(
      () =>
        move && typeof move === "object"
          ? this.#board.play_squares(
              String(move.from),
              String(move.to),
              String(move.promotion ?? ""),
            )
          : this.#board.play_text(move === null ? "--" : String(move), strict),
      (cause) =>
        new Error(`Invalid move: ${typeof move === "string" ? move : JSON.stringify(move)}`, {
          cause,
        }),
    );
    const played = new Move(record, this.#fen);
    this.#played.push([record, this.#fen]);
    this.#fen = played.after;
    this.#facts = undefined;
    return played;
  }

  undo() {
    const last = this.#played.pop();
    if (!last) return null;
    this.#board.undo();
    this.#fen = last[1];
    this.#facts = undefined;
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
    const moves = this.#played.map((it) => new Move(...it));
    return verbose ? moves : moves.map(({ san }) => san);
  }

  /** @param {number} depth */
  perft(depth) {
    return guarded(() => this.#board.perft(depth));
  }

  // Endings.

  isCheck() {
    return this.#has(CHECK);
  }

  inCheck() {
    return this.isCheck();
  }

  isCheckmate() {
    return this.#has(CHECKMATE);
  }

  isStalemate() {
    return this.#has(STALEMATE);
  }

  isInsufficientMaterial() {
    return this.#has(NO_MATERIAL);
  }

  isThreefoldRepetition() {
    return this.#has(THREEFOLD);
  }

  isDrawByFiftyMoves() {
    return this.#has(FIFTY_MOVES);
  }

  isDraw() {
    return !this.winner() && this.#has(STALEMATE | THREEFOLD | FIFTY_MOVES | DRAWN);
  }

  isGameOver() {
    return this.#has(WHITE_WON | BLACK_WON) || this.isDraw();
  }

  /**
   * The side that has won, by mate or by its variant's own rule.
   * @returns {Color | null}
   */
  winner() {
    if (this.#has(WHITE_WON)) return "w";
    return this.#has(BLACK_WON) ? "b" : null;
  }

  // PGN.

  pgn({ newline = "\n", maxWidth = 0 } = {}) {
    const fens = this.#fens();
    const commentAt = (/** @type {number} */ ply) => this.#comments.get(fens[ply] ?? "");
    return writePgn(this.getHeaders(), this.history({ verbose: true }), commentAt, {
      newline,
      maxWidth,
    });
  }

  /**
   * Loads the main line of the text's first game, in the variant that it names.
   * @param {string} pgn
   * @param {{strict?: boolean, newlineChar?: string}} options `newlineChar` is a pattern.
   */
  loadPgn(pgn, { newlineChar } = {}) {
    const text = newlineChar ? pgn.replace(new RegExp(newlineChar, "g"), "\n") : String(pgn);
    /** @type {[string, string, [string, string][], string, [string, string[]][]]} */
    const [variant, fen, tags, result, plies] = JSON.parse(guarded(() => read_pgn(text)));
    this.#replace(open(variant, fen, false), false);
    for (const [name, value] of tags) this.#headers.set(name, value);
    this.#headers.set("Result", result);
    for (const [san, comments] of plies) {
      if (san) this.move(san);
      if (comments.length > 0) this.setComment(comments.join(" "));
    }
  }

  getHeaders() {
    return Object.fromEntries(this.#headers);
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setHeader(key, value) {
    if (value === undefined || value === null) this.removeHeader(key);
    else this.#headers.set(String(key), String(value));
    return this.getHeaders();
  }

  /** @param {string} key */
  removeHeader(key) {
    if (!Object.hasOwn(SEVEN_TAG_ROSTER, key)) return this.#headers.delete(key);
    this.#headers.set(key, SEVEN_TAG_ROSTER[key] ?? "");
    return true;
  }

  /** @param {string[]} pairs Names and values, in turn. */
  header(...pairs) {
    for (let at = 0; at + 1 < pairs.length; at += 2)
      this.setHeader(pairs[at] ?? "", pairs[at + 1] ?? "");
    return this.getHeaders();
  }

  #fens() {
    return [...this.#played.map(([, before]) => before), this.#fen];
  }

  getComment() {
    return this.#comments.get(this.#fen);
  }

  /** @param {string} comment Its braces become brackets, since PGN has no escape for them. */
  setComment(comment) {
    this.#comments.set(this.#fen, comment.replaceAll("{", "[").replaceAll("}", "]"));
  }

  removeComment() {
    const comment = this.getComment();
    this.#comments.delete(this.#fen);
    return comment;
  }

  getComments() {
    return this.#fens().flatMap((fen) => {
      const comment = this.#comments.get(fen);
      return comment === undefined ? [] : [{ fen, comment }];
    });
  }

  removeComments() {
    const comments = this.getComments();
    this.#comments.clear();
    return comments;
  }

  deleteComment() {
    return this.removeComment();
  }

  deleteComments() {
    return this.removeComments();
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
