/** One game on show: what the player does to it, and drawing it. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { inWords, opposite } from "../chess.js";
import { rescueFocus, revealTogether } from "../controls.js";
import { byId, find, refill, retell } from "../dom.js";
import { announce, tellIfSlow } from "../notices.js";
import { variantOf } from "../variants.js";
import { REPLACED_LINK } from "../wording.js";
import { mayArbitrate, resetArbiter, showArbiter } from "./arbiter.js";
import { showButtons } from "./buttons.js";
import { Invitation } from "./invitation.js";
import { Mover } from "./mover.js";
import { positionAfter, showMoves } from "./moves.js";
import { declinedOffer, offerRows } from "./offers.js";
import { showClocks, showPlayers } from "./players.js";
import { forgetToken, notePlayed, savedGame } from "./seats.js";
import { isSamePosition, send } from "./send.js";
import { gameStatus } from "./status.js";
import { showTags } from "./tags.js";
import { dropReplacedTokens, mayHaveReissued } from "./tokens.js";

/** @import { Color, Game, Message, Offer, Position } from "../types.js" */
/** @typedef {{ seen: Game, move: string | undefined, late: boolean }} Sending */

/** How long an action may go unanswered before the page says so. */
const LATE_MS = 1000;

export class Table {
  /** The earlier position being looked at, if any. @type {Position | undefined} */ #past;
  /** How many moves the player last asked to see. @type {number | undefined} */ #wanted;
  /** @type {Set<Sending>} */ #sending = new Set();
  #declined = "";
  #ruled = "";
  #invitation;
  #visiting = new AbortController();
  #mover = new Mover((uci) => this.act(this.game.turn, "moves", uci));
  #readAt = performance.now();
  #claimed;
  /** Whether Black’s name is at the bottom of a board that has not been turned. */ #swapsPlayers;
  #signal;

  /**
   * @param {Game} game
   * @param {Color[]} seats those played from this window: none for a watcher
   * @param {import("./watch.js").Watch} watch
   * @param {AbortSignal} signal
   */
  constructor(game, seats, watch, signal) {
    this.game = game;
    this.seats = this.#claimed = seats;
    this.watch = watch;
    this.#signal = signal;
    this.#invitation = new Invitation(() => this.#draw(), signal);
    this.#swapsPlayers = seats[0] === "black" && variantOf(game).sideBySide;
    if (seats[0] === "black" && !this.#swapsPlayers) this.#mover.board.flip();
    resetArbiter(seats.length === 0);
    this.#draw();
    if (mayHaveReissued(undefined, game)) this.#checkTokens();
  }

  /** @returns {Color} the seat that acts: with both at one screen, the one to move */
  get seat() {
    return this.seats.length === 1 && this.seats[0] ? this.seats[0] : this.game.turn;
  }

  /** @returns {number} how many moves are on the board, or soon will be */
  get shown() {
    return this.#wanted ?? this.game.moves.length;
  }

  /** @param {Game} game */
  update(game) {
    const before = this.game;
    this.game = game;
    this.#readAt = performance.now();
    if (game.version !== before.version && this.seats.length > 0) byId("refusal").replaceChildren();
    if (game.fen !== before.fen || game.over) this.#ruled = "";
    if (game.version < before.version || game.over) this.#declined = "";
    else this.#declined = declinedOffer(before, game, this.seats) ?? this.#declined;

    if (game.fen !== before.fen) {
      this.#past = this.#wanted = undefined;
      const played = `${inWords(opposite(game.turn))} played ${game.moves.at(-1)?.san}`;
      announce(game.moves.length < before.moves.length ? "The move was taken back" : played);
    }
    this.#draw();
    if (mayHaveReissued(before, game)) this.#checkTokens();
  }

  /** @param {Message} message a new link leaves no trace in the game, so only this tells of it */
  hear({ type, seat }) {
    if (type !== "reissued" || !seat) return;
    this.#ruled = `The arbiter has replaced the link to ${inWords(seat)}’s seat.`;
    this.#draw();
  }

  async #checkTokens() {
    await dropReplacedTokens(this.game.id, this.#signal);
    this.#reseat();
  }

  /** Keeps to the seats whose tokens are held. Each once worked, so a refused one was replaced. */
  #reseat() {
    const [before, tokens] = [this.seats, savedGame(this.game.id)?.tokens];
    this.seats = this.#claimed.filter((seat) => tokens?.[seat]);
    if (this.seats.length > before.length) byId("refusal").replaceChildren();
    const isOusted = before.length > 0 && this.seats.length === 0;
    if (isOusted) this.#ruled = "";
    this.#draw();
    if (isOusted) this.#refuse(REPLACED_LINK);
  }

  /**
   * @param {Color} seat
   * @param {string} action
   * @param {string} [move]
   * @returns {Promise<boolean>} whether the server accepted it
   */
  async act(seat, action, move) {
    const seen = this.game;
    const token = savedGame(seen.id)?.tokens[seat] ?? "";
    const sending = { seen, move, late: false };
    const timer = setTimeout(() => {
      sending.late = true;
      this.#draw();
    }, LATE_MS);
    this.#sending.add(sending);
    this.#declined = "";
    byId("refusal").replaceChildren();
    this.#draw();

    const problem = await send(this.watch, seen, { token, action, move });
    clearTimeout(timer);
    this.#sending.delete(sending);
    if (problem?.code === "wrong_token") forgetToken(seen.id, seat, token);
    if (!problem) notePlayed(seen.id, seat);
    this.#reseat();
    if (!this.seats.includes(seat)) return false;
    // If the game has ended or gone on meanwhile, the board tells the rest.
    if (problem && !problem.isPassing && !this.game.over) this.#refuse(problem.message);
    if (problem?.isPassing && !this.game.result_pending && isSamePosition(seen, this.game))
      this.#refuse(`${problem.message} If that did get through, it will show here.`);
    return !problem;
  }

  /** @param {Offer} offer at one screen an undo or redo needs no asking: both players see it */
  async offer(offer) {
    const seen = this.game;
    const atOnce = this.seats.length === 2 && offer !== "draw";
    const asker = atOnce && offer === "undo" ? opposite(this.seat) : this.seat;
    if (!(await this.act(asker, `offers/${offer}`))) return;
    if (atOnce) {
      await this.act(opposite(asker), `offers/${offer}/accept`);
      return;
    }
    // An engine answers so soon that the offer may never be seen to stand.
    const offered = { ...seen, offers: { ...seen.offers, [offer]: asker } };
    this.#declined = declinedOffer(offered, this.game, [asker]) ?? "";
    this.#draw();
  }

  /** @param {number} played shows the position after this many moves */
  async visit(played) {
    const { id, moves } = this.game;
    const count = Math.max(played, 0);
    const wanted = count < moves.length ? count : undefined;
    this.#wanted = wanted;
    this.#visiting.abort();
    this.#visiting = new AbortController();
    const { signal } = this.#visiting;
    try {
      const past =
        wanted === undefined ? undefined : await tellIfSlow(api.gamePosition(id, wanted, signal));
      if (this.#wanted !== wanted) return;
      this.#past = past;
      this.#draw();
    } catch (error) {
      if (signal.aborted) return;
      this.#wanted = this.#past?.moves.length;
      this.#refuse(api.asProblem(error).message);
    }
  }

  flip() {
    this.#mover.board.flip();
    this.#draw();
  }

  toggleInvitation() {
    this.#invitation.toggle();
    this.#draw();
    this.#invitation.reveal();
  }

  /** @param {Color} seat whose token has just been replaced from here */
  invite(seat) {
    this.#invitation.reissued(seat);
    this.#reseat();
    this.#invitation.reveal();
  }

  tick() {
    const { clock, result_pending: stopped } = this.game;
    if (clock) showClocks(clock, stopped ? 0 : performance.now() - this.#readAt);
  }

  /** @param {string} words */
  #refuse(words) {
    if (this.#signal.aborted) return;
    byId("refusal").textContent = words;
    revealTogether(byId("game-board"), byId("refusal"));
  }

  #draw() {
    if (this.#signal.aborted) return;
    const { game, seats } = this;
    const past = this.#past;
    const sending = [...this.#sending].filter(({ seen }) => isSamePosition(seen, game));
    const moving = sending.find(({ move }) => move !== undefined);
    const mayMove = !game.over && !game.result_pending && seats.includes(game.turn) && !moving;
    const unconfirmed =
      moving && !past ? { text: moving.move ?? "", late: moving.late } : undefined;
    this.#mover.show(past ?? game, mayMove && !past, unconfirmed);
    const { board, pockets } = this.#mover;
    const bottom = this.#swapsPlayers ? opposite(board.bottom) : board.bottom;
    showPlayers(game, bottom, past, pockets.elements);
    this.tick();
    showMoves(game, (past ?? game).moves.length, (played) => this.visit(played));
    showButtons(game, seats, mayMove);
    find("judge-this", HTMLAnchorElement).href = fragment("judge", { fen: (past ?? game).fen });

    const isArbiter = mayArbitrate(game, seats);
    showArbiter(game, isArbiter);
    const { title, content } = gameStatus(
      game,
      seats,
      isArbiter,
      savedGame(game.id)?.warnings ?? [],
    );
    document.title = `${title} · checkmate`;
    refill(byId("game-status"), content);
    showTags(game);
    this.#drawNotices(sending.find(({ late }) => late && !game.result_pending));
    rescueFocus(this.#mover.board.tabStop);
  }

  /** @param {Sending | undefined} late */
  #drawNotices(late) {
    const { game, seats } = this;
    const past = this.#past;
    byId("game-board").classList.toggle("past", past !== undefined);
    byId("past").hidden = !past;
    if (past)
      retell(byId("past-words"), `You are looking at ${positionAfter(game, past.moves.length)}.`);

    const what = late?.move === undefined ? "that" : "your move";
    const waiting = late && `The server has not confirmed ${what}. Still trying…`;
    retell(byId("news"), waiting ?? (this.#declined || this.#ruled));
    this.#invitation.show(game, seats);

    const rows = offerRows(game, seats, (seat, action) => this.act(seat, action));
    if (refill(byId("offers"), rows) && byId("offers").querySelector("button"))
      revealTogether(byId("game-board"), byId("offers"));
  }
}
