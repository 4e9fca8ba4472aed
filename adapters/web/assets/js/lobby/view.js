/** The form that starts a game. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { replaceOnPaste } from "../arrivals.js";
import { COLORS } from "../chess.js";
import { showSection } from "../controls.js";
import { byId, find, onClicks, onSubmit, retell } from "../dom.js";
import { askForKey, heldKey, onKeyChange } from "../key.js";
import { tellIfSlow } from "../notices.js";
import { noteProgress, saveGame } from "../seats.js";
import { runView } from "../state.js";
import { VARIANTS } from "../variants.js";
import { showEngines } from "./engines.js";
import { listSavedGames } from "./list.js";
import { chosenSide, engineOf, faultOf, omittedRights, settingsOf } from "./settings.js";

/** @import { EngineOffer } from "../types.js" */
/** @import { Form } from "./settings.js" */
/** @typedef {{ form: Form, key?: string, engines: EngineOffer[], needsKey: boolean, starting?: Form, fault: string }} State */
/** @typedef {import("../state.types.js").View<State, typeof actions>} View */

const element = find("new-game", HTMLFormElement);
const variants = find("variant", HTMLSelectElement);

const actions = {
  /** @type {(state: State, form: Form) => State} */
  filled: (state, form) => ({ ...state, form, fault: "" }),
  /** @type {(state: State, key: string | undefined) => State} */
  keyChanged: (state, key) => ({ ...state, key }),
  /** @type {(state: State, engines: EngineOffer[], needsKey: boolean) => State} */
  listed: (state, engines, needsKey) => ({ ...state, engines, needsKey }),
  /** @type {(state: State, form: Form) => State} */
  submitted: (state, form) => ({ ...state, starting: state.starting ?? form, fault: "" }),
  /** @type {(state: State, fault: string) => State} */
  refused: (state, fault) => ({ ...state, starting: undefined, fault }),
};

/** @type {() => Form} */
const readForm = () =>
  Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`.trim()]));

/** @type {(query: URLSearchParams, signal: AbortSignal) => void} */
export function openLobby(query, signal) {
  showSection("lobby");
  listSavedGames(signal);
  // The other fields stay for the next game. These are for one game only.
  find("start-fen", HTMLInputElement).value = query.get("fen") ?? "";
  find("list-game", HTMLInputElement).checked = false;
  const variant = query.get("variant") ?? (query.has("fen") ? "standard" : "");
  if (Object.hasOwn(VARIANTS, variant)) variants.value = variant;

  /** @type {State} */
  const state = { form: readForm(), key: heldKey(), engines: [], needsKey: false, fault: "" };
  const { act } = runView(
    state,
    {
      actions,
      draw,
      tasks: ({ key, starting }) => ({
        engines: [key, listEngines],
        start: starting && [starting, (view) => start(view, starting)],
      }),
    },
    signal,
  );
  onKeyChange(() => act.keyChanged(heldKey()), signal);
  onClicks({ "give-key": askForKey }, signal);
  element.addEventListener("input", () => act.filled(readForm()), { signal });
  onSubmit("new-game", () => act.submitted(readForm()), signal);
}

/** @param {State} state */
function draw({ form, engines, needsKey, starting, fault }) {
  const { opponent, variant = "", clock } = form;
  const isHost = opponent === "host";
  const bySide = isHost || opponent === "screen";
  showEngines(engines, variant);
  retell(byId("variant-rule"), VARIANTS[variant]?.rule ?? "");
  byId("colour-field").hidden = bySide;
  byId("engine-field").hidden = opponent !== "engine";
  for (const color of COLORS) byId(`${color}-field`).hidden = !isHost;
  byId("name-field").hidden = engineOf(form, "white") !== "";
  byId("other-field").hidden = opponent === "engine" || engineOf(form, "black") !== "";
  // A hidden field that is not valid would stop the form, and say nothing.
  const times = find("times-field", HTMLFieldSetElement);
  times.hidden = times.disabled = clock !== "custom";
  byId("control-field").hidden = clock !== "written";
  byId("castling-field").hidden = !omittedRights(form);
  retell(byId("name-label"), bySide ? "White’s name" : "Your name");
  retell(byId("other-label"), bySide ? "Black’s name" : "Your friend’s name");
  byId("start-game").ariaBusy = starting ? "true" : null;
  byId("key-needed").hidden = !needsKey;
  retell(byId("lobby-fault"), fault);
}

/** @param {View} view */
async function listEngines({ act, signal }) {
  const answer = await api.untilAnswered(() => api.engines(signal), signal);
  if (answer instanceof api.Problem) act.listed([], answer.code === "missing_key");
  else act.listed(answer.engines, false);
}

/**
 * The tokens are saved even if the visitor has left, since they are given only once.
 * @type {(view: View, form: Form) => Promise<void>}
 */
async function start({ act, signal }, form) {
  const [{ opponent }, side, fault] = [form, chosenSide(form), faultOf(form)];
  if (fault) {
    find(fault.field, HTMLInputElement).focus();
    return act.refused(fault.words);
  }
  const created = await tellIfSlow(settingsOf(form, side, signal).then(api.createGame)).catch(
    api.asProblem,
  );
  if (created instanceof api.Problem) return act.refused(created.message);
  const { game, tokens } = created;
  const seat = opponent === "screen" ? "both" : opponent === "host" ? "none" : side;
  // Nobody should be the arbiter of their own game against a person.
  const held = opponent === "friend" ? { ...tokens, arbiter: null } : tokens;
  saveGame(game.id, { seat, tokens: held, warnings: game.warnings });
  noteProgress(game.id, game);
  if (!signal.aborted) location.hash = fragment(`play/${game.id}`);
}

for (const [name, { title }] of Object.entries(VARIANTS)) variants.add(new Option(title, name));
replaceOnPaste(find("start-fen", HTMLInputElement));
