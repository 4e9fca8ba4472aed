/** The requests that Judge's state asks for. Only its Judge button leads to the detector. */

import { fragment, rewriteAddress } from "../address.js";
import { analysisTasks } from "../analysis/panel.js";
import * as api from "../api.js";
import { handOver, holdsGames, readOpening } from "../arrivals.js";
import { tellIfSlow } from "../notices.js";
import { queryOf } from "./address.js";
import { writeFen } from "./setup.js";
import { documentOf, isUnread } from "./subject.js";

/** @import { Arrival } from "../arrivals.js" */
/** @import { State, View } from "./types.js" */

/** The server's limit on a board. */
const MAX_BYTES = 256 * 1024;
const TOO_LARGE = `is too large for a board: the limit is ${MAX_BYTES / 1024} KiB.`;
const EMPTY_TEXT = { code: "malformed_request", detail: "It holds no position." };
/** The pause in typing after which the text is read. */
const TYPING_MS = 200;

/** @type {(state: State) => import("../state.types.js").Tasks<State, typeof import("./actions.js")>} */
export function tasks(state) {
  const { subject, arrival, verdicts } = state;
  const address = isUnread(subject) ? location.hash : fragment("judge", queryOf(state));
  // A reload keeps a text that the address does not hold, and the verdict, which would count again.
  const answer = verdicts.get(documentOf(subject));
  const verdict =
    answer instanceof api.Problem
      ? { fault: { ...answer.document, status: answer.status } }
      : { answer };
  const kept = {
    text: subject.isPlain && subject.text === writeFen(subject.setup) ? undefined : subject.text,
    document: documentOf(subject),
    ...verdict,
  };
  return {
    ...analysisTasks(state),
    address: [JSON.stringify([address, kept]), () => rewriteAddress(address, kept)],
    reading: isUnread(subject) && [subject, read],
    arrival: arrival && [arrival, (view) => open(view, arrival)],
  };
}

/** @param {View} view */
async function read({ state: { subject, isTyping }, act, signal }) {
  if (subject.text.length > MAX_BYTES)
    return act.read(new api.Problem(413, { detail: `It ${TOO_LARGE}` }));
  if (isTyping) await api.pause(TYPING_MS);
  const contents = await tellIfSlow(api.read(subject.text, signal)).catch(api.asProblem);
  const isEmpty = !(contents instanceof api.Problem) && contents.questions.length === 0;
  act.read(isEmpty ? new api.Problem(400, EMPTY_TEXT) : contents);
}

/** @type {(view: View, arrival: Arrival) => Promise<void>} */
async function open({ act, signal }, arrival) {
  const { name, bytes } = arrival;
  if (bytes.size === 0) return act.refused(`${name} is empty.`);
  const isLarge = bytes.size > MAX_BYTES;
  const reading =
    isLarge || /\.pgn/i.test(name) ? readOpening(arrival, signal) : api.read(bytes, signal);
  const contents = await tellIfSlow(reading).catch(api.asProblem);
  if (!(contents instanceof api.Problem) && holdsGames(contents) && !signal.aborted) {
    act.refused(undefined);
    return handOver("pgn", arrival);
  }
  if (isLarge) return act.refused(`${name} ${TOO_LARGE}`);
  if (contents instanceof api.Problem)
    return act.refused(`${name} was not opened. ${contents.message}`);
  if (!contents.format || contents.questions.length === 0)
    return act.refused(`${name} holds no position.`);
  act.opened(await textOf(bytes), contents);
}

/** @type {(bytes: Blob) => Promise<string>} unlike `Blob.text`, this honours a byte order mark */
const textOf = (bytes) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => resolve(`${reader.result ?? ""}`));
    reader.readAsText(bytes);
  });
