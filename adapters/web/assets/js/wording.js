/** The server's messages are written for programmers too. These are the words that people get. */

/** @import { Fault } from "./types.js" */
/**
 * @typedef {object} ProblemDocument
 * @property {string} [code]
 * @property {string} [detail]
 * @property {Fault[]} [errors]
 * @property {number} [retry_after] in seconds
 */

export const NO_ANSWER = "The server did not answer.";
export const WRONG_LINK =
  "Your link does not fit this seat, so you are watching. A link works once: if it is whole, ask for a new one.";
export const REPLACED_LINK =
  "The arbiter has replaced the link to your seat, so you are watching. Ask for the new link to play on.";

/** Refusals whose own words are of use only to a program. */
const REPLACED = new Map([
  ["stale_version", "The game changed just then. Please try again."],
  ["wrong_token", WRONG_LINK],
  ["missing_token", WRONG_LINK],
  ["missing_key", "This server needs a key. Enter one with the key button at the top of the page."],
  ["wrong_key", "The server does not know that key."],
  ["admin_only", "That needs an administrator’s key."],
  ["store_unavailable", "The server cannot reach its database just now."],
  ["internal_error", "Something went wrong on the server."],
]);

/** For when nothing is left of a message. */
const FALLBACKS = new Map([
  ["malformed_request", "This is not one position, as a FEN or as a list of pieces."],
  ["illegal_move", "That move cannot be played. Write it with English letters, as in Nf3."],
]);

/** A sentence that quotes JSON, or names a command, a flag or a route. */
const TECHNICAL = /\{"|\bcurl\b|[ `]--[a-z]| \/[a-z]/;

/**
 * @param {number} status 0 if no answer came
 * @param {ProblemDocument} problem
 * @returns {string}
 */
export function problemInWords(status, { code = "", detail, errors, retry_after }) {
  if (status === 429) return limitInWords(detail ?? "", retry_after);
  if (!detail) return status === 0 || status >= 502 ? NO_ANSWER : "The server refused that.";
  const fault = code === "malformed_request" ? errors?.[0] : undefined;
  const words = REPLACED.get(code) ?? plain(fault?.message ?? detail);
  if (!words) return FALLBACKS.get(code) ?? "The server refused that.";
  return fault ? faultInWords({ ...fault, message: words }) : words;
}

/**
 * @param {Fault} fault of a document that cannot be read
 * @returns {string} with the piece that it is about
 */
export function faultInWords({ message, pointer }) {
  const index = pointer?.match(/^\/pieces\/(\d+)/i)?.[1];
  return index ? `Piece ${Number(index) + 1}: ${plain(message)}` : plain(message);
}

/**
 * @param {string} detail
 * @param {number | undefined} seconds absent if a proxy refused
 * @returns {string}
 */
function limitInWords(detail, seconds) {
  const cause = plain(detail) || "The server has had too many requests.";
  return `${cause} The limit lifts by itself ${seconds ? `in ${duration(seconds)}` : "soon"}.`;
}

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

/**
 * @param {string} message
 * @returns {string} never empty, as a warning must not be lost
 */
export const warningInWords = (message) => plain(message) || asSentence(message);

/** @type {(message: string) => string} */
const plain = (message) =>
  message
    .replace(/,? (?:such as|as in) \{[^}]*\}/g, "")
    .replace(/; or [^.]* --[a-z][^.]*/g, "")
    .split(/(?<=[.?]) (?=[A-Z`])/)
    .filter((sentence) => !TECHNICAL.test(sentence))
    .map(asSentence)
    .join(" ");

/**
 * @param {string} text
 * @returns {string} with a capital and a full stop, and the names of fields as ordinary words
 */
function asSentence(text) {
  const words = text.replace(/`([^`]*)`/g, (_, name) => name.replaceAll("_", " "));
  // A square or a move, as in "e5 is empty", keeps its small letter.
  return words.replace(/^[a-z](?=[a-z]+\b)/, (first) => first.toUpperCase()).replace(/\w$/, "$&.");
}
