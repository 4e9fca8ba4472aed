/** Keeping a game current, through lost connections and restarts of the server. */

import * as api from "../api.js";

/** @import { Game, Message } from "../types.js" */

/**
 * @typedef {object} Watcher
 * @property {() => Game | undefined} game the one on show
 * @property {(game: Game) => void} update
 * @property {(trouble: string) => void} trouble empty when all is well again
 * @property {() => void} missing
 */

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 4000;
/** A connection can die without a word, so the game is also read this often. */
const RECHECK_MS = 20_000;

/**
 * Listens on the WebSocket, as a browser allows only six event streams to a host among all its
 * tabs. Each attempt to connect reads the game first, so where a proxy lets no socket through
 * this is polling.
 * @param {string} id
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export async function watch(id, watcher, signal) {
  let gone = false;
  const read = async () => {
    try {
      const game = await api.game(id);
      if (signal.aborted) return;
      watcher.update(game);
      watcher.trouble("");
    } catch (error) {
      const { status, message } = api.asProblem(error);
      if (signal.aborted) return;
      gone = status === 404 || status === 400;
      if (gone) watcher.missing();
      else watcher.trouble(`${message} Trying again…`);
    }
  };

  let wait = FIRST_WAIT_MS;
  while (!signal.aborted) {
    await read();
    if (gone || signal.aborted) return;
    const recheck = setInterval(read, RECHECK_MS);
    await listen(id, signal, (message) => {
      wait = FIRST_WAIT_MS;
      const known = watcher.game();
      if (!known || message.version <= known.version) return;
      const game = advance(known, message);
      if (game) watcher.update(game);
      else read();
    });
    clearInterval(recheck);
    // Spread out, so that a restarted server does not hear from every page at once.
    await api.pause(wait * (0.5 + Math.random()));
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }
}

/**
 * @param {Game} game
 * @param {Message} message
 * @returns {Game | undefined} nothing if the message does not follow on from this game
 */
function advance(game, message) {
  if (message.game) return message.game;
  if (message.version !== game.version + 1 || !message.new_moves) return undefined;
  return {
    ...game,
    ...message,
    moves: [...game.moves, ...message.new_moves].slice(0, message.ply),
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
