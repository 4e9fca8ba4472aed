/**
 * A text that is pasted, or a file that is dropped, on the page as a whole. What is pasted into a
 * field belongs to that field alone.
 */

import { go } from "./address.js";
import * as api from "./api.js";
import { tellIfSlow, toast } from "./notices.js";

/** @typedef {{ name: string, bytes: Blob, pasted?: string, isHandedOver?: boolean }} Arrival */

/** Enough of a text for the server to tell its format. */
const OPENING_BYTES = 64 * 1024;

/** How the view on show takes them. @type {(arrival: Arrival) => unknown} */
let take;

export function startArrivals() {
  addEventListener("paste", paste);
  addEventListener("dragover", hover);
  addEventListener("dragleave", hover);
  addEventListener("drop", (event) => hover(event) && takeFiles(event.dataTransfer?.files));
}

/** @param {(arrival: Arrival) => unknown} taker that of the view which has just opened */
export function onArrival(taker) {
  take = taker;
}

/** @type {(view: "judge" | "pgn", arrival: Arrival) => void} */
export function handOver(view, arrival) {
  go(`#/${view}`);
  take({ ...arrival, isHandedOver: true });
}

/**
 * What a view does that has no use for an arrival itself.
 * @param {Arrival} arrival
 * @param {AbortSignal} signal
 */
export async function passOn(arrival, signal) {
  const contents = await tellIfSlow(readOpening(arrival, signal)).catch(api.asProblem);
  if (signal.aborted) return;
  if (contents instanceof api.Problem) toast(`${arrival.name} was not opened. ${contents.message}`);
  else if (!contents.format) toast(`${arrival.name} holds neither games nor a position.`);
  else handOver(holdsGames(contents) ? "pgn" : "judge", arrival);
}

/** @type {(arrival: Arrival, signal: AbortSignal) => Promise<import("./types.js").Contents>} */
export const readOpening = async ({ name, bytes }, signal) =>
  /\.pgn(\.\w+)?$/i.test(name)
    ? { format: "pgn", questions: [] }
    : api.read(bytes.slice(0, OPENING_BYTES), signal);

/**
 * @param {import("./types.js").Contents} contents
 * @returns {boolean} false for a FEN tag on its own, which is how programs copy a position
 */
export function holdsGames({ format, questions: [first, second] }) {
  if (format !== "pgn") return false;
  if (!first || second) return true;
  return first instanceof api.Problem ? first.code !== "invalid_board" : first.moves.length > 0;
}

/** @type {(text: string) => Arrival} */
export const pastedText = (text) => ({
  name: "The pasted text",
  bytes: new Blob([text]),
  pasted: text,
});

/** @param {HTMLInputElement} picker whose file is taken as a dropped one is */
export function takePicked(picker) {
  takeFiles(picker.files);
  picker.value = "";
}

/** @param {FileList | null | undefined} files */
function takeFiles(files) {
  const [file, ...others] = files ?? [];
  if (!file) return;
  if (others.length > 0) toast(`One file opens at a time. This is ${file.name}.`);
  take({ name: file.name, bytes: file });
}

/** @param {ClipboardEvent} event */
function paste({ clipboardData, target }) {
  const field = 'textarea, input:not([type="radio"], [type="checkbox"]), dialog, dialog *';
  if (!clipboardData || (target instanceof Element && target.matches(field))) return;
  const text = clipboardData.getData("text");
  if (clipboardData.files.length > 0) takeFiles(clipboardData.files);
  else if (text.trim()) take(pastedText(text));
}

/**
 * @param {DragEvent} event
 * @returns {boolean} whether it carries files, which the browser would open in the page's place
 */
function hover(event) {
  const hasFiles = Boolean(event.dataTransfer?.types.includes("Files"));
  if (hasFiles) event.preventDefault();
  document.body.classList.toggle("receiving", hasFiles && event.type === "dragover");
  return hasFiles;
}

/**
 * Makes a pasted position take the place of a field's text. A fragment goes in at the caret.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function replaceOnPaste(field) {
  /** @param {Event} event a phone's keyboard may paste with no `paste` event */
  function selectAll(event) {
    const text =
      event instanceof ClipboardEvent
        ? event.clipboardData?.getData("text")
        : event instanceof InputEvent && event.data;
    if (text && /(?:\w(?:\/|%2F)\w*){5}|"(?:pieces|fen)"|\n./i.test(text)) field.select();
  }
  field.addEventListener("paste", selectAll);
  field.addEventListener("beforeinput", selectAll);
}
