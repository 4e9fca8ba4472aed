/** The form that starts a game, and the list of this browser's games. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { opposite } from "../chess.js";
import { byId, find, html, whileBusy } from "../dom.js";
import { toast } from "../notices.js";
import { savedGames, saveGame } from "./seats.js";

/** @import { Color } from "../types.js" */

const LISTED = 8;
const FIRST_LEVEL = 3;
const form = find("new-game", HTMLFormElement);

/** @type {(name: string) => string} */
const field = (name) => `${new FormData(form).get(name) ?? ""}`.trim();

/** @param {URLSearchParams} query */
export function openLobby(query) {
  byId("lobby").hidden = false;
  byId("lobby-fault").replaceChildren();
  find("start-fen", HTMLInputElement).value = query.get("fen") ?? "";
  showFields();
  listEngines();

  const games = savedGames().slice(0, LISTED);
  byId("recent").hidden = games.length === 0;
  byId("recent-games").replaceChildren(...games.map(gameLink));
}

/**
 * @param {import("./seats.js").SavedGame} game
 * @returns {HTMLElement}
 */
function gameLink({ id, seat, title, opened }) {
  const when = new Date(opened).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const words = [html("span", {}, title), html("time", { class: "note" }, when)];
  return html("li", {}, html("a", { href: fragment(`play/${id}`, { seat }) }, ...words));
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

async function start() {
  const [opponent, side] = [field("opponent"), chosenSide()];
  const other =
    opponent === "engine"
      ? { engine: JSON.parse(field("engine") || "{}") }
      : { name: field("other") || undefined };
  try {
    const { game, tokens } = await api.createGame({
      variant: field("variant"),
      rules: field("rules"),
      fen: field("fen") || undefined,
      time_control: field(field("clock") === "custom" ? "control" : "clock") || undefined,
      [side]: { name: field("name") || undefined },
      [opposite(side)]: other,
    });
    const seat = opponent === "screen" ? "both" : side;
    saveGame(game.id, { seat, tokens: opponent === "engine" ? { [side]: tokens[side] } : tokens });
    location.hash = fragment(`play/${game.id}`, { seat });
    // What was odd about the FEN is told only now.
    if (field("fen") && game.warnings.length > 0)
      toast(game.warnings.map(({ message }) => message).join(" "));
  } catch (error) {
    byId("lobby-fault").textContent = api.asProblem(error).message;
  }
}

form.addEventListener("change", showFields);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("start-game"), start);
});
