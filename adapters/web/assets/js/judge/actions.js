/** All that can happen to the Judge view. */

export * from "../analysis/actions.js";
export * from "./asking.js";
export * from "./editing.js";
