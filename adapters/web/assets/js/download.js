/** Saving a file. The page fetches it itself, since a link carries no key and tells of no failure. */

import { whileBusy } from "./controls.js";
import { byId, html } from "./dom.js";
import { asProblem, Problem } from "./http.js";
import { toast } from "./notices.js";

/** A browser may still be reading the copy when the click returns. */
const KEPT_MS = 60_000;

/**
 * @param {string} id of a button or a link
 * @param {() => { name: string, copy: Promise<string> }} fetchFile with the address of the page's copy
 * @param {AbortSignal} signal
 */
export function downloadOnClick(id, fetchFile, signal) {
  async function save() {
    const { name, copy } = fetchFile();
    const href = await copy.catch(asProblem);
    if (href instanceof Problem) return toast(`There is no file. ${href.message}`);
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  }
  /** @param {Event} event */
  function click(event) {
    event.preventDefault();
    whileBusy(byId(id), save);
  }
  byId(id).addEventListener("click", click, { signal });
}
