/** All that can happen to the Play view of a game. */

export * from "./arbiter/actions.js";
export * from "./playing.js";
export * from "./seating.js";
export * from "./telling.js";
