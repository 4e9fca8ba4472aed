/** Where a position's text comes from: the box, a paste anywhere, and a file picked or dropped. */

import { openIfPgn } from "../archive/arrivals.js";
import { byId, find, onClick } from "../dom.js";
import { isWholeBoard, replaceOnPaste } from "../pasted.js";

/** The server's limit on a request, in bytes. */
const MAX_BYTES = 256 * 1024;
const TOO_LARGE = `That is too large for a board: the limit is ${MAX_BYTES / 1024} KiB.`;

const source = find("source", HTMLTextAreaElement);
const filePicker = find("file", HTMLInputElement);

/**
 * @param {(text: string) => void} load
 * @param {AbortSignal} signal
 */
export function listenForText(load, signal) {
  /** @type {(text: string) => void} */
  const take = (text) => (text.length > MAX_BYTES ? complain(TOO_LARGE) : load(text));

  /** @param {File | undefined} file */
  async function takeFile(file) {
    if (!file || (await openIfPgn(file))) return;
    if (file.size > MAX_BYTES) return complain(TOO_LARGE);
    const text = await readFile(file).catch(() => undefined);
    if (text?.trim()) take(text);
    else complain(`${file.name} ${text === undefined ? "could not be read" : "is empty"}.`);
  }

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const text = event.clipboardData?.getData("text");
    if (!text?.trim() || event.target === source) return;
    // What is pasted into a dialog is a key, which must not be taken for a position.
    if (document.querySelector("dialog[open]")) return;
    if (event.target === byId("max-moves") && !isWholeBoard(text)) return;
    event.preventDefault();
    take(text);
  }

  /** @param {DragEvent} event */
  function drop(event) {
    hover(event);
    takeFile(event.dataTransfer?.files[0]);
  }

  async function pick() {
    await takeFile(filePicker.files?.[0]);
    filePicker.value = "";
  }

  source.addEventListener("input", () => take(source.value), { signal });
  filePicker.addEventListener("change", pick, { signal });
  addEventListener("paste", paste, { signal });
  addEventListener("dragover", hover, { signal });
  addEventListener("dragleave", hover, { signal });
  addEventListener("drop", drop, { signal });
}

/** @param {string} words */
function complain(words) {
  byId("source-note").textContent = words;
}

/** @param {DragEvent} event */
function hover(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("judge").classList.toggle("dropping", event.type === "dragover");
}

/**
 * @param {File} file in UTF-8, or UTF-16 with a byte order mark
 * @returns {Promise<string>}
 */
async function readFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(utf16 ?? "utf-8").decode(bytes);
}

replaceOnPaste(source);
onClick("open-file", () => filePicker.click());
