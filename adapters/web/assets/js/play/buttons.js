/** Which of a game's buttons can be used. One that cannot keeps its place. */

import { fragment } from "../address.js";
import { COLORS } from "../chess.js";
import { enable, pointLink } from "../controls.js";
import { byId, find, retell, setValue } from "../dom.js";
import { variantOf } from "../variants.js";
import { actingSeat, hasBegun, hasMoved, mayArbitrate, seatsOf } from "./roles.js";

/** @import { Game } from "../types.js" */
/** @import { State } from "./types.js" */

/** @type {(state: State, game: Game) => void} */
export function showButtons(state, game) {
  const [seats, isPlaying] = [seatsOf(state), actingSeat(state) !== undefined];
  const isSent = (/** @type {string} */ action) =>
    state.sending.some((one) => one.action === action);
  // Where nobody has to agree, each of several quick presses counts.
  const isAlone = seats.length > 1 || COLORS.some((color) => game[color].engine);
  const mayAsk = (/** @type {"undo" | "redo"} */ offer) =>
    isPlaying && (isAlone || (!game.offers[offer] && !isSent(`offers/${offer}`)));

  byId("actions").hidden = byId("typed-move").hidden = state.claimed.length === 0;
  enable(byId("offer-undo"), mayAsk("undo") && seats.some((seat) => hasMoved(game, seat)));
  enable(byId("offer-redo"), mayAsk("redo") && game.can_redo);
  enable(
    byId("offer-draw"),
    isPlaying && hasBegun(game) && !game.offers.draw && !isSent("offers/draw"),
  );
  byId("cancel-game").hidden = hasBegun(game);
  byId("resign").hidden = !hasBegun(game);
  for (const id of ["cancel-game", "resign", "send-move", "claim-move"])
    enable(byId(id), isPlaying);
  setValue(find("move-text", HTMLInputElement), state.typing);
  enable(byId("leave-past"), state.wanted !== undefined);
  // Judge has a solver, which is no help to offer a player.
  const mayJudge = !isPlaying && variantOf(game).judged;
  pointLink("judge-this", mayJudge && fragment("judge", { fen: (state.past ?? game).fen }));

  byId("arbiter").hidden = !mayArbitrate(state);
  const isFree = !state.intervention;
  for (const id of ["adjudicate", "abort"]) enable(byId(id), isFree && !game.over);
  enable(byId("delete-game"), isFree);
  for (const color of COLORS) {
    byId(`reissue-${color}`).hidden = game[color].engine !== null;
    enable(byId(`reissue-${color}`), isFree && !game.over);
  }
  byId("reissues").hidden = COLORS.every((color) => game[color].engine);
  retell(byId("arbiter-fault"), state.arbiterFault);
}
