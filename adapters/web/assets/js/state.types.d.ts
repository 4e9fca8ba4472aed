/** The types of `state.js`. */

/** Each gives the next state, and changes nothing. */
export type Actions<State> = Record<string, (state: State, ...details: never[]) => State>;

export type Bound<Named> = {
  [Name in keyof Named]: Named[Name] extends (state: never, ...details: infer Details) => unknown
    ? (...details: Details) => void
    : never;
};

/** Once `signal` is aborted, `act` does nothing. */
export type View<State, Named> = { act: Bound<Named>; readonly state: State; signal: AbortSignal };

/** By name: why each task is wanted, and its work. A task starts again when its reason changes. */
export type Tasks<State, Named> = Record<
  string,
  [reason: unknown, work: (view: View<State, Named>) => unknown] | false | "" | undefined
>;

export type Parts<State, Named> = {
  actions: Named;
  draw: (state: State, view: View<State, Named>) => void;
  tasks: (state: State) => Tasks<State, Named>;
};
