/** What Judge is about: a position, and the text that it came from as the server has read it. */

import { Problem } from "../http.js";
import { piecesIn, variantOf } from "../variants.js";
import { warningInWords } from "../wording.js";
import { EMPTY, hiddenRights, readFen, writeFen } from "./setup.js";

/** @import { Contents, Reading } from "../types.js" */
/** @import { Setup } from "./setup.js" */

/**
 * @typedef {object} Subject
 * @property {Setup} setup what the board shows
 * @property {string} text what the box shows
 * @property {boolean} isPlain whether the text is just the setup's FEN
 * @property {Contents | Problem} [contents] of any other text, once the server has answered
 * @property {number} index which of its questions is chosen
 * @property {string} [remark] what was lost on the way here
 */

/** The faults of a piece that has no square of its own. */
const STRAYS = ["square_off_board", "square_occupied_twice"];

/** @type {(setup: Setup, remark?: string) => Subject} */
export const ofSetup = (setup, remark) => ({
  setup,
  text: writeFen(setup),
  isPlain: true,
  index: 0,
  remark,
});

/**
 * @param {string} text
 * @param {Setup} meanwhile what the board shows until the server has read it
 * @returns {Subject}
 */
export function ofText(text, meanwhile = EMPTY) {
  const setup = text.trim() ? readFen(text.trim()) : EMPTY;
  return { setup: setup ?? meanwhile, text, isPlain: setup !== undefined, index: 0 };
}

/** @type {(subject: Subject) => boolean} */
export const isUnread = ({ isPlain, contents }) => !isPlain && !contents;

/** @type {(subject: Subject) => (Reading | Problem)[]} */
export const questionsOf = ({ contents }) =>
  contents instanceof Problem ? [contents] : (contents?.questions ?? []);

/** @type {(subject: Subject) => Reading | Problem | undefined} */
export const questionOf = (subject) => questionsOf(subject)[subject.index];

/** @type {(subject: Subject) => Reading | undefined} */
export function readingOf(subject) {
  const question = questionOf(subject);
  return question instanceof Problem ? undefined : question;
}

/** @type {(subject: Subject, contents: Contents | Problem, index: number) => Subject} */
export function asRead(subject, contents, index) {
  const next = { ...subject, contents, index };
  const question = questionOf(next);
  const fen = question instanceof Problem ? question.document.fen : question?.final_fen;
  const setup = readFen(fen ?? "") ?? { ...EMPTY, pieces: piecesIn(fen ?? "") };
  const { fen: written = "", moves = [], stipulation } = readingOf(next) ?? {};
  const hasNoTurn = written && !written.includes(" ") && moves.length === 0 && !stipulation;
  return { ...next, setup: hasNoTurn ? { ...setup, turn: undefined } : setup };
}

/** @type {(subject: Subject) => boolean} whether the setup is all of the position */
export function isWhole(subject) {
  const question = questionOf(subject);
  if (!(question instanceof Problem)) return subject.isPlain || question?.variant === "standard";
  return (
    Boolean(question.document.fen) && !question.errors.some(({ code }) => STRAYS.includes(code))
  );
}

/** @type {(subject: Subject) => { fen: string, variant?: string } | undefined} nothing if it is no position */
export function boardOf(subject) {
  if (subject.isPlain && subject.text.trim()) return { fen: subject.text.trim() };
  if (isWhole(subject)) return { fen: writeFen(subject.setup) };
  const reading = readingOf(subject);
  return reading && { fen: reading.final_fen, variant: reading.variant };
}

/**
 * A text of one question goes whole, so that each of its faults is reported and counted.
 * @type {(subject: Subject) => string}
 */
export const documentOf = (subject) =>
  subject.isPlain || questionsOf(subject).length > 1
    ? JSON.stringify(boardOf(subject) ?? { id: `${subject.index}` })
    : subject.text;

/** @type {(subject: Subject) => string} what the board does not show, in words */
export function remarksOn(subject) {
  const [question, reading] = [questionOf(subject), readingOf(subject)];
  if (question instanceof Problem && !isWhole(subject))
    return question.document.fen
      ? "The board cannot show all of these pieces. Judge to see what is wrong."
      : `The board cannot show this text. ${question.message}`;
  const { warnings = [], moves = [], variant = "standard" } = reading ?? {};
  const remarks = [
    subject.remark,
    reading?.twin && `This is the twin ${reading.twin}).`,
    variant !== "standard" && `This is a position of ${variantOf({ variant }).title}.`,
    moves.length > 0 && "The board shows the position after the text’s moves.",
    ...warnings.filter(({ code }) => code !== "turn_assumed").map(warningInWords),
    ...hiddenRights(subject.setup),
  ];
  return remarks.filter(Boolean).join(" ");
}
