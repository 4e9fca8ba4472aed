export * from "./answers.js";
export { Chess, validateFen } from "./chess.js";
export { PgnError } from "./errors.js";
export * from "./mending.js";
export { Move } from "./move.js";
export * from "./names.js";
