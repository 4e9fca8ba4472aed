/** The links that give seats to other people. Each has a code that is good once, and no token. */

import { link } from "../address.js";
import * as api from "../api.js";
import { COLORS, inWords, opposite } from "../chess.js";
import { revealTogether } from "../controls.js";
import { button, byId, html, icon, refill, retell } from "../dom.js";
import { copyLink, toast } from "../notices.js";
import { hasMoved } from "./buttons.js";
import { sideAndName } from "./players.js";
import { keepCode, savedGame } from "./seats.js";
import { moment } from "./status.js";
import { untilAnswered } from "./tokens.js";

/** @import { Color, Game } from "../types.js" */

export class Invitation {
  /** Unset until the visitor shows or hides it. @type {boolean | undefined} */ #open;
  /** The seat whose link was last replaced here. @type {Color | undefined} */ #reissued;
  /** The seats whose codes are on their way. @type {Set<Color>} */ #awaited = new Set();
  /** Those for which the server has refused one. @type {Set<Color>} */ #refused = new Set();
  #redraw;
  #signal;

  /**
   * @param {() => void} redraw
   * @param {AbortSignal} signal
   */
  constructor(redraw, signal) {
    this.#redraw = redraw;
    this.#signal = signal;
  }

  toggle() {
    this.#open = byId("invitation").hidden;
  }

  /** @param {Color} seat */
  reissued(seat) {
    this.#reissued = seat;
    this.#refused.delete(seat);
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
    const { seat: own, tokens = {}, codes = {} } = savedGame(game.id) ?? {};
    const others = seats.length > 0 ? seats.map(opposite) : own === "none" ? COLORS : [];
    const guests = others.filter((color) => !seats.includes(color));
    const invited = COLORS.filter(
      (color) => !game.over && tokens[color] && [...guests, this.#reissued].includes(color),
    );
    const open = this.#open ?? invited.some((color) => !hasMoved(game, color));
    const isFriend = seats.length === 1 && !this.#reissued;

    const rows = (open ? invited : []).map((seat) => {
      if (!codes[seat] && !this.#refused.has(seat)) this.#askForCode(game.id, seat);
      const code = this.#awaited.has(seat) ? undefined : codes[seat];
      const address = code && link(`play/${game.id}`, { seat, code });
      const isNew = seat === this.#reissued;
      const label = `${isNew ? "New link" : "Link"} for ${sideAndName(game, seat)}`;
      const renew = () => {
        this.#askForCode(game.id, seat);
        this.#redraw();
      };
      return linkRow(address, seat, isFriend ? undefined : label, renew);
    });
    refill(byId("invitation-links"), rows);
    byId("invitation").hidden = rows.length === 0;
    byId("show-invitation").hidden = invited.length === 0;
    byId("show-invitation").ariaExpanded = `${open}`;
    retell(byId("invitation-title"), isFriend ? "Invite your friend" : "Invite the players");
    const use = isFriend ? "It works once" : "Each link works once";
    const expiry = game.aborts_at
      ? `expires at ${moment(game.aborts_at)} unless both sides have moved.`
      : "does not expire while the server keeps the game.";
    retell(byId("invitation-note"), `${use}, and ${expiry}`);
  }

  /**
   * @param {string} id
   * @param {Color} seat
   */
  async #askForCode(id, seat) {
    if (this.#awaited.has(seat)) return;
    this.#awaited.add(seat);
    const ask = () => api.invite(id, savedGame(id)?.tokens[seat] ?? "");
    const answer = await untilAnswered(ask, this.#signal);
    this.#awaited.delete(seat);
    if (answer instanceof api.Problem) {
      this.#refused.add(seat);
      toast(answer.message);
    } else if (answer) keepCode(id, seat, answer.code);
    if (!this.#signal.aborted) this.#redraw();
  }
}

/**
 * @param {string | undefined} address none while it is being made
 * @param {Color} seat
 * @param {string | undefined} label none for the one link of a game with a friend
 * @param {() => void} renew
 * @returns {HTMLElement}
 */
function linkRow(address, seat, label, renew) {
  const name = label ?? "Link for your friend";
  const field = html("input", { readonly: "", value: address ?? "", "aria-label": name });
  const copy = { "aria-label": label ? `Copy ${inWords(seat)}’s link` : "Copy" };
  const control = button(copy, () => address && copyLink(address), icon("link"), "Copy");
  control.disabled = !address;
  const again = label ? `Renew ${inWords(seat)}’s link` : "Renew the link";
  return html(
    "div",
    { "data-seat": seat },
    label ? html("p", { class: "field" }, label) : "",
    html("div", { class: "row" }, field, control, button({ "aria-label": again }, renew, "Renew")),
  );
}
