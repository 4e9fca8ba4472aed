/** The position in the editor, and its FEN and address. Any other text is for the server to read. */

import { COLORS, possibleCastling, readPlacement, writePlacement } from "../chess.js";

/** @import { Color, Pieces } from "../types.js" */

/**
 * @typedef {object} Setup
 * @property {Pieces} pieces
 * @property {Color | undefined} turn
 * @property {string} castling as in a FEN, but empty for none
 * @property {string} enPassant likewise. Both are kept while the side to move rules them out.
 * @property {string} counters
 */

/** @type {Setup} */
export const EMPTY = {
  pieces: new Map(),
  turn: undefined,
  castling: "",
  enPassant: "",
  counters: "0 1",
};

const FEN =
  /^(\S+)(?: ([wb])(?: (?:-|([KQkqA-Ha-h]{1,4}))(?: (?:-|([a-h][36]))(?: (\d{1,4} \d{1,4}))?)?)?)?$/;

/**
 * @param {string} text
 * @returns {Setup | undefined} nothing unless it is a FEN as the standard has it, or the start of one
 */
export function readFen(text) {
  const [, placement = "", side, castling = "", enPassant = "", counters = EMPTY.counters] =
    FEN.exec(text) ?? [];
  const pieces = readPlacement(placement);
  return (
    pieces && {
      pieces,
      turn: COLORS.find((color) => color[0] === side),
      castling,
      enPassant,
      counters,
    }
  );
}

/**
 * @param {URLSearchParams} query as `writeQuery` gives it
 * @returns {Setup | undefined}
 */
export function readQuery(query) {
  const setup = readFen(query.get("fen") ?? "");
  const held = setup && readFen(`${writePlacement(setup.pieces)} w ${query.get("rights")}`);
  return held ? { ...held, turn: setup.turn } : setup;
}

/**
 * @param {Setup} setup
 * @param {Pieces} pieces
 * @returns {{ setup: Setup, lost: string[] }}
 */
export function withPieces(setup, pieces) {
  const [before, after] = [possibleCastling(setup.pieces), possibleCastling(pieces)];
  const kept = [...setup.castling].filter((it) => after.includes(it) || !before.includes(it));
  const lost = [
    ...(kept.length < setup.castling.length ? ["a castling right"] : []),
    ...(setup.enPassant ? ["the en passant square"] : []),
  ];
  return { setup: { ...EMPTY, pieces, turn: setup.turn, castling: kept.join("") }, lost };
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

/** @type {(setup: Setup) => Record<string, string>} the query of the address that opens it */
export function writeQuery(setup) {
  const [fen, rights] = [writeFen(setup), writeRights(setup)];
  return rights === writeRights(EMPTY) || fen.endsWith(rights) ? { fen } : { fen, rights };
}

/** @type {(setup: Setup) => string[]} what it holds that neither the board nor its FEN shows */
export function hiddenRights({ turn, castling, enPassant }) {
  const capturer = capturerOn(enPassant) === "white" ? "White" : "Black";
  return [
    ...(castling && !turn ? ["The castling rights count only once you name a side to move."] : []),
    ...(enPassant && capturerOn(enPassant) !== turn
      ? [`En passant on ${enPassant} counts only with ${capturer} to move.`]
      : []),
  ];
}
