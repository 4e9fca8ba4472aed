/** The page's own addresses. All is in the fragment, which a browser never sends to a server. */

/**
 * @param {string} path such as `judge` or `play/ID`
 * @param {Record<string, string>} query
 * @returns {string}
 */
export function fragment(path, query = {}) {
  const text = `${new URLSearchParams(query)}`.replaceAll("%2F", "/");
  return `#/${path}${text && `?${text}`}`;
}

/** @type {(path: string, query?: Record<string, string>) => string} */
export const link = (path, query) => new URL(fragment(path, query), location.href).href;

/** @returns {{ path: string[], query: URLSearchParams }} */
export function currentAddress() {
  const [path = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: path.split("/"), query: new URLSearchParams(query.join("?")) };
}
