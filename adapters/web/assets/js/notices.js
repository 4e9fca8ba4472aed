/** Short messages: shown for a moment, or only spoken. */

import { byId, retell } from "./dom.js";

/** How long the server may take before people are told that the page is waiting for it. */
const SLOW_MS = 2000;

let toastTimer = 0;
let slowRequests = 0;
/** What each task has to say of the connection. @type {Map<AbortSignal, string>} */
const troubles = new Map();

function showConnection() {
  const trouble = [...troubles.values()].find(Boolean);
  retell(byId("offline"), trouble ?? (slowRequests > 0 ? "Waiting for the server…" : ""));
}

/**
 * @param {string} words what is wrong with the connection; empty when all is well again
 * @param {AbortSignal} signal that of the task which found it, and with which the words go
 */
export function reportTrouble(words, signal) {
  if (signal.aborted) return;
  if (!troubles.has(signal))
    signal.addEventListener("abort", () => troubles.delete(signal) && showConnection());
  troubles.set(signal, words);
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
  retell(byId("announcer"), message);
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
