/** One puzzle of a PGN: its requests, its controls, and the ways to the others and to its game. */

import { rewriteAddress } from "../../address.js";
import * as api from "../../api.js";
import { Board } from "../../board/board.js";
import { turnOf } from "../../chess.js";
import { pointLink, showSection, stepByKeys } from "../../controls.js";
import { byId, find, onClicks, onSubmit } from "../../dom.js";
import { askPromotion } from "../../mover/promotion.js";
import { BOARD_LABEL } from "../../mover/scene.js";
import { tellIfSlow } from "../../notices.js";
import { runView } from "../../state.js";
import { aboutOrigin } from "../about.js";
import { addressOf, stampOf } from "../selection.js";
import * as actions from "./actions.js";
import { draw } from "./draw.js";
import { markPuzzle, puzzleMarks } from "./marks.js";
import { weigh } from "./referee.js";

/** @import { Selection } from "../selection.js" */
/** @import { Archive, Puzzle } from "../types.js" */
/** @import { State } from "./actions.js" */
/** @typedef {import("../../state.types.js").View<State, typeof actions>} View */
/** @typedef {{ number: number, count: number, selection: Selection }} Place among the chosen puzzles */

/** How long a move stays on the board before it is answered or taken back. */
const BEAT_MS = 400;

/** @type {(archive: Archive, puzzle: Puzzle, place: Place, signal: AbortSignal) => void} */
export function openPuzzle(archive, puzzle, place, signal) {
  showSection("puzzle");
  showLinks(puzzle, place);
  rewriteAddress(location.hash, stampOf(archive));
  const board = new Board(byId("puzzle-board"), BOARD_LABEL, (gesture) =>
    view.act.touched(gesture),
  );
  const state = actions.restarted({
    puzzle,
    history: historyOf(archive, puzzle),
    mark: puzzleMarks()[puzzle.fen],
  });
  /** @type {View} */
  const view = runView(
    state,
    { actions, tasks, draw: (now, { act }) => draw(now, act, board) },
    signal,
  );
  const { act } = view;
  const field = find("puzzle-move", HTMLInputElement);
  field.addEventListener("input", () => act.typed(field.value), { signal });
  onSubmit("puzzle-typed", () => act.entered(), signal);
  onClicks(
    { "puzzle-hint": act.hinted, "puzzle-solution": act.revealed, "puzzle-again": act.restarted },
    signal,
  );
  stepByKeys((key) => {
    const moves = view.state.solution && { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (moves) act.reviewed(view.state.wanted + moves);
    return Boolean(moves);
  }, signal);
}

/** @type {(archive: Archive, puzzle: Puzzle) => string} */
function historyOf({ entries }, { game, ply, missed }) {
  if (missed) return "The player missed it.";
  const hasEnded = entries.some(
    (entry) => entry.number === game && "ply" in entry && entry.ply === ply,
  );
  return hasEnded ? "The game ended before it was played." : "The player found the first move too.";
}

/** @type {(state: State) => import("../../state.types.js").Tasks<State, typeof actions>} */
function tasks({ puzzle: { fen }, mark, line, wanted, position, trying, hand: { promotions } }) {
  const moves = line.slice(0, wanted);
  const isShown = position && `${position.moves.map(({ uci }) => uci)}` === `${moves}`;
  return {
    mark: mark && [mark, () => markPuzzle(fen, mark)],
    position: !isShown && [
      position ? `${moves}` : line,
      async ({ act, signal }) => {
        const answer = await api.untilAnswered(() => api.position({ fen, moves }, signal), signal);
        if (answer instanceof api.Problem) act.refused(`${answer.message} Press “Start again”.`);
        else act.reached(answer);
      },
    ],
    move: trying && [
      trying.text,
      (view) =>
        tellIfSlow(play(view, trying.text)).catch((error) =>
          view.act.refused(api.asProblem(error).message),
        ),
    ],
    promotion: promotions && [
      promotions,
      ({ act, signal }) => askPromotion(promotions, turnOf(fen), signal).then(act.tried),
    ],
  };
}

/** @type {(view: View, text: string) => Promise<void>} */
async function play({ state, act, signal }, text) {
  const { puzzle, position: before, line, wanted } = state;
  if (!before) return;
  const after = await api.position(
    { fen: puzzle.fen, moves: [...line.slice(0, wanted), text] },
    signal,
  );
  act.played(after);
  const beat = api.pause(BEAT_MS);
  const outcome = await weigh(state, before, after, signal);
  if (outcome.kind !== "mate") await beat;
  act.weighed(after, outcome);
}

/** @type {(puzzle: Puzzle, place: Place) => void} */
function showLinks(puzzle, { number, count, selection }) {
  const list = addressOf(selection);
  const next = number < count && addressOf(selection, { puzzle: number + 1 });
  pointLink("puzzle-list", list);
  pointLink("previous-puzzle", number > 1 && addressOf(selection, { puzzle: number - 1 }));
  pointLink("next-puzzle", next);
  pointLink("puzzle-onward", next || list);
  byId("puzzle-onward").textContent = next ? "Next" : "Back to the list";
  byId("puzzle-place").textContent = `${number} of ${count}`;
  const games = { ...selection, show: "", search: "" };
  pointLink("puzzle-game", addressOf(games, { game: puzzle.game, ply: puzzle.ply }));
  byId("puzzle-origin").replaceChildren(aboutOrigin(puzzle));
}
