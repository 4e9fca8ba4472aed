/** Finding the way in a game's moves and variations. A place is the index of a node, and 0 is the start. */

/** @import { MoveNode } from "../types.js" */

/**
 * @param {MoveNode[]} nodes
 * @param {number} from
 * @param {number} moves
 * @returns {number} the place this many moves further along the same line, or its end
 */
export function forward(nodes, from, moves) {
  let place = from;
  for (let played = 0; played < moves; played++) {
    const next = nodes[place]?.children[0];
    if (next === undefined) break;
    place = next;
  }
  return place;
}

/** @type {(nodes: MoveNode[], from: number) => number} */
const back = (nodes, from) => nodes[from]?.parent ?? 0;

/** @type {(nodes: MoveNode[], place: number) => number[]} the move and those offered in its stead */
export const alternatives = (nodes, place) =>
  place === 0 ? [0] : (nodes[back(nodes, place)]?.children ?? []);

/**
 * @param {MoveNode[]} nodes
 * @param {number} from
 * @returns {number} the variation before this one, or the move that it replaces; in the main line, `from`
 */
function above(nodes, from) {
  for (let place = from; place !== 0; place = back(nodes, place)) {
    const choices = alternatives(nodes, place);
    const earlier = choices[choices.indexOf(place) - 1];
    if (earlier !== undefined) return earlier;
  }
  return from;
}

/**
 * @param {MoveNode[]} nodes
 * @param {number} from
 * @returns {number} the next variation on this move, or `from`
 */
function below(nodes, from) {
  const choices = alternatives(nodes, from);
  return choices[choices.indexOf(from) + 1] ?? from;
}

/** Where each key leads. @type {Record<string, (nodes: MoveNode[], from: number) => number>} */
export const KEYS = {
  Home: () => 0,
  ArrowLeft: back,
  ArrowRight: (nodes, from) => forward(nodes, from, 1),
  End: (nodes, from) => forward(nodes, from, Infinity),
  ArrowUp: above,
  ArrowDown: below,
};
