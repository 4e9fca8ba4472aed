/** Whether a game could reach the position: that game to step through, or why there is none. */

import { html } from "../dom.js";
import { Problem } from "../http.js";
import { counted, note, warningNotes } from "../parts.js";
import { lineButtons, titled } from "./parts.js";
import { proofGame } from "./steps.js";
import { presentProblem } from "./verdict.js";

/** @import { Act } from "./panel.js" */
/** @import { Search } from "./types.js" */

/** @type {(search: Search, act: Act) => HTMLElement} */
export function presentReachability(search, act) {
  const answer = search.reachability?.answer;
  if (!answer)
    return note(search.stage === "running" ? "Looking for a game…" : "The search was stopped.");
  if (answer instanceof Problem)
    return html("div", { class: "finding" }, ...presentProblem(answer).content);
  if (answer.reason) return titled("No game reaches this", [note(answer.reason.message)]);
  const game = proofGame(search);
  if (!game)
    return titled("Undecided", [note("Time ran out before a game was found, or ruled out.")]);
  const href = `data:application/x-chess-pgn,${encodeURIComponent(answer.pgn ?? "")}`;
  const length = counted(Math.ceil(game.line.length / 2), "move");
  return titled("A game reaches this", [
    html(
      "p",
      { class: "note" },
      game.line.length > 0
        ? `Here is one of ${length}. There may be a shorter. `
        : "It is the start. ",
      html("a", { href, download: "proof-game.pgn" }, "Download PGN"),
    ),
    ...warningNotes(answer.warnings),
    lineButtons(game, 0, search, act),
  ]);
}
