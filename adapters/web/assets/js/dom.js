/** Building and finding elements. Strings always become text nodes, never markup. */

import { warningInWords } from "./wording.js";

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Node[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The element of `index.html` with this id, which must be of this kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`#${id} is not a ${kind.name}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => find(id, HTMLElement);

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {(Node | string)[]} children
 * @returns {HTMLButtonElement}
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => action());
  return element;
}

/** @type {(name: string) => SVGSVGElement} */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** @type {(piece: import("./types.js").Piece) => SVGSVGElement} */
export const pieceImage = ({ color, type }) =>
  svg(
    "svg",
    { class: "piece", viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("use", { href: `#${color}-${type}` }),
  );

/**
 * A title and a line under it, beside a piece if there is one.
 * @param {string} title
 * @param {string} detail
 * @param {import("./types.js").Piece} [piece]
 * @returns {HTMLElement}
 */
export function headline(title, detail, piece) {
  const words = html("div", {}, html("h2", {}, title), html("p", { class: "note" }, detail));
  return html("div", { class: "headline" }, piece ? pieceImage(piece) : "", words);
}

/** @type {(warnings: { message: string }[]) => HTMLElement[]} */
export const warningNotes = (warnings) =>
  warnings.map(({ message }) => html("p", { class: "note warning" }, warningInWords(message)));

/**
 * Runs `work` unless the control is still busy with the last request.
 * The control is not disabled meanwhile, as that would take the keyboard's focus from it.
 * @param {HTMLElement} control
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function whileBusy(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * Opens a dialog.
 * @param {string} id
 * @returns {Promise<string>} the value of the button that closed it; empty if it was dismissed
 */
export function ask(id) {
  const dialog = find(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/**
 * Replaces an element's content only if it differs, which spares the keyboard's focus and keeps a
 * screen reader from saying the same again.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} content
 * @returns {boolean} whether it differed
 */
export function refill(element, content) {
  const same =
    content.length === element.children.length &&
    content.every((node, index) => node.isEqualNode(element.children.item(index)));
  if (!same) element.replaceChildren(...content);
  return !same;
}

/**
 * As `refill`, for text.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function retell(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
