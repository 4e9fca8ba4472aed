/** What the browser remembers. Where storage is forbidden or full, it lasts until a reload. */

/** @type {Map<string, string>} */
const unsaved = new Map();
const changes = new EventTarget();

/**
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`checkmate.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`checkmate.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  changes.dispatchEvent(new Event(key));
}

/** @type {(key: string) => boolean} false if what was last remembered will not outlast a reload */
export const isStored = (key) => !unsaved.has(key);

/**
 * @param {string} key
 * @param {() => void} listener hears of each change, in this tab or another
 * @param {AbortSignal} [signal]
 */
export function onChange(key, listener, signal) {
  changes.addEventListener(key, () => listener(), { signal });
  /** @param {StorageEvent} event its key is null when everything was cleared */
  const hear = (event) => [null, `checkmate.${key}`].includes(event.key) && listener();
  addEventListener("storage", hear, { signal });
}
