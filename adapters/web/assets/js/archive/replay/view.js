/** One game of a PGN: its first state, its requests, and the controls that act on it. */

import { rewriteAddress } from "../../address.js";
import { analysisTasks, followPointer } from "../../analysis/panel.js";
import { placeByKey } from "../../analysis/steps.js";
import * as api from "../../api.js";
import { Board } from "../../board/board.js";
import { pointLink, reveal, showSection, stepByKeys } from "../../controls.js";
import { byId, find, html, onClicks, onSubmit } from "../../dom.js";
import { downloadOnClick } from "../../download.js";
import { tellIfSlow } from "../../notices.js";
import { runView } from "../../state.js";
import { aboutGame } from "../about.js";
import { canBeOpened, send } from "../archive.js";
import { mendedFile, repairsOf } from "../mended.js";
import { addressOf, chosenGames, gameAddress, readSelection, stampOf } from "../selection.js";
import { chooseRepair, chosenRepair } from "../shelf.js";
import * as actions from "./actions.js";
import { draw, STEP_BUTTONS } from "./draw.js";
import { lineOf, nodesOf } from "./position.js";
import { needsRepair } from "./repairs.js";
import { KEYS } from "./tree.js";

/** @import { Selection } from "../selection.js" */
/** @import { Archive, Entry } from "../types.js" */
/** @import { State } from "./actions.js" */
/** @typedef {import("../../state.types.js").View<State, typeof actions>} View */

/** Browsers limit how often the address may change, and a held key would pass that. */
const ADDRESS_MS = 300;

/** The last visit, whose verdicts and side of the board the next one keeps. @type {View | undefined} */
let last;

/** @type {(archive: Archive, written: Entry, query: URLSearchParams, signal: AbortSignal) => void} */
export function openReplay(archive, written, query, signal) {
  const selection = readSelection(query);
  const numberIn = (/** @type {string} */ name) =>
    query.has(name) ? Number(query.get(name)) : undefined;
  showSection("replay");
  showHeading(archive, written, selection);
  const board = new Board(byId("replay-board"), "Chessboard. Arrow keys move between its squares.");
  const { verdicts = new Map(), bottom = "white" } = last?.state ?? {};
  const [repair, opensAt] = [
    needsRepair(written) ? chosenRepair(archive, written.number) : undefined,
    { node: numberIn("node"), ply: numberIn("ply") },
  ];
  /** @type {State} */
  const state = { archive, selection, written, repair, opensAt, place: 0, verdicts, bottom };
  rewriteAddress(location.hash, stampOf(archive));
  last = runView(
    state,
    {
      actions,
      draw: (now, { act }) => draw(now, act, board),
      tasks,
    },
    signal,
  );
  wire(last);
}

/** @type {(state: State) => import("../../state.types.js").Tasks<State, typeof actions>} */
function tasks(state) {
  const { archive, selection, written, game, repair, repairs, place, claim } = state;
  const address = addressOf(selection, { game: written.number, node: place });
  return {
    ...analysisTasks(state),
    choice: [repair, () => chooseRepair(archive, written.number, repair)],
    load: !game && [repair, load],
    mend: !repairs && needsRepair(written) && [written, mend],
    claim: claim === "asked" && [
      place,
      async ({ act, signal }) =>
        act.claimed(await tellIfSlow(api.claim(lineOf(state), signal)).catch(api.asProblem)),
    ],
    address: nodesOf(state).length > 0 && [
      address,
      ({ signal }) =>
        api
          .pause(ADDRESS_MS)
          .then(() => signal.aborted || rewriteAddress(address, stampOf(archive))),
    ],
  };
}

/** @param {View} view */
async function load({ state: { archive, written, repair }, act, signal }) {
  const reading = repair?.edits.length
    ? api.readPgn(new Blob([repair.pgn]), { game: "1" }, signal)
    : send(archive.source, { game: `${written.number}` }, signal);
  const answer = await tellIfSlow(reading).catch(api.asProblem);
  act.loaded(answer instanceof api.Problem ? answer : (answer.games[0] ?? written));
}

/** @param {View} view */
async function mend({ state: { archive, written }, act, signal }) {
  const answer = await send(
    archive.source,
    { game: `${written.number}`, mend: "true" },
    signal,
  ).catch(api.asProblem);
  act.mended(
    answer instanceof api.Problem ? answer : (repairsOf(answer.games[0] ?? written) ?? []),
  );
}

/** @type {(archive: Archive, game: Entry, selection: Selection) => void} */
function showHeading(archive, game, selection) {
  const found = archive.chosen.get(selection.filter)?.games.get(game.number);
  byId("replay-heading").replaceChildren(aboutGame(game, undefined, found));
  const rows = Object.entries(game.tags).flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, html("bdi", {}, value)),
  ]);
  byId("replay-tags").replaceChildren(...rows);
  byId("replay-tag-card").hidden = rows.length === 0;

  // The games before and after are those that the list shows.
  const games = chosenGames(archive, selection).filter(canBeOpened);
  const place =
    games.length < archive.entries.filter(canBeOpened).length
      ? games.findIndex(({ number }) => number === game.number)
      : -1;
  const before = games.findLast(({ number }) => number < game.number);
  const after = games.find(({ number }) => number > game.number);
  pointLink("previous-game", before && gameAddress(archive, selection, before));
  pointLink("next-game", after && gameAddress(archive, selection, after));
  pointLink("replay-list", addressOf(selection));
  pointLink("replay-puzzles", addressOf({ ...selection, show: "puzzles" }));
  byId("replay-place").textContent =
    place < 0 ? `${game.number} of ${archive.entries.length}` : `${place + 1} of ${games.length}`;
}

/** @param {View} view */
function wire(view) {
  const { act, signal } = view;
  /** @param {string} key */
  function step(key) {
    const { place } = view.state;
    const next = KEYS[key]?.(nodesOf(view.state), place) ?? place;
    if (next !== place) act.moved(next);
    return next !== place;
  }
  /** @param {() => void} ask */
  const press = (ask) => () => {
    ask();
    reveal(byId("replay-board"), byId("findings"));
    byId("findings").scrollTop =
      view.state.latest === "verdict" ? byId("replay-verdict").offsetTop : 0;
  };
  /** @param {Event} event */
  function clickMove({ target }) {
    if (target instanceof HTMLButtonElement) act.moved(Number(target.dataset.place));
  }

  stepByKeys((key) => {
    // Once a line of the solver has been entered, the keys follow that.
    const { search } = view.state;
    const place = search?.wanted && placeByKey(search, key);
    if (place) act.visited(place);
    return Boolean(place) || step(key);
  }, signal);
  onClicks(
    {
      ...Object.fromEntries(Object.entries(STEP_BUTTONS).map(([id, key]) => [id, () => step(key)])),
      "flip-replay": act.flipped,
      "retry-game": act.retried,
      "retry-repairs": act.retried,
      "judge-move": press(act.pressedJudge),
      "claim-here": press(() => act.claimed("asked")),
      "stop-analysis": () => act.ended("stopped"),
    },
    signal,
  );
  onSubmit(
    "analysis",
    press(() => act.pressedSearch(find("analysis-moves", HTMLInputElement).valueAsNumber)),
    signal,
  );
  byId("movetext").addEventListener("click", clickMove, { signal });
  byId("repair-list").addEventListener(
    "click",
    () => reveal(byId("repairs"), byId("replay-board")),
    { signal, capture: true },
  );
  followPointer(byId("replay-verdict"), act, signal);
  downloadOnClick("mended-file", () => mendedFile(view.state.archive, signal), signal);
}
