/**
 * Keeping a game current, through lost connections and restarts of the server. It listens on the
 * WebSocket, as a browser allows only six event streams to a host among all its tabs.
 */

import * as api from "../api.js";
import { reportTrouble, tellIfSlow, toast } from "../notices.js";

/** @import { View } from "./types.js" */

/** The server sends a heartbeat each second. */
const SILENCE_MS = 2500;
/** On a poor network the first message takes longer. The game is polled meanwhile. */
const CONNECT_MS = 10_000;
/** Two engines move faster than a page can draw, so what comes together is drawn once. */
const GATHER_MS = 15;
const POLL_MS = 1000;
/** Only a reading tells that a result is being worked out. */
const RECHECK_MS = 20_000;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [400, 4000];

/** @param {View} view */
export async function follow(view) {
  const { signal } = view;
  const line = { isLive: false, wentSilent: false };
  poll(view, line);
  for (let wait = FIRST_WAIT_MS; !signal.aborted; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    const isSilent = await listen(view, () => {
      if (line.wentSilent) toast("The connection had gone silent, and has been replaced.");
      Object.assign(line, { isLive: true, wentSilent: false });
      reportTrouble("", signal);
      wait = FIRST_WAIT_MS;
    });
    line.wentSilent ||= isSilent && line.isLive;
    line.isLive = false;
    if (line.wentSilent) reportTrouble("The connection has gone silent. Reconnecting…", signal);
    // Spread out, so that a restarted server does not hear from every page at once.
    await api.pause(wait * (0.5 + Math.random()));
  }
}

/**
 * Reads the game while no socket tells of it, which behind some proxies is always.
 * @param {View} view
 * @param {{ isLive: boolean, wentSilent: boolean }} line
 */
async function poll(view, line) {
  const { signal } = view;
  for (let readAt = -Infinity; !signal.aborted; await api.pause(POLL_MS / 4)) {
    if (performance.now() - readAt < (line.isLive ? RECHECK_MS : POLL_MS)) continue;
    readAt = performance.now();
    const problem = await tellIfSlow(readGame(view));
    const quiet = line.wentSilent
      ? "The connection has gone silent, so the page asks for the moves."
      : "";
    reportTrouble(line.isLive ? "" : (problem?.whileRetrying ?? quiet), signal);
    await api.pause(problem?.waitMs ?? 0);
  }
}

/**
 * @param {View} view
 * @returns {Promise<api.Problem | undefined>} why the server could not say how the game stands
 */
export async function readGame({ state, act, signal }) {
  const game = await api.game(state.id, signal).catch(api.asProblem);
  if (!(game instanceof api.Problem)) act.read(game, state.game);
  else if (game.status === 404 || game.status === 400) act.gone();
  else return game;
  return undefined;
}

/** @param {View} view */
export async function readUntilAnswered(view) {
  const read = () => readGame(view).then((problem) => problem && Promise.reject(problem));
  await api.untilAnswered(read, view.signal);
}

/**
 * @param {View} view
 * @param {() => void} onLive called at its first message
 * @returns {Promise<boolean>} settled when the socket has closed, or with true when it is silent
 */
function listen({ state, act, signal }, onLive) {
  const address = new URL(`${api.gameAddress(state.id)}/socket?heartbeat=true`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const over = new AbortController();
  const options = { signal: over.signal };
  return new Promise((resolve) => {
    /** @param {boolean} isSilent a dead socket would take minutes to say that it has closed */
    function end(isSilent) {
      over.abort();
      clearTimeout(watchdog);
      socket.close();
      resolve(isSilent);
    }
    /** @param {MessageEvent<string>} event */
    function hear({ data }) {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE_MS, true);
      const message = JSON.parse(data);
      if (message.type === "heartbeat") return;
      if (unheard.push(message) === 1) setTimeout(() => act.heard(unheard.splice(0)), GATHER_MS);
    }
    /** @type {import("../types.js").Message[]} */
    const unheard = [];
    let watchdog = setTimeout(end, CONNECT_MS, true);
    socket.addEventListener("message", onLive, { ...options, once: true });
    socket.addEventListener("message", hear, options);
    socket.addEventListener("close", () => end(false), options);
    signal.addEventListener("abort", () => end(false), options);
  });
}
