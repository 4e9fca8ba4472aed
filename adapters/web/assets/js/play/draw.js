/** Drawing a game from its state. */

import { inWords, opposite } from "../chess.js";
import { rescueFocus, showSection } from "../controls.js";
import { byId, find, html, isOutdated, refill } from "../dom.js";
import { handIn } from "../mover/hand.js";
import { sceneAwaiting, sceneOf } from "../mover/scene.js";
import { announce } from "../notices.js";
import { pocketsIn, variantOf } from "../variants.js";
import { showButtons } from "./buttons.js";
import { showInvitation } from "./invitation.js";
import { showMoves } from "./moves.js";
import { showClocks, showPlayers } from "./players.js";
import { awaitedMove, mayArbitrate, mayMove, seatsOf } from "./roles.js";
import { gameStatus } from "./status.js";
import { showOpening, showTags } from "./tags.js";
import { showTray } from "./tray.js";

/** @import { Board } from "../board/board.js" */
/** @import { Pockets } from "../mover/pockets.js" */
/** @import { Game } from "../types.js" */
/** @import { Act, State } from "./types.js" */

/** @type {(state: State, act: Act, table: { board: Board, pockets: Pockets }) => void} */
export function draw(state, act, { board, pockets }) {
  const { game, past } = state;
  if (state.isGone) return showSection("missing");
  if (!game || state.link) return;
  showSection("game");
  if (isOutdated(byId("game"), [board])) showConstants(state, game);

  const nearSide = (state.claimed[0] === "black") === state.isFlipped ? "white" : "black";
  const isTurned = state.claimed[0] === "black" && variantOf(game).sideBySide;
  const bottom = isTurned ? opposite(nearSide) : nearSide;
  const [sent, hand] = [awaitedMove(state), mayMove(state) ? handIn(state.hand, game) : undefined];
  board.show(
    sent?.move && !past
      ? sceneAwaiting(game, bottom, sent.move, state.late.includes(sent))
      : sceneOf(past ?? game, bottom, hand),
  );
  byId("game-board").classList.toggle("past", past !== undefined);
  pockets.show(pocketsIn((past ?? game).fen), hand && game.turn, hand?.selected);
  showPlayers(game, nearSide, past, pockets.elements);
  showClocks(state);
  showOpening(game);

  const { title, heading } = gameStatus(game, seatsOf(state), mayArbitrate(state));
  document.title = `${title} · checkmate`;
  refill(byId("game-status"), [heading]);
  showTray(state, game, act);
  showButtons(state, game);
  showInvitation(state, game, act);
  if (isOutdated(byId("moves-card"), [game.moves, past, act]))
    showMoves(game, (past ?? game).moves.length, act.visited);
  announce(lastMove(game));
  rescueFocus(board.tabStop);
}

/** @type {(game: Game) => string} */
function lastMove({ moves, turn, can_redo }) {
  const last = moves.at(-1);
  const played = last ? `${inWords(opposite(turn))} played ${last.san}` : "";
  return can_redo ? `Taken back. ${played}` : played;
}

/** @type {(state: State, game: Game) => void} what does not change while the game is on show */
function showConstants({ claimed }, game) {
  const { title, rule } = variantOf(game);
  byId("game-rule").hidden = !rule;
  byId("game-rule").replaceChildren(html("strong", {}, title), `: ${rule}`);
  find("move-text", HTMLInputElement).placeholder =
    `Nf3 or ${pocketsIn(game.fen) ? "N@f3 to drop" : "g1f3"}`;
  // A host has little else to do, whereas a player seldom needs the panel.
  find("arbiter", HTMLDetailsElement).open = claimed.length === 0;
  showTags(game);
}
