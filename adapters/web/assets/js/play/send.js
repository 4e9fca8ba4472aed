/**
 * Seeing an action through: past a server that is away, and past a change that crosses it. It goes
 * on if the player leaves the view, since they take it to be done.
 */

import * as api from "../api.js";
import { opposite } from "../chess.js";
import { toast } from "../notices.js";
import { forgetToken, notePlayed, savedGame } from "../seats.js";
import { declinedOffer } from "./changes.js";
import { hasMoved, isSamePosition } from "./roles.js";
import { readGame } from "./watch.js";

/** @import { Game, Offer } from "../types.js" */
/** @import { Sending, View } from "./types.js" */

/** The waits before an action whose outcome is unknown is sent again. */
const RETRY_MS = [300, 1000, 2000, 4000];
/** No new attempt starts later than this. */
const GIVE_UP_MS = 8000;
/** How long an action may go unanswered before the page says so. */
const LATE_MS = 1000;
const MOST_CROSSINGS = 3;
/** What is meant in any position, and so is sent with no version. */
const UNCONDITIONAL = /^(resign|cancel)$/;
/** What is still meant after a move. */
const REFUSING = /(decline|withdraw)$/;

/** @type {(sending: Sending) => boolean} quick presses of these go one after another */
export const isRewind = ({ action }) => /^offers\/(undo|redo)$/.test(action);

/** @type {(view: View, sending: Sending) => Promise<void>} */
export async function deliver(view, sending) {
  const timer = setTimeout(view.act.delayed, LATE_MS, sending);
  const isOffer = /^offers\/\w+$/.test(sending.action);
  const outcome = await (isOffer ? offer : send)(view, sending);
  clearTimeout(timer);
  if (view.signal.aborted && outcome instanceof api.Problem) {
    const what = sending.move ? "Your move" : "Your last action";
    toast(
      `${what} ${outcome.isPassing ? "may not have got" : "did not get"} through. Go back to your game.`,
    );
  }
  view.act.finished(sending, outcome);
}

/**
 * @param {View} view
 * @param {Sending} sending
 * @returns {Promise<api.Problem | string | undefined>} why it failed, or the news of its refusal
 */
async function offer(view, sending) {
  const { action } = sending;
  const kind = /** @type {Offer} */ (action.split("/")[1]);
  const isAlone = view.state.claimed.length > 1 && isRewind(sending);
  // An earlier press has changed the game since this one was made.
  const seen = (isRewind(sending) && view.state.game) || sending.seen;
  const seat = isAlone ? (kind === "undo" ? opposite(seen.turn) : seen.turn) : sending.seat;
  if (isRewind(sending) && !(kind === "undo" ? hasMoved(seen, seat) : seen.can_redo))
    return undefined;

  const problem = await send(view, { ...sending, seat, seen });
  const asked = view.state.game ?? seen;
  if (problem) return problem;
  if (isAlone)
    return send(view, {
      ...sending,
      seat: opposite(seat),
      action: `${action}/accept`,
      seen: asked,
    });
  if (seen[opposite(seat)].engine) await readGame(view);
  // An engine answers so soon that the offer may never be seen to stand.
  const now = view.state.game ?? seen;
  const offered = { ...seen, offers: { ...seen.offers, [kind]: seat } };
  return now[opposite(seat)].engine ? declinedOffer(offered, now, [seat]) : undefined;
}

/**
 * @param {View} view
 * @param {Sending} sending
 * @returns {Promise<api.Problem | undefined>} why it failed, if it did
 */
async function send(view, { seat, action, move, seen }) {
  const { id } = seen;
  const token = savedGame(id)?.tokens[seat] ?? "";
  const deadline = performance.now() + GIVE_UP_MS;
  const waits = [...RETRY_MS];
  let [version, crossings] = [UNCONDITIONAL.test(action) ? undefined : seen.version, 0];
  for (;;) {
    const answer = await api.act({ id, version }, token, action, move).catch(api.asProblem);
    if (!(answer instanceof api.Problem)) {
      view.act.answered(answer);
      notePlayed(id, seat);
      if ((view.state.game?.version ?? 0) < answer.version) await readGame(view);
      return undefined;
    }
    if (answer.isPassing) {
      // A resignation is not answered until it is ruled on, and only a reading tells of that.
      if (action === "resign") readGame(view);
      const wait = waits.shift();
      if (wait === undefined || performance.now() > deadline) return answer;
      await api.pause(wait);
      continue;
    }
    if (answer.code === "wrong_token") forgetToken(id, seat, token);
    if (answer.status === 409 || answer.status === 404) await readGame(view);
    // A view that has been left hears no more of the game.
    const now = view.signal.aborted ? await api.game(id).catch(() => undefined) : view.state.game;
    const crossed = answer.code === "stale_version" && now && isStillMeant(action, seen, now);
    if (!crossed || ++crossings > MOST_CROSSINGS) return answer;
    version = now.version;
  }
}

/**
 * An offer or its answer raises the version, but the player chose by the position.
 * @type {(action: string, seen: Game, now: Game) => boolean}
 */
const isStillMeant = (action, seen, now) => REFUSING.test(action) || isSamePosition(seen, now);
