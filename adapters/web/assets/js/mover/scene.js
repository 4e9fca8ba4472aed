/** What the board shows of a position that is being played. */

import { piecesIn } from "../variants.js";
import { movesFrom, pieceAt } from "./hand.js";
import { highlightsOf, sourceOf, targetOf } from "./highlights.js";

/** @import { Scene } from "../board/types.js" */
/** @import { Color, Position } from "../types.js" */
/** @import { Hand } from "./hand.js" */

export const BOARD_LABEL = "Chessboard. Arrow keys move; Enter picks a piece, then its square.";

/**
 * @param {Position} position
 * @param {Color} bottom
 * @param {Hand} [hand] nothing if the visitor may not move
 * @returns {Scene}
 */
export function sceneOf(position, bottom, hand) {
  const pieces = piecesIn(position.fen);
  const highlights = {
    ...highlightsOf(position, pieces),
    selected: hand?.selected ? [hand.selected] : [],
    target: movesFrom(position, hand?.selected).map(targetOf),
  };
  return { pieces, bottom, highlights, movable: hand ? [position.turn] : [] };
}

/**
 * A move is shown at once, so the piece does not jump back while the server answers. If the answer
 * is late, the piece returns to where the server has it, and an arrow keeps the intention.
 * @param {Position} position
 * @param {Color} bottom
 * @param {string} text the move that has been sent
 * @param {boolean} isLate
 * @returns {Scene}
 */
export function sceneAwaiting(position, bottom, text, isLate) {
  const scene = sceneOf(position, bottom);
  const move = position.legal_moves.find(({ uci, san }) => text === uci || text === san);
  const piece = move && pieceAt(position, sourceOf(move));
  if (!move || !piece) return scene;
  const [from, to] = [sourceOf(move), targetOf(move)];
  if (isLate) {
    const start = scene.pieces.has(from) ? from : undefined;
    return { ...scene, marks: [{ kind: "waiting", from: start, to }] };
  }
  if (scene.pieces.get(to)?.color === piece.color) return scene;
  const pieces = new Map(scene.pieces);
  pieces.set(to, { ...piece, type: move.promotion ?? piece.type }).delete(from);
  return { pieces, bottom, highlights: { last: [from, to], goal: scene.highlights?.goal } };
}
