/** Drawing Judge from its state. */

import { fragment } from "../address.js";
import { showAnalysis } from "../analysis/panel.js";
import * as api from "../api.js";
import { COLORS, possibleCastling } from "../chess.js";
import { enable, pointLink, rescueFocus } from "../controls.js";
import { byId, find, isOutdated, retell, setValue } from "../dom.js";
import { headline, note } from "../parts.js";
import { queryOf } from "./address.js";
import { shownSubject } from "./change.js";
import { EXAMPLES } from "./examples.js";
import { isHelped } from "./goal.js";
import { showPalettes } from "./palettes.js";
import { boardOf, documentOf, isUnread, isWhole, questionsOf, remarksOn } from "./subject.js";

/** @import { Board } from "../board/board.js" */
/** @import { Subject } from "./subject.js" */
/** @import { State, View } from "./types.js" */

const HINT =
  "Drag pieces on and off the board, paste a FEN or JSON, or drop a file. Then ask for the verdict.";

/** @type {(state: State, act: View["act"], board: Board) => void} */
export function draw(state, act, board) {
  const { subject, bottom, selected, refusal, arrival, waiting, search } = state;
  const shown = shownSubject(state);
  // The last verdict would be taken for that of the file.
  const isAside = Boolean(refusal ?? arrival);
  const idle = refusal
    ? headline("Not opened", refusal)
    : note(arrival || waiting ? "Reading…" : HINT);
  const scene = showAnalysis(
    isAside ? { verdicts: new Map() } : state,
    act,
    { verdict: byId("verdict"), solution: byId("solution"), idle: [idle] },
    documentOf(subject),
    { pieces: subject.setup.pieces, bottom, movable: COLORS },
  );
  board.show({
    ...scene,
    highlights: { ...scene.highlights, selected: selected ? [selected] : [] },
  });
  byId("judge-board").classList.toggle("aside", search?.step !== undefined);
  showPalettes(state, act, board);

  setValue(find("source", HTMLTextAreaElement), shown.text);
  retell(byId("source-note"), refusal ?? remarksOn(shown));
  showRights(shown);
  showQuestions(subject);
  showGoal(state);
  setValue(
    find("examples", HTMLSelectElement),
    EXAMPLES.some(([, fen]) => fen === shown.text) ? shown.text : "",
  );

  const position = boardOf(shown);
  pointLink("picture", position && api.diagramAddress({ ...position, orientation: bottom }));
  pointLink("play-from-here", position && fragment("play", position));
  enable(byId("ask-reachable"), boardOf(subject) && !isUnread(subject));
  enable(byId("share"), queryOf(state));
  enable(byId("undo-edit"), state.earlier.length > 0);
  rescueFocus(byId("solve"));
}

/** @param {Subject} subject */
function showRights(subject) {
  const { turn, pieces, castling } = subject.setup;
  find("turn", HTMLFieldSetElement).disabled = !isWhole(subject);
  for (const input of byId("turn").querySelectorAll("input"))
    input.checked = input.value === (turn ?? "");
  const possible = possibleCastling(pieces);
  byId("castling").hidden = !turn || possible.length === 0 || !isWhole(subject);
  for (const input of byId("castling").querySelectorAll("input")) {
    input.disabled = !possible.includes(input.value);
    input.checked = !input.disabled && castling.includes(input.value);
  }
}

/** @param {Subject} subject */
function showQuestions(subject) {
  const [list, questions] = [find("questions", HTMLSelectElement), questionsOf(subject)];
  const isGames = !(subject.contents instanceof api.Problem) && subject.contents?.format === "pgn";
  byId("open-games").hidden = !isGames;
  byId("questions-field").hidden = questions.length < 2;
  if (isOutdated(list, [subject.contents])) {
    const options = questions.map((question, index) => {
      const about =
        question instanceof api.Problem
          ? ["has a fault"]
          : [question.id, question.twin && `${question.twin})`, question.stipulation];
      return new Option(
        [`${index + 1} of ${questions.length}`, ...about].filter(Boolean).join(" · "),
      );
    });
    list.replaceChildren(...options);
  }
  list.selectedIndex = subject.index;
}

/** @param {State} state */
function showGoal({ goal, search }) {
  const moves = find("max-moves", HTMLInputElement);
  setValue(find("goal", HTMLSelectElement), goal.kind);
  retell(byId("aim"), goal.kind.includes("=") ? "stalemate" : "mate");
  setValue(moves, goal.moves);
  moves.step = isHelped(goal) ? "0.5" : "1";
  find("whole", HTMLInputElement).checked = goal.isWhole;
  find("springer", HTMLInputElement).checked = goal.hasSpringer === true;
  byId("solve").ariaBusy = search?.stage === "running" ? "true" : null;
  enable(byId("stop-search"), search?.stage === "running");
}
