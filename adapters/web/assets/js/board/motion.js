/** What moves on a board, for a visitor who has not asked for stillness. */

import { html } from "../dom.js";

/** @typedef {{ x: number, y: number }} Place */

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(piece: Element | null | undefined, start: Place, end: Place) => void} */
export function slide(piece, start, end) {
  if (prefersStillness.matches) return;
  const translate = [`${(start.x - end.x) * 100}% ${(start.y - end.y) * 100}%`, "0 0"];
  piece?.animate({ translate, zIndex: [2, 2] }, { duration: 180, easing: "ease-out" });
}

/** @type {(grid: Element, middle: Place) => void} a flash that covers its neighbours too */
export function explode(grid, { x, y }) {
  if (prefersStillness.matches) return;
  const flash = html("div", { class: "flash" });
  flash.style.translate = `${((x - 1) * 100) / 3}% ${((y - 1) * 100) / 3}%`;
  grid.after(flash);
  const frames = { scale: [0.2, 1.1, 1.3], opacity: [1, 0.9, 0] };
  flash.animate(frames, { duration: 500, easing: "ease-out" }).onfinish = () => flash.remove();
}
