/** The list of an open PGN's games, or of its puzzles. */

import { currentAddress } from "../address.js";
import * as api from "../api.js";
import { thumbnail } from "../board/thumbnail.js";
import { byId, find, html, onClick, warningNotes } from "../dom.js";
import { aboutGame, aboutPuzzle, counted, isFaulty, isMate } from "./about.js";
import { addressOf, chosenGames, chosenPuzzles, readSelection } from "./selection.js";

/** @import { Archive } from "./archive.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Entry } from "./types.js" */

const PAGE = 40;
const MOST_WARNINGS = 3;

const list = byId("entries");
const showInputs = [...byId("archive-show").querySelectorAll("input")];
const search = find("archive-search", HTMLInputElement);
const within = find("puzzle-length", HTMLSelectElement);
const missed = find("only-missed", HTMLInputElement);

/** @type {Archive | undefined} */
let listed;
/** Each is drawn only when its page is reached. @type {(() => HTMLElement)[]} */
let cards = [];
/** Counts the fillings of the list, so that a late answer can tell. */
let filling = 0;

/**
 * @param {Archive | undefined} archive
 * @param {Selection} selection
 * @param {string} [cameFrom] the address of the card to come back to
 */
export async function showList(archive, selection, cameFrom) {
  listed = archive;
  byId("contents").hidden = !archive;
  if (!archive) return;
  showSummary(archive);
  for (const input of showInputs) input.checked = input.value === selection.show;
  search.value = selection.search;
  within.value = `${selection.within}`;
  missed.checked = selection.missed;
  const addresses = await fill(archive, selection);

  const index = cameFrom ? addresses.indexOf(cameFrom) : -1;
  while (list.children.length <= index) showMore();
  const card = list.children[index]?.querySelector("a");
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

/** @param {Archive} archive */
function showSummary({ source, entries, warnings }) {
  const unreadable = entries.filter((entry) => "problem" in entry).length;
  const warned = entries.filter(isFaulty).length - unreadable;
  const counts = [
    counted(entries.length, "game"),
    counted(entries.filter(isMate).length, "mate"),
    unreadable > 0 && `${unreadable.toLocaleString("en")} unreadable`,
    warned > 0 && `${warned.toLocaleString("en")} with warnings`,
    unreadable + warned === 0 && "no faults",
  ];
  byId("archive-name").textContent = source.name;
  byId("archive-counts").textContent = counts.filter(Boolean).join(" · ");
  const notes = warningNotes(warnings);
  const many = notes.length > MOST_WARNINGS;
  const summary = html("summary", { class: "note warning" }, counted(notes.length, "warning"));
  byId("archive-warnings").replaceChildren(
    ...(many ? [html("details", {}, summary, ...notes)] : notes),
  );
}

/**
 * @param {Archive} archive
 * @param {Selection} selection
 * @returns {Promise<string[]>} the cards' addresses
 */
async function fill(archive, selection) {
  const turn = ++filling;
  const wantsPuzzles = selection.show === "puzzles";
  byId("archive-search-field").hidden = wantsPuzzles;
  byId("puzzle-choices").hidden = !wantsPuzzles;
  byId("retry-puzzles").hidden = true;
  if (!wantsPuzzles) {
    const games = chosenGames(archive.entries, selection);
    const words = games.length > 0 ? counted(games.length, "game") : "No game matches.";
    showCards(
      words,
      games.map((game) => () => gameCard(game, selection)),
    );
    return games.map(({ number }) => addressOf(selection, { game: number }));
  }

  showCards("Searching every position for a forced mate. This takes up to 10 seconds…", []);
  const found = await archive.puzzles(selection.within).catch(api.asProblem);
  if (turn !== filling) return [];
  if (found instanceof api.Problem) {
    showCards(found.message, []);
    byId("retry-puzzles").hidden = false;
    return [];
  }
  const puzzles = chosenPuzzles(found.puzzles, selection);
  const addresses = puzzles.map((_, index) => addressOf(selection, { puzzle: index + 1 }));
  showCards(
    puzzlesInWords(puzzles.length, found.complete, selection),
    puzzles.map((puzzle, index) => () => {
      const about = aboutPuzzle(puzzle, archive.solved.has(puzzle.fen));
      const link = { class: "card", href: addresses[index] ?? "" };
      return html("a", link, thumbnail(puzzle.fen), about);
    }),
  );
  return addresses;
}

/**
 * @param {number} count
 * @param {boolean} complete
 * @param {Selection} selection
 * @returns {string}
 */
function puzzlesInWords(count, complete, { within: moves, missed: onlyMissed }) {
  const kind = `forced mate in up to ${counted(moves, "move")} with only one first move`;
  const found =
    count > 0
      ? `${counted(count, "puzzle")}. Each is a ${kind}.`
      : `No ${onlyMissed ? "player missed" : "game of standard chess has"} a ${kind}.`;
  const rest = "Choose fewer moves, or run checkmate puzzles FILE for them all.";
  if (complete) return found;
  return `${counted(count, "puzzle")} so far: time ran out before the end of the file. ${rest}`;
}

/**
 * @param {Entry} game
 * @param {Selection} selection
 * @returns {HTMLElement}
 */
function gameCard(game, selection) {
  if ("problem" in game) return html("div", { class: "card unreadable" }, aboutGame(game));
  const link = { class: "card", href: addressOf(selection, { game: game.number }) };
  return html("a", link, thumbnail(game.fen), aboutGame(game));
}

/**
 * @param {string} words
 * @param {(() => HTMLElement)[]} all
 */
function showCards(words, all) {
  byId("entries-count").textContent = words;
  cards = all;
  list.replaceChildren();
  showMore();
}

/** @returns {HTMLElement[]} the cards that it added */
function showMore() {
  const from = list.children.length;
  const added = cards.slice(from, from + PAGE).map((draw) => html("li", {}, draw()));
  list.append(...added);
  byId("more-entries").hidden = list.children.length === cards.length;
  return added;
}

function choose() {
  const selection = {
    show: showInputs.find((input) => input.checked)?.value ?? "",
    search: search.value.trim(),
    within: Number(within.value),
    missed: missed.checked,
  };
  history.replaceState(null, "", addressOf(selection));
  if (listed) fill(listed, selection);
}

for (const control of [...showInputs, search, within, missed])
  control.addEventListener("input", choose);
onClick("retry-puzzles", () => listed && fill(listed, readSelection(currentAddress().query)));
onClick("more-entries", () => showMore()[0]?.querySelector("a")?.focus({ preventScroll: true }));
