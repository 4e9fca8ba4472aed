/** The state of the PGN view's list, and all that can happen to it. */

import { puzzleSearch } from "../selection.js";

/** @import { Problem } from "../../http.js" */
/** @import { Selection } from "../selection.js" */
/** @import { Archive, Choices, Chosen, Puzzles, Source } from "../types.js" */

/**
 * @typedef {object} State
 * @property {Archive} [archive]
 * @property {Selection} selection
 * @property {number} pages how many pages of cards are drawn
 * @property {Choices} choices what the two lists of the form show
 * @property {Source} [opening] one that the server is reading
 * @property {Source} [restoring] the same, if it is the tab's own after a reload
 * @property {string} [fault] why the last was not opened
 * @property {Source} [refused] that one, if trying again or reading it otherwise may help
 * @property {boolean} [mayRetry]
 * @property {Chosen | Problem} [chosen] by the selection's filters
 * @property {Puzzles | Problem} [puzzles] for the selection
 * @property {"game" | "puzzle"} [awaits] what the address names, for which the list stands in
 */

/**
 * The form's choices are the open file's, so another file has none unless they were made for it.
 * @type {(state: State, source: Source, takesChoices: boolean) => State}
 */
export function received(state, source, takesChoices) {
  const choices = takesChoices || (!state.archive && !state.refused) ? state.choices : {};
  return read(state, { ...choices, ...source });
}

/** @type {(state: State, opening: Source) => State} */
const read = (state, opening) => ({
  ...state,
  opening,
  restoring: opening === state.restoring ? opening : undefined,
  fault: undefined,
  refused: undefined,
});

/** @type {(state: State, choices: Choices) => State} */
export function chose(state, choices) {
  const source = state.archive?.source ?? state.refused;
  const next = { ...state, choices };
  return source ? read(next, { ...source, ...choices }) : next;
}

/** @type {(state: State) => State} */
export const retried = (state) => (state.refused ? read(state, state.refused) : state);

/** @type {(state: State, fault?: string, refused?: Source, mayRetry?: boolean) => State} */
export function notOpened(state, fault, refused, mayRetry) {
  const { language, encoding } = state.archive?.source ?? refused ?? state.choices;
  return {
    ...state,
    opening: undefined,
    fault,
    refused,
    mayRetry,
    choices: { language, encoding },
  };
}

/** @type {(state: State, selection: Selection) => State} */
export function selected(state, selection) {
  const { archive, selection: last } = state;
  const search = puzzleSearch(selection);
  const puzzles =
    archive?.puzzles.get(search) ?? (search === puzzleSearch(last) ? state.puzzles : undefined);
  const chosen =
    selection.filter === last.filter ? state.chosen : archive?.chosen.get(selection.filter);
  return { ...state, selection, chosen, puzzles, pages: 1, awaits: undefined };
}

/** @type {(state: State, filter: string) => State} filters that had no answer are tried again */
export function filtered(state, filter) {
  const next = selected(state, { ...state.selection, filter });
  return { ...next, chosen: state.archive?.chosen.get(filter) };
}

/** @type {(state: State, chosen: Chosen | Problem) => State} */
export const sifted = (state, chosen) => ({ ...state, chosen });

/** @type {(state: State, puzzles: Puzzles | Problem | undefined) => State} nothing to search again */
export const searched = (state, puzzles) => ({ ...state, puzzles });

/** @type {(state: State, pages: number) => State} */
export const turnedTo = (state, pages) => ({ ...state, pages });
