/** One game of a PGN, to step through. */

import * as api from "../api.js";
import { enable, showSection } from "../controls.js";
import { byId, html, onClick } from "../dom.js";
import { announce, tellIfSlow } from "../notices.js";
import { resultInWords } from "../play/status.js";
import { aboutGame } from "./about.js";
import { analyse } from "./analysis.js";
import { arrowsOf, factsOf, moveInWords, prose } from "./annotations.js";
import { besideBoard, board, display } from "./display.js";
import { markMove, onMoveClick, showMovetext } from "./movetext.js";
import { addressOf, chosenGames, pointLink, readSelection } from "./selection.js";
import { above, alternatives, back, below, forward } from "./tree.js";

/** @import { Archive } from "./archive.js" */
/** @import { Selection } from "./selection.js" */
/** @import { MoveNode, ReadGame } from "./types.js" */

/** Browsers limit how often the address may change, and a held key would pass that. */
const ADDRESS_MS = 300;

/** Where each key leads. @type {Record<string, (nodes: MoveNode[], from: number) => number>} */
const KEYS = {
  Home: () => 0,
  ArrowLeft: back,
  ArrowRight: (nodes, from) => forward(nodes, from, 1),
  End: (nodes, from) => forward(nodes, from, Infinity),
  ArrowUp: above,
  ArrowDown: below,
};
const BUTTONS = {
  "replay-first": "Home",
  "replay-previous": "ArrowLeft",
  "replay-next": "ArrowRight",
  "replay-last": "End",
};

/** @type {{ game: ReadGame, nodes: MoveNode[], selection: Selection, place: number } | undefined} */
let current;
let addressTimer = 0;

/**
 * @param {Archive} archive
 * @param {ReadGame} game
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function openReplay(archive, game, query, signal) {
  const selection = readSelection(query);
  showSection(byId("replay"));
  showHeading(game);
  showNeighbours(archive, game, selection);
  leave();
  addEventListener("keydown", stepByKey, { signal });
  signal.addEventListener("abort", leave);

  async function load() {
    byId("replay-fault").replaceChildren();
    byId("retry-game").hidden = true;
    const nodes = await tellIfSlow(archive.nodes(game.number)).catch(api.asProblem);
    if (signal.aborted) return;
    if (nodes instanceof api.Problem) {
      byId("replay-fault").textContent = nodes.message;
      byId("retry-game").hidden = false;
      return;
    }
    const named = Number(query.get("node") ?? forward(nodes, 0, Number(query.get("ply"))));
    current = { game, nodes, selection, place: 0 };
    showMovetext(nodes, game.result === "*" ? "" : resultInWords(game.result));
    visit(nodes[named] ? named : 0);
  }
  byId("retry-game").addEventListener("click", load, { signal });
  await load();
}

function leave() {
  current = undefined;
  clearTimeout(addressTimer);
  analyse(undefined);
  display({ fen: "" });
  showMovetext([], "");
  byId("move-facts").replaceChildren();
  for (const id of Object.keys(BUTTONS)) enable(byId(id), false);
}

/** @param {ReadGame} game */
function showHeading(game) {
  byId("replay-heading").replaceChildren(aboutGame(game));
  const rows = Object.entries(game.tags).flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, html("bdi", {}, value)),
  ]);
  byId("replay-tags").replaceChildren(...rows);
  byId("replay-tag-card").hidden = rows.length === 0;
}

/**
 * @param {Archive} archive
 * @param {ReadGame} game
 * @param {Selection} selection the games before and after are those that the list shows
 */
function showNeighbours({ entries }, game, selection) {
  const games = chosenGames(entries, selection).filter((entry) => !("problem" in entry));
  const before = games.findLast(({ number }) => number < game.number);
  const after = games.find(({ number }) => number > game.number);
  pointLink("previous-game", before && addressOf(selection, { game: before.number }));
  pointLink("next-game", after && addressOf(selection, { game: after.number }));
  pointLink("replay-list", addressOf(selection));
  pointLink("replay-puzzles", addressOf({ ...selection, show: "puzzles" }));
  byId("replay-place").textContent = `${game.number} of ${entries.length}`;
}

/** @param {number} place */
function visit(place) {
  const node = current?.nodes[place];
  if (!current || !node) return;
  const { game, nodes, selection, place: from } = current;
  current.place = place;
  display(node, arrowsOf(node));
  if (node.move && node.parent === from) board.slide(node.move.from, node.move.to);
  analyse(node, game.variant);
  markMove(place);
  byId("move-facts").textContent = [...besideBoard(node.fen), ...factsOf(node)].join(" · ");
  for (const [id, key] of Object.entries(BUTTONS))
    enable(byId(id), KEYS[key]?.(nodes, place) !== place);
  announce(spoken(node, alternatives(nodes, place).length - 1));

  clearTimeout(addressTimer);
  const [here, address] = [location.hash, addressOf(selection, { game: game.number, node: place })];
  // A link may have been followed, whose view has not opened yet.
  const rewrite = () => location.hash === here && history.replaceState(null, "", address);
  addressTimer = setTimeout(rewrite, ADDRESS_MS);
}

/**
 * @param {MoveNode} node
 * @param {number} others how many moves are offered in its stead
 * @returns {string}
 */
function spoken(node, others) {
  const move = node.parent === null ? "Starting position" : moveInWords(node, true);
  const choice = others > 0 ? `One of ${others + 1} moves here.` : "";
  return [prose(node.comments_before), `${move}.`, choice, prose(node.comments)].join(" ").trim();
}

/**
 * @param {string} key
 * @returns {boolean} whether it led anywhere
 */
function step(key) {
  if (!current) return false;
  const place = KEYS[key]?.(current.nodes, current.place) ?? current.place;
  if (place === current.place) return false;
  visit(place);
  return true;
}

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const { defaultPrevented, altKey, ctrlKey, metaKey, target, key } = event;
  const elsewhere = target instanceof HTMLInputElement || document.querySelector("dialog[open]");
  if (defaultPrevented || altKey || ctrlKey || metaKey || elsewhere) return;
  if (step(key)) event.preventDefault();
}

for (const [id, key] of Object.entries(BUTTONS)) onClick(id, () => step(key));
onClick("flip-replay", () => board.flip());
onMoveClick(visit);
