/**
 * Runs a call into the module, which throws bare text, and throws an `Error` in its place.
 * @template T
 * @param {() => T} call
 * @param {(text: string) => Error} toError
 */
export function guarded(call, toError = (text) => new Error(text)) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? toError(thrown) : thrown;
  }
}

/** A game that cannot be replayed. */
export class PgnError extends Error {
  /**
   * @param {string} message
   * @param {string | null} fen
   * @param {number | null} ply
   */
  constructor(message, fen, ply) {
    super(message);
    /** The position at the fault, unless that is in the tags. */
    this.fen = fen;
    /** The place of the move that was due there, counted from 1. */
    this.ply = ply;
  }
}
