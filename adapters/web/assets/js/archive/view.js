/** The PGN view: shows the list, the game or the puzzle that the address names. */

import { canBeOpened } from "./archive.js";
import { openList } from "./list/view.js";
import { openPuzzle } from "./puzzle/view.js";
import { openReplay } from "./replay/view.js";
import { addressOf, chosenPuzzles, readSelection } from "./selection.js";
import { archiveOf, keptSource, shelve } from "./shelf.js";

/** The game or puzzle that was last open, for the list to come back to. @type {string | undefined} */
let cameFrom;

/** @type {(query: URLSearchParams, signal: AbortSignal) => void} */
export function openArchive(query, signal) {
  const selection = readSelection(query);
  /** @type {{ file?: string, name?: string }} */
  const { file, name } = history.state ?? {};
  const [archive, back] = [archiveOf(file), cameFrom];
  cameFrom = undefined;
  if (!archive) {
    const [present, kept] = [archiveOf(), keptSource()];
    const isLost = file && (present || kept?.id !== file);
    const fault = isLost ? `${name} is no longer open.` : undefined;
    return openList(
      { archive: present, selection, restoring: present ? undefined : kept, fault },
      signal,
    );
  }

  shelve(archive);
  const game = archive.entries.find((entry) => entry.number === Number(query.get("game")));
  if (game && canBeOpened(game)) {
    cameFrom = addressOf(selection, { game: game.number });
    return openReplay(archive, game, query, signal);
  }
  const [number, found] = [Number(query.get("puzzle")), archive.puzzles.get(selection.within)];
  const puzzles = chosenPuzzles(found?.puzzles ?? [], selection);
  const puzzle = puzzles[number - 1];
  if (puzzle) {
    cameFrom = addressOf(selection, { puzzle: number });
    return openPuzzle(archive, puzzle, { number, count: puzzles.length, selection }, signal);
  }
  // The list stands in while puzzles are searched for, and stays if there is no such puzzle.
  openList({ archive, selection, cameFrom: back, awaitsPuzzle: number > 0 && !found }, signal);
}
