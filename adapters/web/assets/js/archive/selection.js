/** Which of a PGN's games or puzzles the visitor wants. It is all in the address. */

import { fragment } from "../address.js";
import { isFaulty, isMate, mateNames } from "./about.js";
import { fieldsOf } from "./archive.js";
import { readFilter } from "./filters.js";
import { matcher } from "./search.js";

/** @import { Archive, Entry, Puzzle } from "./types.js" */

/**
 * @typedef {object} Selection
 * @property {string} show `mates`, `faults`, `puzzles`, or empty for every game
 * @property {string} search
 * @property {string} filter the server's filters, as a query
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
    filter: readFilter(query),
    within: [1, 2, 3, 4, 5].find((moves) => `${moves}` === query.get("within")) ?? WITHIN,
    missed: query.get("missed") === "true",
  };
}

/**
 * @param {Selection} selection
 * @param {Partial<Record<"game" | "ply" | "node" | "puzzle", number> & Record<"explore" | "from" | "variant", string>>} place
 * @returns {string}
 */
export function addressOf({ show, search, filter, within, missed }, place = {}) {
  const fields = {
    show,
    search,
    ...fieldsOf(filter),
    within: within !== WITHIN && within,
    missed,
    ...place,
  };
  const given = Object.entries(fields).filter(([name, value]) => value || name === "node");
  return fragment("pgn", Object.fromEntries(given.map(([name, value]) => [name, `${value}`])));
}

/** @type {(archive: Archive) => object} what an entry of the history keeps, to know its file by */
export const stampOf = ({ source }) => ({ file: source.id, name: source.name });

/** @type {(selection: Selection) => string} the query that finds its puzzles */
export function puzzleSearch({ within, missed, filter }) {
  const given = new URLSearchParams(filter);
  // Beside a chosen player, the misses that are wanted are that player's.
  const names = ["player", "white", "black"].flatMap((name) => given.getAll(name));
  const whose = names.map((name) => `missed_by=${encodeURIComponent(name)}`);
  return [`puzzles=${within}`, ...(missed ? ["missed=true", ...whose] : []), filter]
    .filter(Boolean)
    .join("&");
}

/** @type {(archive: Archive, selection: Selection, game: Entry) => string} it opens where a filter found its position */
export function gameAddress({ chosen }, selection, { number }) {
  const found = chosen.get(selection.filter)?.games.get(number);
  return addressOf(selection, {
    game: number,
    ply: found && "ply" in found ? found.matched_ply : 0,
  });
}

/** @type {(archive: Archive, selection: Selection) => Entry[]} none, until the server has applied the filters */
export function chosenGames({ entries, chosen }, { show, search, filter }) {
  const [matches, left] = [matcher(search), chosen.get(filter)?.games];
  /** @param {Entry} game an unreadable one passes no filter, but is still a fault */
  const passes = (game) => left?.has(game.number) && (show === "faults" || !("problem" in game));
  return entries
    .filter((game) => !filter || passes(game))
    .filter({ mates: isMate, faults: isFaulty }[show] ?? (() => true))
    .filter((game) =>
      "problem" in game
        ? matches(game.tags)
        : matches(game.tags, game.result, [
            ...mateNames(game),
            game.opening?.eco ?? "",
            game.opening?.name ?? "",
          ]),
    );
}

/** @type {(puzzles: Puzzle[], selection: Selection) => Puzzle[]} */
export function chosenPuzzles(puzzles, { search }) {
  const matches = matcher(search);
  return puzzles.filter((puzzle) => matches(puzzle.tags));
}
