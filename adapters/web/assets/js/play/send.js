/** Seeing an action through: past a server that is away, and past a change that crosses it. */

import * as api from "../api.js";

/** @import { Game } from "../types.js" */

/** The waits before an action whose outcome is unknown is sent again. */
const RETRY_MS = [300, 1000, 2000, 4000];
/** No new attempt starts later than this. */
const GIVE_UP_MS = 8000;
const MOST_CROSSINGS = 3;

/**
 * Whatever comes of the action reaches the page through `watch`.
 * @param {import("./watch.js").Watch} watch
 * @param {Game} seen the game as the player saw it
 * @param {{ token: string, action: string, move?: string }} request
 * @returns {Promise<api.Problem | undefined>} why it failed, if it did
 */
export async function send(watch, seen, { token, action, move }) {
  const deadline = performance.now() + GIVE_UP_MS;
  const waits = [...RETRY_MS];
  let [game, crossings] = [seen, 0];
  for (;;) {
    const answer = await api.act(game, token, action, move).catch(api.asProblem);
    if (!(answer instanceof api.Problem)) {
      await watch.takeAnswer(answer);
      return undefined;
    }
    if (answer.isPassing) {
      // A resignation is not answered until it is ruled on, and only a reading tells of that.
      if (action === "resign") watch.read();
      const wait = waits.shift();
      if (wait === undefined || performance.now() > deadline) return answer;
      await api.pause(wait);
      continue;
    }
    const now = answer.status === 409 || answer.status === 404 ? await watch.read() : undefined;
    // An offer or its answer raises the version, but the player chose by the position.
    const crossed = answer.code === "stale_version" && now && isSamePosition(seen, now);
    if (!crossed || ++crossings > MOST_CROSSINGS) return answer;
    game = now;
  }
}

/** @type {(one: Game, other: Game) => boolean} */
export const isSamePosition = (one, other) =>
  one.fen === other.fen && one.moves.length === other.moves.length && one.over === other.over;
