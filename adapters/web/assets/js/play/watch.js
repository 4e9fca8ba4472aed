/** Keeping a game current, through lost connections and restarts of the server. */

import * as api from "../api.js";
import { reportTrouble, tellIfSlow } from "../notices.js";

/** @import { Game, Message } from "../types.js" */

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 4000;
/** A connection can die without a word, so the game is also read this often. */
const RECHECK_MS = 20_000;

export class Watch {
  /** @type {Game | undefined} */ #game;
  #gone = false;
  /** How long the server last asked to be left alone. */ #waitMs = 0;
  #id;
  #show;
  #hear;
  #signal;

  /**
   * @param {string} id
   * @param {(game: Game | undefined) => void} show given nothing if there is no such game
   * @param {(message: Message) => void} hear given each message of the stream
   * @param {AbortSignal} signal
   */
  constructor(id, show, hear, signal) {
    this.#id = id;
    this.#show = show;
    this.#hear = hear;
    this.#signal = signal;
  }

  /**
   * Listens on the WebSocket, as a browser allows only six event streams to a host among all its
   * tabs. Each attempt to connect reads the game first, so where a proxy lets no socket through
   * this is polling.
   */
  async follow() {
    let wait = FIRST_WAIT_MS;
    while (!this.#signal.aborted) {
      await tellIfSlow(this.read());
      if (this.#gone || this.#signal.aborted) return;
      const recheck = setInterval(() => tellIfSlow(this.read()), RECHECK_MS);
      await listen(this.#id, this.#signal, (message) => {
        wait = FIRST_WAIT_MS;
        // The stream is in order, so its state counts even if the game has gone back.
        if (message.game) this.#accept(message.game);
        else this.take(message);
        this.#hear(message);
      });
      clearInterval(recheck);
      // Spread out, so that a restarted server does not hear from every page at once.
      await api.pause(this.#waitMs + wait * (0.5 + Math.random()));
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    }
  }

  /** @returns {Promise<Game | undefined>} the game as now known */
  async read() {
    const before = this.#game;
    try {
      const game = await api.game(this.#id);
      this.#waitMs = 0;
      // If nothing has overtaken this answer, a lower version means a game that has gone back.
      if (this.#game === before) this.#accept(game);
      else await this.take(game);
    } catch (error) {
      const { status, waitMs, whileRetrying } = api.asProblem(error);
      this.#waitMs = waitMs;
      this.#gone = status === 404 || status === 400;
      if (this.#gone) this.#accept(undefined);
      else if (!this.#signal.aborted) reportTrouble(whileRetrying);
    }
    return this.#game;
  }

  /**
   * Takes a whole game or one change, unless something later has come already.
   * @param {Game | Message} news
   */
  async take(news) {
    const known = this.#game;
    if (known && news.version <= known.version) return;
    const game = "moves" in news ? news : (news.game ?? (known && advance(known, news)));
    if (game) this.#accept(game);
    else await this.read();
  }

  /** @param {Game} answer to an action, which has only the last move */
  async takeAnswer(answer) {
    const known = this.#game;
    if (known && answer.version <= known.version) return;
    const moves = [...(known?.moves.slice(0, Math.max(answer.ply - 1, 0)) ?? []), ...answer.moves];
    const followsOn = answer.version - 1 === known?.version && moves.length === answer.ply;
    if (followsOn) this.#accept({ ...answer, moves });
    else await this.read();
  }

  /** @param {Game | undefined} game */
  #accept(game) {
    if (this.#signal.aborted) return;
    this.#game = game;
    reportTrouble("");
    this.#show(game);
  }
}

/**
 * @param {Game} game
 * @param {Message} change
 * @returns {Game | undefined} nothing if the change does not follow on from this game
 */
function advance(game, change) {
  if (change.version !== game.version + 1 || !change.new_moves) return undefined;
  // A change says nothing about the time control, whose warning still holds.
  const lasting = game.warnings.filter(({ code }) => code.includes("time_control"));
  return {
    ...game,
    // A change is the ruling, or has overtaken it.
    result_pending: false,
    ...change,
    moves: [...game.moves, ...change.new_moves].slice(0, change.ply),
    warnings: [...lasting, ...(change.warnings ?? [])],
  };
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(message: Message) => void} heard
 * @returns {Promise<void>} settled when the socket has closed
 */
function listen(id, signal, heard) {
  const address = new URL(`${api.gameAddress(id)}/socket`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const close = () => socket.close();
  signal.addEventListener("abort", close);
  socket.addEventListener("message", ({ data }) => heard(JSON.parse(data)));
  return new Promise((resolve) => {
    socket.addEventListener("close", () => {
      signal.removeEventListener("abort", close);
      resolve();
    });
  });
}
