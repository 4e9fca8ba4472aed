/** The whole file with its repairs: those that the visitor chose, and else those that stand clearly first. */

import { toast } from "../notices.js";
import { counted } from "../parts.js";
import { send } from "./archive.js";
import { chosenRepair } from "./shelf.js";

/** @import { Archive, Entry, Repair } from "./types.js" */

export const AS_WRITTEN = "As written";

/** The games that mending found a slip in. Some show no warning, such as one whose last move is a `?`. */
export const mendable = new WeakSet();

/** @type {(entry: Entry) => Repair[] | undefined} nothing if it needs none */
export const repairsOf = (entry) =>
  "problem" in entry ? (entry.problem.repairs ?? []) : entry.repairs;

/** @type {(repairs: Repair[]) => Repair | undefined} the choice to refuse one that stands clearly first */
export const refusalOf = ([first]) =>
  first?.unmended_pgn
    ? { edits: [], message: AS_WRITTEN, clear: false, pgn: first.unmended_pgn }
    : undefined;

/**
 * The file may have been read otherwise since the choice, as in another encoding.
 * @type {(chosen: Repair | undefined, repairs: Repair[]) => Repair | undefined}
 */
export const asNowRead = (chosen, repairs) =>
  [...repairs, refusalOf(repairs)].find((repair) => repair?.message === chosen?.message);

/** @type {(archive: Archive, signal: AbortSignal) => { name: string, copy: Promise<string> }} */
export function mendedFile(archive, signal) {
  const { name, isPasted } = archive.source;
  const stem = isPasted ? "games" : name.replace(/\.\w{1,4}$/, "");
  return { name: `${stem}-mended.pgn`, copy: write(archive, signal) };
}

/** @type {(archive: Archive, signal: AbortSignal) => Promise<string>} */
async function write(archive, signal) {
  const { games, repairs_complete: isComplete } = await send(
    archive.source,
    { mend: "true" },
    signal,
  );
  const faulty = games.filter((game) => repairsOf(game));
  for (const { number } of faulty) mendable.add(archive.entries[number - 1] ?? {});
  /** @param {Entry} game */
  function choiceFor(game) {
    const [chosen, repairs] = [chosenRepair(archive, game.number), repairsOf(game)];
    // A game that the request had no work left for was searched alone when it was opened.
    return repairs && (repairs.length > 0 ? asNowRead(chosen, repairs) : chosen);
  }
  const open = faulty.filter((game) => {
    const choice = choiceFor(game);
    return choice ? choice.message === AS_WRITTEN : !repairsOf(game)?.[0]?.clear;
  });
  const numbers =
    open
      .slice(0, 5)
      .map(({ number }) => number)
      .join(", ") + (open.length > 5 ? "…" : "");
  const left =
    open.length > 0
      ? ` ${counted(open.length, "game")} still ${open.length > 1 ? "need" : "needs"} a person: ${numbers}.`
      : "";
  const cut =
    isComplete === false ? " Not all were searched: checkmate pgn --mend has no such limit." : "";
  toast(`${counted(faulty.length - open.length, "game")} mended.${left}${cut}`);
  const texts = games.map((game) => choiceFor(game)?.pgn ?? game.pgn ?? "");
  return URL.createObjectURL(new Blob(texts, { type: "application/x-chess-pgn" }));
}
