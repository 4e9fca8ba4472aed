/** A small picture of a position, drawn with no request. */

import { svg } from "../dom.js";
import { piecesIn } from "../variants.js";
import { placeOf } from "./geometry.js";

const DARK_SQUARES = Array.from({ length: 8 }, (_, y) => `M${1 - (y % 2)} ${y + 0.5}H8`).join("");

/**
 * @param {string} fen
 * @returns {SVGSVGElement}
 */
export function thumbnail(fen) {
  const pieces = [...piecesIn(fen)].map(([square, { color, type }]) => {
    const { x, y } = placeOf(square, "white");
    const place = { x, y, width: 1, height: 1, viewBox: "0 0 100 100" };
    return svg("svg", place, svg("use", { href: `#${color}-${type}` }));
  });
  const frame = { class: "thumbnail", viewBox: "0 0 8 8", "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { class: "dark", d: DARK_SQUARES }), ...pieces);
}
