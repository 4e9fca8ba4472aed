/** The position in the editor: changing it, and writing it out. */

import { describe, writePlacement } from "../chess.js";

/** @import { Color, Pieces } from "../types.js" */

/**
 * @typedef {object} Setup
 * @property {Pieces} pieces
 * @property {unknown[]} strays a document's entries that have no square, such as a piece on row 9
 * @property {Color | undefined} turn
 * @property {string} castling as in a FEN, but empty for none
 * @property {string} enPassant likewise. Both are kept while the side to move rules them out.
 * @property {string} counters
 * @property {string} [text] what the server is given in its place, so that a slip in a document
 *   gets its proper answer
 * @property {boolean} [unreadable] the board does not show all that `text` says
 * @property {string} [remark] what was lost on the way here
 */

/** @type {Setup} */
export const EMPTY = {
  pieces: new Map(),
  strays: [],
  turn: undefined,
  castling: "",
  enPassant: "",
  counters: "0 1",
};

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
 * @param {Partial<Setup>} changes
 * @returns {Setup} which no longer stands for a text
 */
export function changed({ pieces, strays, turn, castling, enPassant, counters }, changes) {
  return { pieces, strays, turn, castling, enPassant, counters, ...changes };
}

/**
 * @param {Setup} setup
 * @param {Pieces} pieces
 * @returns {Setup}
 */
export function withPieces(setup, pieces) {
  const [before, after] = [possibleCastling(setup.pieces), possibleCastling(pieces)];
  const kept = [...setup.castling].filter((it) => after.includes(it) || !before.includes(it));
  const lost = [
    ...(kept.length < setup.castling.length ? ["a castling right"] : []),
    ...(setup.enPassant ? ["the en passant square"] : []),
  ];
  const remark = lost.length > 0 ? `That edit dropped ${lost.join(" and ")}.` : undefined;
  const { enPassant, counters } = EMPTY;
  return changed(setup, { pieces, castling: kept.join(""), enPassant, counters, remark });
}

/** @type {(square: string) => Color} */
const capturerOn = (square) => (square.endsWith("3") ? "black" : "white");

/** @type {(setup: Setup) => string} */
const writeRights = ({ castling, enPassant, counters }) =>
  `${castling || "-"} ${enPassant || "-"} ${counters}`;

/**
 * @param {Setup} setup
 * @returns {string} the placement alone when no side is to move
 */
export function writeFen(setup) {
  const { pieces, turn } = setup;
  if (!turn) return writePlacement(pieces);
  const enPassant = capturerOn(setup.enPassant) === turn ? setup.enPassant : "";
  return `${writePlacement(pieces)} ${turn[0]} ${writeRights({ ...setup, enPassant })}`;
}

/** @type {(setup: Setup) => boolean} */
export const fitsFen = ({ strays, unreadable }) => !unreadable && strays.length === 0;

/**
 * @param {Setup} setup
 * @returns {string} a FEN if one can hold every piece, or else a board document
 */
export function writeText(setup) {
  if (setup.strays.length === 0) return writeFen(setup);
  const placed = [...setup.pieces].map(([square, piece]) => ({
    ...piece,
    position: { row: Number(square[1]), column: square[0] },
  }));
  return JSON.stringify({ pieces: [...placed, ...setup.strays], turn: setup.turn });
}

/**
 * An unreadable text stays out of the address, as a wrong paste may be anything, even a password.
 * @param {Setup} setup
 * @returns {Record<string, string>} the query of the address that opens it
 */
export function writeQuery(setup) {
  if (setup.unreadable) return {};
  if (!fitsFen(setup)) return { board: writeText(setup) };
  const [fen, rights] = [writeFen(setup), writeRights(setup)];
  return rights === writeRights(EMPTY) || fen.endsWith(rights) ? { fen } : { fen, rights };
}

/**
 * @param {Setup} setup
 * @returns {string} what the board and the FEN do not show, in words
 */
export function remarksOn({ strays, turn, castling, enPassant, unreadable, remark }) {
  if (unreadable)
    return remark ?? "The board cannot show this text. Judge it to have the server read it.";
  const capturer = capturerOn(enPassant) === "white" ? "White" : "Black";
  const remarks = [
    remark,
    strays.length > 0 && "The board cannot show all of these pieces. Judge to see what is wrong.",
    castling && !turn && "The castling rights count only once you name a side to move.",
    enPassant &&
      capturerOn(enPassant) !== turn &&
      `En passant on ${enPassant} counts only with ${capturer} to move.`,
  ];
  return remarks.filter(Boolean).join(" ");
}
