/** The position in the editor, and reading one from a FEN, a board document or a file. */

import { COLORS, describe, readPlacement, TYPES, writePlacement } from "../chess.js";

/** @import { Color, Piece, Pieces } from "../types.js" */

/**
 * @typedef {object} Setup
 * @property {Pieces} pieces
 * @property {Color | undefined} turn
 * @property {string} castling as in a FEN, but empty for none
 * @property {string} history a FEN's en passant square and counters, which an edit forgets
 * @property {string} [text] what was pasted, if the board may not show all of it. The server then
 *   judges this text, so a piece off the board or a typing slip gets its proper answer.
 */

/** The server's limit on a request, in bytes. */
export const MAX_BYTES = 256 * 1024;

/** @type {Setup} */
export const EMPTY = { pieces: new Map(), turn: undefined, castling: "", history: "" };

/** The rook's square for each castling right. */
const ROOKS = { K: "h1", Q: "a1", k: "h8", q: "a8" };

/**
 * @param {Pieces} pieces
 * @returns {string[]} the castling rights whose king and rook are at home
 */
export function possibleCastling(pieces) {
  const rights = Object.entries(ROOKS).filter(([, rook]) => {
    const [color, king] = rook.endsWith("1") ? ["white", "e1"] : ["black", "e8"];
    return (
      describe(pieces.get(rook)) === `${color} rook` &&
      describe(pieces.get(king)) === `${color} king`
    );
  });
  return rights.map(([right]) => right);
}

/**
 * @param {Setup} setup
 * @returns {string} the placement alone when no side is to move
 */
export function writeFen({ pieces, turn, castling, history }) {
  const placement = writePlacement(pieces);
  return turn ? `${placement} ${turn[0]} ${castling || "-"} ${history || "- 0 1"}` : placement;
}

/**
 * @param {Setup} setup
 * @returns {string} a board document, for the detector
 */
export function writeDocument(setup) {
  const fen = setup.text ?? writeFen(setup);
  return isJson(fen) ? fen : JSON.stringify({ fen });
}

/**
 * Reads as much as a board can show.
 * @param {string} text
 * @returns {{ setup: Setup, complete: boolean }}
 */
export function readSetup(text) {
  if (!text.trim()) return { setup: EMPTY, complete: true };
  const read = isJson(text) ? readDocument(text) : { setup: readFen(text), complete: true };
  if (!read.setup) return { setup: { ...EMPTY, text }, complete: false };
  return { setup: isJson(text) ? { ...read.setup, text } : read.setup, complete: read.complete };
}

/**
 * @param {File} file in UTF-8, or UTF-16 with a byte order mark
 * @returns {Promise<string>}
 */
export async function readFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(utf16 ?? "utf-8").decode(bytes);
}

/** @type {(text: string) => boolean} */
const isJson = (text) => /^\s*(\{|\[|\/\/|\/\*)/.test(text);

/**
 * @param {string} text
 * @returns {Setup | undefined}
 */
function readFen(text) {
  const fields = text
    .trim()
    .replace(/^["']|["']$/g, "")
    .split(/[\s_]+/);
  const [placement = "", side, castling = "-", enPassant = "-", ...rest] = fields;
  const pieces = readPlacement(placement);
  const turn = COLORS.find((color) => [color, color[0]].includes(side?.toLowerCase()));
  const several = fields.slice(1).some((field) => readPlacement(field));
  if (!pieces || (side && !turn) || several) return undefined;
  // An EPD line has operations where a FEN has its counters.
  const [clock = "0", number = "1"] = /^\d+$/.test(rest[0] ?? "") ? rest : [];
  const history = `${enPassant} ${clock} ${number}`;
  return { pieces, turn, castling: castling.replace(/\p{Dash}/u, ""), history };
}

/**
 * @param {string} text
 * @returns {{ setup?: Setup, complete: boolean }}
 */
function readDocument(text) {
  const board = fieldsOf(parseLeniently(text));
  const turn = COLORS.find((color) => color === word(board.get("turn")));
  const [fen, listed] = [board.get("fen"), board.get("pieces")];
  if (typeof fen === "string") {
    const setup = readFen(fen);
    return { setup: setup && { ...setup, turn: setup.turn ?? turn }, complete: true };
  }
  if (!Array.isArray(listed)) return { complete: false };

  /** @type {Map<string, Piece>} */
  const pieces = new Map();
  for (const entry of listed.map(fieldsOf)) {
    const position = fieldsOf(entry.get("position"));
    const square = word(position.get("column")) + Number(position.get("row"));
    const type = TYPES.find((name) => name === word(entry.get("type")));
    const color = COLORS.find((name) => name === word(entry.get("color")));
    if (type && color && /^[a-h][1-8]$/.test(square)) pieces.set(square, { type, color });
  }
  return { setup: { ...EMPTY, pieces, turn }, complete: pieces.size === listed.length };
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
