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
