/** The links that give seats to other people. Each has a code that is good once, and no token. */

import { link } from "../address.js";
import { inWords } from "../chess.js";
import { enable } from "../controls.js";
import { button, byId, html, refill, retell } from "../dom.js";
import { copyLink } from "../notices.js";
import { icon } from "../parts.js";
import { moment, sideAndName } from "../summary.js";
import { guestSeats, hasMoved } from "./roles.js";

/** @import { Color, Game } from "../types.js" */
/** @import { Act, State } from "./types.js" */

/**
 * @param {State} state
 * @param {Color} seat
 * @returns {string | undefined} nothing while it is being made
 */
export function invitationTo({ id, saved, renewing, intervention }, seat) {
  const code = saved?.codes?.[seat];
  const isCurrent = code && !renewing.includes(seat) && intervention?.seat !== seat;
  return isCurrent ? link(`play/${id}`, { seat, code }) : undefined;
}

/** @type {(state: State, game: Game, act: Act) => void} */
export function showInvitation(state, game, act) {
  const { inviting, claimed, reissued } = state;
  const isFriend = claimed.length === 1 && !reissued;
  const rows = inviting.map((seat) => {
    const label = `${seat === reissued ? "New link" : "Link"} for ${sideAndName(game, seat)}`;
    const address = game.over ? undefined : invitationTo(state, seat);
    const mayRenew = !game.over && !state.renewing.includes(seat) && !state.intervention;
    return linkRow(
      address,
      seat,
      isFriend ? undefined : label,
      mayRenew ? () => act.renewed(seat) : undefined,
    );
  });
  refill(byId("invitation-links"), rows);
  byId("invitation").hidden = rows.length === 0;
  byId("show-invitation").ariaExpanded = `${rows.length > 0}`;
  enable(byId("show-invitation"), rows.length > 0 || (!game.over && guestSeats(state).length > 0));
  retell(byId("invitation-title"), isFriend ? "Invite your friend" : "Invite the players");
  retell(byId("invitation-note"), aboutLinks(game, inviting));
}

/** @type {(game: Game, seats: Color[]) => string} */
function aboutLinks(game, seats) {
  if (game.over) return "The game is over, so nobody can be invited.";
  if (seats.every((seat) => hasMoved(game, seat)))
    return "Play has begun. Renew a link only if it went astray, or for a second device.";
  const expiry = game.aborts_at
    ? `expires at ${moment(game.aborts_at)} unless both sides have moved.`
    : "does not expire while the server keeps the game.";
  return `${seats.length > 1 ? "Each link" : "It"} works once, and ${expiry}`;
}

/**
 * @param {string | undefined} address none while it is being made
 * @param {Color} seat
 * @param {string | undefined} label none for the one link of a game with a friend
 * @param {(() => void) | undefined} renew
 * @returns {HTMLElement}
 */
function linkRow(address, seat, label, renew) {
  const name = label ?? "Link for your friend";
  const field = html("input", { readonly: "", value: address ?? "", "aria-label": name });
  const copyName = label ? `Copy ${inWords(seat)}’s link` : "Copy";
  const copy = button(
    { "aria-label": copyName },
    () => address && copyLink(address),
    icon("link"),
    "Copy",
  );
  const againName = label ? `Renew ${inWords(seat)}’s link` : "Renew the link";
  const again = button({ "aria-label": againName }, () => renew?.(), "Renew");
  enable(copy, address);
  enable(again, renew);
  return html(
    "div",
    { "data-seat": seat, "data-key": seat },
    label ? html("p", { class: "field" }, label) : "",
    html("div", { class: "row" }, field, copy, again),
  );
}
