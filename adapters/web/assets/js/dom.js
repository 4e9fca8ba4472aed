/** Building, finding and redrawing elements. Strings always become text nodes, never markup. */

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Content */

/** What each of the page's own buttons does. @type {WeakMap<Element, () => unknown>} */
const presses = new WeakMap();
/** What an element was last drawn from. @type {WeakMap<Element, unknown[]>} */
const sources = new WeakMap();

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Content[]} children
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
 * @param {Content[]} children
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

/**
 * @param {Record<string, () => unknown>} actions by the ids of their buttons
 * @param {AbortSignal} [signal]
 */
export function onClicks(actions, signal) {
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", () => action(), { signal });
}

/** @type {(id: string, action: (event: SubmitEvent) => unknown, signal?: AbortSignal) => void} */
export function onSubmit(id, action, signal) {
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    action(event);
  }
  byId(id).addEventListener("submit", submit, { signal });
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Content[]} children
 * @returns {HTMLButtonElement}
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  presses.set(element, action);
  element.addEventListener("click", () => presses.get(element)?.());
  return element;
}

/**
 * Gives an element new content, and keeps each node that is still the same thing. That spares the
 * focus and a press under way, and keeps a screen reader from saying the same again. A control
 * with other words, or any element with another `data-key`, is another thing.
 * @param {Element} element
 * @param {Content[]} content
 */
export function refill(element, content) {
  const before = [...element.childNodes];
  for (const [index, part] of content.entries()) {
    const [there, node] = [before[index], typeof part === "string" ? new Text(part) : part];
    if (!there) element.append(node);
    else if (there === node) continue;
    else if (there instanceof Element && node instanceof Element && isSameThing(there, node))
      update(there, node);
    else if (!(there instanceof Text && there.isEqualNode(node))) there.replaceWith(node);
  }
  for (const rest of before.slice(content.length)) rest.remove();
}

/** @type {(one: Element, other: Element) => boolean} */
const isSameThing = (one, other) =>
  one.nodeName === other.nodeName &&
  one.getAttribute("data-key") === other.getAttribute("data-key") &&
  (one.nodeName !== "BUTTON" || one.textContent === other.textContent);

/** @type {(element: Element, model: Element) => void} */
function update(element, model) {
  for (const name of element.getAttributeNames())
    if (!model.hasAttribute(name) && name !== "open") element.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) === value) continue;
    // The page's content security policy forbids setting a style as an attribute.
    if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  const press = presses.get(model);
  if (press) presses.set(element, press);
  refill(element, [...model.childNodes]);
}

/**
 * For what is costly to draw, or holds a reader's place.
 * @param {Element} element
 * @param {unknown[]} from what it is drawn from
 * @returns {boolean} whether that has changed since this was last asked
 */
export function isOutdated(element, from) {
  const before = sources.get(element);
  sources.set(element, from);
  return !before || from.some((part, index) => part !== before[index]);
}

/**
 * As `refill`, for text.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function retell(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * As `retell`, for a field, whose caret then stays where it is.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field
 * @param {string} value
 */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}
