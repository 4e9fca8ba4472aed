/** Carrying a piece under a mouse, pen or finger. */

import { pieceImage } from "../dom.js";

/** A press that travels fewer pixels than this is a click. */
const SLACK = 6;

/**
 * Follows a press. Once it travels, a copy of the piece follows it and no click comes of it.
 * @param {PointerEvent} press
 * @param {import("../types.js").Piece} piece
 * @param {number} size in pixels
 * @param {{ lift?: () => void, drop: (at: PointerEvent) => void, end?: () => void }} stages
 */
export function carry(press, piece, size, { lift, drop, end }) {
  const ghost = pieceImage(piece);
  ghost.classList.add("ghost");
  ghost.style.width = ghost.style.height = `${size}px`;
  const listening = new AbortController();

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== press.pointerId) return;
    if (!ghost.isConnected) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
      document.body.append(ghost);
      lift?.();
    }
    ghost.style.left = `${event.clientX}px`;
    ghost.style.top = `${event.clientY}px`;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press.pointerId) return;
    listening.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    swallowClick();
    if (event.type === "pointerup") drop(event);
    end?.();
  }

  addEventListener("pointermove", follow, { signal: listening.signal });
  addEventListener("pointerup", release, { signal: listening.signal });
  addEventListener("pointercancel", release, { signal: listening.signal });
}

/** Stops the click that may follow this release, and none of a later press or key. */
function swallowClick() {
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  addEventListener("click", (click) => click.stopPropagation(), options);
  for (const type of ["click", "pointerdown", "keydown"]) {
    addEventListener(type, () => over.abort(), options);
  }
}
