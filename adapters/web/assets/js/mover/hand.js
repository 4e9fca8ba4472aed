/** What a player has picked up, and the move that a gesture makes of it. */

import { pieceOfLetter } from "../chess.js";
import { piecesIn, pocketsIn } from "../variants.js";
import { sourceOf, targetOf } from "./highlights.js";
import { slotOf } from "./pockets.js";

/** @import { Gesture } from "../board/types.js" */
/** @import { Move, Piece, Position } from "../types.js" */

/**
 * @typedef {object} Hand
 * @property {string} [fen] the position that it belongs to
 * @property {string} [selected] a square, or a place in the pocket
 * @property {Move[]} [promotions] one for each piece, while the player chooses
 */

/** @typedef {{ hand: Hand, move?: string }} Outcome the move may be illegal, for the server to say why */

/** @type {(hand: Hand, position: Position | undefined) => Hand} empty once its position has gone */
export const handIn = (hand, position) => (position && hand.fen === position.fen ? hand : {});

/**
 * @param {Position} position
 * @param {string} place a square, or a place in the pocket of the side to move
 * @returns {Piece | undefined}
 */
export function pieceAt({ fen, turn }, place) {
  const held = pocketsIn(fen)?.find(({ type, color }) => color === turn && slotOf(type) === place);
  return held ?? piecesIn(fen).get(place);
}

/**
 * @param {Position} position
 * @param {string | undefined} from
 * @param {string} [to]
 * @returns {Move[]}
 */
export function movesFrom({ legal_moves: moves }, from, to) {
  return moves.filter((move) => sourceOf(move) === from && (!to || squaresFor(move).includes(to)));
}

/**
 * @param {Move} move
 * @returns {string[]} where its piece may be put: for castling, on the rook too
 */
function squaresFor(move) {
  const target = targetOf(move);
  // In Chess960 the target is the rook's square already, and may be any file.
  const isUsual = move.san.startsWith("O-O") && /^e.[cg]/.test(move.uci);
  return isUsual ? [target, (target < "e" ? "a" : "h") + target.charAt(1)] : [target];
}

/**
 * @param {Hand} hand
 * @param {Position} position in which the player may move
 * @param {Gesture} gesture
 * @returns {Outcome}
 */
export function handle(hand, position, gesture) {
  const { selected } = handIn(hand, position);
  const isOwn = (/** @type {string} */ place) => pieceAt(position, place)?.color === position.turn;
  const pick = (/** @type {string} */ place) => ({ hand: { fen: position.fen, selected: place } });

  if (gesture.type === "cancel") return { hand: {} };
  if (gesture.type === "drop") {
    const { from, to } = gesture;
    return from === selected && to && to !== from ? put(position, from, to) : { hand: {} };
  }
  const { place } = gesture;
  if (gesture.type === "key") {
    const named = pieceOfLetter(gesture.key);
    return named && isOwn(slotOf(named.type)) ? put(position, slotOf(named.type), place) : { hand };
  }
  if (gesture.type === "lift") return isOwn(place) ? pick(place) : { hand };
  if (place === selected) return { hand: {} };
  if (isOwn(place) && movesFrom(position, selected, place).length === 0) return pick(place);
  return selected ? put(position, selected, place) : { hand };
}

/** @type {(position: Position, from: string, to: string) => Outcome} */
function put(position, from, to) {
  const moves = movesFrom(position, from, to);
  if (moves[0]?.promotion)
    return { hand: { fen: position.fen, selected: from, promotions: moves } };
  return { hand: {}, move: moves[0]?.uci ?? from + to };
}
