/**
 * The words for what the server refuses or warns of. Its own are shown as they are, or else the
 * page has others for that code. No sentence of the server's is ever edited.
 */

/** @import { Fault, Notice, ProblemDocument } from "./types.js" */

const NO_ANSWER = "The server did not answer.";
export const WRONG_LINK =
  "Your link does not fit a seat, so you are watching. A link works once: if it is whole, ask for a new one.";
export const REPLACED_LINK =
  "The link to your seat has been replaced, so you are watching. Ask for the new link to play on.";

/** By `code`: those whose own words are of use only to a program. */
const REFUSALS = new Map([
  ["stale_version", "The game changed just then. Please try again."],
  ["wrong_token", "This browser no longer has the right to do that."],
  ["missing_token", "This browser no longer has the right to do that."],
  ["missing_key", "This server needs a key. Enter one with the key button at the top of the page."],
  ["wrong_key", "The server does not know that key."],
  ["admin_only", "That needs an administrator’s key."],
  ["store_unavailable", "The server cannot reach its database just now."],
  ["internal_error", "Something went wrong on the server."],
]);

/** By `reason`: what can be done about it on the page. */
const REMEDIES = new Map([
  ["too_many_games", "Under “Your games”, remove one that has not begun, or open one and end it."],
]);

/** By `code`. */
const WARNINGS = new Map([
  ["not_utf8", "This text is not in UTF-8, so its names may be garbled."],
  ["moves_end_game", "The text’s moves were played first, and they end the game."],
]);

/**
 * @param {number} status 0 if no answer came
 * @param {ProblemDocument} problem
 * @returns {string}
 */
export function problemInWords(status, problem) {
  const { code = "", reason = "", detail, cause = detail, errors = [], retry_after } = problem;
  const remedy = REMEDIES.get(reason);
  if (status === 429) {
    const wait = `The limit lifts by itself ${retry_after ? `in ${duration(retry_after)}` : "soon"}.`;
    return `${cause ?? "The server has had too many requests."} ${remedy ?? wait}`;
  }
  if (!cause) return status === 0 || status >= 502 ? NO_ANSWER : "The server refused that.";
  const [fault] = code === "malformed_request" ? errors : [];
  return REFUSALS.get(code) ?? (fault ? faultInWords(fault) : cause);
}

/**
 * @param {Fault} fault of a document that cannot be read
 * @returns {string} with the piece that it is about
 */
export function faultInWords({ message, pointer }) {
  const index = pointer?.match(/^\/pieces\/(\d+)/i)?.[1];
  return index ? `Piece ${Number(index) + 1}: ${message}` : message;
}

/** @type {(warning: Notice) => string} */
export const warningInWords = ({ code, message }) => WARNINGS.get(code) ?? message;

/**
 * @param {number} seconds
 * @returns {string} rounded up, so that nobody comes back too early
 */
function duration(seconds) {
  const [size, unit] =
    seconds > 7200 ? [3600, "hour"] : seconds > 120 ? [60, "minute"] : [1, "second"];
  const count = Math.ceil(seconds / size);
  return count.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}
