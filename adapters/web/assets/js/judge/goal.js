/** The solver's form: what it asks for, and how a stipulation or an address fills it in. */

/** @import { Question } from "../types.js" */
/** @typedef {{ kind: string, moves: string, isWhole: boolean, hasSpringer?: boolean }} Goal `kind` is `any`, or as in `h#` */

/** For a longer direct mate, the shortest is seldom found, so any will do. */
const LONGEST = 20;

/** @type {Goal} */
export const USUAL_GOAL = { kind: "#", moves: "3", isWhole: false };

/** @type {(goal: Goal) => boolean} */
export const isHelped = ({ kind }) => kind.startsWith("h");

/** @type {(goal: Goal) => string} */
export const stipulationOf = ({ kind, moves }) => (kind === "any" ? "#" : kind) + moves;

/** @type {(goal: Goal, stipulation: string | null) => Goal} */
export function withStipulation(goal, stipulation) {
  const [, kind, moves] = /^(#-|[hs]?[#=])(\d{1,3}(?:\.5)?)$/.exec(stipulation ?? "") ?? [];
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
  const form = { tree: isWhole || isHelped(goal), knight: goal.hasSpringer ? "S" : undefined };
  if (kind === "any") return { max_moves: Number(moves), any: true, ...form };
  const stipulation = kind !== "#" || isStated ? stipulationOf(goal) : undefined;
  return { max_moves: Math.ceil(Number(moves)), stipulation, ...form };
}

/** @type {(goal: Goal) => Record<string, string>} */
export const goalQuery = (goal) => ({
  stipulation: stipulationOf(goal),
  ...(goal.kind === "any" && { any: "true" }),
  ...(goal.isWhole && { tree: "true" }),
  ...(goal.hasSpringer && { knight: "S" }),
});

/** @type {(query: URLSearchParams) => Goal} */
export function goalIn(query) {
  const goal = withStipulation(
    { ...USUAL_GOAL, isWhole: query.has("tree"), hasSpringer: query.get("knight") === "S" },
    query.get("stipulation"),
  );
  return query.has("any") ? { ...goal, kind: "any" } : goal;
}
