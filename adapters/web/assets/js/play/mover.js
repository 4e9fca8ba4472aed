/** Choosing a move on the board or from a pocket: legal-move dots, and the piece to promote to. */

import { Board } from "../board/board.js";
import { inWords, pieceOfLetter } from "../chess.js";
import { ask, byId, find, html, pieceImage } from "../dom.js";
import { piecesIn, pocketsIn } from "../variants.js";
import { explosionIn, highlightsOf, sourceOf, targetOf } from "./highlights.js";
import { Pockets, slotOf } from "./pockets.js";

/** @import { Color, Move, Piece, Pieces, Position } from "../types.js" */

/**
 * A move that has been sent, and not yet answered.
 * @typedef {{ text: string, late: boolean }} Unconfirmed
 */

const PROMOTIONS = /** @type {const} */ (["queen", "rook", "bishop", "knight", "king"]);
const LABEL = "Chessboard. Arrow keys move; Enter picks a piece, then its square.";

export class Mover {
  /** @type {Position | undefined} */ #position;
  /** @type {Pieces} */ #pieces = new Map();
  /** @type {Piece[] | undefined} */ #inHand;
  /** A square, or a place in the pocket. @type {string | undefined} */ #selected;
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
    /** @type {Pick<import("../board/board.js").Handlers, "lift" | "drop">} */
    const dragging = {
      lift: (from) => this.#select(from),
      drop: (from, to) => (to && to !== from ? this.#move(from, to) : this.#select(undefined)),
    };
    this.board = new Board(root, LABEL, {
      ...dragging,
      canLift: (square) => this.#isOwn(square),
      choose: (square) => this.#choose(square),
      key: (square, key) => this.#key(square, key),
    });
    this.pockets = new Pockets(this.board, {
      ...dragging,
      choose: (slot) => this.#select(slot === this.#selected ? undefined : slot),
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
    this.#pieces = piecesIn(position.fen);
    this.#inHand = pocketsIn(position.fen);
    this.#mayMove = mayMove;
    this.#shownEarly = "";
    this.#select(mayMove && before?.fen === position.fen ? this.#selected : undefined);

    if (unconfirmed) this.#showUnconfirmed(position, unconfirmed);
    if (slides && !isSlot(sourceOf(last))) this.board.slide(sourceOf(last), last.to);
    const explosion = advanced && explosionIn(position);
    if (explosion) this.board.explode(explosion);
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
    const piece = move && this.#pieceAt(sourceOf(move));
    if (!move || !piece) return;
    const [from, to] = [sourceOf(move), targetOf(move)];
    if (late) {
      const start = isSlot(from) ? undefined : from;
      this.board.show(this.#pieces, this.#highlights(), [{ kind: "waiting", from: start, to }]);
    } else if (this.#pieces.get(to)?.color !== piece.color) {
      const pieces = new Map(this.#pieces);
      pieces.set(to, { ...piece, type: move.promotion ?? piece.type }).delete(from);
      this.#shownEarly = move.uci;
      this.board.show(pieces, { last: [from, to], goal: this.#highlights().goal });
    }
  }

  /** @param {string} place a square, or a place in the pocket of the side to move */
  #pieceAt(place) {
    const turn = this.#position?.turn;
    const held = this.#inHand?.find(({ type, color }) => color === turn && slotOf(type) === place);
    return held ?? this.#pieces.get(place);
  }

  /** @param {string} place */
  #isOwn(place) {
    return this.#mayMove && this.#pieceAt(place)?.color === this.#position?.turn;
  }

  /**
   * @param {string | undefined} from
   * @param {string} [to]
   * @returns {Move[]}
   */
  #legalMoves(from, to) {
    const moves = this.#position?.legal_moves ?? [];
    return moves.filter((move) => sourceOf(move) === from && (!to || targetOf(move) === to));
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    this.board.show(this.#pieces, {
      ...this.#highlights(),
      selected: square ? [square] : [],
      target: this.#legalMoves(square).map(targetOf),
    });
    this.pockets.show(this.#inHand, this.#mayMove ? this.#position?.turn : undefined, square);
  }

  /** @returns {import("../board/board.js").Highlights} */
  #highlights() {
    return this.#position ? highlightsOf(this.#position, this.#pieces) : {};
  }

  /**
   * @param {string} square
   * @param {string} key a piece's letter drops it from the pocket
   * @returns {boolean} whether it was used
   */
  #key(square, key) {
    const named = pieceOfLetter(key);
    if (key === "Escape") this.#select(undefined);
    else if (named && this.#isOwn(slotOf(named.type))) this.#move(slotOf(named.type), square);
    else return false;
    return true;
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
    const piece = this.#pieceAt(from);
    if (!piece || !this.#isOwn(from)) return;
    const moves = this.#legalMoves(from, to);
    const move = moves[0]?.promotion ? await askPromotion(moves, piece.color) : moves[0];
    this.#select(undefined);
    if (moves.length > 0 && !move) return;
    this.#play(move?.uci ?? from + to);
  }
}

/** @type {(place: string) => boolean} */
const isSlot = (place) => place.endsWith("@");

/**
 * @param {Move[]} moves one for each piece
 * @param {Color} color
 * @returns {Promise<Move | undefined>} nothing if the player thinks better of it
 */
function askPromotion(moves, color) {
  const types = PROMOTIONS.filter((type) => moves.some((move) => move.promotion === type));
  const choices = types.map((type) =>
    html("button", { value: type, "aria-label": inWords(type) }, pieceImage({ type, color })),
  );
  byId("promotion-choices").replaceChildren(...choices);
  return ask("promotion").then((type) => moves.find((move) => move.promotion === type));
}
