/** Shows the view that the address names. */

import { currentAddress } from "./address.js";
import { openArchive, startArchive } from "./archive/view.js";
import { guardControls } from "./controls.js";
import { openGames } from "./games/view.js";
import { openJudge } from "./judge/view.js";
import { startKey } from "./key.js";
import { openLobby } from "./play/lobby.js";
import { showReminder } from "./play/saved.js";
import { openGame } from "./play/view.js";
import { openStatistics } from "./statistics/view.js";
import { startTheme } from "./theme.js";

/** Aborted when the visitor leaves a view, which ends its timers, requests and listeners. */
let visit = new AbortController();

function route() {
  visit.abort();
  visit = new AbortController();
  const { path, query } = currentAddress();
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

  if (view === "statistics") openStatistics(query, visit.signal);
  else if (view === "games") openGames(query, visit.signal);
  else if (view === "pgn") openArchive(query, visit.signal);
  else if (view === "judge") {
    openJudge(query, visit.signal);
    showReminder(visit.signal);
  } else if (id) openGame(id, query, visit.signal);
  else openLobby(query, visit.signal);
}

startTheme();
startKey();
startArchive();
guardControls();
addEventListener("hashchange", route);
route();
