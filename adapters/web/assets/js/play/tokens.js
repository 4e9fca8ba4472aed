/** Getting a seat from a link, finding out whether a token has been replaced, and inviting others. */

import * as api from "../api.js";
import { COLORS } from "../chess.js";
import { toast } from "../notices.js";
import { randomText } from "../random.js";
import { forgetToken, keepCode, keepToken, savedGame } from "../seats.js";
import { recall, remember } from "../storage.js";

/** @import { Color } from "../types.js" */
/** @import { Link, View } from "./types.js" */

/**
 * The server says which seat a link is for, whatever its address claims.
 * @type {(view: View, link: Link) => Promise<void>}
 */
export async function takeUp({ state: { id }, act, signal }, link) {
  await dropReplacedTokens(id, signal);
  const { codes, tokens } = savedGame(id) ?? {};
  // A browser leaves its own invitation unused, so that a host may try a link before sending it.
  const own = COLORS.find(
    (seat) => "code" in link && codes?.[seat] === link.code && tokens?.[seat],
  );
  if (own) return act.seated(own);
  const ask = async () =>
    "code" in link
      ? api.join(id, link.code, nonce())
      : { ...(await api.seatOf(id, link.token, signal)), token: link.token };
  const guest = await api.untilAnswered(ask, signal);
  if (guest instanceof api.Problem) return act.seated(undefined);
  keepToken(id, guest.seat, guest.token);
  act.seated(guest.seat);
}

/** @returns {string} this browser's secret, with which it can open a link again if an answer is lost */
function nonce() {
  if (!recall("nonce")) remember("nonce", randomText());
  return `${recall("nonce")}`;
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function dropReplacedTokens(id, signal) {
  for (const seat of COLORS) {
    const token = savedGame(id)?.tokens[seat];
    if (!token) continue;
    const answer = await api.untilAnswered(() => api.seatOf(id, token, signal), signal);
    if (answer instanceof api.Problem && answer.code === "wrong_token")
      forgetToken(id, seat, token);
  }
}

/** @type {(view: View, seat: Color) => Promise<void>} */
export async function invite({ state: { id }, act, signal }, seat) {
  const ask = () => api.invite(id, savedGame(id)?.tokens[seat] ?? "");
  const answer = await api.untilAnswered(ask, signal);
  if (!(answer instanceof api.Problem)) keepCode(id, seat, answer.code);
  else if (!signal.aborted) toast(answer.message);
  act.invited(seat);
}
