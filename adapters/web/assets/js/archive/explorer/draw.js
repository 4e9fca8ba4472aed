/** Drawing the explorer from its state. */

import { enable, pointLink } from "../../controls.js";
import { button, byId, html, isOutdated, refill, retell } from "../../dom.js";
import { handIn } from "../../mover/hand.js";
import { sceneOf } from "../../mover/scene.js";
import { counted } from "../../parts.js";
import { asInForm, filterInWords, withField } from "../filters.js";
import { addressOf } from "../selection.js";
import { current } from "./actions.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Position } from "../../types.js" */
/** @import { Results } from "../types.js" */
/** @import { State } from "./actions.js" */
/** @import { View } from "./view.js" */

/** A part of a bar that has less has no room for its number. */
const LABELLED_PERCENT = 15;

/** @type {(results: Results) => number} */
const gamesOf = ({ white, draws, black, unfinished }) => white + draws + black + unfinished;

/** @type {(state: State, act: View["act"], board: Board) => void} */
export function draw(state, act, board) {
  const { archive, selection, line, ply, shown, fault, bottom } = state;
  const now = current(state);
  board.show(
    shown
      ? sceneOf(shown.position, bottom, now && handIn(state.hand, now.position))
      : { pieces: new Map(), bottom },
  );
  const filters = filterInWords(selection.filter);
  if (selection.search) filters.push("Search does not apply");
  retell(byId("explorer-filter"), [`\u2068${archive.source.name}\u2069`, ...filters].join(" · "));
  retell(byId("explorer-fault"), fault ? asInForm(fault.message) : "");
  byId("retry-explorer").hidden = !fault?.mayRetry;
  byId("branches").ariaBusy = now || fault ? null : "true";
  byId("branches").classList.toggle("failed", fault !== undefined);
  for (const id of ["explorer-first", "explorer-previous"]) enable(byId(id), ply > 0);
  enable(byId("explorer-next"), ply < line.moves.length || (shown?.explored.moves.length ?? 0) > 0);
  if (isOutdated(byId("explored"), [shown])) showAnswer(state, act);
}

/** @type {(state: State, act: View["act"]) => void} */
function showAnswer({ selection, shown }, act) {
  const { position, explored } = shown ?? {};
  const { opening, moves = [] } = explored ?? {};
  const games = explored ? gamesOf(explored) : 0;
  retell(byId("explorer-opening"), opening ? `${opening.eco} ${opening.name}` : "Moves played");
  refill(byId("explorer-line"), position ? lineButtons(position, act) : []);
  byId("explorer-line").scrollLeft = byId("explorer-line").scrollWidth;
  refill(
    byId("branch-rows"),
    moves.map((move) => {
      const title = move.opening ? `${move.opening.eco} ${move.opening.name}` : move.san;
      return row(
        button({ title }, () => act.played(move.uci), move.san),
        move,
      );
    }),
  );
  refill(byId("branch-total"), explored && games > 0 ? [row("All", explored)] : []);
  const ended = games - moves.reduce((sum, move) => sum + gamesOf(move), 0);
  const words =
    games === 0
      ? "No game reaches this position."
      : ended > 0
        ? `${counted(ended, "game")} ended here.`
        : "";
  retell(byId("explorer-note"), explored ? words : "");
  const filter = withField(
    selection.filter,
    "reaches",
    position?.fen.split(" ").slice(0, 2).join(" ") ?? "",
  );
  pointLink(
    "explorer-games",
    games > 0 && addressOf({ ...selection, filter, show: "", search: "" }),
  );
}

/** @type {(position: Position, act: View["act"]) => HTMLElement[]} */
function lineButtons({ moves, turn, fen }, act) {
  const plies = 2 * Number(fen.match(/ (\d+)(?: \+\d\+\d)?$/)?.[1] ?? 1) + Number(turn === "black");
  const labels = moves.map(({ san }, index) => {
    const at = plies - moves.length + index;
    return at % 2 === 0 ? `${at / 2}. ${san}` : index === 0 ? `${(at - 1) / 2}… ${san}` : san;
  });
  return ["Start", ...labels].map((label, ply) =>
    button({ "aria-current": `${ply === moves.length}` }, () => act.stepped(ply), label),
  );
}

/** @type {(name: HTMLElement | string, results: Results) => HTMLElement} */
const row = (name, results) =>
  html(
    "tr",
    {},
    html("th", { scope: "row" }, name),
    html("td", {}, gamesOf(results).toLocaleString("en")),
    html("td", {}, bar(results)),
  );

/** @type {(results: Results) => HTMLElement} its shares are those of the games that have a result */
function bar({ white, draws, black }) {
  const finished = white + draws + black;
  if (finished === 0) return html("span", { class: "note" }, "No result");
  const parts = Object.entries({ white, draws, black })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => {
      const percent = Math.round((100 * count) / finished);
      const part = html(
        "span",
        { class: name, "data-count": `${count}` },
        percent < LABELLED_PERCENT ? "" : `${percent}%`,
      );
      part.style.flexGrow = `${count}`;
      return part;
    });
  const label = `White won ${white}, ${counted(draws, "draw")}, Black won ${black}`;
  return html(
    "div",
    { class: "results", role: "img", "aria-label": label, title: label },
    ...parts,
  );
}
