/** An open PGN. The server keeps nothing, so each question about it sends it again. */

import * as api from "../api.js";

/** @import { Archive, Entry, Games, Puzzles, Source } from "./types.js" */

/** The server's limit. */
export const MAX_BYTES = 2 * 1024 * 1024;

/** @type {(source: Source, query: Record<string, string>, signal: AbortSignal) => Promise<Games>} */
export function send({ bytes, isPasted, language, encoding }, query, signal) {
  const reading = { ...(language && { language }), ...(encoding && !isPasted && { encoding }) };
  return api.readPgn(bytes, { ...query, ...reading }, signal);
}

/** @type {(source: Source, signal: AbortSignal) => Promise<Archive>} */
export async function readArchive(source, signal) {
  const { games: entries, warnings } = await send(source, {}, signal);
  return { source, entries, warnings, puzzles: new Map() };
}

/** @type {(archive: Archive, maxMoves: number, signal: AbortSignal) => Promise<Puzzles>} */
export async function findPuzzles(archive, maxMoves, signal) {
  const { puzzles = [], puzzles_cut_by: cutBy } = await send(
    archive.source,
    { puzzles: `${maxMoves}` },
    signal,
  );
  archive.puzzles.set(maxMoves, { puzzles, cutBy });
  return { puzzles, cutBy };
}

/** @type {(entry: Entry) => boolean} false if its tags are at fault, so that it has no position */
export const canBeOpened = (entry) => !("problem" in entry) || entry.problem.fen !== undefined;
