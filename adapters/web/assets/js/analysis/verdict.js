/** A verdict or a refusal, as words for the panel and marks for the board. */

import { describe, inWords, kingSquares, opposite, squareOf } from "../chess.js";
import { html } from "../dom.js";
import { headline, warningNotes } from "../parts.js";
import { faultInWords } from "../wording.js";

/** @import { Problem } from "../api.js" */
/** @import { Explanation, Pieces, Verdict } from "../types.js" */
/** @import { Highlights } from "../board/types.js" */
/** @import { Mark } from "../board/marks.js" */
/** @typedef {{ tone: string, message: string, marks: Mark[] }} Reason */
/** @typedef {{ content: HTMLElement[], highlights: Highlights, marks: Mark[], reasons: Reason[] }} Presentation */

/** Names that are not simply the pattern's code followed by "mate". */
const PATTERNS = new Map([
  ["back_rank", "Back-rank mate"],
  ["swallows_tail", "Swallow’s tail mate"],
  ["vukovic", "Vuković mate"],
  ["double_check", "Double check"],
  ...["anastasia", "boden", "morphy", "pillsbury", "damiano", "greco"].map(
    (name) => /** @type {const} */ ([name, `${inWords(name)}’s mate`]),
  ),
]);

/** @type {(code: string) => string} */
export const patternName = (code) => PATTERNS.get(code) ?? `${inWords(code)} mate`;

/**
 * @param {Verdict} verdict
 * @param {Pieces} pieces
 * @returns {Presentation}
 */
export function presentVerdict(verdict, pieces) {
  const { explanation, attackers, status } = verdict;
  const reasons = explanation ? reasonsOf(verdict, explanation, pieces) : [];
  // The sentences that belong to no mark, such as that no other piece can help.
  const told = [explanation?.summary, ...reasons.map((reason) => reason.message)];
  for (const message of explanation?.sentences ?? []) {
    if (!told.includes(message)) reasons.push({ tone: "blocked", message, marks: [] });
  }
  const title = { active: "No checkmate", check: "Check, but not mate" }[status] ?? inWords(status);
  const patterns = (explanation?.patterns ?? []).map((code) =>
    html("li", { class: "badge" }, patternName(code)),
  );
  const lists = [
    html("ul", { class: "patterns", "aria-label": "The mate’s names" }, ...patterns),
    html("ul", { class: "reasons" }, ...reasons.map(reasonItem)),
  ];
  return {
    content: [
      headline(title, explanation?.summary ?? "", attackers[0]),
      ...lists.filter((list) => list.hasChildNodes()),
      ...warningNotes(verdict.warnings),
    ],
    highlights: { check: attackers.flatMap(({ color }) => kingSquares(pieces, opposite(color))) },
    reasons,
    marks: [...new Set(reasons.flatMap((reason) => reason.marks))],
  };
}

/**
 * @param {Problem} problem
 * @returns {Presentation}
 */
export function presentProblem({ code, message, errors, isPassing, status }) {
  const title = code === "malformed_request" ? "This cannot be read" : "Refused";
  const isInvalid = code === "invalid_board";
  const faults = errors.map((fault) =>
    html("li", { class: "fault" }, isInvalid ? fault.message : faultInWords(fault)),
  );
  const count = faults.length === 1 ? "It has one fault." : `It has ${faults.length} faults.`;
  return {
    content:
      faults.length > (isInvalid ? 0 : 1)
        ? [
            headline(isInvalid ? "Invalid board" : title, count),
            html("ul", { class: "reasons" }, ...faults),
          ]
        : [headline(isPassing || status >= 500 ? "No answer" : title, message)],
    highlights: { fault: errors.flatMap((fault) => fault.squares ?? []) },
    marks: [],
    reasons: [],
  };
}

/**
 * @param {Verdict} verdict
 * @param {Explanation} explanation
 * @param {Pieces} pieces
 * @returns {Reason[]}
 */
function reasonsOf({ attackers }, { king, flights, defences, escapes, stuck = [] }, pieces) {
  if (!king) return [];
  const target = squareOf(king);
  const checkers = attackers.map(squareOf);

  // Reasons share a mark where they would draw the same one.
  /** @type {Map<string, Mark>} */
  const drawn = new Map();
  /** @type {(kind: Mark["kind"], to: string, from?: string) => Mark} */
  const mark = (kind, to, from) => {
    const key = `${kind} ${from} ${to}`;
    const shared = drawn.get(key) ?? { kind, from, to };
    drawn.set(key, shared);
    return shared;
  };

  return [
    ...attackers.map((piece) => ({
      tone: "attack",
      message: `The ${describe(piece)} on ${squareOf(piece)} gives check.`,
      marks: [
        mark("attack", kingSquares(pieces, opposite(piece.color))[0] ?? target, squareOf(piece)),
      ],
    })),
    ...escapes.map(({ message, from, to }) => ({
      tone: "escape",
      message,
      marks: [mark("escape", to, from)],
    })),
    ...flights.map(({ square, reason, by, message }) => {
      if (reason === "occupied")
        return { tone: "blocked", message, marks: [mark("blocked", square)] };
      // A piece that gives check has its arrow already.
      const guards = by.map(squareOf);
      const guard = guards.some((at) => checkers.includes(at)) ? [] : guards.slice(0, 1);
      const marks = [...guard.map((from) => mark("guard", square, from)), mark("closed", square)];
      return { tone: guard.length ? "guard" : "closed", message, marks };
    }),
    ...[...defences, ...stuck].map(({ reason, by, message }) => {
      const kind = reason === "double_check" ? "attack" : "pin";
      return {
        tone: by.length > 0 ? kind : "blocked",
        message,
        marks: by.map((piece) => mark(kind, target, squareOf(piece))),
      };
    }),
  ];
}

/** @type {(reason: Reason, index: number) => HTMLElement} */
const reasonItem = ({ tone, message }, index) =>
  html("li", { class: tone, tabindex: 0, "data-reason": index }, message);
