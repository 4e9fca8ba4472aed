/** Getting a PGN from the visitor, and having the server read it. */

import * as api from "../api.js";
import { byId, find, html, onClick } from "../dom.js";
import { Archive, MAX_BYTES } from "./archive.js";
import { EXAMPLE } from "./example.js";

/** @import { Source } from "./types.js" */

/** A longer text would make the box slow. */
const MAX_EDITABLE = 200_000;

const box = find("pgn-text", HTMLTextAreaElement);
const picker = find("pgn-file", HTMLInputElement);
const language = find("pgn-language", HTMLSelectElement);
const encoding = find("pgn-encoding", HTMLSelectElement);
const form = find("opener", HTMLDetailsElement);

/** Aborted when another PGN takes the place of the one that is being read. */
let reading = new AbortController();
/** The last one sent, even if it was refused. @type {Source | undefined} */
let latest;

/**
 * @param {(pgn: File | string) => void} open
 * @param {(source: Source) => void} reread
 */
export function startOpener(open, reread) {
  onClick("pick-pgn", () => picker.click());
  onClick("example-pgn", () => {
    language.value = "";
    open(EXAMPLE);
  });
  onClick("stop-reading", () => {
    stopReading();
    form.open = true;
  });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) open(file);
    picker.value = "";
  });
  byId("opener-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.value.trim()) return open(box.value);
    complain("The box is empty. Paste games into it, or choose a file.");
    box.focus();
  });
  const again = () => latest && reread({ ...latest, ...choices() });
  for (const choice of [language, encoding]) choice.addEventListener("change", again);
  onClick("retry-reading", again);
}

const choices = () => ({ language: language.value, encoding: encoding.value });

/**
 * @param {File | string} pgn
 * @returns {Source}
 */
export function sourceOf(pgn) {
  const pasted = typeof pgn === "string";
  box.value = pasted && pgn.length <= MAX_EDITABLE ? pgn : "";
  const name = pasted ? (pgn === EXAMPLE ? "Three old games" : "The pasted text") : pgn.name;
  return { name, bytes: pasted ? new Blob([pgn]) : pgn, pasted, ...choices() };
}

export function stopReading() {
  reading.abort();
  reading = new AbortController();
  byId("reading").hidden = true;
  complain();
}

/** @param {boolean} hasArchive the form makes way for an open PGN */
export function foldOpener(hasArchive) {
  form.open = !hasArchive;
  byId("opener-title").textContent = hasArchive ? "Open another, or change this one" : "Open a PGN";
  if (hasArchive) return;
  latest = undefined;
  box.value = "";
}

/**
 * @param {Source} source
 * @returns {Promise<Archive | undefined>} nothing if it was refused, which is then said, or replaced
 */
export async function read(source) {
  stopReading();
  const { signal } = reading;
  const { name, bytes } = source;
  if (bytes.size > MAX_BYTES) return tooLarge(`${name} has ${mebibytes(bytes.size)} MiB`);
  // A copy, since a file that is saved again on the disk can no longer be read.
  const copy = await bytes.arrayBuffer().catch(() => undefined);
  if (signal.aborted) return undefined;
  if (!copy?.byteLength) return complain(`${name} ${copy ? "is empty" : "could not be read"}.`);

  latest = { ...source, bytes: new Blob([copy]) };
  language.value = source.language ?? "";
  encoding.value = source.encoding ?? "";
  byId("reading").hidden = false;
  byId("reading-words").textContent = `Reading ${source.pasted ? "the text" : name}…`;
  const answer = await Archive.read(latest, signal).catch(api.asProblem);
  if (signal.aborted) return undefined;
  byId("reading").hidden = true;
  if (answer instanceof Archive) return answer;
  if (answer.status === 413) return tooLarge(`${name} is too large for the server`);
  byId("retry-reading").hidden = !answer.isPassing && !answer.isAboutClient;
  byId("archive-fault").textContent = `${name} was not opened. ${answer.message}`;
  return undefined;
}

/** @type {(bytes: number) => string} rounded up, so that it never seems to be within the limit */
const mebibytes = (bytes) => (Math.ceil((bytes * 10) / 2 ** 20) / 10).toLocaleString("en");

/** @type {(cause: string) => undefined} */
const tooLarge = (cause) =>
  complain(
    `${cause}. The page opens up to ${mebibytes(MAX_BYTES)} MiB and 10,000 games. For more, run `,
    html("code", {}, "checkmate pgn FILE"),
    " or ",
    html("code", {}, "checkmate puzzles FILE"),
    ".",
  );

/**
 * @param {(string | Node)[]} words
 * @returns {undefined}
 */
function complain(...words) {
  byId("archive-fault").replaceChildren(...words);
  byId("retry-reading").hidden = true;
}
