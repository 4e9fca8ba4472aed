/** The PGN view: opens what it is given, and shows the list, game or puzzle that the address names. */

import { currentAddress } from "../address.js";
import * as api from "../api.js";
import { rescueFocus, showSection } from "../controls.js";
import { byId, onClick } from "../dom.js";
import { listenForPgn } from "./arrivals.js";
import { keep, kept } from "./kept.js";
import { showList } from "./list.js";
import { foldOpener, read, sourceOf, startOpener, stopReading } from "./opener.js";
import { openPuzzle } from "./puzzle.js";
import { openReplay } from "./replay.js";
import { addressOf, chosenPuzzles, readSelection } from "./selection.js";

/** @import { Archive } from "./archive.js" */
/** @import { Source } from "./types.js" */

/** @type {Archive | undefined} */
let archive;
/** Whether the tab's storage is still to be asked for the PGN that was open before a reload. */
let mayRestore = true;
/** The game or puzzle that was last open, for the list to come back to. @type {string | undefined} */
let cameFrom;

export function startArchive() {
  /** @type {(pgn: File | string) => unknown} */
  const open = (pgn) => load(sourceOf(pgn));
  listenForPgn(open);
  startOpener(open, load);
  onClick("close-archive", () => {
    stopReading();
    adopt(undefined);
    go("#/pgn");
    rescueFocus(byId("pick-pgn"));
  });
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function openArchive(query, signal) {
  const selection = readSelection(query);
  const game = archive?.game(Number(query.get("game")));
  if (archive && game) {
    cameFrom = addressOf(selection, { game: game.number });
    return openReplay(archive, game, query, signal);
  }

  // The list stands in while puzzles are searched for, and stays if there is no such puzzle.
  const number = Number(query.get("puzzle"));
  showSection(byId("archive"));
  showList(archive, selection, number ? undefined : cameFrom);
  cameFrom = undefined;
  if (!archive) return restore();
  if (!number) return;
  const [opened, here] = [archive, location.hash];
  const found = await opened.puzzles(selection.within).catch(api.asProblem);
  if (signal.aborted || location.hash !== here || found instanceof api.Problem) return;
  const puzzles = chosenPuzzles(found.puzzles, selection);
  const puzzle = puzzles[number - 1];
  if (!puzzle) return;
  byId("archive").hidden = true;
  cameFrom = addressOf(selection, { puzzle: number });
  openPuzzle(opened, puzzle, { number, count: puzzles.length, selection }, signal);
}

async function restore() {
  const source = mayRestore ? kept() : undefined;
  mayRestore = false;
  const restored = source && (await read(source));
  if (!restored) return;
  adopt(restored);
  if (isShown()) go(location.hash);
}

/** @param {Source} source one that is refused leaves the last one open */
async function load(source) {
  mayRestore = false;
  cameFrom = undefined;
  if (byId("archive").hidden) go("#/pgn");
  scrollTo(0, 0);
  const opened = await read(source);
  if (!opened) return;
  adopt(opened);
  // A list of one game would only be in the way.
  const alone = opened.entries.length === 1 && opened.game(1) && opened.warnings.length === 0;
  if (isShown()) go(alone ? "#/pgn?game=1" : "#/pgn");
}

/** @param {Archive | undefined} opened */
function adopt(opened) {
  archive = opened;
  cameFrom = undefined;
  keep(opened?.source);
  foldOpener(opened !== undefined);
}

const isShown = () => currentAddress().path[0] === "pgn";

/** @param {string} address is shown afresh, even if it is the present one */
function go(address) {
  if (location.hash !== address) history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
