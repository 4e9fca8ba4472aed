/** Carrying a piece under a mouse, pen or finger. */

import { pieceImage } from "../parts.js";

/** A press that travels fewer pixels than this shows no copy of the piece. */
const SLACK = 6;

/**
 * @typedef {object} Stages
 * @property {() => void} [lift] it has left the place where it began
 * @property {(at: PointerEvent) => void} drop
 * @property {() => void} [cancel] by Escape, another button, or the browser
 */

/**
 * Follows a press. One that never leaves `origin` is a click on that, however it slips.
 * @param {PointerEvent} press
 * @param {HTMLElement} origin
 * @param {{ piece: import("../types.js").Piece, size: number }} look with its size in pixels
 * @param {Stages} stages
 */
export function carry(press, origin, { piece, size }, { lift, drop, cancel }) {
  const ghost = pieceImage(piece);
  ghost.classList.add("ghost");
  ghost.style.width = ghost.style.height = `${size}px`;
  const { left, right, top, bottom } = origin.getBoundingClientRect();
  const listening = new AbortController();
  let hasLeft = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    const { pointerId, buttons, clientX: x, clientY: y } = event;
    if (pointerId !== press.pointerId) return;
    // A second button is told as a move of the pointer, and not as a press.
    if (buttons & ~1) return abandon();
    if (!ghost.isConnected && Math.hypot(x - press.clientX, y - press.clientY) < SLACK) return;
    document.body.append(ghost);
    origin.classList.add("lifted");
    ghost.style.left = `${x}px`;
    ghost.style.top = `${y}px`;
    if (hasLeft || (x >= left && x <= right && y >= top && y <= bottom)) return;
    hasLeft = true;
    lift?.();
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press.pointerId) return;
    const wasShown = ghost.isConnected;
    end();
    if (!wasShown) return;
    // A finger that has slipped gives no click of its own, whereas a mouse does.
    if (hasLeft) drop(event);
    else origin.click();
    swallow("click");
  }

  function abandon() {
    end();
    swallow("click", "contextmenu");
    cancel?.();
  }

  function end() {
    listening.abort();
    ghost.remove();
    origin.classList.remove("lifted");
  }

  const options = { signal: listening.signal };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", abandon, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && abandon(), options);
}

/**
 * A finger that slips gives no click, though it never leaves `origin`.
 * @type {(press: PointerEvent, origin: HTMLElement) => void}
 */
export function forgiveSlip(press, origin) {
  const over = new AbortController();
  /** @param {PointerEvent} event */
  function release({ clientX: x, clientY: y }) {
    over.abort();
    const hasSlipped = Math.hypot(x - press.clientX, y - press.clientY) >= SLACK;
    if (!hasSlipped || !origin.contains(document.elementFromPoint(x, y))) return;
    origin.click();
    swallow("click");
  }
  addEventListener("pointerup", release, { signal: over.signal });
  addEventListener("pointercancel", () => over.abort(), { signal: over.signal });
}

/** @param {string[]} types of event that may follow this press, and none of a later one */
function swallow(...types) {
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  /** @param {Event} event */
  function stop(event) {
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of types) addEventListener(type, stop, options);
  addEventListener("pointerdown", () => over.abort(), options);
  addEventListener("keydown", ({ key }) => key === "Escape" || over.abort(), options);
}
