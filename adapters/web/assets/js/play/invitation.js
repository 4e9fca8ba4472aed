/** The links that give seats to other people. */

import { link } from "../address.js";
import { COLORS, inWords, opposite } from "../chess.js";
import { revealTogether } from "../controls.js";
import { button, byId, html, icon, refill, retell } from "../dom.js";
import { copyLink } from "../notices.js";
import { hasMoved } from "./buttons.js";
import { sideAndName } from "./players.js";
import { savedGame } from "./seats.js";
import { moment } from "./status.js";

/** @import { Color, Game } from "../types.js" */

export class Invitation {
  /** Unset until the visitor shows or hides it. @type {boolean | undefined} */ #open;
  /** The seat whose link was last replaced here. @type {Color | undefined} */ #reissued;

  toggle() {
    this.#open = byId("invitation").hidden;
  }

  /** @param {Color} seat */
  reissued(seat) {
    this.#reissued = seat;
    this.#open = true;
  }

  reveal() {
    if (this.#open) revealTogether(byId("game-board"), byId("invitation"));
  }

  /**
   * @param {Game} game
   * @param {Color[]} seats those played from this window
   */
  show(game, seats) {
    const { seat: own, tokens = {} } = savedGame(game.id) ?? {};
    const others = seats.length > 0 ? seats.map(opposite) : own === "none" ? COLORS : [];
    const guests = others.filter((color) => !seats.includes(color));
    const invited = COLORS.filter(
      (color) => !game.over && tokens[color] && [...guests, this.#reissued].includes(color),
    );
    const open = this.#open ?? invited.some((color) => !hasMoved(game, color));
    const isFriend = seats.length === 1 && !this.#reissued;

    const rows = (open ? invited : []).map((seat) => {
      const address = link(`play/${game.id}`, { seat, token: tokens[seat] ?? "" });
      const isNew = seat === this.#reissued;
      const label = `${isNew ? "New link" : "Link"} for ${sideAndName(game, seat)}`;
      return linkRow(address, seat, isFriend ? undefined : label);
    });
    refill(byId("invitation-links"), rows);
    byId("invitation").hidden = rows.length === 0;
    byId("show-invitation").hidden = invited.length === 0;
    byId("show-invitation").ariaExpanded = `${open}`;
    retell(byId("invitation-title"), isFriend ? "Invite your friend" : "Invite the players");
    const use = isFriend ? "It gives the other seat" : "A link gives its seat";
    const expiry = game.aborts_at
      ? `expires at ${moment(game.aborts_at)} unless both sides have moved.`
      : "does not expire while the server keeps the game.";
    retell(byId("invitation-note"), `${use}, and ${expiry}`);
  }
}

/**
 * @param {string} address
 * @param {Color} seat
 * @param {string | undefined} label none for the one link of a game with a friend
 * @returns {HTMLElement}
 */
function linkRow(address, seat, label) {
  const name = label ?? "Link for your friend";
  const field = html("input", { readonly: "", value: address, "aria-label": name });
  const copy = { "aria-label": label ? `Copy ${inWords(seat)}’s link` : "Copy" };
  const control = button(copy, () => copyLink(address), icon("link"), "Copy");
  return html(
    "div",
    { "data-seat": seat },
    label ? html("p", { class: "field" }, label) : "",
    html("div", { class: "row" }, field, control),
  );
}
