/** The form that starts a game. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { opposite } from "../chess.js";
import { showSection } from "../controls.js";
import { byId, find, whileBusy } from "../dom.js";
import { tellIfSlow } from "../notices.js";
import { bareFen, replaceOnPaste } from "../pasted.js";
import { listSavedGames } from "./saved.js";
import { saveGame } from "./seats.js";

/** @import { Color } from "../types.js" */

const FIRST_LEVEL = 3;
const form = find("new-game", HTMLFormElement);

/** @type {(name: string) => string} */
const field = (name) => `${new FormData(form).get(name) ?? ""}`.trim();

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export function openLobby(query, signal) {
  showSection(byId("lobby"));
  byId("lobby-fault").replaceChildren();
  find("start-fen", HTMLInputElement).value = query.get("fen") ?? "";
  showFields();
  listEngines();
  listSavedGames(signal);
}

/** The built-in levels and the operator's engines. With no list, the server picks one. */
async function listEngines() {
  const list = find("engine", HTMLSelectElement);
  const { engines } = await api.engines().catch(() => ({ engines: [] }));
  if (list.length > 0) return;
  for (const { engine } of engines) {
    const name = engine.name ?? `Level ${engine.level}${engine.level === 1 ? ", the weakest" : ""}`;
    list.add(new Option(name, JSON.stringify(engine), false, engine.level === FIRST_LEVEL));
  }
}

function showFields() {
  const opponent = field("opponent");
  byId("colour-field").hidden = opponent === "screen";
  byId("engine-field").hidden = opponent !== "engine";
  byId("other-field").hidden = opponent === "engine";
  byId("control-field").hidden = field("clock") !== "custom";
  byId("name-label").textContent = opponent === "screen" ? "White’s name" : "Your name";
  byId("other-label").textContent = opponent === "screen" ? "Black’s name" : "Your friend’s name";
}

/** @returns {Color} */
function chosenSide() {
  if (field("opponent") === "screen") return "white";
  if (field("colour") === "random") return Math.random() < 0.5 ? "white" : "black";
  return field("colour") === "black" ? "black" : "white";
}

/**
 * @param {Color} side
 * @returns {object}
 */
function settings(side) {
  const other =
    field("opponent") === "engine"
      ? { engine: JSON.parse(field("engine") || "{}") }
      : { name: field("other") || undefined };
  return {
    variant: field("variant"),
    rules: field("rules"),
    fen: bareFen(field("fen")) || undefined,
    time_control: field(field("clock") === "custom" ? "control" : "clock") || undefined,
    listed: field("listed") !== "",
    tags: field("event") ? { Event: field("event") } : undefined,
    [side]: { name: field("name") || undefined },
    [opposite(side)]: other,
  };
}

/** @param {string} words */
function refuse(words) {
  byId("lobby-fault").textContent = words;
  byId("lobby-fault").scrollIntoView({ block: "nearest" });
}

async function start() {
  byId("lobby-fault").replaceChildren();
  // The server would take a blank or a dash for no clock.
  if (field("clock") === "custom" && /^-?$/.test(field("control"))) {
    byId("time-control").focus();
    return refuse("Give a time control, such as 300+2, or choose “No clock”.");
  }
  const [opponent, side] = [field("opponent"), chosenSide()];
  try {
    const { game, tokens } = await tellIfSlow(api.createGame(settings(side)));
    const seat = opponent === "screen" ? "both" : side;
    const held = opponent === "engine" ? { [side]: tokens[side] } : tokens;
    saveGame(game.id, { seat, tokens: held, warnings: game.warnings });
    location.hash = fragment(`play/${game.id}`, { seat });
  } catch (error) {
    refuse(api.asProblem(error).message);
  }
}

replaceOnPaste(find("start-fen", HTMLInputElement));
form.addEventListener("change", showFields);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("start-game"), start);
});
