/** The list of moves. */

import { turnOf } from "../chess.js";
import { enable } from "../controls.js";
import { button, byId, html, refill } from "../dom.js";

/** @import { Game } from "../types.js" */

/**
 * @param {Game} game
 * @param {number} shown how many of its moves are on the board
 * @param {(played: number) => void} visit
 */
export function showMoves(game, shown, visit) {
  const list = byId("moves");

  /** @type {HTMLElement[]} */
  const rows = [];
  for (const [index, { san }] of game.moves.entries()) {
    const ply = firstPly(game) + index;
    if (ply % 2 === 0 || index === 0) {
      rows.push(html("li", {}, html("span", { class: "number" }, `${Math.floor(ply / 2) + 1}`)));
    }
    // One stop for Tab, however long the game: the step buttons reach the other moves.
    const attributes = {
      class: ply % 2 ? "black" : "white",
      "aria-current": `${index + 1 === shown}`,
      tabindex: index + 1 === Math.max(shown, 1) ? 0 : -1,
    };
    rows.at(-1)?.append(button(attributes, () => visit(index + 1), san));
  }
  const hadFocus = list.contains(document.activeElement);
  const current = refill(list, rows) && list.querySelector('[tabindex="0"]');
  if (current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
    if (hadFocus) current.focus({ preventScroll: true });
  }
  for (const id of ["step-first", "step-previous"]) enable(byId(id), shown > 0);
  for (const id of ["step-next", "step-last"]) enable(byId(id), shown < game.moves.length);
}

/**
 * @param {Game} game
 * @param {number} played
 * @returns {string} such as `the position after 3… Nf6`
 */
export function positionAfter(game, played) {
  const ply = firstPly(game) + played - 1;
  const number = `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`;
  const move = game.moves[played - 1];
  return move ? `the position after ${number} ${move.san}` : "the starting position";
}

/** @type {(game: Game) => number} */
const firstPly = ({ start_fen: fen }) =>
  (Number(fen.split(" ").at(-1)) - 1) * 2 + (turnOf(fen) === "black" ? 1 : 0);
