/** The explorer's address, which has the line on its board. */

import { addressOf } from "../selection.js";

/** @import { Selection } from "../selection.js" */
/** @typedef {{ variant: string, fen?: string, moves: string[] }} Line its moves are in UCI */

const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** @type {(selection: Selection, line: Line) => string} */
export const explorerAddress = (selection, { variant, fen, moves }) =>
  addressOf(selection, {
    explore: moves.join(" ") || "start",
    from: fen === USUAL_START ? "" : fen,
    variant: variant === "standard" ? "" : variant,
  });

/** @type {(query: URLSearchParams) => Line} */
export const readLine = (query) => ({
  variant: query.get("variant") || "standard",
  fen: query.get("from") || undefined,
  moves: (query.get("explore") ?? "").split(/[\s,]+/).filter((word) => word && word !== "start"),
});
