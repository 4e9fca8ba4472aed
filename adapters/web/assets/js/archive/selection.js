/** Which of a PGN's games or puzzles the visitor wants. It is all in the address. */

import { fragment } from "../address.js";
import { enable } from "../controls.js";
import { byId, find } from "../dom.js";
import { isFaulty, isMate, mateNames } from "./about.js";

/** @import { Entry, Puzzle } from "./types.js" */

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
  const given = Object.entries(fields).filter(([, value]) => value);
  return fragment("pgn", Object.fromEntries(given.map(([name, value]) => [name, `${value}`])));
}

/** @type {(text: string) => string} so that `reti` finds Réti */
const folded = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/**
 * @param {Entry[]} entries
 * @param {Selection} selection
 * @returns {Entry[]}
 */
export function chosenGames(entries, { show, search }) {
  const words = folded(search).split(/\s+/).filter(Boolean);
  /** @param {Entry} entry */
  function hasWords(entry) {
    const names = "problem" in entry ? [] : mateNames(entry);
    const text = folded([...Object.values(entry.tags), ...names].join(" "));
    return words.every((word) => text.includes(word));
  }
  const shown = entries.filter({ mates: isMate, faults: isFaulty }[show] ?? (() => true));
  return words.length > 0 ? shown.filter(hasWords) : shown;
}

/** @type {(puzzles: Puzzle[], selection: Selection) => Puzzle[]} */
export const chosenPuzzles = (puzzles, { missed }) =>
  puzzles.filter((puzzle) => puzzle.missed || !missed);

/**
 * @param {string} id of a link
 * @param {string | undefined} address nothing turns it off
 */
export function pointLink(id, address) {
  if (address) find(id, HTMLAnchorElement).href = address;
  enable(byId(id), address !== undefined);
}
