/** The form that starts a game. */

import * as api from "../api.js";
import { COLORS, opposite } from "../chess.js";
import { showSection } from "../controls.js";
import { byId, find, onClick, retell, whileBusy } from "../dom.js";
import { askForKey, onKeyChange } from "../key.js";
import { tellIfSlow } from "../notices.js";
import { bareFen, replaceOnPaste } from "../pasted.js";
import { VARIANTS } from "../variants.js";
import { listEngines, offerEnginesFor } from "./engines.js";
import { listSavedGames } from "./saved.js";
import { addressOfGame, saveGame } from "./seats.js";

/** @import { Color } from "../types.js" */

const form = find("new-game", HTMLFormElement);
const variants = find("variant", HTMLSelectElement);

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
  const variant = query.get("variant") ?? (query.has("fen") ? "standard" : "");
  if (Object.hasOwn(VARIANTS, variant)) variants.value = variant;
  showFields();
  const readEngines = () => listEngines().then(showFields);
  readEngines();
  onKeyChange(readEngines, signal);
  listSavedGames(signal);
}

function showFields() {
  offerEnginesFor(variants.value);
  retell(byId("variant-rule"), VARIANTS[variants.value]?.rule ?? "");
  const opponent = field("opponent");
  const isHost = opponent === "host";
  const bySide = isHost || opponent === "screen";
  byId("colour-field").hidden = bySide;
  byId("engine-field").hidden = opponent !== "engine";
  for (const color of COLORS) byId(`${color}-field`).hidden = !isHost;
  byId("name-field").hidden = engineOf("white") !== "";
  byId("other-field").hidden = opponent === "engine" || engineOf("black") !== "";
  byId("control-field").hidden = field("clock") !== "custom";
  byId("name-label").textContent = bySide ? "White’s name" : "Your name";
  byId("other-label").textContent = bySide ? "Black’s name" : "Your friend’s name";
}

/** @type {(color: Color) => string} the engine that a host has put in this seat, as JSON */
const engineOf = (color) => (field("opponent") === "host" ? field(color) : "");

/** @type {(engine: string, name: string) => object} */
const player = (engine, name) =>
  engine ? { engine: JSON.parse(engine) } : { name: name || undefined };

/** @returns {Color} */
function chosenSide() {
  if (["screen", "host"].includes(field("opponent"))) return "white";
  if (field("colour") === "random") return Math.random() < 0.5 ? "white" : "black";
  return field("colour") === "black" ? "black" : "white";
}

/**
 * @param {Color} side
 * @returns {object}
 */
function settings(side) {
  const rival = field("opponent") === "engine" ? field("engine") : engineOf("black");
  return {
    variant: field("variant"),
    rules: field("rules"),
    fen: bareFen(field("fen")) || undefined,
    time_control: field(field("clock") === "custom" ? "control" : "clock") || undefined,
    listed: field("listed") !== "",
    tags: field("event") ? { Event: field("event") } : undefined,
    [side]: player(engineOf("white"), field("name")),
    [opposite(side)]: player(rival, field("other")),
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
    const seat = opponent === "screen" ? "both" : opponent === "host" ? "none" : side;
    // Nobody should be the arbiter of their own game against a person.
    const held = opponent === "friend" ? { ...tokens, arbiter: null } : tokens;
    saveGame(game.id, { seat, tokens: held, warnings: game.warnings });
    location.hash = addressOfGame(game.id);
  } catch (error) {
    refuse(api.asProblem(error).message);
  }
}

for (const [name, { title }] of Object.entries(VARIANTS)) variants.add(new Option(title, name));
onClick("give-key", askForKey);
replaceOnPaste(find("start-fen", HTMLInputElement));
form.addEventListener("change", showFields);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("start-game"), start);
});
