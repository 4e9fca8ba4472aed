/** Which of a game's buttons can be used. */

import { enable } from "../controls.js";
import { byId } from "../dom.js";

/** @import { Color, Game } from "../types.js" */

/** @type {(game: Game, color: Color) => boolean} */
export const hasMoved = (game, color) => game.moves.length >= (game.turn === color ? 2 : 1);

/**
 * @param {Game} game
 * @param {Color[]} seats
 * @param {boolean} mayMove
 */
export function showButtons(game, seats, mayMove) {
  const playing = seats.length > 0 && !game.over && !game.result_pending;
  byId("actions").hidden = byId("typed-move").hidden = !playing;
  byId("afterwards").hidden = playing;
  enable(byId("offer-undo"), !game.offers.undo && seats.some((seat) => hasMoved(game, seat)));
  enable(byId("offer-redo"), !game.offers.redo && game.can_redo);
  enable(byId("offer-draw"), !game.offers.draw && game.moves.length >= 2);
  enable(byId("send-move"), mayMove);
  enable(byId("claim-move"), mayMove);
}
