/** The strips above and below the board: names, captured pieces, checks and clocks. */

import { COLORS, inWords, opposite, TYPES } from "../chess.js";
import { byId, html, refill, retell } from "../dom.js";
import { pieceImage } from "../parts.js";
import { playerName } from "../summary.js";
import { checksIn, piecesIn, variantOf, WINNING_CHECKS } from "../variants.js";

/** @import { Color, Game, Position } from "../types.js" */
/** @import { State } from "./types.js" */

const WORTH = { king: 0, queen: 9, rook: 5, bishop: 3, knight: 3, pawn: 1 };
const LOW_MS = 20_000;

/**
 * @param {Game} game
 * @param {Color} bottom
 * @param {Position | undefined} past the earlier position on the board, which has no captures
 * @param {Record<Color, HTMLElement>} pockets
 */
export function showPlayers(game, bottom, past, pockets) {
  for (const color of COLORS) {
    const strip = byId(color === bottom ? "player-bottom" : "player-top");
    strip.dataset.color = color;
    strip.classList.toggle("to-move", !game.over && !game.result_pending && game.turn === color);
    const name = html("bdi", { class: "name" }, playerName(game, color));
    const taken = past || !pockets[color].hidden ? "" : captures(game, color);
    const face = { class: "clock", role: "timer", "aria-label": `${inWords(color)}’s clock` };
    refill(strip, [
      pieceImage({ type: "king", color }),
      html("div", { class: "who" }, name, taken),
      checksGiven((past ?? game).fen, color),
      pockets[color],
      game.clock ? html("div", face) : "",
    ]);
  }
}

/**
 * @param {string} fen
 * @param {Color} color
 * @returns {HTMLElement | string}
 */
function checksGiven(fen, color) {
  const given = checksIn(fen)?.[color];
  if (given === undefined) return "";
  const words = `${inWords(color)} has given ${given} of ${WINNING_CHECKS} checks`;
  const marks = Array.from({ length: WINNING_CHECKS }, (_, index) =>
    html("span", index < given ? { class: "given" } : {}, "+"),
  );
  return html("div", { class: "tally", role: "img", "aria-label": words, title: words }, ...marks);
}

/**
 * @param {Game} game
 * @param {Color} color
 * @returns {HTMLElement | string} the pieces that this side has taken, and its lead in material
 */
function captures(game, color) {
  const taken = game.captured[color].toSorted(
    (one, other) => TYPES.indexOf(one) - TYPES.indexOf(other),
  );
  if (taken.length === 0) return "";
  let lead = 0;
  for (const piece of piecesIn(game.fen).values()) {
    lead += piece.color === color ? WORTH[piece.type] : -WORTH[piece.type];
  }
  return html(
    "div",
    {
      class: "captured",
      role: "img",
      "aria-label": `${inWords(color)} has taken: ${taken.join(", ")}`,
    },
    ...[...new Set(taken)].map((type) => {
      const { length } = taken.filter((other) => other === type);
      return html(
        "span",
        {},
        pieceImage({ type, color: opposite(color) }),
        length > 1 ? `${length}` : "",
      );
    }),
    lead > 0 && variantOf(game).countsMaterial ? html("strong", {}, `+${lead}`) : "",
  );
}

/** @param {State} state the time is counted from when it was read, as this browser's date may be wrong */
export function showClocks({ game, readAt }) {
  const clock = game?.clock;
  if (!clock) return;
  const elapsed = game.result_pending ? 0 : performance.now() - readAt;
  for (const color of COLORS) {
    const face = document.querySelector(`.player[data-color="${color}"] .clock`);
    const running = clock.running === color;
    const left = Math.max(
      0,
      clock[`${color}_ms`] - (running ? Math.max(0, elapsed - clock.delay_ms) : 0),
    );
    face?.classList.toggle("running", running);
    face?.classList.toggle("low", left < LOW_MS);
    if (face instanceof HTMLElement) retell(face, reading(left));
  }
}

/**
 * @param {number} milliseconds
 * @returns {string} such as `1:30:00`, `4:59` or `0:07.3`
 */
function reading(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @type {(count: number) => string} */
  const padded = (count) => `${count}`.padStart(2, "0");
  const tenths = milliseconds < LOW_MS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}${tenths}`;
}
