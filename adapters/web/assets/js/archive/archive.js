/** An open PGN. The server keeps nothing, so each question about it sends it again. */

import * as api from "../api.js";

/** @import { Archive, Chosen, Entry, Explored, Games, Puzzles, Source } from "./types.js" */

/** The server's limit. */
export const MAX_BYTES = 2 * 1024 * 1024;

/** How many answers of each kind are kept for a file. */
const MOST_KEPT = 20;

/** @type {(source: Source) => Record<string, string>} */
const readingOf = ({ isPasted, language, encoding }) => ({
  ...(language && { language }),
  ...(encoding && !isPasted && { encoding }),
});

/** @type {(query: string) => Record<string, string>} */
export const fieldsOf = (query) => Object.fromEntries(new URLSearchParams(query));

/** @type {(source: Source, query: Record<string, string>, signal: AbortSignal) => Promise<Games>} */
export const send = (source, query, signal) =>
  api.readPgn(source.bytes, { ...query, ...readingOf(source) }, signal);

/** @type {(source: Source, query: Record<string, string>, signal: AbortSignal) => Promise<Explored>} */
export const explore = (source, query, signal) =>
  api.explorePgn(source.bytes, { ...query, ...readingOf(source) }, signal);

/** @type {(source: Source, signal: AbortSignal) => Promise<Archive>} */
export async function readArchive(source, signal) {
  const { games: entries, warnings } = await send(source, { name_openings: "true" }, signal);
  return { source, entries, warnings, chosen: new Map(), puzzles: new Map() };
}

/** @type {(archive: Archive, filter: string, signal: AbortSignal) => Promise<Chosen>} */
export async function chooseGames(archive, filter, signal) {
  const { games, selection: sifting } = await send(archive.source, fieldsOf(filter), signal);
  const chosen = { games: new Map(games.map((game) => [game.number, game])), sifting };
  return keep(archive.chosen, filter, chosen);
}

/** @type {(archive: Archive, search: string, signal: AbortSignal) => Promise<Puzzles>} */
export async function findPuzzles(archive, search, signal) {
  const { puzzles = [], puzzles_cut_by: cutBy } = await send(
    archive.source,
    fieldsOf(search),
    signal,
  );
  return keep(archive.puzzles, search, { puzzles, cutBy });
}

/** @type {<T>(answers: Map<string, T>, query: string, answer: T) => T} */
function keep(answers, query, answer) {
  const [oldest = ""] = answers.keys();
  if (answers.size === MOST_KEPT) answers.delete(oldest);
  answers.set(query, answer);
  return answer;
}

/** @type {(entry: Entry) => boolean} false if its tags are at fault, so that it has no position */
export const canBeOpened = (entry) => !("problem" in entry) || entry.problem.fen !== undefined;
