/** This browser's games: the lobby's list of them, and the front page's reminder. */

import * as api from "../api.js";
import { byId, html, refill, retell } from "../dom.js";
import { addressOfGame, noteProgress, savedGames } from "./seats.js";
import { moment, resultInWords } from "./status.js";

/** @import { SavedGame } from "./seats.js" */

/** The pause between rounds grows with the games, so that a hundred ask no more than two a second. */
const [REFRESH_MS, MS_PER_GAME] = [3000, 500];

/** @type {(game: SavedGame) => boolean} */
const isRunning = ({ progress }) => progress?.turn !== undefined;

/** @type {(game: SavedGame) => boolean} */
const isYourMove = ({ seat, tokens, progress: { turn } = {} }) =>
  Boolean(turn && tokens[turn] && ["both", turn].includes(seat));

/** @type {(game: SavedGame) => number} */
const urgency = (game) => Number(isRunning(game)) + Number(isYourMove(game));

/** @type {() => SavedGame[]} */
const mostUrgentFirst = () => savedGames().toSorted((one, other) => urgency(other) - urgency(one));

/** @param {AbortSignal} signal */
export function listSavedGames(signal) {
  // The order is settled now, so that no row moves from under the pointer.
  const games = mostUrgentFirst();
  const rows = new Map(games.map((game) => [game.id, html("a", { href: addressOfGame(game.id) })]));
  byId("recent").hidden = games.length === 0;
  byId("recent-games").replaceChildren(...[...rows.values()].map((row) => html("li", {}, row)));
  byId("new-game").insertAdjacentElement("afterend", byId("recent"));
  if (games.some(isRunning)) byId("lobby").prepend(byId("recent"));

  keepCurrent(signal, (fault) => {
    retell(byId("recent-fault"), fault && `These marks may be out of date. ${fault}`);
    for (const game of savedGames()) {
      const row = rows.get(game.id);
      if (row) refill(row, describeGame(game));
    }
  });
}

/**
 * @param {SavedGame} game
 * @returns {HTMLElement[]}
 */
function describeGame(game) {
  const { result, gone } = game.progress ?? {};
  const ending = result && resultInWords(result);
  const mark = isYourMove(game)
    ? "Your move"
    : isRunning(game)
      ? "Running"
      : gone
        ? "Gone"
        : ending;
  return [
    html("span", {}, game.title),
    html("strong", { class: ["note", "badge", "badge urgent"][urgency(game)] ?? "" }, mark ?? ""),
    html("time", { class: "note" }, moment(game.opened)),
  ];
}

/** @param {AbortSignal} signal */
export function showReminder(signal) {
  keepCurrent(signal, () => {
    const [first, ...others] = mostUrgentFirst().filter(isRunning);
    byId("reminder").hidden = !first;
    if (!first) return;
    const words = `${isYourMove(first) ? "Your move" : "Running"}: ${first.title}`;
    const more = html("a", { href: "#/play" }, `${others.length} more`);
    refill(byId("reminder"), [
      html("a", { href: addressOfGame(first.id) }, words),
      ...(others.length > 0 ? [more] : []),
    ]);
  });
}

/**
 * Asks about each game that may still be running, for as long as the view can be seen.
 * @param {AbortSignal} signal
 * @param {(fault: string) => void} draw
 */
async function keepCurrent(signal, draw) {
  draw("");
  while (!signal.aborted) {
    const open = savedGames().filter((game) => !game.progress || isRunning(game));
    for (const { id } of document.hidden ? [] : open) {
      const answer = await api.game(id).catch(api.asProblem);
      if (signal.aborted) return;
      const failed = answer instanceof api.Problem;
      if (!failed || answer.status === 404) noteProgress(id, failed ? undefined : answer);
      draw(failed && answer.status !== 404 ? answer.message : "");
      if (failed && answer.isPassing) break;
      if (failed) await api.pause(answer.waitMs);
    }
    await api.pause(Math.max(REFRESH_MS, MS_PER_GAME * open.length));
  }
}
