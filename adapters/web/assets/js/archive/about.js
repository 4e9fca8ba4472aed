/** What is said of one game or puzzle of a PGN. Every tag is isolated, as it may run from right to left. */

import { patternName } from "../analysis/verdict.js";
import { inWords, turnOf } from "../chess.js";
import { html } from "../dom.js";
import { counted, dotted, note, warningNotes } from "../parts.js";
import { resultInWords } from "../summary.js";
import { variantOf } from "../variants.js";

/** @import { ProblemDocument } from "../types.js" */
/** @import { PuzzleMark } from "./puzzle/marks.js" */
/** @import { Entry, Puzzle, ReadGame, Repair, Tags } from "./types.js" */

/** @type {(entry: Entry) => boolean} */
export const isMate = (entry) => "status" in entry && entry.status === "checkmate";

/** @type {(entry: Entry) => boolean} */
export const isFaulty = (entry) => "problem" in entry || entry.warnings.length > 0;

/** @type {(puzzle: Puzzle) => string} */
export const taskOf = ({ fen, mate_in }) => `${inWords(turnOf(fen))} mates in ${mate_in}`;

/**
 * @param {Entry} entry
 * @param {Repair} [repair] the one that has been chosen
 * @param {Entry} [found] the same game, as the filters left it
 * @returns {HTMLElement}
 */
export function aboutGame(entry, repair, found) {
  const title = html("strong", {}, `${entry.number}. `, ...players(entry.tags));
  const facts =
    "problem" in entry
      ? [html("p", { class: "problem" }, faultInWords(entry.problem))]
      : [
          openingOf(entry),
          outcome(entry, found && "ply" in found ? found.matched_ply : undefined),
          ...warningNotes(entry.warnings),
        ];
  return html(
    "div",
    { class: "about" },
    title,
    occasion(entry.tags),
    ...facts,
    repair ? note(`Mended: ${repair.message}`) : "",
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleMark | undefined} mark
 * @returns {HTMLElement}
 */
export function aboutPuzzle(puzzle, mark) {
  const badges = [
    mark === "solved" ? badge("Solved", "solved") : mark ? badge("Solution seen") : "",
    puzzle.missed ? badge("Missed in the game", "wrong") : "",
  ];
  return html(
    "div",
    { class: "about" },
    html("strong", {}, taskOf(puzzle)),
    html("p", { class: "occasion" }, ...players(puzzle.tags)),
    html("p", { class: "note" }, `Game ${puzzle.game}, move ${puzzle.fen.split(" ")[5]}`),
    html("div", { class: "badges" }, ...badges),
  );
}

/**
 * @param {Puzzle} puzzle
 * @returns {HTMLElement} its game, without the names of the mate, which would give it away
 */
export function aboutOrigin({ game, tags }) {
  const title = html("strong", {}, `From game ${game}: `, ...players(tags));
  return html("div", { class: "about" }, title, occasion(tags));
}

/**
 * @param {ReadGame} game
 * @returns {string[]} such as `Mate by knight` and `Smothered mate`
 */
export function mateNames(game) {
  if (!isMate(game)) return [];
  const pieces = (game.attackers ?? []).map(({ type }) => type).join(" and ");
  return [pieces ? `Mate by ${pieces}` : "Mate", ...(game.patterns ?? []).map(patternName)];
}

/**
 * @param {ReadGame} game
 * @param {number | undefined} matched the ply of the position that a filter asked for
 * @returns {HTMLElement}
 */
function outcome(game, matched) {
  const { result, status, variant, ply } = game;
  const ended = !["active", "check", "checkmate"].includes(status);
  return html(
    "div",
    { class: "badges" },
    badge(result === "*" ? "No result" : resultInWords(result)),
    ...mateNames(game).map((name, index) => badge(name, index === 0 ? "mate" : "")),
    ended ? badge((status === "variant_end" && variantOf(game).ending) || inWords(status)) : "",
    variant === "standard" ? "" : badge(variantOf(game).title),
    matched === undefined ? "" : badge(`Found at ply ${matched}`),
    html("span", { class: "note" }, counted(Math.ceil(ply / 2), "move")),
  );
}

/** @type {(game: ReadGame) => HTMLElement | string} */
const openingOf = ({ opening }) =>
  opening
    ? html("p", { class: "note opening", title: opening.name }, `${opening.eco} ${opening.name}`)
    : "";

/** @type {(problem: ProblemDocument) => string} */
function faultInWords({ line, reason, detail, cause = detail }) {
  const advice =
    reason === "unreadable" ? " If the file has other piece letters, choose them in the form." : "";
  return `Line ${line}: ${cause}${advice}`;
}

/** @type {(words: string, tone?: string) => HTMLElement} */
const badge = (words, tone = "") => html("span", { class: `badge ${tone}` }, words);

/** @type {(value?: string) => string} without PGN's marks for unknown, as in `1858.??.??` */
const known = (value = "") => value.trim().replace(/^[-?]$|^\?{4}.*|(\.\?\?){1,2}$/, "");

/** @type {(tags: Tags) => (string | HTMLElement)[]} */
const players = (tags) => [
  html("bdi", {}, known(tags.White) || "White"),
  " – ",
  html("bdi", {}, known(tags.Black) || "Black"),
];

/**
 * @param {Tags} tags
 * @returns {HTMLElement | string}
 */
function occasion(tags) {
  const round = known(tags.Round) && `Round ${tags.Round}`;
  const facts = [known(tags.Event), known(tags.Site), known(tags.Date), round].filter(Boolean);
  const parts = dotted(facts);
  return parts.length > 0 ? html("p", { class: "note occasion" }, ...parts) : "";
}
