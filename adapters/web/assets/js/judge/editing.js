/** The actions that change Judge's position: on the board, in the box, and from outside. */

import { opposite, pieceOfLetter } from "../chess.js";
import { changed, replaced, shownSubject } from "./change.js";
import { EMPTY, withPieces } from "./setup.js";
import { isWhole, ofSetup, ofText, questionOf } from "./subject.js";

/** @import { Arrival } from "../arrivals.js" */
/** @import { Gesture } from "../board/types.js" */
/** @import { Color, Piece } from "../types.js" */
/** @import { State } from "./types.js" */

/** @type {(state: State, gesture: Gesture) => State} */
export function touched(state, gesture) {
  const { pieces } = shownSubject(state).setup;
  const { tool, selected } = state;
  if (gesture.type === "cancel") return { ...state, tool: "move", selected: undefined };
  if (gesture.type === "key") return put(state, gesture.place, pieceOfLetter(gesture.key));
  if (gesture.type === "drop") {
    const { from, to } = gesture;
    const fromPalette = pieceOfLetter(from);
    if (fromPalette) return to ? put(state, to, fromPalette) : state;
    return to === from
      ? state
      : to
        ? put(state, to, pieces.get(from), from)
        : put(state, from, undefined);
  }
  // Whoever drags has put down the tool, or their next click would paint with it.
  if (gesture.type === "lift") return { ...state, tool: "move", selected: undefined };

  const [square, there, painted] = [gesture.place, pieces.get(gesture.place), pieceOfLetter(tool)];
  const isThere = there?.type === painted?.type && there?.color === painted?.color;
  if (tool !== "move") return put(state, square, isThere ? undefined : painted);
  if (selected && selected !== square) return put(state, square, pieces.get(selected), selected);
  return { ...state, selected: there && !selected ? square : undefined };
}

/** @type {(state: State, square: string, piece: Piece | undefined, vacated?: string) => State} */
function put(state, square, piece, vacated = square) {
  const subject = shownSubject(state);
  if (!piece && !subject.setup.pieces.has(square)) return state;
  const pieces = new Map(subject.setup.pieces);
  pieces.delete(vacated);
  if (piece) pieces.set(square, piece);
  const { setup, lost } = withPieces(subject.setup, pieces);
  if (questionOf(subject) && !isWhole(subject))
    lost.push("all of the text that the board could not show");
  const remark = lost.length > 0 ? `That edit dropped ${lost.join(" and ")}.` : undefined;
  return changed(state, ofSetup(setup, remark));
}

/** @type {(state: State, tool: string) => State} */
export const tookTool = (state, tool) => ({
  ...state,
  tool: tool === state.tool ? "move" : tool,
  selected: undefined,
});

/** @type {(state: State, turn: Color | undefined) => State} */
export const choseTurn = (state, turn) =>
  changed(state, ofSetup({ ...shownSubject(state).setup, turn }));

/** @type {(state: State, right: string, isGiven: boolean) => State} */
export function choseCastling(state, right, isGiven) {
  const { setup } = shownSubject(state);
  const rights = [...setup.castling.replaceAll(right, ""), ...(isGiven ? [right] : [])];
  return changed(state, ofSetup({ ...setup, castling: rights.toSorted().join("") }));
}

/** @type {(state: State, text: string, isKeystroke: boolean) => State} */
export function typed(state, text, isKeystroke) {
  const subject = ofText(text, shownSubject(state).setup);
  const next = (state.isTyping && isKeystroke ? replaced : changed)(state, subject);
  return { ...next, isTyping: isKeystroke };
}

/** @type {(state: State) => State} */
export const cleared = (state) => changed(state, ofSetup(EMPTY));

/** @type {(state: State) => State} */
export function undone(state) {
  const last = state.earlier.at(-1);
  return last
    ? { ...replaced(state, last.subject), ...last, earlier: state.earlier.slice(0, -1) }
    : state;
}

/** @type {(state: State) => State} */
export const flipped = (state) => ({ ...state, bottom: opposite(state.bottom) });

/** @type {(state: State, arrival: Arrival) => State} */
export const received = (state, arrival) => ({
  ...state,
  arrival,
  refusal: undefined,
  search: undefined,
});

/** @type {(state: State, refusal: string | undefined) => State} the position stays */
export const refused = (state, refusal) => ({ ...state, arrival: undefined, refusal });
