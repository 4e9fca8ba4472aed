/** Drawing a puzzle from its state. */

import { turnOf } from "../../chess.js";
import { enable } from "../../controls.js";
import { button, byId, find, html, refill, setValue } from "../../dom.js";
import { handIn } from "../../mover/hand.js";
import { sceneAwaiting, sceneOf } from "../../mover/scene.js";
import { headline } from "../../parts.js";
import { piecesIn } from "../../variants.js";
import { taskOf } from "../about.js";
import { hintedMove, playable } from "./progress.js";

/** @import { Board } from "../../board/board.js" */
/** @import { Scene } from "../../board/types.js" */
/** @import { State } from "./actions.js" */
/** @import { View } from "./view.js" */

/** @type {(state: State, act: View["act"], board: Board) => void} */
export function draw(state, act, board) {
  const { puzzle, solution, wanted, said } = state;
  board.show(puzzleScene(state));
  const {
    title,
    detail,
    tone = "",
  } = said ?? {
    title: taskOf(puzzle),
    detail: `Play the moves on the board. ${puzzle.keys.length > 1 ? `Any of ${puzzle.keys.length} first moves` : "Only one first move"} works.`,
  };
  refill(byId("task"), [
    html(
      "div",
      { class: tone },
      headline(title, detail, { type: "king", color: turnOf(puzzle.fen) }),
    ),
  ]);
  const labels = solution ? ["Start", ...solution.map(({ san }) => san)] : [];
  refill(
    byId("puzzle-line"),
    labels.map((label, played) =>
      button({ "aria-current": `${played === wanted}` }, () => act.reviewed(played), label),
    ),
  );
  setValue(find("puzzle-move", HTMLInputElement), state.typing);
  for (const id of ["puzzle-hint", "puzzle-send"]) enable(byId(id), !solution && state.position);
  enable(byId("puzzle-solution"), !solution);
  byId("puzzle-onward").classList.toggle("primary", solution !== undefined);
}

/** @type {(state: State) => Scene} */
function puzzleScene(state) {
  const { puzzle, position, trying, hints } = state;
  const bottom = turnOf(puzzle.fen);
  if (!position) return { pieces: piecesIn(puzzle.fen), bottom };
  if (trying)
    return trying.after
      ? sceneOf(trying.after, bottom)
      : sceneAwaiting(position, bottom, trying.text, false);
  const scene = sceneOf(position, bottom, playable(state) && handIn(state.hand, position));
  const hint = hintedMove(state);
  if (!hint) return scene;
  const { from, to } = hint;
  return {
    ...scene,
    highlights: { ...scene.highlights, last: [from] },
    marks: hints > 1 ? [{ kind: "escape", from, to }] : [],
  };
}
