/** The whole file with its repairs: those that the visitor chose, and else those that stand clearly first. */

import { toast } from "../notices.js";
import { counted } from "../parts.js";
import { send } from "./archive.js";
import { chosenRepair } from "./shelf.js";

/** @import { Archive, Entry, Repair } from "./types.js" */

/** @type {(entry: Entry) => Repair[] | undefined} nothing if it needs none */
export const repairsOf = (entry) =>
  "problem" in entry ? (entry.problem.repairs ?? []) : entry.repairs;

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
  const open = faulty.filter(
    (game) => !chosenRepair(archive, game.number) && !repairsOf(game)?.[0]?.clear,
  );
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
  const texts = games.map((game) => chosenRepair(archive, game.number)?.pgn ?? game.pgn ?? "");
  return URL.createObjectURL(new Blob(texts, { type: "application/x-chess-pgn" }));
}
