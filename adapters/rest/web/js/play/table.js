/** One game on show: its state, what the player does to it, and drawing it. */

import { fragment, link } from "../address.js";
import * as api from "../api.js";
import { inWords, opposite } from "../chess.js";
import { byId, find, refill } from "../dom.js";
import { announce } from "../notices.js";
import { Mover } from "./mover.js";
import { showMoves } from "./moves.js";
import { offerRows } from "./offers.js";
import { showClocks, showPlayers } from "./players.js";
import { forgetToken, savedGame } from "./seats.js";
import { standing } from "./standing.js";

/** @import { Color, Game, Offer, Position } from "../types.js" */

export class Table {
  /** The earlier position being looked at, if any. @type {Position | undefined} */ #past;
  /** How many moves the player last asked to see. @type {number | undefined} */ #wanted;
  #mover = new Mover((uci) => this.act(this.game.turn, "moves", uci));
  #readAt = performance.now();
  #signal;

  /**
   * @param {Game} game
   * @param {Color[]} seats those played from this window: none for a watcher
   * @param {AbortSignal} signal
   */
  constructor(game, seats, signal) {
    this.game = game;
    this.seats = seats;
    this.#signal = signal;
    if (seats[0] === "black") this.#mover.board.flip();
    this.#draw();
  }

  /** @returns {Color} the seat that acts: with both at one screen, the one to move */
  get seat() {
    return this.seats.length === 1 && this.seats[0] ? this.seats[0] : this.game.turn;
  }

  /** @returns {number} how many moves are on the board */
  get shown() {
    return this.#wanted ?? this.game.moves.length;
  }

  /** @param {Game} game answers can overtake one another, so an older one is ignored */
  update(game) {
    if (game.version < this.game.version || this.#signal.aborted) return;
    const before = this.game;
    this.game = game;
    this.#readAt = performance.now();
    if (game.version === before.version) return;

    byId("refusal").replaceChildren();
    const last = game.moves.at(-1);
    if (game.fen !== before.fen) {
      this.#past = this.#wanted = undefined;
      const undone = game.moves.length < before.moves.length;
      announce(
        undone ? "The move was taken back" : `${inWords(opposite(game.turn))} played ${last?.san}`,
      );
    }
    this.#draw();
  }

  /**
   * @param {Color} seat
   * @param {string} action
   * @param {string} [move]
   * @returns {Promise<boolean>} whether the server accepted it
   */
  async act(seat, action, move) {
    const { id } = this.game;
    byId("refusal").replaceChildren();
    try {
      this.update(await api.act(this.game, savedGame(id)?.tokens[seat] ?? "", action, move));
      return true;
    } catch (error) {
      const problem = api.asProblem(error);
      if (problem.code === "wrong_token") {
        forgetToken(id, seat);
        this.seats = this.seats.filter((held) => held !== seat);
      }
      if (problem.status === 409) this.update(await api.game(id).catch(() => this.game));
      if (this.#signal.aborted) return false;
      this.#draw();
      byId("refusal").textContent = REFUSALS.get(problem.code) ?? problem.message;
      return false;
    }
  }

  /** @param {Offer} offer at one screen an undo or redo needs no asking: both players see it */
  async offer(offer) {
    const atOnce = this.seats.length === 2 && offer !== "draw";
    const asker = atOnce && offer === "undo" ? opposite(this.seat) : this.seat;
    const offered = await this.act(asker, `offers/${offer}`);
    if (offered && atOnce) await this.act(opposite(asker), `offers/${offer}/accept`);
  }

  /** @param {number} played shows the position after this many moves */
  async visit(played) {
    const { start_fen: fen, variant, moves } = this.game;
    const wanted = played < moves.length ? Math.max(played, 0) : undefined;
    this.#wanted = wanted;
    try {
      const earlier = { fen, variant, moves: moves.slice(0, wanted).map((move) => move.uci) };
      const past = wanted === undefined ? undefined : await api.position(earlier);
      if (this.#wanted !== wanted || this.#signal.aborted) return;
      this.#past = past;
      this.#draw();
    } catch (error) {
      this.#wanted = this.#past?.moves.length;
      byId("refusal").textContent = api.asProblem(error).message;
    }
  }

  flip() {
    this.#mover.board.flip();
    this.#draw();
  }

  tick() {
    if (this.game.clock) showClocks(this.game.clock, performance.now() - this.#readAt);
  }

  #draw() {
    const { game, seats } = this;
    const toMove = !game.over && seats.includes(game.turn);
    this.#mover.show(this.#past ?? game, toMove && !this.#past);
    showPlayers(game, this.#mover.board.bottom);
    this.tick();
    showMoves(game, this.shown, (played) => this.visit(played));

    const { title, content } = standing(game, seats);
    document.title = `${title} · checkmate`;
    refill(byId("standing"), content);
    refill(
      byId("offers"),
      offerRows(game, seats, (seat, action) => this.act(seat, action)),
    );
    this.#drawControls(toMove);
  }

  /** @param {boolean} toMove */
  #drawControls(toMove) {
    const { game, seats, seat } = this;
    const playing = seats.length > 0 && !game.over;
    const played = game.moves.length;
    /** @type {(color: Color) => boolean} */
    const hasMoved = (color) => played >= (game.turn === color ? 2 : 1);
    /** @type {(id: string, enabled: boolean) => void} */
    const enable = (id, enabled) => {
      find(id, HTMLButtonElement).disabled = !enabled;
    };

    byId("actions").hidden = byId("typed-move").hidden = !playing;
    byId("afterwards").hidden = playing;
    enable("offer-undo", !game.offers.undo && seats.some(hasMoved));
    enable("offer-redo", !game.offers.redo && game.can_redo);
    enable("offer-draw", !game.offers.draw && played >= 2);
    enable("send-move", toMove);
    enable("claim-move", toMove);
    find("judge-this", HTMLAnchorElement).href = fragment("judge", {
      fen: (this.#past ?? game).fen,
    });

    const friend = opposite(seat);
    const token = savedGame(game.id)?.tokens[friend];
    const inviting = token && playing && seats.length === 1 && !hasMoved(friend);
    byId("invitation").hidden = !inviting;
    find("invitation-link", HTMLInputElement).value = inviting
      ? link(`play/${game.id}`, { seat: friend, token })
      : "";
  }
}

/** Refusals whose own words are meant for a program. */
const REFUSALS = new Map([
  ["stale_version", "The game changed just then. Please try again."],
  [
    "wrong_token",
    "Your link does not fit this seat, so you are watching. Open the whole link again.",
  ],
]);
