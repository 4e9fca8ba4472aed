/** The open PGN outlasts a reload of its tab, where the browser has room for it. */

/** @import { Source } from "./types.js" */

const KEY = "checkmate.pgn";

/** @param {Source | undefined} source */
export async function keep(source) {
  try {
    sessionStorage.removeItem(KEY);
    if (!source) return;
    // One character for each byte, as the file need not be in UTF-8.
    const bytes = new Uint8Array(await source.bytes.arrayBuffer());
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    sessionStorage.setItem(KEY, JSON.stringify({ ...source, bytes: text }));
  } catch {
    // Storage is forbidden or full, so a reload asks for the file again.
  }
}

/** @returns {Source | undefined} */
export function kept() {
  try {
    const source = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    const bytes = Uint8Array.from(source.bytes, (letter) => `${letter}`.charCodeAt(0));
    return { ...source, bytes: new Blob([bytes]) };
  } catch {
    return undefined;
  }
}
