/** Short messages: shown for a moment, or only spoken. */

import { byId, retell } from "./dom.js";

/** How long the server may take before people are told that the page is waiting for it. */
const SLOW_MS = 2000;

let toastTimer = 0;
let trouble = "";
let slowRequests = 0;

function showConnection() {
  retell(byId("offline"), trouble || (slowRequests > 0 ? "Waiting for the server…" : ""));
}

/** @param {string} words what is wrong with the connection; empty when all is well again */
export function reportTrouble(words) {
  trouble = words;
  showConnection();
}

/**
 * @template T
 * @param {Promise<T>} answer which somebody is waiting for
 * @returns {Promise<T>}
 */
export function tellIfSlow(answer) {
  let counted = 0;
  const timer = setTimeout(() => {
    counted = 1;
    slowRequests += 1;
    showConnection();
  }, SLOW_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    slowRequests -= counted;
    showConnection();
  });
}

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
