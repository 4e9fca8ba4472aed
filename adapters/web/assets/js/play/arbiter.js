/** What a game's creator can do as its arbiter: adjudicate, abort, replace a link, and delete. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { COLORS, inWords, opposite } from "../chess.js";
import { ask, byId, find, onClick, whileBusy } from "../dom.js";
import { tellIfSlow, toast } from "../notices.js";
import { sideAndName } from "./players.js";
import { forgetGame, replaceToken, savedGame } from "./seats.js";

/** @import { Color, Game } from "../types.js" */
/** @import { Table } from "./table.js" */

const form = find("ruling", HTMLFormElement);

/**
 * @param {Game} game
 * @param {Color[]} seats those played from this window
 * @returns {boolean} false for one who plays against a person, in this window or in another
 */
export function mayArbitrate(game, seats) {
  const saved = savedGame(game.id);
  const [seat, second] = seats.length > 0 ? seats : (saved?.playedAs ?? []);
  return Boolean(saved?.tokens.arbiter && (!seat || second || game[opposite(seat)].engine));
}

/** @param {boolean} open a host has little else to do, whereas a player seldom needs the panel */
export function resetArbiter(open) {
  find("arbiter", HTMLDetailsElement).open = open;
  byId("arbiter-fault").replaceChildren();
  form.reset();
}

/**
 * @param {Game} game
 * @param {boolean} offered
 */
export function showArbiter(game, offered) {
  byId("arbiter").hidden = !offered;
  byId("adjudicate").hidden = byId("abort").hidden = game.over;
  for (const color of COLORS) byId(`reissue-${color}`).hidden = game.over || !!game[color].engine;
  byId("reissues").hidden = COLORS.every((color) => byId(`reissue-${color}`).hidden);
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
async function isConfirmed(title, consequence, verb) {
  byId("confirmation-title").textContent = title;
  byId("confirmation-words").textContent = consequence;
  byId("confirm").textContent = verb;
  return (await ask("confirmation")) !== "";
}

/** @typedef {(table: Table, token: string) => Promise<void>} Action */

/** @type {Action} */
async function adjudicate(table, token) {
  if (!(await ask("adjudication"))) return;
  const fields = new FormData(form);
  const note = `${fields.get("note")}`.trim() || undefined;
  const ruling = { result: `${fields.get("result")}`, note };
  await table.watch.take(await tellIfSlow(api.adjudicate(table.game.id, token, ruling)));
}

/** @type {Action} */
async function abort(table, token) {
  const consequence = "It ends at once with no result. Its moves are kept.";
  if (!(await isConfirmed("Abort this game?", consequence, "Abort the game"))) return;
  await table.watch.take(await tellIfSlow(api.abort(table.game.id, token)));
}

/** @type {(seat: Color) => Action} */
const reissue = (seat) => async (table, token) => {
  const { game } = table;
  const title = `A new link for ${sideAndName(game, seat)}?`;
  const consequence = `The old link stops working. Whoever plays ${inWords(seat)} with it can then only watch.`;
  if (!(await isConfirmed(title, consequence, "Replace the link"))) return;
  replaceToken(game.id, seat, (await tellIfSlow(api.reissue(game.id, token, seat))).token);
  table.invite(seat);
};

/** @type {Action} */
async function remove({ game }, token) {
  const consequence = "The game and its moves are removed for everybody. This cannot be undone.";
  if (!(await isConfirmed("Delete this game?", consequence, "Delete the game"))) return;
  const answer = await tellIfSlow(api.deleteGame(game.id, token)).catch(api.asProblem);
  if (answer instanceof api.Problem && answer.status !== 404) throw answer;
  forgetGame(game.id);
  toast("Game deleted");
  if (location.hash.includes(game.id)) location.replace(fragment("play"));
}

/** @param {() => Table | undefined} current */
export function wireArbiter(current) {
  const actions = {
    adjudicate,
    abort,
    "reissue-white": reissue("white"),
    "reissue-black": reissue("black"),
    "delete-game": remove,
  };
  for (const [id, action] of Object.entries(actions))
    onClick(id, () => whileBusy(byId(id), () => perform(action)));

  /** @param {Action} action none is sent twice unasked, as a second link would void the first */
  async function perform(action) {
    const table = current();
    if (!table) return;
    byId("arbiter-fault").replaceChildren();
    try {
      await action(table, savedGame(table.game.id)?.tokens.arbiter ?? "");
    } catch (error) {
      const { message, isPassing } = api.asProblem(error);
      if (table !== current()) return;
      const doubt = isPassing ? " That may not have got through, so please do it again." : "";
      byId("arbiter-fault").textContent = message + doubt;
      byId("arbiter").scrollIntoView({ block: "nearest" });
    }
  }
}
