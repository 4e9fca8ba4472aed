export * from "./answers.js";
export { Chess, validateFen } from "./chess.js";
export { Move } from "./move.js";
export * from "./names.js";
