/** The cards of an open PGN's games, or of its puzzles. */

import { thumbnail } from "../../board/thumbnail.js";
import { html } from "../../dom.js";
import { Problem } from "../../http.js";
import { counted } from "../../parts.js";
import { aboutGame, aboutPuzzle } from "../about.js";
import { canBeOpened } from "../archive.js";
import { puzzleMarks } from "../puzzle/marks.js";
import { addressOf, chosenGames, chosenPuzzles, gameAddress } from "../selection.js";
import { chosenRepair } from "../shelf.js";

/** @import { Selection } from "../selection.js" */
/** @import { Archive, Puzzles } from "../types.js" */
/** @typedef {{ address: string, draw: () => HTMLElement }} Card each is drawn only when its page is reached */

/** @type {(archive: Archive, selection: Selection, found: Puzzles | Problem | undefined) => { words: string, cards: Card[] }} */
export function cardsOf(archive, selection, found) {
  const left = archive.chosen.get(selection.filter)?.games;
  if (selection.show !== "puzzles") {
    const cards = chosenGames(archive, selection).map((game) => {
      const address = gameAddress(archive, selection, game);
      const [look, fen] =
        "problem" in game ? ["card unreadable", game.problem.fen] : ["card", game.fen];
      const about = () =>
        aboutGame(game, chosenRepair(archive, game.number), left?.get(game.number));
      const draw = () =>
        canBeOpened(game)
          ? html("a", { class: look, href: address }, thumbnail(fen ?? ""), about())
          : html("div", { class: look }, about());
      return { address, draw };
    });
    return { words: cards.length > 0 ? counted(cards.length, "game") : "No game matches.", cards };
  }
  if (!found)
    return {
      words: "Searching every position for a forced mate. This takes up to 10 seconds…",
      cards: [],
    };
  if (found instanceof Problem) return { words: found.message, cards: [] };

  const marks = puzzleMarks();
  const cards = chosenPuzzles(found.puzzles, selection).map((puzzle, index) => {
    const address = addressOf(selection, { puzzle: index + 1 });
    const about = () => aboutPuzzle(puzzle, marks[puzzle.fen]);
    return {
      address,
      draw: () => html("a", { class: "card", href: address }, thumbnail(puzzle.fen), about()),
    };
  });
  return { words: puzzlesInWords(cards.length, found, selection), cards };
}

/** @type {(count: number, found: Puzzles, selection: Selection) => string} */
function puzzlesInWords(count, { puzzles, cutBy }, { within, missed, search, filter }) {
  if (cutBy) {
    const why =
      cutBy === "time"
        ? "time ran out before the end of the file"
        : `the page lists only a file’s first ${puzzles.length.toLocaleString("en")}`;
    return `${counted(count, "puzzle")} so far: ${why}. Choose fewer moves, or run checkmate puzzles FILE for them all.`;
  }
  const kind = `forced mate in up to ${counted(within, "move")}${missed ? "" : " with only one first move"}`;
  if (count > 0)
    return `${counted(count, "puzzle")}. Each is a ${kind}${missed ? " that the player missed" : ""}.`;
  if (filter || (search && puzzles.length > 0)) return "No puzzle matches.";
  return `No ${missed ? "player missed" : "game of standard chess has"} a ${kind}.`;
}
