/**
 * The PGNs that this tab has opened. Each entry of its history names its own, so that Back never
 * shows another file's game. The present one outlasts a reload, where the browser has room for it.
 */

/** @import { Archive, Repair, Source } from "./types.js" */

const [FILE_KEY, REPAIRS_KEY] = ["checkmate.pgn", "checkmate.repairs"];
const MOST_FILES = 5;

/** The present one last. @type {Archive[]} */
let archives = [];
/** The repairs that the visitor has chosen, by file and game. @type {Record<string, Repair | undefined>} */
const repairs = recall(REPAIRS_KEY) ?? {};

/** @type {(id?: string) => Archive | undefined} the present one, if no id is given */
export const archiveOf = (id) =>
  id ? archives.find(({ source }) => source.id === id) : archives.at(-1);

/** @param {Archive} archive becomes the present one */
export async function shelve(archive) {
  const { source } = archive;
  if (archives.at(-1) === archive) return;
  archives = [...archives.filter((other) => other.source.id !== source.id), archive].slice(
    -MOST_FILES,
  );
  // One character for each byte, as the file need not be in UTF-8.
  const bytes = new Uint8Array(await source.bytes.arrayBuffer());
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  if (archives.at(-1) === archive) store(FILE_KEY, { ...source, bytes: text });
}

export function clearShelf() {
  archives = [];
  store(FILE_KEY, null);
}

/** @returns {Source | undefined} the one that was present before a reload */
export function keptSource() {
  /** @type {(Omit<Source, "bytes"> & { bytes: string }) | null} */
  const source = recall(FILE_KEY);
  if (!source?.id) return undefined;
  return {
    ...source,
    bytes: new Blob([Uint8Array.from(source.bytes, (letter) => letter.charCodeAt(0))]),
  };
}

/** @type {(archive: Archive, game: number) => Repair | undefined} */
export const chosenRepair = ({ source }, game) => repairs[`${source.id} ${game}`];

/** @type {(archive: Archive, game: number, repair: Repair | undefined) => void} */
export function chooseRepair({ source }, game, repair) {
  repairs[`${source.id} ${game}`] = repair;
  store(REPAIRS_KEY, repairs);
}

/** @type {(key: string, value: unknown) => void} */
function store(key, value) {
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is forbidden or full, so a reload asks for the file again.
  }
}

/** @type {<T>(key: string) => T | null} */
function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
