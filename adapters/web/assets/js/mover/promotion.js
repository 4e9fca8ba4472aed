/** Asking which piece a pawn is to become. */

import { inWords } from "../chess.js";
import { ask } from "../dialogs.js";
import { byId, html } from "../dom.js";
import { pieceImage } from "../parts.js";

/** @import { Color, Move } from "../types.js" */

const PROMOTIONS = /** @type {const} */ (["queen", "rook", "bishop", "knight", "king"]);

/**
 * @param {Move[]} moves one for each piece
 * @param {Color} color
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} the move; nothing if the player thinks better of it
 */
export async function askPromotion(moves, color, signal) {
  const types = PROMOTIONS.filter((type) => moves.some((move) => move.promotion === type));
  const choices = types.map((type) =>
    html("button", { value: type, "aria-label": inWords(type) }, pieceImage({ type, color })),
  );
  byId("promotion-choices").replaceChildren(...choices);
  const type = await ask("promotion", signal);
  return moves.find((move) => move.promotion === type)?.uci;
}
