/** The list of moves. */

import { button, byId, find, html, refill } from "../dom.js";

/** @import { Game } from "../types.js" */

/**
 * @param {Game} game
 * @param {number} shown how many of its moves are on the board
 * @param {(played: number) => void} visit
 */
export function showMoves(game, shown, visit) {
  const list = byId("moves");
  const [, side, , , , number] = game.start_fen.split(" ");
  const firstPly = (Number(number) - 1) * 2 + (side === "b" ? 1 : 0);

  /** @type {HTMLElement[]} */
  const rows = [];
  for (const [index, { san }] of game.moves.entries()) {
    const ply = firstPly + index;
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
  refill(list, rows);

  const current = list.querySelector('[tabindex="0"]');
  if (current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
    if (hadFocus) current.focus({ preventScroll: true });
  }
  for (const id of ["step-first", "step-previous"])
    find(id, HTMLButtonElement).disabled = shown === 0;
  for (const id of ["step-next", "step-last"])
    find(id, HTMLButtonElement).disabled = shown === game.moves.length;
}
