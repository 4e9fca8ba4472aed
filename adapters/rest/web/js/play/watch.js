/** Keeping a game current, through lost connections and restarts of the server. */

import * as api from "../api.js";

/** @import { Game } from "../types.js" */

/**
 * @typedef {object} Watcher
 * @property {() => number} version of the game on show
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
    await listen(id, signal, (version) => {
      wait = FIRST_WAIT_MS;
      if (version > watcher.version()) read();
    });
    clearInterval(recheck);
    // Spread out, so that a restarted server does not hear from every page at once.
    await api.pause(wait * (0.5 + Math.random()));
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(version: number) => void} heard
 * @returns {Promise<void>} settled when the socket has closed
 */
function listen(id, signal, heard) {
  const address = new URL(`${api.gameAddress(id)}/socket`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const close = () => socket.close();
  signal.addEventListener("abort", close);
  socket.addEventListener("message", ({ data }) => {
    const { version } = JSON.parse(data);
    if (typeof version === "number") heard(version);
  });
  return new Promise((resolve) => {
    socket.addEventListener("close", () => {
      signal.removeEventListener("abort", close);
      resolve();
    });
  });
}
