/** The page's own addresses. All is in the fragment, which a browser never sends to a server. */

/** @typedef {{ path: string[], query: URLSearchParams }} Address */

const RETRY_MS = 1000;

/** The fragment of the view on show. Once a link has been followed, it is no longer the window's. */
let shown = "";
let retry = 0;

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

/** @type {(hash: string) => Address} */
function readFragment(hash) {
  const [path = "", ...query] = hash.replace(/^#\/?/, "").split("?");
  return { path: path.split("/"), query: new URLSearchParams(query.join("?")) };
}

/** @returns {Address} that of the view to be shown now */
export function enterAddress() {
  clearTimeout(retry);
  shown = location.hash;
  return readFragment(shown);
}

/**
 * @param {string} text
 * @returns {URLSearchParams | undefined} the query, if the text is a link to any server's Judge
 */
export function judgeLinkIn(text) {
  const hash = /^\s*https?:\/\/[^\s#]+(#\/judge\?\S+)\s*$/.exec(text)?.[1];
  return hash ? readFragment(hash).query : undefined;
}

/**
 * Changes the address of the view on show.
 * @param {string} address
 * @param {unknown} [kept] what outlasts a reload and Back, but is not copied with the address
 */
export function rewriteAddress(address, kept = null) {
  clearTimeout(retry);
  if (location.hash !== shown) return;
  try {
    history.replaceState(kept, "", address);
    shown = location.hash;
  } catch {
    // Safari refuses changes that come too fast.
    retry = setTimeout(rewriteAddress, RETRY_MS, address, kept);
  }
}

/**
 * @param {string} address is shown afresh, even if it is the present one
 * @param {unknown} [kept] as for `rewriteAddress`, in a new entry of the history
 */
export function go(address, kept) {
  if (location.hash !== address || kept) history.pushState(kept ?? null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
