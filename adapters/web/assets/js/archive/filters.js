/** The filters by which the server chooses games. Together they are a query, as `POST /pgn` takes it. */

import { counted } from "../parts.js";

/** @import { Chosen } from "./types.js" */

/** Each has a field of this name in the form, and these words in a sentence. */
const FILTERS = {
  player: "Player",
  white: "White",
  black: "Black",
  result: "Result",
  date: "Dates",
  elo: "Ratings",
  opening: "Opening",
  tag: "Tag",
  reaches: "Position",
  has: "Pieces",
  material: "Material",
  ending: "Ending",
  lasting: "Plies in a row",
  pattern: "Mate",
  exact_names: "Whole names",
  unique: "No duplicates",
};
const SHOWN = 6;

/** @type {(given: { get: (name: string) => unknown }) => string} from an address or the form, always in one order */
export function readFilter(given) {
  const fields = Object.keys(FILTERS).map((name) => [name, `${given.get(name) ?? ""}`.trim()]);
  return `${new URLSearchParams(fields.filter(([, text]) => text))}`;
}

/** @type {(filter: string, name: string, text: string) => string} */
export function withField(filter, name, text) {
  const fields = new URLSearchParams(filter);
  fields.set(name, text);
  return readFilter(fields);
}

/** @type {(filter: string) => string[]} */
export function filterInWords(filter) {
  const given = new URLSearchParams(filter);
  return Object.entries(FILTERS)
    .filter(([name]) => given.has(name))
    .map(([name, label]) =>
      ["reaches", "exact_names", "unique"].includes(name) ? label : `${label}: ${given.get(name)}`,
    );
}

/** @type {(message: string) => string} with the form's words for the server's names */
export const asInForm = (message) =>
  Object.entries(FILTERS).reduce(
    (text, [name, label]) => text.replaceAll(`\`${name}\``, label),
    message,
  );

/** @type {(chosen: Chosen) => string} whose games were chosen, and which were left out for another cause */
export function siftingInWords({ games, sifting }) {
  const { players = [], duplicates = [] } = sifting ?? {};
  const some = (/** @type {string[]} */ items) =>
    items.slice(0, SHOWN).join("; ") +
    (items.length > SHOWN ? `; and ${items.length - SHOWN} more` : "");
  const unreadable = [...games.values()].filter((game) => "problem" in game).length;
  // Each name is isolated, as it may run from right to left.
  const names = players.map(({ name, games }) => `\u2068${name}\u2069 (${games})`);
  const copies = duplicates.map((it) => `game ${it.number}, a copy of game ${it.duplicate_of}`);
  return [
    names.length > 0 && `Players: ${some(names)}.`,
    copies.length > 0 && `Dropped: ${some(copies)}.`,
    unreadable > 0 &&
      `${counted(unreadable, "unreadable game")} could not be searched: see Faults.`,
  ]
    .filter(Boolean)
    .join(" ");
}
