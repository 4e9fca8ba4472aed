/** What holds for every control: one press does one thing, and the keyboard keeps its place. */

const CONTROLS = "button, a, .painting .square";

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
  // These do not submit, so that Enter in a field means the dialog's other button.
  for (const cancel of document.querySelectorAll("[data-cancels]"))
    cancel.addEventListener("click", () => cancel.closest("dialog")?.close(""));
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
  const sameButton = control === lastClicked && !control?.matches(".square");
  const again = click.detail > 1 && (sameButton || !tapped);
  lastClicked = control;
  if (control && (control.ariaDisabled === "true" || (again && !repeats(control)))) {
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
 * Unlike the `disabled` attribute, this leaves the control the focus.
 * @param {HTMLElement} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.ariaDisabled = enabled ? null : "true";
}

/**
 * Moves the focus on, if the control that had it has been removed or hidden.
 * @param {HTMLElement | null | undefined} heir
 */
export function rescueFocus(heir) {
  if (lastFocused && !lastFocused.checkVisibility()) heir?.focus({ preventScroll: true });
}

/** @param {HTMLElement} section */
export function showSection(section) {
  section.hidden = false;
  rescueFocus(section.querySelector("h1"));
}

/**
 * Scrolls as little as it takes to have both on screen. If they do not fit, the panel wins.
 * @param {HTMLElement} board
 * @param {Element} panel
 */
export function revealTogether(board, panel) {
  board.scrollIntoView({ block: "nearest" });
  panel.scrollIntoView({ block: "nearest" });
}
