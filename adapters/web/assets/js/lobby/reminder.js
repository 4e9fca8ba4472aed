/** The front page's line about a game that is running. */

import { fragment } from "../address.js";
import { byId, html, refill } from "../dom.js";
import { hasEnded, onSavedChange, savedGames } from "../seats.js";
import { runView } from "../state.js";
import { isRunning, isYourMove, keepCurrent, mostUrgentFirst, titleOf } from "./saved.js";

/** @import { SavedGame } from "../seats.js" */

const actions = {
  /** @type {(before: SavedGame[], games: SavedGame[]) => SavedGame[]} */
  changed: (_, games) => games,
};

/** @param {AbortSignal} signal */
export function showReminder(signal) {
  // Whether it is there is settled now, since it would move the board.
  byId("reminder").hidden = savedGames().every(hasEnded);
  if (byId("reminder").hidden) return;
  const { act } = runView(
    savedGames(),
    {
      actions,
      draw,
      tasks: () => ({ poll: [true, (view) => keepCurrent(() => {}, view.signal)] }),
    },
    signal,
  );
  onSavedChange(() => act.changed(savedGames()), signal);
}

/** @param {SavedGame[]} games */
function draw(games) {
  const [first, ...others] = mostUrgentFirst(games).filter(isRunning);
  if (!first) return refill(byId("reminder"), [html("span", {}, "None of your games is running.")]);
  const words = `${isYourMove(first) ? "Your move" : "Running"}: ${titleOf(first)}`;
  refill(byId("reminder"), [
    html("a", { href: fragment(`play/${first.id}`), "data-key": first.id }, words),
    others.length > 0 ? html("a", { href: "#/play" }, `${others.length} more`) : "",
  ]);
}
