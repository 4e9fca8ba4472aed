/** One puzzle of a PGN, with the ways to the others and to its game. */

import { showSection } from "../controls.js";
import { byId, find, onClick } from "../dom.js";
import { Mover } from "../play/mover.js";
import { aboutOrigin } from "./about.js";
import { Attempt } from "./attempt.js";
import { addressOf, pointLink } from "./selection.js";

/** @import { Archive } from "./archive.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Puzzle } from "./types.js" */

const typed = find("puzzle-move", HTMLInputElement);
const mover = new Mover((uci) => attempt?.play(uci), byId("puzzle-board"));

/** @type {Attempt | undefined} */
let attempt;

/**
 * @param {Archive} archive
 * @param {Puzzle} puzzle
 * @param {{ number: number, count: number, selection: Selection }} place among the chosen puzzles
 * @param {AbortSignal} signal
 */
export function openPuzzle(archive, puzzle, { number, count, selection }, signal) {
  showSection(byId("puzzle"));
  const list = addressOf(selection);
  const next = number < count ? addressOf(selection, { puzzle: number + 1 }) : undefined;
  pointLink("puzzle-list", list);
  pointLink(
    "previous-puzzle",
    number > 1 ? addressOf(selection, { puzzle: number - 1 }) : undefined,
  );
  pointLink("next-puzzle", next);
  pointLink("puzzle-onward", next ?? list);
  byId("puzzle-onward").textContent = next ? "Next" : "Back to the list";
  byId("puzzle-place").textContent = `${number} of ${count}`;
  const games = { ...selection, show: "", search: "" };
  pointLink("puzzle-game", addressOf(games, { game: puzzle.game, ply: puzzle.ply }));
  byId("puzzle-origin").replaceChildren(aboutOrigin(puzzle));

  let trying = new AbortController();
  function begin() {
    trying.abort();
    trying = new AbortController();
    typed.value = "";
    const solved = () => archive.solved.add(puzzle.fen);
    attempt = new Attempt(puzzle, mover, solved, AbortSignal.any([signal, trying.signal]));
    attempt.start();
  }
  byId("puzzle-again").addEventListener("click", begin, { signal });
  begin();
}

onClick("puzzle-hint", () => attempt?.hint());
onClick("puzzle-solution", () => attempt?.reveal());
byId("puzzle-typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed.value;
  if ((await attempt?.play(text.trim())) && typed.value === text) typed.value = "";
});
