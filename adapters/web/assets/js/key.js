/** The key to a server that wants one: keeping it, and the dialog that asks for it. */

import { whileBusy } from "./controls.js";
import { ask } from "./dialogs.js";
import { byId, find, onClicks, onSubmit } from "./dom.js";
import { exchange, Problem } from "./http.js";
import { toast } from "./notices.js";
import { onChange, recall, remember } from "./storage.js";

/** What a header can carry. */
const KEY_TEXT = /^[ -~]{1,512}$/;

const dialog = find("key-dialog", HTMLDialogElement);
const field = find("key-text", HTMLInputElement);

/** Requests that are refused together share one question. @type {Promise<boolean> | undefined} */
let question;
let wasRefused = false;

/** @returns {string | undefined} */
export function heldKey() {
  const key = recall("key");
  return typeof key === "string" && KEY_TEXT.test(key) ? key : undefined;
}

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export const onKeyChange = (listener, signal) => onChange("key", listener, signal);

/** @param {string} refused another tab may have saved a better key meanwhile, which stays */
export function dropKey(refused) {
  if (heldKey() !== refused) return;
  wasRefused = true;
  toast("The server no longer takes your key, so it has been forgotten.");
  remember("key", null);
}

/** @returns {Promise<boolean>} whether the visitor gave a key that the server takes */
export function askForKey() {
  return openDialog(
    wasRefused ? "The server no longer takes the key that you had." : "This server needs a key.",
  );
}

/**
 * @param {string} why
 * @returns {Promise<boolean>}
 */
function openDialog(why) {
  if (question) return question;
  byId("key-reason").textContent = why;
  byId("key-fault").replaceChildren();
  byId("forget-key").hidden = !heldKey();
  question = ask("key-dialog").then((answer) => {
    question = undefined;
    field.value = "";
    return answer === "kept";
  });
  return question;
}

/** The key is tried first, so that a slip does not take the place of one that works. */
async function tryKey() {
  const key = field.value.trim();
  byId("key-fault").replaceChildren();
  if (!KEY_TEXT.test(key))
    return refuse("A key is up to 512 plain letters, digits and signs. Copy it again.");
  const answer = await exchange("key", key);
  if (!dialog.open) return;
  // A key that is over its limit is still a key.
  if (answer instanceof Problem && answer.code !== "rate_limited") return refuse(answer.message);
  change(key, "Key saved");
}

/** @param {string} words */
function refuse(words) {
  byId("key-fault").textContent = words;
  field.select();
}

/**
 * @param {string | null} key
 * @param {string} news
 */
function change(key, news) {
  wasRefused = false;
  remember("key", key);
  if (!key) dialog.close("");
  toast(news);
}

function showButton() {
  const held = heldKey() !== undefined;
  byId("key").classList.toggle("held", held);
  byId("key").title = byId("key").ariaLabel = held ? "Change or forget your key" : "Enter a key";
}

export function startKey() {
  showButton();
  onChange("key", () => {
    showButton();
    // It may have been given in another tab.
    if (heldKey()) dialog.close("kept");
  });
  onClicks({
    key: () =>
      openDialog(heldKey() ? "A new key takes the place of yours." : "Some servers need a key."),
    "forget-key": () => change(null, "Key forgotten"),
  });
  onSubmit("key-form", () => whileBusy(byId("keep-key"), tryKey));
}
