/** Having the server read a PGN, and going on to it. */

import { go, rewriteAddress } from "../../address.js";
import * as api from "../../api.js";
import { randomText } from "../../random.js";
import { canBeOpened, MAX_BYTES, readArchive } from "../archive.js";
import { stampOf } from "../selection.js";
import { shelve } from "../shelf.js";

/** @import { Arrival } from "../../arrivals.js" */
/** @import { Source } from "../types.js" */
/** @import { View } from "./view.js" */

/** @type {(bytes: number) => string} rounded up, so that it never seems to be within the limit */
const mebibytes = (bytes) => (Math.ceil((bytes * 10) / 2 ** 20) / 10).toLocaleString("en");

const LIMITS = `The page opens up to ${mebibytes(MAX_BYTES)} MiB and 10,000 games. For more, run checkmate pgn FILE or checkmate puzzles FILE.`;

/** @type {(arrival: Arrival) => Source} */
export const sourceOf = ({ name, bytes, pasted, isHandedOver }) => ({
  id: randomText(),
  name,
  bytes,
  isPasted: pasted !== undefined,
  isHandedOver,
});

/** @type {(view: View, given: Source) => Promise<void>} one that is refused leaves the last one open */
export async function open({ state, act, signal }, given) {
  const { name, bytes } = given;
  if (bytes.size > MAX_BYTES)
    return act.notOpened(`${name} has ${mebibytes(bytes.size)} MiB. ${LIMITS}`);
  // A copy, since a file that is saved again on the disk can no longer be read.
  const copy = await bytes.arrayBuffer().catch(() => undefined);
  if (!copy?.byteLength)
    return act.notOpened(`${name} ${copy ? "is empty" : "could not be read"}.`);
  const isRestored = given === state.restoring;
  const source = { ...given, bytes: new Blob([copy]) };
  const archive = await readArchive(source, signal).catch(api.asProblem);
  if (signal.aborted) return;
  if (archive instanceof api.Problem) {
    if (archive.status === 413)
      return act.notOpened(`${name} is too large for the server. ${LIMITS}`);
    return act.notOpened(
      `${name} was not opened. ${archive.message}`,
      isRestored ? given : source,
      archive.mayRetry,
    );
  }
  shelve(archive);
  if (isRestored) return go(location.hash);
  // A list of one game would only be in the way, unless its letters or its encoding may be wrong.
  const [first, second] = archive.entries;
  const isAlone = first && !second && canBeOpened(first) && archive.warnings.length === 0;
  const mayBeMisread = first && "problem" in first && first.problem.reason === "unreadable";
  const address = isAlone && !mayBeMisread ? "#/pgn?game=1" : "#/pgn";
  // Back should lead to what was there before, and not to this same file.
  const isOnTheWay =
    source.isHandedOver || [undefined, source.id].includes(state.archive?.source.id);
  if (isOnTheWay) rewriteAddress(address, stampOf(archive));
  go(address, isOnTheWay ? undefined : stampOf(archive));
}
