/** The Play view of one game: takes the seat that the address names, and wires the controls. */

import { fragment, link } from "../address.js";
import * as api from "../api.js";
import { COLORS, inWords } from "../chess.js";
import { showSection } from "../controls.js";
import { ask, byId, find, html, onClick, whileBusy } from "../dom.js";
import { copyLink, reportTrouble } from "../notices.js";
import { pocketsIn, variantOf } from "../variants.js";
import { WRONG_LINK } from "../wording.js";
import { wireArbiter } from "./arbiter.js";
import { playerName, sideAndName } from "./players.js";
import { noteProgress, savedGame, saveGame } from "./seats.js";
import { Table } from "./table.js";
import { acceptInvitation, acceptToken } from "./tokens.js";
import { Watch } from "./watch.js";

/** @import { Game } from "../types.js" */

const TICK_MS = 100;

/** @type {Table | undefined} */
let table;

/**
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function openGame(id, query, signal) {
  const ticking = setInterval(() => table?.tick(), TICK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    table = undefined;
    reportTrouble("");
  });
  addEventListener("keydown", step, { signal });

  const [asked, code, token] = [query.get("seat"), query.get("code"), query.get("token")];
  const invited = COLORS.find((color) => color === asked);
  if (invited && (code || token)) {
    // A code stays in the address until it has been used, so that a reload can try it again.
    if (code) await acceptInvitation(id, invited, code, signal);
    if (signal.aborted) return;
    history.replaceState(null, "", fragment(`play/${id}`, { seat: invited }));
    if (token) await acceptToken(id, invited, token, signal);
  }
  const tokens = savedGame(id)?.tokens;
  const seats = COLORS.filter((color) => (asked === color || asked === "both") && tokens?.[color]);
  const watch = new Watch(id, show, (message) => table?.hear(message), signal);
  watch.follow();

  /** @param {Game | undefined} game */
  function show(game) {
    noteProgress(id, game);
    byId(game ? "missing" : "game").hidden = true;
    showSection(byId(game ? "game" : "missing"));
    if (!game) for (const dialog of document.querySelectorAll("dialog")) dialog.close("");
    if (game && table) table.update(game);
    else if (game) begin(game);
  }

  /** @param {Game} game */
  function begin(game) {
    for (const part of ["offers", "moves"]) byId(part).replaceChildren();
    byId("refusal").textContent = asked !== null && seats.length === 0 ? WRONG_LINK : "";
    find("move-text", HTMLInputElement).value = "";
    showVariant(game);
    find("pgn", HTMLAnchorElement).href = `${api.gameAddress(id)}/pgn`;
    find("pgn", HTMLAnchorElement).download = `${id}.pgn`;
    if (seats.length > 0 || savedGame(id)?.seat === "none")
      saveGame(id, { title: COLORS.map((color) => playerName(game, color)).join(" – ") });
    table = new Table(game, seats, watch, signal);
  }
}

/** @param {Game} game */
function showVariant(game) {
  const { title, rule, judged } = variantOf(game);
  byId("game-rule").hidden = !rule;
  byId("game-rule").replaceChildren(html("strong", {}, title), `: ${rule}`);
  byId("judge-this").hidden = !judged;
  const example = pocketsIn(game.fen) ? "N@f3 to drop" : "g1f3";
  find("move-text", HTMLInputElement).placeholder = `Nf3 or ${example}`;
}

async function resign() {
  if (!table) return;
  const { game, seat, seats } = table;
  byId("resignation-title").textContent =
    seats.length === 2
      ? `Does ${sideAndName(game, seat)} resign?`
      : `Resign this game as ${inWords(seat)}?`;
  if (await ask("resignation")) table?.act(seat, "resign");
}

/** @param {KeyboardEvent} event the left and right arrows step through the moves */
function step(event) {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    event.target instanceof HTMLInputElement ||
    document.querySelector("dialog[open]");
  if (change && !taken) table?.visit(table.shown + change);
}

byId("typed-move").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = find("move-text", HTMLInputElement);
  const action = event.submitter === byId("claim-move") ? "claim" : "moves";
  whileBusy(byId("send-move"), async () => {
    const typed = input.value;
    const accepted = await table?.act(table.seat, action, typed.trim());
    if (accepted && input.value === typed) input.value = "";
  });
});
for (const offer of /** @type {const} */ (["undo", "redo", "draw"])) {
  onClick(`offer-${offer}`, () =>
    whileBusy(byId(`offer-${offer}`), async () => table?.offer(offer)),
  );
}
onClick("resign", resign);
onClick("step-first", () => table?.visit(0));
onClick("step-previous", () => table?.visit(table.shown - 1));
onClick("step-next", () => table?.visit(table.shown + 1));
for (const id of ["step-last", "leave-past"]) onClick(id, () => table?.visit(Infinity));
onClick("flip-game", () => table?.flip());
onClick("copy-watch", () => table && copyLink(link(`play/${table.game.id}`)));
onClick("show-invitation", () => table?.toggleInvitation());
wireArbiter(() => table);
