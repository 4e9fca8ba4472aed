/** The solver's form: what it asks for, and how a stipulation or an address fills it in. */

/** @import { Question } from "../types.js" */
/** @typedef {{ kind: string, moves: string, isWhole: boolean }} Goal `kind` is `any`, or as in `h#` */

/** The longest mate that the search for the shortest takes. */
const LONGEST = 20;

/** @type {Goal} */
export const USUAL_GOAL = { kind: "#", moves: "3", isWhole: false };

/** @type {(goal: Goal) => number} */
export const mostMoves = ({ kind }) => (kind === "any" ? 100 : LONGEST);

/** @type {(goal: Goal) => string} */
export const stipulationOf = ({ kind, moves }) => (kind === "any" ? "#" : kind) + moves;

/** @type {(goal: Goal, stipulation: string | null) => Goal} */
export function withStipulation(goal, stipulation) {
  const [, kind, moves] = /^(#-?|[hs]#)(\d{1,3}(?:\.5)?)$/.exec(stipulation ?? "") ?? [];
  if (!kind || !moves) return goal;
  return { ...goal, kind: kind === "#" && Number(moves) > LONGEST ? "any" : kind, moves };
}

/**
 * @param {Goal} goal
 * @param {boolean} isStated a direct mate needs its stipulation only to be told of its flaws
 * @returns {Question}
 */
export function questionFor(goal, isStated) {
  const { kind, moves, isWhole } = goal;
  const tree = isWhole || kind === "h#";
  if (kind === "any") return { max_moves: Number(moves), any: true, tree };
  const stipulation = kind !== "#" || isStated ? stipulationOf(goal) : undefined;
  return { max_moves: Math.ceil(Number(moves)), stipulation, tree };
}

/** @type {(goal: Goal) => Record<string, string>} */
export const goalQuery = (goal) => ({
  stipulation: stipulationOf(goal),
  ...(goal.kind === "any" && { any: "true" }),
  ...(goal.isWhole && { tree: "true" }),
});

/** @type {(query: URLSearchParams) => Goal} */
export function goalIn(query) {
  const goal = withStipulation(
    { ...USUAL_GOAL, isWhole: query.has("tree") },
    query.get("stipulation"),
  );
  return query.has("any") ? { ...goal, kind: "any" } : goal;
}
