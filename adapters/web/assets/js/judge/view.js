/** The Judge view. Only its Judge button calls the detector, so editing counts nothing. */

import { fragment, link } from "../address.js";
import * as api from "../api.js";
import { COLORS } from "../chess.js";
import { enable, showSection } from "../controls.js";
import { byId, find, html, onClick, whileBusy } from "../dom.js";
import { heldKey } from "../key.js";
import { copyLink, tellIfSlow, toast } from "../notices.js";
import { Editor } from "./editor.js";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.js";
import { readQuery, readSetup, writeDocument } from "./reading.js";
import { Search } from "./search.js";
import {
  changed,
  EMPTY,
  fitsFen,
  possibleCastling,
  remarksOn,
  withPieces,
  writeFen,
  writeQuery,
  writeText,
} from "./setup.js";
import { listenForText } from "./sources.js";
import { presentProblem, presentVerdict } from "./verdict.js";

/** @import { Setup } from "./setup.js" */
/** @import { Verdict } from "../types.js" */

const HINT =
  "Drag pieces on and off the board, paste a FEN or JSON, or drop a file. Then ask for the verdict.";
const UNDO_DEPTH = 200;

const source = find("source", HTMLTextAreaElement);
const examples = find("examples", HTMLSelectElement);
const picture = find("picture", HTMLAnchorElement);
const playFromHere = find("play-from-here", HTMLAnchorElement);
const turnInputs = [...byId("turn").querySelectorAll("input")];
const castlingInputs = [...byId("castling").querySelectorAll("input")];
const editor = new Editor((pieces) => edit(withPieces(setup, pieces)));
const search = new Search(editor, change);

/**
 * The one position, which the board, the box, the address and every button share. It is replaced
 * whole at each change, so an answer can tell that it has come too late.
 */
let setup = readSetup(FIRST_EXAMPLE);
/** @type {Setup[]} */
const earlier = [];
/** The detector's answer about `setup`. @type {Promise<Verdict | api.Problem> | undefined} */
let asked;

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export function openJudge(query, signal) {
  showSection(byId("judge"));
  search.forget();
  const [text, named] = [history.state?.text, readQuery(query)];
  const kept = typeof text === "string" ? readSetup(text) : undefined;
  // Of a text that only the server could read, the address has the server's reading.
  change((kept?.unreadable && named) || kept || named || setup);
  listenForText(load, signal);
  signal.addEventListener("abort", () => search.forget());
}

/**
 * @param {Setup} next
 * @param {string} [typed] the text that it was read from, which is left as it was typed
 */
function show(next, typed) {
  setup = next;
  asked = undefined;
  const text = typed ?? setup.text ?? writeText(setup);
  editor.show(setup.pieces);
  if (source.value !== text) source.value = text;
  byId("source-note").textContent = remarksOn(setup);
  byId("verdict").replaceChildren(html("p", { class: "note" }, HINT));
  showControls();
  // A reload keeps the state, and with it a text that the address does not hold.
  if (!byId("judge").hidden)
    history.replaceState({ text: setup.text }, "", fragment("judge", writeQuery(setup)));
}

function showControls() {
  const fen = writeFen(setup);
  find("turn", HTMLFieldSetElement).disabled = setup.unreadable ?? false;
  for (const input of turnInputs) input.checked = input.value === (setup.turn ?? "");
  const possible = possibleCastling(setup.pieces);
  byId("castling").hidden = !setup.turn || possible.length === 0 || !fitsFen(setup);
  for (const input of castlingInputs) {
    input.disabled = !possible.includes(input.value);
    input.checked = !input.disabled && setup.castling.includes(input.value);
  }
  examples.value = EXAMPLES.some(([, example]) => example === fen) ? fen : "";
  picture.href = api.diagramAddress(fen, editor.board.bottom);
  playFromHere.href = fragment("play", { fen });
  for (const control of [picture, playFromHere]) enable(control, fitsFen(setup));
  enable(byId("share"), !setup.unreadable);
  enable(byId("undo-edit"), earlier.length > 0);
}

/**
 * @param {Setup} next
 * @param {string} [typed]
 */
function change(next, typed) {
  const differs = JSON.stringify(writeQuery(next)) !== JSON.stringify(writeQuery(setup));
  if (differs && earlier.push(setup) > UNDO_DEPTH) earlier.shift();
  show(next, typed);
}

/**
 * A change by the visitor, which ends the solver's line. Strays are read again, as the edit may
 * have freed a square for one.
 * @param {Setup} next
 * @param {string} [typed]
 */
function edit(next, typed) {
  search.forget();
  change(next.strays.length > 0 && !next.text ? readSetup(writeText(next)) : next, typed);
}

/** @param {string} text */
function load(text) {
  edit(readSetup(text), text);
}

/** Asks once for each position, however often the button is pressed, so a board counts once. */
async function judge() {
  if (!asked) byId("verdict").replaceChildren(html("p", { class: "note" }, "Judging…"));
  asked ??= tellIfSlow(api.judge(writeDocument(setup))).catch(api.asProblem);
  const question = asked;
  const answer = await question;
  if (question !== asked) return;
  if (answer instanceof api.Problem) {
    if (answer.isPassing || answer.isAboutClient) asked = undefined;
    return present(presentProblem(answer));
  }
  if (!fitsFen(setup)) {
    // The server has read more than the page could, and its reading is the one that counts.
    show({ ...readSetup(answer.fen), text: setup.text });
    asked = question;
  }
  present(presentVerdict(answer, (stressed) => editor.board.stress(stressed)));
}

/** @param {import("./verdict.js").Presentation} presentation */
function present({ content, highlights, marks }) {
  editor.show(setup.pieces, highlights, marks);
  byId("verdict").replaceChildren(...content);
}

/** The picture is asked for first, as a refusal would open as a page of JSON. */
async function openPicture() {
  const { href } = picture;
  const copy = await tellIfSlow(api.diagramCopy(href)).catch(api.asProblem);
  if (copy instanceof api.Problem) return toast(`There is no picture. ${copy.message}`);
  // Where it works with no key, the server's own address is better: it can be passed on.
  const address = heldKey() ? copy : href;
  if (!open(address)) location.assign(address);
}

examples.append(...EXAMPLES.map(([name, fen]) => html("option", { value: fen }, name)));
examples.addEventListener("change", () => examples.value && load(examples.value));
for (const input of turnInputs) {
  const turn = COLORS.find((color) => color === input.value);
  input.addEventListener("change", () => edit(changed(setup, { turn })));
}
for (const input of castlingInputs) {
  input.addEventListener("change", () => {
    const others = setup.castling.replaceAll(input.value, "");
    const rights = [...others, ...(input.checked ? [input.value] : [])];
    edit(changed(setup, { castling: rights.toSorted().join("") }));
  });
}
byId("solver").addEventListener("submit", (event) => {
  event.preventDefault();
  search.start(setup);
});
picture.addEventListener("click", (event) => {
  event.preventDefault();
  whileBusy(picture, openPicture);
});
onClick("ask-verdict", judge);
onClick("clear", () => edit(EMPTY));
onClick("undo-edit", () => {
  search.forget();
  show(earlier.pop() ?? setup);
});
onClick("flip-editor", () => {
  editor.flip();
  showControls();
});
onClick("share", () => copyLink(link("judge", writeQuery(setup))));
