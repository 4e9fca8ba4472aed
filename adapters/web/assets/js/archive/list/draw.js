/** Drawing the PGN view's form and list from their state. */

import { enable, pointLink } from "../../controls.js";
import { byId, find, html, isOutdated, refill, retell, setValue } from "../../dom.js";
import { Problem } from "../../http.js";
import { counted, warningNotes } from "../../parts.js";
import { isFaulty, isMate } from "../about.js";
import { explorerAddress } from "../explorer/address.js";
import { asInForm, siftingInWords } from "../filters.js";
import { chosenGames } from "../selection.js";
import { cardsOf } from "./cards.js";
import { showFilter } from "./form.js";

/** @import { Archive } from "../types.js" */
/** @import { State } from "./actions.js" */

export const PAGE = 40;
const MOST_WARNINGS = 3;

const language = find("pgn-language", HTMLSelectElement);
const encoding = find("pgn-encoding", HTMLSelectElement);

/** @param {State} state */
export function draw(state) {
  const { archive, selection, choices, opening, fault, chosen, puzzles, pages } = state;
  setValue(language, choices.language ?? "");
  setValue(encoding, choices.encoding ?? "");
  retell(byId("opener-title"), archive ? "Open another, or change this one" : "Open a PGN");
  byId("reading").hidden = !opening && !fault;
  retell(
    byId("reading-words"),
    opening ? `Reading ${opening.isPasted ? "the text" : opening.name}…` : "",
  );
  retell(byId("archive-fault"), fault ?? "");
  byId("retry-reading").hidden = !state.refused || !state.mayRetry;
  enable(byId("stop-reading"), opening);

  byId("contents").hidden = !archive;
  if (!archive) return;
  if (isOutdated(byId("contents"), [archive])) showSummary(archive);
  for (const input of byId("archive-show").querySelectorAll("input"))
    input.checked = input.value === selection.show;
  setValue(find("archive-search", HTMLInputElement), selection.search);
  setValue(find("puzzle-length", HTMLSelectElement), `${selection.within}`);
  find("only-missed", HTMLInputElement).checked = selection.missed;
  byId("puzzle-choices").hidden = selection.show !== "puzzles";
  byId("retry-puzzles").hidden = selection.show !== "puzzles" || !(puzzles instanceof Problem);

  if (isOutdated(byId("archive-filters"), [archive, selection.filter]))
    showFilter(selection.filter);

  if (!isOutdated(byId("entries"), [archive, selection, chosen, puzzles, pages])) return;
  const isRefused = chosen instanceof Problem;
  retell(byId("filter-fault"), isRefused ? asInForm(chosen.message) : "");
  retell(byId("filter-note"), chosen && !isRefused ? siftingInWords(chosen) : "");
  pointLink("explore-archive", explorerLink(archive, selection));
  const { words, cards } =
    selection.filter && (!chosen || isRefused)
      ? { words: isRefused ? "" : "Choosing the games…", cards: [] }
      : cardsOf(archive, selection, puzzles);
  retell(byId("entries-count"), words);
  const items = cards
    .slice(0, pages * PAGE)
    .map((card) => html("li", { "data-key": card.address }, card.draw()));
  refill(byId("entries"), items);
  byId("more-entries").hidden = items.length === cards.length;
}

/** @type {(archive: Archive, selection: State["selection"]) => string | false} for standard chess, if a game is that */
function explorerLink(archive, selection) {
  const games = chosenGames(archive, { ...selection, show: "", search: "" });
  const variants = games.flatMap((game) => ("problem" in game ? [] : [game.variant]));
  const variant = variants.includes("standard") ? "standard" : variants[0];
  return variant !== undefined && explorerAddress(selection, { variant, moves: [] });
}

/** @param {Archive} archive */
function showSummary({ source, entries, warnings }) {
  const unreadable = entries.filter((entry) => "problem" in entry).length;
  const warned = entries.filter(isFaulty).length - unreadable;
  const nameIn = (/** @type {HTMLSelectElement} */ list, /** @type {string | undefined} */ value) =>
    value && [...list.options].find((option) => option.value === value)?.text;
  const counts = [
    counted(entries.length, "game"),
    counted(entries.filter(isMate).length, "mate"),
    unreadable > 0 && `${unreadable.toLocaleString("en")} unreadable`,
    warned > 0 && `${warned.toLocaleString("en")} with warnings`,
    unreadable + warned === 0 && "no faults",
    source.language && `read with ${nameIn(language, source.language)} letters`,
    source.encoding && !source.isPasted && `read as ${nameIn(encoding, source.encoding)}`,
  ];
  byId("archive-name").textContent = source.name;
  byId("archive-counts").textContent = counts.filter(Boolean).join(" · ");
  byId("mended-archive").hidden = unreadable + warned === 0;
  const notes = warningNotes(warnings);
  const summary = html("summary", { class: "note warning" }, counted(notes.length, "warning"));
  byId("archive-warnings").replaceChildren(
    ...(notes.length > MOST_WARNINGS ? [html("details", {}, summary, ...notes)] : notes),
  );
}
