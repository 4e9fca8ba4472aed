/** Squares, pieces and FEN placements. The rules are the server's: none are here. */

/** @import { Color, PieceType, Piece, PlacedPiece, Pieces } from "./types.js" */

export const COLUMNS = "abcdefgh";
export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/** @type {Color[]} */
export const COLORS = ["white", "black"];
/** @type {PieceType[]} */
export const TYPES = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const LETTERS = "kqrbnp";

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @type {(piece: PlacedPiece) => string} */
export const squareOf = ({ position }) => `${position.column}${position.row}`;

/** @type {(piece: Piece | undefined) => string} */
export const describe = (piece) => (piece ? `${piece.color} ${piece.type}` : "empty");

/** @type {(fen: string) => Color} */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @type {(code: string) => string} */
export const inWords = (code) => code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");

/**
 * @param {string} letter upper case for White, as in a FEN
 * @returns {Piece | undefined}
 */
export function pieceOfLetter(letter) {
  const type = letter.length === 1 ? TYPES[LETTERS.indexOf(letter.toLowerCase())] : undefined;
  return type && { type, color: letter === letter.toLowerCase() ? "black" : "white" };
}

/**
 * @param {Piece} piece
 * @returns {string}
 */
export function letterOf({ type, color }) {
  const letter = LETTERS.charAt(TYPES.indexOf(type));
  return color === "white" ? letter.toUpperCase() : letter;
}

/**
 * @param {string} fen
 * @returns {Pieces | undefined} nothing unless the first field is eight rows of eight squares
 */
export function readPlacement(fen) {
  const rows = fen.split(" ", 1).join("").split("/");
  if (rows.length !== 8) return undefined;
  /** @type {Map<string, Piece>} */
  const pieces = new Map();
  for (const [index, row] of rows.entries()) {
    if (!/^[kqrbnp1-8]{1,8}$/i.test(row)) return undefined;
    const letters = [...row.replace(/\d/g, (gap) => ".".repeat(Number(gap)))];
    if (letters.length !== 8) return undefined;
    for (const [column, letter] of letters.entries()) {
      const piece = pieceOfLetter(letter);
      if (piece) pieces.set(`${COLUMNS[column]}${8 - index}`, piece);
    }
  }
  return pieces;
}

/**
 * @param {Pieces} pieces
 * @returns {string}
 */
export function writePlacement(pieces) {
  const rows = [..."87654321"].map((row) =>
    [...COLUMNS]
      .map((column) => pieces.get(column + row))
      .map((piece) => (piece ? letterOf(piece) : "."))
      .join(""),
  );
  return rows.join("/").replace(/\.+/g, (gap) => `${gap.length}`);
}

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
 * @param {Pieces} pieces
 * @param {Color} color
 * @returns {string[]}
 */
export const kingSquares = (pieces, color) =>
  [...pieces]
    .filter(([, piece]) => piece.type === "king" && piece.color === color)
    .map(([at]) => at);
