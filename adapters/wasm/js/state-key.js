/**
 * Leads to a game's state. The package does not export it, so the state stays private. It is apart
 * from the state, so that the package's types do not lead to the generated code's.
 */
export const STATE = Symbol("state");
