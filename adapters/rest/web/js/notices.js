/** Short messages: shown for a moment, or only spoken. */

import { byId } from "./dom.js";

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2000 + 50 * message.length);
}

/** @param {string} message for screen readers alone */
export function announce(message) {
  byId("announcer").textContent = message;
}

/**
 * Copies a link. Browsers have no clipboard on plain HTTP to another host, so there it is shown.
 * @param {string} link
 */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    toast("Link copied");
  } catch {
    prompt("Copy this link", link);
  }
}
