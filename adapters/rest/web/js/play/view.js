/** The Play view of one game: takes the seat that the address names, and wires the controls. */

import { fragment, link } from "../address.js";
import * as api from "../api.js";
import { COLORS } from "../chess.js";
import { ask, byId, find, onClick, whileBusy } from "../dom.js";
import { copyLink } from "../notices.js";
import { playerName } from "./players.js";
import { acceptInvitation, savedGame, saveGame } from "./seats.js";
import { Table } from "./table.js";
import { watch } from "./watch.js";

/** @import { Color, Game } from "../types.js" */

const TICK_MS = 100;

/** @type {Table | undefined} */
let table;

/**
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export function openGame(id, query, signal) {
  const seats = takeSeats(id, query);
  const ticking = setInterval(() => table?.tick(), TICK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    table = undefined;
    byId("offline").replaceChildren();
  });
  addEventListener("keydown", step, { signal });

  /** @param {Game} game */
  function begin(game) {
    for (const part of ["refusal", "offers", "moves"]) byId(part).replaceChildren();
    byId("game").hidden = false;
    find("move-text", HTMLInputElement).value = "";
    find("pgn", HTMLAnchorElement).href = `${api.gameAddress(id)}/pgn`;
    find("pgn", HTMLAnchorElement).download = `${id}.pgn`;
    if (seats.length > 0)
      saveGame(id, { title: COLORS.map((color) => playerName(game, color)).join(" – ") });
    table = new Table(game, seats, signal);
  }

  watch(
    id,
    {
      game: () => table?.game,
      update: (game) => (table ? table.update(game) : begin(game)),
      trouble: (words) => {
        if (byId("offline").textContent !== words) byId("offline").textContent = words;
      },
      missing: () => {
        byId("offline").replaceChildren();
        byId("game").hidden = true;
        byId("missing").hidden = false;
      },
    },
    signal,
  );
}

/**
 * @param {string} id
 * @param {URLSearchParams} query
 * @returns {Color[]} the seats that the address asks for and this browser has the tokens of
 */
function takeSeats(id, query) {
  const [asked, token] = [query.get("seat"), query.get("token")];
  const invited = COLORS.find((color) => color === asked);
  if (invited && token) {
    acceptInvitation(id, invited, token);
    history.replaceState(null, "", fragment(`play/${id}`, { seat: invited }));
  }
  const tokens = savedGame(id)?.tokens;
  return COLORS.filter((color) => (asked === color || asked === "both") && tokens?.[color]);
}

/** @param {KeyboardEvent} event the left and right arrows step through the moves */
function step(event) {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    event.target instanceof HTMLInputElement;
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
onClick("resign", async () => {
  const seat = table?.seat;
  if (seat && (await ask("resignation"))) table?.act(seat, "resign");
});
onClick("step-first", () => table?.visit(0));
onClick("step-previous", () => table?.visit(table.shown - 1));
onClick("step-next", () => table?.visit(table.shown + 1));
onClick("step-last", () => table?.visit(Infinity));
onClick("flip-game", () => table?.flip());
onClick("copy-watch", () => table && copyLink(link(`play/${table.game.id}`)));
onClick("copy-invitation", () => copyLink(find("invitation-link", HTMLInputElement).value));
