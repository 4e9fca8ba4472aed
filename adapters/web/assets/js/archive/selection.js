/** Which of a PGN's games or puzzles the visitor wants. It is all in the address. */

import { fragment } from "../address.js";
import { isFaulty, isMate, mateNames } from "./about.js";
import { matcher } from "./search.js";

/** @import { Archive, Entry, Puzzle } from "./types.js" */

/**
 * @typedef {object} Selection
 * @property {string} show `mates`, `faults`, `puzzles`, or empty for every game
 * @property {string} search
 * @property {number} within a puzzle's most moves
 * @property {boolean} missed only the puzzles that the player missed
 */

const WITHIN = 3;

/**
 * @param {URLSearchParams} query
 * @returns {Selection}
 */
export function readSelection(query) {
  return {
    show: ["mates", "faults", "puzzles"].find((name) => name === query.get("show")) ?? "",
    search: query.get("search") ?? "",
    within: [1, 2, 3, 4, 5].find((moves) => `${moves}` === query.get("within")) ?? WITHIN,
    missed: query.get("missed") === "true",
  };
}

/**
 * @param {Selection} selection
 * @param {Partial<Record<"game" | "ply" | "node" | "puzzle", number>>} place
 * @returns {string}
 */
export function addressOf({ show, search, within, missed }, place = {}) {
  const fields = { show, search, within: within !== WITHIN && within, missed, ...place };
  const given = Object.entries(fields).filter(([name, value]) => value || name === "node");
  return fragment("pgn", Object.fromEntries(given.map(([name, value]) => [name, `${value}`])));
}

/** @type {(archive: Archive) => object} what an entry of the history keeps, to know its file by */
export const stampOf = ({ source }) => ({ file: source.id, name: source.name });

/** @type {(entries: Entry[], selection: Selection) => Entry[]} */
export function chosenGames(entries, { show, search }) {
  const matches = matcher(search);
  return entries
    .filter({ mates: isMate, faults: isFaulty }[show] ?? (() => true))
    .filter((game) =>
      "problem" in game ? matches(game.tags) : matches(game.tags, game.result, mateNames(game)),
    );
}

/** @type {(puzzles: Puzzle[], selection: Selection) => Puzzle[]} */
export function chosenPuzzles(puzzles, { missed, search }) {
  const matches = matcher(search);
  return puzzles.filter((puzzle) => (puzzle.missed || !missed) && matches(puzzle.tags));
}
