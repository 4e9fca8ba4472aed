/** The Judge view. Only its Judge button calls the detector, so editing counts nothing. */

import { fragment, link } from "../address.js";
import * as api from "../api.js";
import { COLORS, kingSquares, readPlacement } from "../chess.js";
import { byId, find, html, onClick, whileBusy } from "../dom.js";
import { copyLink } from "../notices.js";
import { Editor } from "./editor.js";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.js";
import {
  EMPTY,
  MAX_BYTES,
  possibleCastling,
  readFile,
  readSetup,
  writeDocument,
  writeFen,
} from "./setup.js";
import { presentSolution } from "./solution.js";
import { presentProblem, presentVerdict } from "./verdict.js";

/** @import { Setup } from "./setup.js" */
/** @import { Mark } from "../board/marks.js" */

const HINT =
  "Drag pieces on and off the board, paste a FEN or JSON, or drop a file. Then ask for the verdict.";
const INCOMPLETE = "The board cannot show all of this text. Judge it to see what is wrong.";
const TOO_LARGE = `That is too large for a board: the limit is ${MAX_BYTES / 1024} KiB.`;
const UNDO_DEPTH = 200;

const source = find("source", HTMLTextAreaElement);
const examples = find("examples", HTMLSelectElement);
const filePicker = find("file", HTMLInputElement);
const turnInputs = [...byId("turn").querySelectorAll("input")];
const castlingInputs = [...byId("castling").querySelectorAll("input")];
const editor = new Editor((pieces) => edit({ pieces }));

/** Replaced whole at each change, so an answer can tell that it has come too late. */
let setup = readSetup(FIRST_EXAMPLE).setup;
/** @type {Setup[]} */
const earlier = [];
/** The moves of the solver's line that the board should show. @type {string[]} */
let visited = [];

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export function openJudge(query, signal) {
  byId("judge").hidden = false;
  const fen = query.get("fen");
  if (fen) load(fen);
  else show(setup);

  addEventListener("paste", paste, { signal });
  addEventListener("dragover", hover, { signal });
  addEventListener("dragleave", hover, { signal });
  addEventListener("drop", drop, { signal });
}

/**
 * @param {Setup} next
 * @param {string} [typed] the text that it was read from, which is left as it was typed
 */
function show(next, typed) {
  setup = next;
  visited = [];
  const fen = writeFen(setup);
  const text = typed ?? setup.text ?? fen;
  editor.show(setup.pieces);
  if (source.value !== text) source.value = text;
  byId("source-note").textContent = readSetup(text).complete ? "" : INCOMPLETE;
  byId("verdict").replaceChildren(html("p", { class: "note" }, HINT));
  byId("solution").replaceChildren();

  for (const input of turnInputs) input.checked = input.value === (setup.turn ?? "");
  const possible = possibleCastling(setup.pieces);
  byId("castling").hidden = !setup.turn || possible.length === 0;
  for (const input of castlingInputs) {
    input.disabled = !possible.includes(input.value);
    input.checked = !input.disabled && setup.castling.includes(input.value);
  }
  find("undo-edit", HTMLButtonElement).disabled = earlier.length === 0;
  examples.value = EXAMPLES.some(([, example]) => example === fen) ? fen : "";
  pointPicture();
  find("play-from-here", HTMLAnchorElement).href = fragment("play", { fen });
  const address = fragment("judge", { fen });
  if (!byId("judge").hidden && location.hash !== address) history.replaceState(null, "", address);
}

function pointPicture() {
  find("picture", HTMLAnchorElement).href = api.diagramAddress(
    writeFen(setup),
    editor.board.bottom,
  );
}

/**
 * @param {Setup} next
 * @param {string} [typed]
 */
function change(next, typed) {
  if (writeFen(next) !== writeFen(setup) && earlier.push(setup) > UNDO_DEPTH) earlier.shift();
  show(next, typed);
}

/** @param {Partial<Setup>} changes */
function edit(changes) {
  const { pieces, turn, castling } = { ...setup, ...changes };
  const kept = possibleCastling(pieces).filter((right) => castling.includes(right));
  change({ pieces, turn, castling: kept.join(""), history: "" });
}

/** @param {string} text */
function load(text) {
  if (text.length > MAX_BYTES) byId("source-note").textContent = TOO_LARGE;
  else change(readSetup(text).setup, text);
}

/** @param {File | undefined} file */
async function loadFile(file) {
  if (!file) return;
  const note = byId("source-note");
  if (file.size > MAX_BYTES) {
    note.textContent = TOO_LARGE;
    return;
  }
  const text = await readFile(file).catch(() => undefined);
  if (text?.trim()) load(text);
  else note.textContent = `${file.name} ${text === undefined ? "could not be read" : "is empty"}.`;
}

/** @param {ClipboardEvent} event */
function paste(event) {
  const text = event.clipboardData?.getData("text");
  const inField =
    event.target instanceof Element && event.target.matches("textarea, [type=number]");
  if (text && !inField) load(text);
}

/** @param {DragEvent} event */
function hover(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("judge").classList.toggle("dropping", event.type === "dragover");
}

/** @param {DragEvent} event */
function drop(event) {
  hover(event);
  loadFile(event.dataTransfer?.files[0]);
}

async function judge() {
  const asked = setup;
  const answer = await api.judge(writeDocument(asked)).catch(api.asProblem);
  if (asked !== setup) return;
  const refused = answer instanceof api.Problem;
  if (!refused && asked.text) {
    // Where the two differ, the server's reading of a text is the one that counts.
    show({ ...readSetup(answer.fen).setup, text: asked.text });
    byId("source-note").replaceChildren();
  }
  const { content, highlights, marks } = refused
    ? presentProblem(answer)
    : presentVerdict(answer, (stressed) => editor.board.stress(stressed));
  editor.show(setup.pieces, highlights, marks);
  byId("verdict").replaceChildren(...content);
}

async function solve() {
  const asked = setup;
  const side = asked.turn ?? "white";
  const fen = writeFen({ ...asked, turn: side });
  const maxMoves = find("max-moves", HTMLInputElement).valueAsNumber;
  const panel = byId("solution");
  panel.replaceChildren(html("p", { class: "note" }, "Searching…"));
  try {
    const solution = await api.solve(fen, maxMoves);
    if (asked !== setup) return;
    /** @type {Mark[]} */
    const keys = (solution.keys ?? []).map(({ uci }) => ({
      kind: "escape",
      from: uci.slice(0, 2),
      to: uci.slice(2, 4),
    }));
    panel.replaceChildren(
      ...presentSolution(solution, side, maxMoves, (moves) => visit(fen, moves, keys)),
    );
    editor.show(asked.pieces, {}, keys);
  } catch (error) {
    if (asked !== setup) return;
    const { content, highlights } = presentProblem(api.asProblem(error));
    panel.replaceChildren(...content);
    editor.show(asked.pieces, highlights);
  }
  panel.scrollIntoView({ block: "nearest" });
}

/**
 * Shows a position from the solver's line.
 * @param {string} fen
 * @param {string[]} moves
 * @param {Mark[]} keys
 */
async function visit(fen, moves, keys) {
  visited = moves;
  try {
    const position = await api.position({ fen, moves });
    if (visited !== moves) return;
    const pieces = readPlacement(position.fen) ?? setup.pieces;
    const last = position.moves.at(-1);
    const check = position.status.startsWith("check") ? kingSquares(pieces, position.turn) : [];
    editor.show(pieces, { check, last: last && [last.from, last.to] }, last ? [] : keys);
    if (last) editor.board.slide(last.from, last.to);
  } catch (error) {
    if (visited === moves)
      byId("solution").replaceChildren(...presentProblem(api.asProblem(error)).content);
  }
}

examples.append(...EXAMPLES.map(([name, fen]) => html("option", { value: fen }, name)));
examples.addEventListener("change", () => examples.value && load(examples.value));
source.addEventListener("input", () => load(source.value));
filePicker.addEventListener("change", async () => {
  await loadFile(filePicker.files?.[0]);
  filePicker.value = "";
});
for (const input of turnInputs) {
  input.addEventListener("change", () =>
    edit({ turn: COLORS.find((color) => color === input.value) }),
  );
}
byId("castling").addEventListener("change", () => {
  const rights = castlingInputs.filter((input) => input.checked).map((input) => input.value);
  edit({ castling: rights.join("") });
});
byId("solver").addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("solve"), solve);
});
onClick("ask-verdict", () => whileBusy(byId("ask-verdict"), judge));
onClick("clear", () => change(EMPTY));
onClick("undo-edit", () => show(earlier.pop() ?? setup));
onClick("flip-editor", () => {
  editor.flip();
  pointPicture();
});
onClick("open-file", () => filePicker.click());
onClick("share", () => copyLink(link("judge", { fen: writeFen(setup) })));
