/** Arrows, pins and crosses, on a canvas of 100 units a square. */

import { svg } from "../dom.js";
import { placeOf } from "./geometry.js";

/**
 * @typedef {object} Mark
 * @property {"attack" | "guard" | "escape" | "pin" | "closed" | "blocked" | "waiting"} kind
 * @property {string} [from] absent for a cross
 * @property {string} to
 */

/**
 * @param {Mark} mark
 * @param {import("../types.js").Color} bottom
 * @param {boolean} isStressed while one is, the others fade
 * @returns {SVGElement}
 */
export function drawMark({ kind, from, to }, bottom, isStressed) {
  const end = placeOf(to, bottom);
  const named = {
    class: isStressed ? `${kind} stressed` : kind,
    "data-from": from ?? "",
    "data-to": to,
  };
  if (!from) {
    // In the corner, where it hides neither a piece nor an arrow's head.
    const transform = `translate(${end.x * 100 + 83} ${end.y * 100 + 17})`;
    const cross = svg("path", { d: "M-5-5 5 5M5-5-5 5" });
    return svg("g", { ...named, transform }, svg("circle", { r: 13 }), cross);
  }
  const start = placeOf(from, bottom);
  const [across, down] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(across, down) * 100;
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  const transform = `translate(${start.x * 100 + 50} ${start.y * 100 + 50}) rotate(${angle})`;
  if (kind === "pin") return svg("path", { ...named, transform, d: `M30 0H${length - 30}` });

  const [shaft, head] = kind === "guard" ? [3.5, 12] : [7, 19];
  const tip = length - (kind === "escape" ? 6 : 20);
  const neck = tip - head * 1.6;
  const d = `M26 ${-shaft}H${neck}V${-head}L${tip} 0 ${neck} ${head}V${shaft}H26z`;
  return svg("path", { ...named, transform, d });
}
