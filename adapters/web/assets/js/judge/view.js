/** The Judge view: its first state, and the controls that act on it. */

import { fragment, judgeLinkIn, link } from "../address.js";
import { followPointer } from "../analysis/panel.js";
import { placeByKey } from "../analysis/steps.js";
import * as api from "../api.js";
import { handOver, onArrival, pastedText, replaceOnPaste, takePicked } from "../arrivals.js";
import { Board } from "../board/board.js";
import { COLORS } from "../chess.js";
import { reveal, showSection, stepByKeys, whileBusy } from "../controls.js";
import { byId, find, html, onClicks, onSubmit } from "../dom.js";
import { heldKey } from "../key.js";
import { copyLink, tellIfSlow, toast } from "../notices.js";
import { runView } from "../state.js";
import * as actions from "./actions.js";
import { queryOf } from "./address.js";
import { draw } from "./draw.js";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.js";
import { USUAL_GOAL } from "./goal.js";
import { readFen } from "./setup.js";
import { ofText } from "./subject.js";
import { tasks } from "./tasks.js";

/** @import { State, View } from "./types.js" */

const LABEL =
  "Board editor. Arrow keys move; K, Q, R, B, N or P places a piece, with Shift for White; Delete removes it.";

const source = find("source", HTMLTextAreaElement);
const examples = find("examples", HTMLSelectElement);

/** The last visit, whose state the next one goes on from. @type {View | undefined} */
let last;

/** @type {(query: URLSearchParams, signal: AbortSignal) => void} */
export function openJudge(query, signal) {
  showSection("judge");
  const board = new Board(byId("judge-board"), LABEL, (gesture) => view.act.touched(gesture));
  /** @type {View} */
  const view = runView(
    firstState(query),
    { actions, tasks, draw: (state, { act }) => draw(state, act, board) },
    signal,
  );
  last = view;
  wireEditor(view);
  wireAnswers(view);
  onArrival((arrival) => {
    const text = arrival.pasted?.trim() ?? "";
    if (readFen(text) || judgeLinkIn(text)) take(view, text, false);
    else view.act.received(arrival);
  });
}

/** @type {(query: URLSearchParams) => State} */
function firstState(query) {
  /** @type {State} */
  const before = last?.state ?? {
    subject: ofText(FIRST_EXAMPLE),
    earlier: [],
    isTyping: false,
    verdicts: new Map(),
    goal: USUAL_GOAL,
    bottom: "white",
    tool: "move",
  };
  const { text, document, answer, fault } = history.state ?? {};
  const isNamed = Boolean(query.get("fen") || query.get("board"));
  const isSame =
    fragment("judge", queryOf(before)) === fragment("judge", Object.fromEntries(query));
  if (last && (isSame || !(isNamed || text))) return before;
  const named = isNamed ? actions.linked(before, query) : before;
  const state = {
    ...named,
    earlier: last ? named.earlier : [],
    ...(text && { subject: ofText(text) }),
  };
  const verdict = fault ? new api.Problem(fault.status, fault) : answer;
  return verdict ? actions.judged(state, document, verdict) : state;
}

/** @type {(view: View, text: string, isKeystroke: boolean) => void} */
function take({ act }, text, isKeystroke) {
  const query = isKeystroke ? undefined : judgeLinkIn(text);
  if (query) act.linked(query);
  else act.typed(text, isKeystroke);
}

/** @param {View} view */
function wireEditor(view) {
  const { act, signal } = view;
  /** @type {<E extends HTMLElement>(element: E, action: (element: E) => void) => void} */
  const onInput = (element, action) =>
    element.addEventListener("input", () => action(element), { signal });
  onInput(source, ({ value }) => {
    const before = view.state.subject.text;
    const isKeystroke = Math.abs(value.length - before.length) === 1;
    take(view, value, isKeystroke);
  });
  onInput(examples, ({ value }) => value && act.typed(value, false));
  onInput(find("questions", HTMLSelectElement), ({ selectedIndex }) =>
    act.choseQuestion(selectedIndex),
  );
  find("file", HTMLInputElement).addEventListener(
    "change",
    () => takePicked(find("file", HTMLInputElement)),
    { signal },
  );
  for (const input of byId("turn").querySelectorAll("input"))
    onInput(input, ({ value }) => act.choseTurn(COLORS.find((color) => color === value)));
  for (const input of byId("castling").querySelectorAll("input"))
    onInput(input, ({ value, checked }) => act.choseCastling(value, checked));
  for (const id of ["solver", "springer"])
    onInput(byId(id), () =>
      act.choseGoal({
        kind: find("goal", HTMLSelectElement).value,
        moves: find("max-moves", HTMLInputElement).value,
        isWhole: find("whole", HTMLInputElement).checked,
        hasSpringer: find("springer", HTMLInputElement).checked,
      }),
    );
  onClicks(
    {
      clear: act.cleared,
      "undo-edit": act.undone,
      "flip-editor": act.flipped,
      "open-file": () => byId("file").click(),
      "open-games": () => handOver("pgn", pastedText(view.state.subject.text)),
      share: () => copyLink(link("judge", queryOf(view.state))),
    },
    signal,
  );
}

/** @param {View} view */
function wireAnswers(view) {
  const { act, signal } = view;
  /** @type {(ask: () => void, id: string) => void} */
  function press(ask, id) {
    ask();
    reveal(byId("judge-board"), byId("answers"));
    byId("answers").scrollTop = id === "verdict" ? byId(id).offsetTop : 0;
  }
  onClicks(
    {
      "ask-verdict": () => press(act.pressedJudge, "verdict"),
      "ask-reachable": () => press(act.pressedReachable, "solution"),
      "stop-search": () => act.ended("stopped"),
    },
    signal,
  );
  onSubmit("solver", () => press(() => act.pressedSearch(), "solution"), signal);
  followPointer(byId("verdict"), act, signal);
  stepByKeys((key) => {
    const place = placeByKey(view.state.search, key);
    if (place) act.visited(place);
    return place !== undefined;
  }, signal);
}

/** The picture is asked for first, as a refusal would open as a page of JSON. */
async function openPicture() {
  const { href } = find("picture", HTMLAnchorElement);
  const copy = await tellIfSlow(api.diagramCopy(href)).catch(api.asProblem);
  if (copy instanceof api.Problem) return toast(`There is no picture. ${copy.message}`);
  // Where it works with no key, the server's own address is better: it can be passed on.
  const address = heldKey() ? copy : href;
  if (!open(address)) location.assign(address);
}

examples.append(...EXAMPLES.map(([name, fen]) => html("option", { value: fen }, name)));
replaceOnPaste(source);
byId("picture").addEventListener("click", (event) => {
  event.preventDefault();
  whileBusy(byId("picture"), openPicture);
});
