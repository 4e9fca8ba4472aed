/** Asking the visitor something. A question closes by itself once its answer is no longer wanted. */

import { byId, find } from "./dom.js";

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} the value of the button that closed it; empty if it was dismissed
 */
export function ask(id, signal) {
  const dialog = find(id, HTMLDialogElement);
  const answered = new AbortController();
  dialog.returnValue = "";
  dialog.querySelector("form")?.reset();
  dialog.showModal();
  return new Promise((resolve) => {
    /** @param {string} answer */
    function settle(answer) {
      answered.abort();
      dialog.close(answer);
      resolve(answer);
    }
    const options = { signal: answered.signal };
    signal?.addEventListener("abort", () => settle(""), options);
    // The news that it closed for an earlier question may come after it has opened for this one.
    dialog.addEventListener("close", () => dialog.open || settle(dialog.returnValue), options);
  });
}

/**
 * @param {{ title: string, words?: string, yes: string, no?: string }} question
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
export async function confirm({ title, words = "", yes, no = "Cancel" }, signal) {
  byId("confirmation-title").textContent = title;
  byId("confirmation-words").textContent = words;
  byId("confirm").textContent = yes;
  byId("deny").textContent = no;
  return (await ask("confirmation", signal)) !== "";
}

/** These do not submit, so that Enter in a field means the dialog's other button. */
export function startDialogs() {
  for (const cancel of document.querySelectorAll("[data-cancels]"))
    cancel.addEventListener("click", () => cancel.closest("dialog")?.close(""));
}
