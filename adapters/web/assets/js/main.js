/** Shows the view that the address names. */

import { enterAddress } from "./address.js";
import { openArchive } from "./archive/view.js";
import { onArrival, passOn, startArrivals } from "./arrivals.js";
import { guardControls } from "./controls.js";
import { startDialogs } from "./dialogs.js";
import { openGames } from "./games/view.js";
import { openJudge } from "./judge/view.js";
import { startKey } from "./key.js";
import { showReminder } from "./lobby/reminder.js";
import { openLobby } from "./lobby/view.js";
import { openGame } from "./play/view.js";
import { openStatistics } from "./statistics/view.js";
import { startTheme } from "./theme.js";

/** Aborted when the visitor leaves a view, which ends its tasks and listeners. */
let visit = new AbortController();

function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { path, query } = enterAddress();
  const [first = "", id] = path;
  const view = ["play", "games", "pgn", "statistics"].includes(first) ? first : "judge";

  for (const section of document.querySelectorAll("section")) section.hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("");
  for (const tab of document.querySelectorAll("nav a")) {
    const current = tab.getAttribute("href") === `#/${view}`;
    tab.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${tab.textContent} · checkmate`;
  }
  scrollTo(0, 0);
  onArrival((arrival) => passOn(arrival, signal));

  if (view === "statistics") openStatistics(query, signal);
  else if (view === "games") openGames(query, signal);
  else if (view === "pgn") openArchive(query, signal);
  else if (view === "judge") {
    showReminder(signal);
    openJudge(query, signal);
  } else if (id) openGame(id, query, signal);
  else openLobby(query, signal);
}

startTheme();
startKey();
startDialogs();
startArrivals();
guardControls();
addEventListener("hashchange", route);
route();
