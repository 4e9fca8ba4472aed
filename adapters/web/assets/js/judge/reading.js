/** Reading a position from a FEN or a board document, and giving it to the server as it was written. */

import { COLORS, readPlacement, TYPES } from "../chess.js";
import { bareFen } from "../pasted.js";
import { EMPTY, writeText } from "./setup.js";

/** @import { Piece } from "../types.js" */
/** @import { Setup } from "./setup.js" */

const PGN = /^\s*(?:\[\w+\s+"|1\.\s*[a-hN])/;
const NOT_A_POSITION = "This looks like a whole game. Open it under PGN, or give one FEN.";
const SAYS_MORE = "This text says more than the board shows. Judge and Search read all of it.";
/** The keys of a document that the board shows, or that leave its position and stipulation alone. */
const SHOWN_KEYS = ["pieces", "fen", "turn", "id", "name", "max_moves", "seconds", "any", "tree"];

/**
 * @param {string} text
 * @returns {Setup}
 */
export function readSetup(text) {
  if (!text.trim()) return EMPTY;
  const setup = isJson(text) ? readDocument(text) : readFen(bareFen(text));
  if (setup) return isJson(text) || setup.unreadable ? { ...setup, text } : setup;
  return { ...EMPTY, text, unreadable: true, remark: PGN.test(text) ? NOT_A_POSITION : undefined };
}

/**
 * @param {URLSearchParams} query as `writeQuery` gives it
 * @returns {Setup | undefined}
 */
export function readQuery(query) {
  const text = query.get("fen") || query.get("board");
  if (!text) return undefined;
  const setup = readSetup(text);
  const held = query.has("rights") && readFen(`${text.split(" ")[0]} w ${query.get("rights")}`);
  return held ? { ...held, turn: setup.turn } : setup;
}

/**
 * @param {Setup} setup
 * @returns {string} what the detector is sent: a board document, or a text that the page cannot read
 */
export function writeDocument(setup) {
  const text = setup.text ?? writeText(setup);
  return isJson(text) || saysMore(setup) ? text : JSON.stringify({ fen: bareFen(text) });
}

/**
 * @param {Setup} setup
 * @returns {boolean} whether it comes of a text that only the server can read in full
 */
export function saysMore({ text }) {
  return text !== undefined && readSetup(text).unreadable === true;
}

/**
 * @param {Setup} setup
 * @returns {object | string} the same document for the solver; as text if it is not a JSON object
 */
export function writePuzzle(setup) {
  const text = writeDocument(setup);
  const board = parseLeniently(text);
  if (!(board instanceof Object) || Array.isArray(board)) return text;
  const isQuestion = /^(max_moves|seconds|stipulation|any|tree)$/;
  const own = Object.entries(board).filter(([key]) => !isQuestion.test(word(key)));
  return Object.fromEntries(own);
}

/**
 * A bracket before a word opens a PGN tag.
 * @type {(text: string) => boolean}
 */
const isJson = (text) => /^\s*(\{|\[(?!\w)|\/\/|\/\*)/.test(text);

/**
 * @param {string} text
 * @returns {Setup | undefined} nothing if any of it would be lost unnoticed
 */
function readFen(text) {
  const fields = text.trim().split(/[\s_]+/);
  const undashed = fields.map((field) => field.replace(/^\p{Dash}$/u, ""));
  const [placement = "", side, castling = "", passed = "", ...rest] = undashed;
  const pieces = readPlacement(placement);
  const turn = COLORS.find((color) => [color, color[0]].includes(side?.toLowerCase()));
  if (!pieces || (side !== undefined && !turn)) return undefined;
  if (!/^[kqa-h]*$/i.test(castling) || !/^([a-h][36])?$/.test(passed)) return undefined;

  // An EPD line has operations where a FEN has its counters, or after them.
  const count = [0, 1, 2].find((index) => !/^\d+$/.test(rest[index] ?? "") || index === 2);
  const [clock = "0", number = "1"] = rest.slice(0, count);
  const operations = rest.slice(count);
  const more = operations.some((field) => field === "moves" || readPlacement(field));
  if (more || !/^[a-z]/i.test(operations[0] ?? "none")) return undefined;
  const counters = `${clock} ${number}`;
  const setup = { ...EMPTY, pieces, turn, castling, enPassant: passed, counters };
  return operations.length > 0 ? inPart(setup) : setup;
}

/** @type {(setup: Setup) => Setup} */
const inPart = (setup) => ({ ...setup, unreadable: true, remark: SAYS_MORE });

/**
 * @param {string} text
 * @returns {Setup | undefined}
 */
function readDocument(text) {
  const board = fieldsOf(parseLeniently(text));
  const setup = readBoard(board);
  const isShown = (/** @type {[string, unknown]} */ [key, value]) =>
    value === null || (key === "turn" ? word(value) === setup?.turn : SHOWN_KEYS.includes(key));
  return setup && ![...board].every(isShown) ? inPart(setup) : setup;
}

/**
 * @param {Map<string, unknown>} board
 * @returns {Setup | undefined}
 */
function readBoard(board) {
  const turn = COLORS.find((color) => color === word(board.get("turn")));
  const [fen, listed] = [board.get("fen"), board.get("pieces")];
  if (typeof fen === "string") {
    const setup = listed ? undefined : readFen(fen);
    return setup && { ...setup, turn: setup.turn ?? turn };
  }
  if (!Array.isArray(listed)) return undefined;

  /** @type {Map<string, Piece>} */
  const pieces = new Map();
  const strays = [];
  for (const written of listed) {
    const entry = fieldsOf(written);
    const position = fieldsOf(entry.get("position"));
    const square = word(position.get("column")) + Number(position.get("row"));
    const type = TYPES.find((name) => name === word(entry.get("type")));
    const color = COLORS.find((name) => name === word(entry.get("color")));
    const free = /^[a-h][1-8]$/.test(square) && !pieces.has(square);
    if (type && color && free) pieces.set(square, { type, color });
    else strays.push(written);
  }
  return { ...EMPTY, pieces, strays, turn };
}

/**
 * @param {string} text JSON, perhaps with comments and trailing commas
 * @returns {unknown}
 */
function parseLeniently(text) {
  // Strings are matched first and kept, so that a `//` or `,]` inside one survives. An unclosed
  // string or comment runs to the end, so no text is scanned twice.
  const strict = text
    .replace(/("(?:[^"\\]|\\.)*"?)|\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/g, "$1")
    .replace(/("(?:[^"\\]|\\.)*"?)|,(?=\s*[\]}])/g, "$1");
  try {
    return JSON.parse(strict.trim());
  } catch {
    return undefined;
  }
}

/** @type {(value: unknown) => string} */
const word = (value) => (typeof value === "string" ? value.trim().toLowerCase() : "");

/** @type {(value: unknown) => Map<string, unknown>} */
const fieldsOf = (value) =>
  new Map(Object.entries(value ?? {}).map(([key, field]) => [word(key), field]));
