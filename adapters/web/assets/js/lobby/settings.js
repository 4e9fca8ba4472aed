/** From the new-game form to the request for a game. */

import { judgeLinkIn } from "../address.js";
import * as api from "../api.js";
import { opposite, possibleCastling, readPlacement } from "../chess.js";
import { readQuery, writeFen } from "../judge/setup.js";

/** @import { Color } from "../types.js" */
/** @typedef {Partial<Record<string, string>>} Form each field's value, by its name */

/** @type {(form: Form, color: Color) => string} the engine that a host has put in this seat, as JSON */
export const engineOf = (form, color) => (form.opponent === "host" && form[color]) || "";

/**
 * @param {Form} form
 * @returns {string} its FEN, which for a link to Judge has the rights that the link keeps apart
 */
function fenOf({ fen = "" }) {
  const query = judgeLinkIn(fen);
  const setup = query && readQuery(query);
  if (!setup) return fen;
  return writeFen({ ...setup, turn: setup.turn ?? (query.has("rights") ? "white" : undefined) });
}

/**
 * @param {Form} form
 * @returns {string} the castling rights that its FEN could have, if it has no field for them
 */
export function omittedRights(form) {
  const [placement = "", , rights] = fenOf(form).split(/\s+/);
  const pieces = rights === undefined && readPlacement(placement);
  const hasCastling = !/^(antichess|suicide|racing)/.test(form.variant ?? "");
  return pieces && hasCastling ? possibleCastling(pieces).join("") : "";
}

/**
 * @param {Form} form
 * @returns {{ words: string, field: string } | undefined}
 */
export function faultOf({ clock, minutes, seconds, control = "" }) {
  if (clock === "custom" && !(Number(minutes) > 0 || Number(seconds) > 0))
    return { words: "Give the minutes for each side, or choose “No clock”.", field: "minutes" };
  // The server would take a blank or a dash for no clock.
  if (clock === "written" && /^-?$/.test(control))
    return { words: "Give a time control, such as 5m+2s, or choose “No clock”.", field: "control" };
  return undefined;
}

/** @type {(form: Form) => string | undefined} */
function timeControl({ clock, minutes, seconds, control }) {
  if (clock === "custom") return `${Math.round(Number(minutes) * 60)}s+${Number(seconds)}s`;
  return (clock === "written" ? control : clock) || undefined;
}

/** @type {(form: Form) => Color} */
export function chosenSide({ opponent, colour }) {
  if (opponent === "screen" || opponent === "host") return "white";
  if (colour === "random") return Math.random() < 0.5 ? "white" : "black";
  return colour === "black" ? "black" : "white";
}

/** @type {(engine: string | undefined, name: string | undefined) => object} */
const player = (engine, name) =>
  engine ? { engine: JSON.parse(engine) } : { name: name || undefined };

/** @type {(form: Form, side: Color, signal: AbortSignal) => Promise<object>} */
export async function settingsOf(form, side, signal) {
  const { variant, rules, event, listed } = form;
  const rights = form.castling && omittedRights(form);
  let fen = fenOf(form);
  if (rights) {
    // The server knows who is to move in a FEN that does not say.
    const { turn } = await api.position({ fen, variant }, signal);
    fen = `${fen.split(" ")[0]} ${turn[0]} ${rights} -`;
  }
  const rival = form.opponent === "engine" ? form.engine : engineOf(form, "black");
  return {
    variant,
    rules,
    fen: fen || undefined,
    time_control: timeControl(form),
    listed: Boolean(listed),
    tags: event ? { Event: event } : undefined,
    [side]: player(engineOf(form, "white"), form.name),
    [opposite(side)]: player(rival, form.other),
  };
}
