/** Seeing a request past the server's guards: its key, and its limit on requests. */

import { asProblem, exchange, Problem } from "./http.js";
import { askForKey, dropKey, heldKey } from "./key.js";
import { reportTrouble, tellIfSlow } from "./notices.js";

/** A limit that lifts this soon is waited out, a few times, before anybody is told of it. */
const [SHORT_WAIT_MS, MOST_WAITS] = [2000, 3];
const RETRY_MS = 2000;

/**
 * @typedef {import("./http.js").Options & { quiet?: boolean }} Options
 * A quiet request never asks the visitor for a key.
 */

/**
 * A view that polls does so under one signal, and so takes the first no for an answer.
 * @type {WeakSet<AbortSignal>}
 */
const declined = new WeakSet();

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Repeats a request for as long as the server is away or busy.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {AbortSignal} signal
 * @returns {Promise<T | Problem>} at once, whatever it is, if the signal has been aborted
 */
export async function untilAnswered(ask, signal) {
  for (;;) {
    const answer = await tellIfSlow(ask()).catch(asProblem);
    const isAway = answer instanceof Problem && (answer.isPassing || answer.waitMs > 0);
    if (!isAway || signal.aborted) return answer;
    reportTrouble(answer.whileRetrying, signal);
    await pause(Math.max(RETRY_MS, answer.waitMs));
    reportTrouble("", signal);
  }
}

/**
 * A guard refuses before anything is done, so even a POST can be sent again.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Response>} only one that tells of success
 */
export async function respond(path, options = {}) {
  let waits = 0;
  for (;;) {
    const key = heldKey();
    const answer = await exchange(path, key, options);
    if (!(answer instanceof Problem)) return answer;
    if (key && answer.code === "wrong_key") dropKey(key);
    else if (!key && answer.code === "missing_key" && (await gotKey(options))) continue;
    else if (answer.waitMs && answer.waitMs <= SHORT_WAIT_MS && waits++ < MOST_WAITS)
      await pause(answer.waitMs);
    else throw answer;
  }
}

/**
 * @param {Options} options
 * @returns {Promise<boolean>}
 */
async function gotKey({ quiet, signal }) {
  if (heldKey()) return true;
  if (quiet || signal?.aborted || (signal && declined.has(signal))) return false;
  const given = await askForKey();
  if (!given && signal) declined.add(signal);
  return given;
}

/**
 * @template T
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function request(path, options) {
  const response = await respond(path, options);
  return response.json().catch(() => Promise.reject(new Problem(0)));
}

/**
 * A link cannot carry a key, so the page fetches the file and links to its own copy.
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<string>} the copy's address
 */
export async function localCopy(path, options) {
  const response = await respond(path, options);
  return URL.createObjectURL(await response.blob().catch(() => Promise.reject(new Problem(0))));
}
