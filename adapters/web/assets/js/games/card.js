/** What the list says of one game. */

import { thumbnail } from "../board/thumbnail.js";
import { COLORS, inWords, turnOf } from "../chess.js";
import { html } from "../dom.js";
import { dotted } from "../parts.js";
import { clockInWords, moment, occasionOf, playerName, resultInWords } from "../summary.js";
import { checksIn, titleUnlessStandard, variantOf } from "../variants.js";

/** @import { Summary } from "../types.js" */

const ENDINGS = new Map([
  ["resigned", "Resignation"],
  ["timeout", "On time"],
  ["aborted", ""],
]);

/** @type {(game: Summary) => boolean} */
export const isLive = ({ result, status }) => result === "*" && status !== "aborted";

/**
 * @param {Summary} game
 * @returns {Element[]}
 */
export function card(game) {
  const live = isLive(game);
  const players = COLORS.map((color) =>
    html(
      "div",
      { class: `seat ${color}` },
      html("span", { class: "unseen" }, `${inWords(color)}: `),
      html("bdi", {}, playerName(game, color)),
    ),
  );
  const ending = game.status === "variant_end" ? variantOf(game).ending : ENDINGS.get(game.status);
  const state = live ? `${inWords(turnOf(game.fen))} to move` : (ending ?? inWords(game.status));
  const checks = checksIn(game.fen);
  const mark = live ? "Live" : resultInWords(game.result);
  const moves = Math.ceil(game.ply / 2);
  const { event, round } = occasionOf(game);
  const words = [
    ...players,
    html(
      "div",
      { class: "state" },
      html("strong", { class: live ? "badge live" : "badge" }, mark),
      game.listed ? "" : html("strong", { class: "badge private" }, "Private"),
      line(state, moves > 0 && `${moves} ${moves === 1 ? "move" : "moves"}`),
    ),
    line(event, round),
    line(
      moment(game.created_at),
      clockInWords(game.time_control),
      titleUnlessStandard(game),
      checks && `Checks ${checks.white}–${checks.black}`,
    ),
  ];
  return [thumbnail(game.fen), html("div", { class: "words" }, ...words)];
}

/** @type {(...facts: (string | false | undefined)[]) => HTMLElement} */
const line = (...facts) => html("p", { class: "note" }, ...dotted(facts));
