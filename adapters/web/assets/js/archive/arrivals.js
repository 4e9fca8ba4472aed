/** A PGN that is pasted or dropped anywhere on the page, on its way to the view that opens it. */

import { byId } from "../dom.js";
import { toast } from "../notices.js";

/** Enough of a text to tell what it is. */
const OPENING = 8192;
const MOVE = String.raw`(?:[A-Z♔-♟]?[a-h]?[1-8]?x?[a-h][1-8]|[O0]-[O0])\S*`;
/** A FEN tag on its own is a position, and one move is for a game's move box. */
const TAG = /^\s*\[(?!FEN\b)\w+\s+"/im;
const FEN_AND_MOVES = /^\s*\[FEN\s+"[^"]*"\]\s*[\d{]/i;
const MOVES = new RegExp(String.raw`^\s*(?:\{[^}]*\}\s*)?1\.\s*${MOVE}\s+\S`);

/** @type {(text: string) => boolean} */
const isPgn = (text) =>
  [TAG, FEN_AND_MOVES, MOVES].some((sign) => sign.test(text.slice(0, OPENING)));

/** @type {(pgn: File | string) => void} */
let open;

/** @param {(pgn: File | string) => void} opener */
export function listenForPgn(opener) {
  open = opener;
  // Captured, so that Judge does not take a game for a position.
  addEventListener("paste", paste, { capture: true });
  addEventListener("dragover", hover);
  addEventListener("dragleave", hover);
  addEventListener("drop", drop);
}

/**
 * @param {File} file
 * @returns {Promise<boolean>} whether it is a PGN, and is being opened
 */
export async function openIfPgn(file) {
  const opening = file.slice(0, OPENING).text();
  const fits = /\.pgn(\.\w+)?$/i.test(file.name) || isPgn(await opening.catch(() => ""));
  if (fits) open(file);
  return fits;
}

/** @param {ClipboardEvent} event */
function paste(event) {
  const { clipboardData, target } = event;
  if (!clipboardData || document.querySelector("dialog[open]")) return;
  const [file, text] = [clipboardData.files[0], clipboardData.getData("text")];
  if (isPgn(text) && !isEditing(target)) open(text);
  else if (file && !byId("archive").hidden) open(file);
  else {
    // The server says what is wrong with it.
    const inField = target instanceof Element && target.matches("input[type=search], textarea");
    if (byId("archive").hidden || inField || !text.trim()) return;
    open(text);
  }
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * @param {EventTarget | null} target
 * @returns {boolean} whether a paste would add to the text in the view's own box
 */
const isEditing = (target) =>
  target instanceof HTMLTextAreaElement &&
  target.id === "pgn-text" &&
  target.selectionEnd - target.selectionStart < target.value.trim().length;

/**
 * Judge takes its own files, and passes on those that hold games.
 * @param {DragEvent} event
 * @returns {boolean} whether the drag is for this module
 */
function hover(event) {
  const taken = Boolean(event.dataTransfer?.types.includes("Files") && byId("judge").hidden);
  if (taken) event.preventDefault();
  document.body.classList.toggle("receiving", taken && event.type === "dragover");
  return taken;
}

/** @param {DragEvent} event */
async function drop(event) {
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!hover(event) || !file) return;
  if (!byId("archive").hidden) open(file);
  else if (!(await openIfPgn(file))) return toast(`${file.name} does not look like a PGN.`);
  if (others.length > 0) toast(`One file opens at a time. This is ${file.name}.`);
}
