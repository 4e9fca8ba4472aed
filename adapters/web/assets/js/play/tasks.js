/** The requests, timers and dialogs that a game's state asks for. */

import { fragment, rewriteAddress } from "../address.js";
import * as api from "../api.js";
import { inWords } from "../chess.js";
import { confirm } from "../dialogs.js";
import { handIn } from "../mover/hand.js";
import { askPromotion } from "../mover/promotion.js";
import { tellIfSlow } from "../notices.js";
import { noteProgress } from "../seats.js";
import { sideAndName } from "../summary.js";
import { askArbiter, intervene } from "./arbiter/tasks.js";
import { showClocks } from "./players.js";
import { mayMove } from "./roles.js";
import { deliver, isRewind } from "./send.js";
import { dropReplacedTokens, invite, takeUp } from "./tokens.js";
import { follow, readUntilAnswered } from "./watch.js";

/** @import { Tasks } from "../state.types.js" */
/** @import { Game } from "../types.js" */
/** @import { Question, State, View } from "./types.js" */

const TICK_MS = 100;

/** @type {(state: State) => Tasks<State, typeof import("./actions.js")>} */
export function tasks(state) {
  const { id, game, isGone, link, gap, doubt, wanted, question, intervention, tokenCheck, key } =
    state;
  const { promotions } = mayMove(state) ? handIn(state.hand, game) : {};
  // The seat outlasts a reload even where the browser stores nothing.
  const kept = {
    link,
    claimed: link ? undefined : state.claimed,
    saved: state.isStored ? undefined : state.saved,
  };
  const sending = state.sending.filter(
    (one) => !isRewind(one) || one === state.sending.find(isRewind),
  );
  return {
    address: [JSON.stringify(kept), () => rewriteAddress(fragment(`play/${id}`), kept)],
    progress: (game || isGone) &&
      !link && [isGone || game, () => noteProgress(id, isGone ? undefined : game)],
    intervention: intervention && [intervention, (view) => intervene(view, intervention)],
    ...(!isGone && {
      watch: [id, follow],
      link: link && [link, (view) => takeUp(view, link)],
      begin: game && !link && [id, ({ act }) => act.begun()],
      tokens: !link && [tokenCheck, ({ signal }) => dropReplacedTokens(id, signal)],
      key: key && [key, tryKey],
      gap: gap && [gap, readUntilAnswered],
      doubt: doubt && [doubt, (view) => readUntilAnswered(view).then(view.act.cleared)],
      clocks: Boolean(game?.clock?.running) && [id, tick],
      past: wanted !== undefined && [wanted, (view) => recall(view, wanted)],
      question: question && game && [question, (view) => ask(view, question, game)],
      promotion: promotions &&
        game && [
          promotions,
          ({ act, signal }) => askPromotion(promotions, game.turn, signal).then(act.promoted),
        ],
    }),
    ...Object.fromEntries([
      ...sending.map((one) => [
        `send ${one.number}`,
        [one, (/** @type {View} */ view) => deliver(view, one)],
      ]),
      ...state.renewing.map((seat) => [
        `invite ${seat}`,
        [seat, (/** @type {View} */ view) => invite(view, seat)],
      ]),
    ]),
  };
}

/** @param {View} view */
function tick(view) {
  const timer = setInterval(() => showClocks(view.state), TICK_MS);
  view.signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {View} view */
async function tryKey({ act, signal }) {
  const rights = await api.untilAnswered(() => api.keyRights(signal), signal);
  act.keyTried(!(rights instanceof api.Problem) && rights.admin);
}

/** @type {(view: View, played: number) => Promise<void>} */
async function recall({ state, act, signal }, played) {
  if (state.past?.moves.length === played) return;
  const past = await tellIfSlow(api.gamePosition(state.id, played, signal)).catch(api.asProblem);
  if (past instanceof api.Problem) act.notRecalled(past);
  else act.recalled(past);
}

/** @type {(view: View, question: Question, game: Game) => Promise<void>} */
async function ask(view, question, game) {
  const { kind, seat } = question;
  if (!seat || kind === "reissue") return askArbiter(view, question, game);
  const resignation =
    view.state.claimed.length > 1
      ? `Does ${sideAndName(game, seat)} resign?`
      : `Resign this game as ${inWords(seat)}?`;
  const words =
    kind === "resign"
      ? { title: resignation, yes: "Resign" }
      : {
          title: "Cancel this game?",
          words: "It has not begun, so it ends with no result.",
          yes: "Cancel the game",
        };
  if (await confirm({ ...words, no: "Play on" }, view.signal)) view.act.send(seat, kind);
  else view.act.asked(undefined);
}
