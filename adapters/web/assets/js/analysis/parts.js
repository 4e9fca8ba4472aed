/** What the answers of searches have in common. */

import { button, html } from "../dom.js";
import { proofEnd } from "./steps.js";

/** @import { Solution } from "../types.js" */
/** @import { Act } from "./panel.js" */
/** @import { Search } from "./types.js" */

/** @type {(title: string, content: (HTMLElement | string)[], key?: string) => HTMLElement} */
export const titled = (title, content, key = "") =>
  html("div", { class: "finding", "data-key": key }, html("h2", {}, title), ...content);

/** @type {(game: { fen: string, line: Solution["line"] }, firstPly: number, search: Search, act: Act) => HTMLElement} */
export function lineButtons({ fen, line: moves }, firstPly, search, act) {
  const labels = moves.map(({ san }, index) => {
    const ply = index + firstPly;
    const number = Math.floor(ply / 2) + 1;
    return ply % 2 === 0 ? `${number}. ${san}` : index === 0 ? `${number}… ${san}` : san;
  });
  const line = moves.map(({ uci }) => uci);
  const step = search.step ?? proofEnd(search);
  const steps = ["Start", ...labels].map((label, played) => {
    const place = { fen, line, moves: line.slice(0, played) };
    const isCurrent = `${step?.moves ?? ""}` === `${place.moves}` && (!step || step.fen === fen);
    return button({ "aria-current": `${isCurrent}` }, () => act.visited(place), label);
  });
  return html(
    "div",
    { class: "line", role: "group", "aria-label": "Main line", "data-key": `${line}` },
    ...steps,
  );
}
