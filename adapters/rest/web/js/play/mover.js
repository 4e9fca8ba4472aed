/** Choosing a move on the board: legal-move dots, and the piece to promote to. */

import { Board } from "../board/board.js";
import { inWords, kingSquares, readPlacement } from "../chess.js";
import { ask, byId, find, html, pieceImage } from "../dom.js";

/** @import { Color, Move, Pieces, Position } from "../types.js" */

const HILL = ["d4", "e4", "d5", "e5"];
const LABEL = "Chessboard. Arrow keys move; Enter picks a piece, then its square.";

export class Mover {
  /** @type {Position | undefined} */ #position;
  /** @type {Pieces} */ #pieces = new Map();
  /** @type {string | undefined} */ #selected;
  #mayMove = false;
  /** A move that was dragged here is not slid into place again. */
  #shownEarly = "";
  #play;

  /** @param {(uci: string) => void} play also called with illegal moves, so that the server says why */
  constructor(play) {
    this.#play = play;
    this.board = new Board(byId("game-board"), LABEL, {
      canLift: (square) => this.#isOwn(square),
      lift: (square) => this.#select(square),
      drop: (from, to) => (to && to !== from ? this.#move(from, to) : this.#select(undefined)),
      choose: (square) => this.#choose(square),
      key: (_, key) => {
        if (key === "Escape") this.#select(undefined);
        return key === "Escape";
      },
    });
    this.#select(undefined);
  }

  /**
   * @param {Position} position
   * @param {boolean} mayMove
   */
  show(position, mayMove) {
    const before = this.#position;
    this.#position = position;
    this.#pieces = readPlacement(position.fen) ?? new Map();
    this.#mayMove = mayMove;
    this.#select(mayMove && before?.fen === position.fen ? this.#selected : undefined);

    const last = position.moves.at(-1);
    const advanced = before && position.moves.length > before.moves.length;
    if (last && advanced && last.uci !== this.#shownEarly) this.board.slide(last.from, last.to);
    if (before?.fen !== position.fen || !mayMove) find("promotion", HTMLDialogElement).close("");
    this.#shownEarly = "";
  }

  /** @param {string} square */
  #isOwn(square) {
    return this.#mayMove && this.#pieces.get(square)?.color === this.#position?.turn;
  }

  /**
   * @param {string | undefined} from
   * @param {string} [to]
   * @returns {Move[]}
   */
  #legalMoves(from, to) {
    const moves = this.#position?.legal_moves ?? [];
    return moves.filter((move) => move.from === from && (!to || targetOf(move) === to));
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    const position = this.#position;
    const last = position?.moves.at(-1);
    const inCheck =
      position && (last ? /[+#]$/.test(last.san) : position.status.startsWith("check"));
    this.board.show(this.#pieces, {
      last: last && [last.from, last.to],
      check: inCheck ? kingSquares(this.#pieces, position.turn) : [],
      goal: position?.variant === "king_of_the_hill" ? HILL : [],
      selected: square ? [square] : [],
      target: this.#legalMoves(square).map(targetOf),
    });
  }

  /** @param {string} square */
  #choose(square) {
    const from = this.#selected;
    if (from === square) this.#select(undefined);
    else if (this.#isOwn(square) && this.#legalMoves(from, square).length === 0)
      this.#select(square);
    else if (from) this.#move(from, square);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async #move(from, to) {
    const piece = this.#pieces.get(from);
    if (!piece || !this.#isOwn(from)) return;
    const moves = this.#legalMoves(from, to);
    const move = moves[0]?.promotion ? await askPromotion(moves, piece.color) : moves[0];
    this.#select(undefined);
    if (moves.length > 0 && !move) return;
    if (move && !this.#isOwn(to)) {
      // Shown at once, so the piece does not jump back while the server answers.
      const pieces = new Map(this.#pieces).set(to, {
        ...piece,
        type: move.promotion ?? piece.type,
      });
      pieces.delete(from);
      this.#mayMove = false;
      this.#shownEarly = move.uci;
      this.board.show(pieces, { last: [from, to] });
    }
    this.#play(move?.uci ?? from + to);
  }
}

/**
 * The square to put the piece on. For castling in Chess960 that is the rook's, as in UCI.
 * @type {(move: Move) => string}
 */
const targetOf = (move) => move.uci.slice(2, 4);

/**
 * @param {Move[]} moves one for each piece
 * @param {Color} color
 * @returns {Promise<Move | undefined>} nothing if the player thinks better of it
 */
function askPromotion(moves, color) {
  const choices = /** @type {const} */ (["queen", "rook", "bishop", "knight"]).map((type) =>
    html("button", { value: type, "aria-label": inWords(type) }, pieceImage({ type, color })),
  );
  byId("promotion-choices").replaceChildren(...choices);
  return ask("promotion").then((type) => moves.find((move) => move.promotion === type));
}
