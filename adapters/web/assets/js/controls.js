/**
 * What holds for every control: one press does one thing, nothing moves under the finger, and the
 * keyboard keeps its place. `controls.css` makes a control that has just appeared ignore a press.
 */

import { byId, find } from "./dom.js";

const CONTROLS = "button, a, .painting .square";
/** As long as a double tap can take. */
const SETTLE_MS = 500;

/** @type {Element | undefined} */
let lastClicked;
/** @type {Element | undefined} */
let lastFocused;

export function guardControls() {
  addEventListener("click", dropUnmeantClick, { capture: true });
  addEventListener("keydown", dropHeldEnter, { capture: true });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) lastFocused = target;
  });
  for (const stage of document.querySelectorAll("section.stage"))
    if (stage instanceof HTMLElement) keepHeight(stage);
}

/** @type {(event: Event) => Element | undefined} */
const controlOf = ({ target }) =>
  (target instanceof Element && target.closest(CONTROLS)) || undefined;

/** @type {(control: Element) => boolean} */
const repeats = (control) => control.closest("[data-repeats]") !== null;

/**
 * The second half of a double click is dropped even if another control has come under the mouse.
 * Two quick taps on neighbours also count as double, but are both meant. So is a second tap on a
 * square, which takes back the piece that a finger misplaced.
 * @param {MouseEvent} click
 */
function dropUnmeantClick(click) {
  const control = controlOf(click);
  const tapped = click instanceof PointerEvent && click.pointerType === "touch";
  const isSame = control === lastClicked;
  const isRepeat = isSame && control && repeats(control);
  const again = click.detail > 1 && (!tapped || (isSame && !control?.matches(".square")));
  lastClicked = control;
  if (control && (control.ariaDisabled === "true" || (again && !isRepeat))) {
    click.preventDefault();
    click.stopPropagation();
  }
}

/** @param {KeyboardEvent} event */
function dropHeldEnter(event) {
  const control = controlOf(event);
  if (event.repeat && event.key === "Enter" && control && !repeats(control)) event.preventDefault();
}

/**
 * A page that became shorter while it was scrolled down would move the board.
 * @param {HTMLElement} stage
 */
function keepHeight(stage) {
  let width = 0;
  new ResizeObserver(() => {
    const isAfresh = stage.offsetWidth !== width;
    width = stage.offsetWidth;
    // A frame later, since an observer may not resize what it observes.
    requestAnimationFrame(() => {
      if (isAfresh) stage.style.minHeight = "";
      stage.style.minHeight = `${stage.offsetHeight}px`;
    });
  }).observe(stage);
}

/**
 * Unlike the `disabled` attribute, this leaves the control the focus.
 * @param {HTMLElement} control
 * @param {unknown} enabled
 */
export function enable(control, enabled) {
  control.ariaDisabled = enabled ? null : "true";
}

/**
 * @param {string} id of a link
 * @param {string | false | undefined} address nothing turns it off
 */
export function pointLink(id, address) {
  if (address) find(id, HTMLAnchorElement).href = address;
  enable(byId(id), address);
}

/**
 * Runs `work` unless the control is still busy with the last request.
 * @param {HTMLElement} control
 * @param {() => Promise<void>} work
 */
export async function whileBusy(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * Moves the focus on, if the control that had it has been removed or hidden.
 * @param {HTMLElement | null | undefined} heir
 */
export function rescueFocus(heir) {
  if (lastFocused && !lastFocused.checkVisibility()) heir?.focus({ preventScroll: true });
}

/** @param {string} id of the one section to show */
export function showSection(id) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
  rescueFocus(byId(id).querySelector("h1"));
}

/**
 * Scrolls as little as it takes to have them all on screen. If they do not fit, the last wins.
 * Only a press may call this, and never an answer. A second tap would land elsewhere, so the page
 * ignores one.
 * @param {Element[]} elements
 */
export function reveal(...elements) {
  const before = scrollY;
  for (const element of elements) element.scrollIntoView({ block: "nearest" });
  if (scrollY !== before) document.body.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
}

/**
 * Has the arrow keys step through moves, except where they have a use of their own: in a field
 * with text, and on a square that the keyboard has reached.
 * @param {(key: string) => boolean} step false if the key means nothing just now
 * @param {AbortSignal} signal
 */
export function stepByKeys(step, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const { altKey, ctrlKey, metaKey, target, key } = event;
    const own = "dialog *, select, textarea, input:not(:placeholder-shown), .by-keyboard .square";
    if (altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(own))) return;
    if (!step(key)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", press, { capture: true, signal });
}
