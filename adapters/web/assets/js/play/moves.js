/** The list of moves. */

import { turnOf } from "../chess.js";
import { enable } from "../controls.js";
import { button, byId, html, isOutdated, refill } from "../dom.js";

/** @import { Game } from "../types.js" */

/**
 * @param {Game} game
 * @param {number} shown how many of its moves are on the board
 * @param {(played: number) => void} visit
 */
export function showMoves(game, shown, visit) {
  const list = byId("moves");
  for (const id of ["step-first", "step-previous"]) enable(byId(id), shown > 0);
  for (const id of ["step-next", "step-last"]) enable(byId(id), shown < game.moves.length);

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
  refill(list, rows);
  // A move that comes while the visitor looks back leaves the list where it is.
  const current = isOutdated(list, [game.id, shown]) && list.querySelector('[tabindex="0"]');
  if (!(current instanceof HTMLElement)) return;
  const top = current.offsetTop - list.scrollTop;
  if (top < 0 || top > list.clientHeight - current.offsetHeight)
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current.focus({ preventScroll: true });
}

/**
 * @param {Game} game
 * @param {number} first an index among its moves
 * @param {number} [end]
 * @returns {string} such as `3… Nf6 4. d4`
 */
export function movesInWords(game, first, end) {
  const words = game.moves.slice(first, end).map(({ san }, index) => {
    const ply = firstPly(game) + first + index;
    const number = Math.floor(ply / 2) + 1;
    return ply % 2 === 0 ? `${number}. ${san}` : index === 0 ? `${number}… ${san}` : san;
  });
  return words.join(" ");
}

/** @type {(game: Game, played: number) => string} */
export const positionAfter = (game, played) =>
  played > 0
    ? `the position after ${movesInWords(game, played - 1, played)}`
    : "the starting position";

/** @type {(game: Game) => number} */
const firstPly = ({ start_fen: fen }) =>
  (Number(fen.split(" ").at(-1)) - 1) * 2 + (turnOf(fen) === "black" ? 1 : 0);
