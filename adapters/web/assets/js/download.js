/** Saving a file that the page has to fetch itself, since a link carries no headers. */

import { html } from "./dom.js";
import { asProblem, Problem } from "./http.js";
import { toast } from "./notices.js";

/**
 * @param {Promise<string>} copy the address of the page's own copy
 * @param {string} name
 * @returns {Promise<void>}
 */
export async function download(copy, name) {
  const href = await copy.catch(asProblem);
  if (href instanceof Problem) return toast(`There is no file. ${href.message}`);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
