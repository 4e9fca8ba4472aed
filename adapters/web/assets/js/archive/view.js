/** The PGN view: shows the list, the game, the puzzle or the explorer that the address names. */

import { canBeOpened } from "./archive.js";
import { openExplorer } from "./explorer/view.js";
import { openList } from "./list/view.js";
import { openPuzzle } from "./puzzle/view.js";
import { openReplay } from "./replay/view.js";
import { addressOf, chosenPuzzles, gameAddress, puzzleSearch, readSelection } from "./selection.js";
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
  if (query.has("explore")) return openExplorer(archive, query, signal);
  const game = archive.entries.find((entry) => entry.number === Number(query.get("game")));
  // The list stands in until the server has said which games the filters leave.
  if (game && selection.filter && !archive.chosen.has(selection.filter))
    return openList({ archive, selection, awaits: "game" }, signal);
  if (game && canBeOpened(game)) {
    cameFrom = gameAddress(archive, selection, game);
    return openReplay(archive, game, query, signal);
  }
  const [number, found] = [
    Number(query.get("puzzle")),
    archive.puzzles.get(puzzleSearch(selection)),
  ];
  const puzzles = chosenPuzzles(found?.puzzles ?? [], selection);
  const puzzle = puzzles[number - 1];
  if (puzzle) {
    cameFrom = addressOf(selection, { puzzle: number });
    return openPuzzle(archive, puzzle, { number, count: puzzles.length, selection }, signal);
  }
  // The list stands in while puzzles are searched for, and stays if there is no such puzzle.
  openList(
    { archive, selection, cameFrom: back, awaits: number > 0 && !found ? "puzzle" : undefined },
    signal,
  );
}
