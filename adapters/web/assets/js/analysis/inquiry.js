/**
 * Asking the solver, in rounds of more and more time, so that a mate is shown as soon as it is
 * found and one side's long search does not hide the other's short mate.
 */

import * as api from "../api.js";
import { turnOf } from "../chess.js";

/** @import { Question, Solution } from "../types.js" */
/** @import { Finding, Inquiry } from "./types.js" */

/** A round for any mate finds a long one far sooner than the search for the shortest does. */
const ROUNDS = [
  { seconds: 0.3 },
  { seconds: 2, isForAnyMate: true },
  { seconds: 10 },
  { seconds: 2, isForAnyMate: true, needsProof: true },
];

/** @type {(finding: Finding | undefined) => boolean} */
export const hasMate = (finding) => typeof finding?.solution?.mate_in === "number";

/**
 * @param {Inquiry} inquiry
 * @param {(findings: Finding[]) => void} tell
 * @param {AbortSignal} signal
 */
export async function inquire({ board, question, isOpen }, tell, signal) {
  /** @type {(Finding & { board: object })[]} */
  const sides = [{ board }];
  /** Those with a mate come first, in the order in which they were found. */
  let listed = sides.slice(0, 0);
  for (const round of ROUNDS) {
    for (const side of sides) {
      const asked =
        side === sides[0] || !hasMate(sides[0]) ? questionFor(side, question, round) : undefined;
      if (!asked) continue;
      const answer = await api
        .solve(side.board, { ...asked, seconds: round.seconds }, signal)
        .catch(api.asProblem);
      if (signal.aborted) return;
      if (answer instanceof api.Problem) side.fault = answer;
      else side.solution = better(side.solution, answer);

      // The server begins with the side in check, or else with White.
      if (isOpen && sides.length === 1 && side.solution && turnOf(side.solution.fen) === "white")
        sides.push({ board: { ...board, fen: `${board.fen} b` } });
      const told = sides.filter((one) => isWorthTelling(one, sides));
      listed = [...new Set([...listed.filter(hasMate), ...told.filter(hasMate), ...told])];
      tell(listed.map(({ solution, fault }) => ({ solution, fault })));
    }
  }
}

/**
 * Black cannot begin while White is in check, and need not once White is known to mate.
 * @type {(side: Finding, sides: Finding[]) => boolean}
 */
function isWorthTelling(side, [first]) {
  if (side === first || hasMate(side)) return true;
  return (
    !hasMate(first) && Boolean(side.solution ?? side.fault) && side.fault?.code !== "invalid_board"
  );
}

/**
 * @param {Finding} finding
 * @param {Question} question
 * @param {{ isForAnyMate?: boolean, needsProof?: boolean }} round
 * @returns {Question | undefined} nothing if the round has no more to tell of this side
 */
function questionFor({ solution, fault }, question, { isForAnyMate, needsProof }) {
  if (fault) return undefined;
  if (!solution) return question;
  const { mate_in: length, mate_within: proven, keys_complete, tree_complete } = solution;
  const isSettled =
    (question.any ? solution.result !== "undecided" : keys_complete) && tree_complete !== false;
  if (isSettled) return undefined;
  if (!isForAnyMate) return question;
  const isDirect = !question.any && /^(#\d|$)/.test(question.stipulation ?? "");
  const lacksLine =
    proven === undefined ? length === null && !needsProof : proven < (length ?? Infinity);
  return isDirect && lacksLine
    ? { max_moves: proven ?? question.max_moves, any: true, knight: question.knight }
    : undefined;
}

/** @type {(before: Solution | undefined, now: Solution) => Solution} all that the two have proven */
function better(before, now) {
  if (!before) return now;
  const kept = now.mate_in === null && before.mate_in !== null ? before : now;
  const proofs = [before, now].flatMap(({ mate_in, mate_within }) => mate_in ?? mate_within ?? []);
  const within =
    proofs.length > 0 ? Math.min(...proofs, before.mate_within ?? Infinity) : undefined;
  const ruledOut = Math.max(before.no_mate_within, now.no_mate_within);
  const isAny = kept.shortest !== undefined;
  return {
    ...kept,
    max_moves: before.max_moves,
    no_mate_within: ruledOut,
    mate_within: within,
    shortest: isAny ? kept.mate_in === ruledOut + 1 : undefined,
  };
}
