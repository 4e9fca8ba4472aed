/** Choosing a move on the board: legal-move dots, and the piece to promote to. */

import { Board } from "../board/board.js";
import { inWords, kingSquares, readPlacement } from "../chess.js";
import { ask, byId, find, html, pieceImage } from "../dom.js";

/** @import { Color, Move, Pieces, Position } from "../types.js" */

/**
 * A move that has been sent, and not yet answered.
 * @typedef {{ text: string, late: boolean }} Unconfirmed
 */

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

  /**
   * @param {(uci: string) => void} play also called with illegal moves, so that the server says why
   * @param {HTMLElement} root
   */
  constructor(play, root = byId("game-board")) {
    this.#play = play;
    this.board = new Board(root, LABEL, {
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
   * @param {Unconfirmed} [unconfirmed]
   */
  show(position, mayMove, unconfirmed) {
    const before = this.#position;
    const last = position.moves.at(-1);
    const advanced = before && position.moves.length > before.moves.length;
    const slides = last && advanced && last.uci !== this.#shownEarly;
    this.#position = position;
    this.#pieces = readPlacement(position.fen) ?? new Map();
    this.#mayMove = mayMove;
    this.#shownEarly = "";
    this.#select(mayMove && before?.fen === position.fen ? this.#selected : undefined);

    if (unconfirmed) this.#showUnconfirmed(position, unconfirmed);
    if (slides) this.board.slide(last.from, last.to);
    if (before?.fen !== position.fen || !mayMove) find("promotion", HTMLDialogElement).close("");
  }

  /**
   * The move is shown at once, so the piece does not jump back while the server answers. If the
   * answer is late, the piece returns to where the server has it, and an arrow keeps the intention.
   * @param {Position} position
   * @param {Unconfirmed} unconfirmed
   */
  #showUnconfirmed(position, { text, late }) {
    const move = position.legal_moves.find(({ uci, san }) => text === uci || text === san);
    const piece = move && this.#pieces.get(move.from);
    if (!move || !piece) return;
    const [from, to] = [move.from, targetOf(move)];
    if (late) {
      this.board.show(this.#pieces, this.#highlights(), [{ kind: "waiting", from, to }]);
    } else if (this.#pieces.get(to)?.color !== piece.color) {
      const pieces = new Map(this.#pieces);
      pieces.set(to, { ...piece, type: move.promotion ?? piece.type }).delete(from);
      this.#shownEarly = move.uci;
      this.board.show(pieces, { last: [from, to], goal: this.#highlights().goal });
    }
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
    this.board.show(this.#pieces, {
      ...this.#highlights(),
      selected: square ? [square] : [],
      target: this.#legalMoves(square).map(targetOf),
    });
  }

  /** @returns {import("../board/board.js").Highlights} */
  #highlights() {
    const position = this.#position;
    if (!position) return {};
    const last = position.moves.at(-1);
    return {
      last: last && [last.from, last.to],
      check: isCheck(position) ? kingSquares(this.#pieces, position.turn) : [],
      goal: position.variant === "king_of_the_hill" ? HILL : [],
    };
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
    this.#play(move?.uci ?? from + to);
  }
}

/**
 * A game that ends in another way keeps the check of its last move. But `#` also marks a king's
 * arrival on the hill, so only the status can tell of mate.
 * @type {(position: Position) => boolean}
 */
const isCheck = ({ status, moves }) =>
  status.startsWith("check") || (moves.at(-1)?.san.endsWith("+") ?? false);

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
