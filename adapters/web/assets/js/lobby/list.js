/** The lobby's list of this browser's games. */

import { fragment } from "../address.js";
import * as api from "../api.js";
import { thumbnail } from "../board/thumbnail.js";
import { rescueFocus } from "../controls.js";
import { confirm } from "../dialogs.js";
import { button, byId, html, refill, retell } from "../dom.js";
import { tellIfSlow, toast } from "../notices.js";
import { counted, dotted, icon } from "../parts.js";
import { forgetGame, hasEnded, onSavedChange, ownSeats, savedGames } from "../seats.js";
import { runView } from "../state.js";
import { clockInWords, moment, resultInWords } from "../summary.js";
import { titleUnlessStandard } from "../variants.js";
import { isRunning, isYourMove, keepCurrent, mostUrgentFirst, titleOf } from "./saved.js";

/** @import { SavedGame } from "../seats.js" */
/** @typedef {{ games: SavedGame[], fault: string, removing?: SavedGame }} State */
/** @typedef {import("../state.types.js").View<State, typeof actions>} View */

const actions = {
  /**
   * The order is that of the opening, so that no row moves from under the pointer.
   * @type {(state: State, saved: SavedGame[]) => State}
   */
  changed: (state, saved) => ({
    ...state,
    games: state.games.flatMap(({ id }) => saved.find((game) => game.id === id) ?? []),
  }),
  /** @type {(state: State, fault: string) => State} */
  told: (state, fault) => (fault === state.fault ? state : { ...state, fault }),
  /** @type {(state: State, removing: SavedGame | undefined) => State} */
  asked: (state, removing) => ({ ...state, removing }),
};

/** @param {AbortSignal} signal */
export function listSavedGames(signal) {
  const games = mostUrgentFirst(savedGames());
  if (games.some(isRunning)) byId("lobby").prepend(byId("recent"));
  else byId("lobby").append(byId("recent"));
  /** @type {State} */
  const state = { games, fault: "" };
  const { act } = runView(
    state,
    {
      actions,
      draw,
      tasks: ({ removing }) => ({
        poll: [true, (view) => keepCurrent(view.act.told, view.signal)],
        remove: removing && [removing, (view) => remove(view, removing)],
      }),
    },
    signal,
  );
  onSavedChange(() => act.changed(savedGames()), signal);
}

/** @type {(state: State, view: View) => void} */
function draw({ games, fault }, { act }) {
  byId("recent").hidden = games.length === 0;
  retell(byId("recent-fault"), fault && `These marks may be out of date. ${fault}`);
  const rows = games.map((game) => {
    const label = { class: "quiet", "aria-label": `Remove ${titleOf(game)}`, title: "Remove" };
    return html(
      "li",
      { "data-key": game.id },
      html("a", { href: fragment(`play/${game.id}`) }, ...describe(game)),
      button(label, () => act.asked(game), icon("erase")),
    );
  });
  refill(byId("recent-games"), rows);
  rescueFocus(byId("lobby").querySelector("h1"));
}

/** @type {(game: SavedGame) => Element[]} */
function describe(game) {
  const { summary, progress: { result, gone } = {} } = game;
  const ending = gone ? "Gone" : result && resultInWords(result);
  const [mark, look] = isYourMove(game)
    ? ["Your move", "badge urgent"]
    : isRunning(game)
      ? ["Running", "badge"]
      : [ending ?? "", "note"];
  const facts = dotted([
    summary && titleUnlessStandard(summary),
    summary && clockInWords(summary.time_control),
    summary && counted(Math.ceil(summary.ply / 2), "move"),
    moment(summary?.created_at ?? game.opened),
  ]);
  return [
    thumbnail(summary?.fen ?? ""),
    html("div", {}, html("span", {}, titleOf(game)), html("p", { class: "note" }, ...facts)),
    html("strong", { class: look }, mark),
  ];
}

/**
 * A game that has not begun is cancelled too, so that it no longer counts towards a limit.
 * @type {(view: View, game: SavedGame) => Promise<void>}
 */
async function remove({ act, signal }, game) {
  const { id, tokens, summary } = game;
  const token = ownSeats(game)
    .map((seat) => tokens[seat])
    .find(Boolean);
  const cancels = !hasEnded(game) && summary !== undefined && summary.ply < 2;
  const words = hasEnded(game)
    ? "This browser forgets the game. Whoever has its link can still open it."
    : cancels
      ? "It has not begun, so it is cancelled too."
      : "It is still running. This browser loses its place in it for good, and the game goes on.";
  if (
    await confirm(
      { title: `Remove ${titleOf(game)}?`, words, yes: "Remove the game", no: "Keep it" },
      signal,
    )
  ) {
    const cancel = () =>
      token ? api.act({ id }, token, "cancel") : api.abort(id, tokens.arbiter ?? undefined);
    const answer =
      cancels && (token || tokens.arbiter) && (await tellIfSlow(cancel()).catch(api.asProblem));
    const isKept =
      answer instanceof api.Problem &&
      !["game_over", "not_found", "wrong_token"].includes(answer.code);
    if (isKept) toast(`The game was not removed. ${answer.message}`);
    else forgetGame(id);
  }
  act.asked(undefined);
}
