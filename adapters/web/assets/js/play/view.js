/** The Play view of one game: its first state, and the controls that act on it. */

import { link } from "../address.js";
import * as api from "../api.js";
import { onArrival, passOn } from "../arrivals.js";
import { Board } from "../board/board.js";
import { reveal, stepByKeys } from "../controls.js";
import { byId, find, onClicks, onSubmit } from "../dom.js";
import { downloadOnClick } from "../download.js";
import { heldKey, onKeyChange } from "../key.js";
import { Pockets } from "../mover/pockets.js";
import { BOARD_LABEL } from "../mover/scene.js";
import { copyLink, toast } from "../notices.js";
import { areSeatsStored, onSavedChange, ownSeats, savedGame, saveGame } from "../seats.js";
import { runView } from "../state.js";
import * as actions from "./actions.js";
import { draw } from "./draw.js";
import { actingSeat } from "./roles.js";
import { tasks } from "./tasks.js";

/** @import { Gesture } from "../board/types.js" */
/** @import { State, View } from "./types.js" */

/** @type {(id: string, query: URLSearchParams, signal: AbortSignal) => void} */
export function openGame(id, query, signal) {
  /** @type {(gesture: Gesture) => void} */
  const touch = (gesture) => view.act.touched(gesture);
  const board = new Board(byId("game-board"), BOARD_LABEL, touch);
  const table = { board, pockets: new Pockets(board, touch) };
  /** @type {View} */
  const view = runView(
    firstState(id, query),
    { actions, tasks, draw: (state, { act }) => draw(state, act, table) },
    signal,
  );
  const { act } = view;
  onSavedChange(() => act.savedAs(savedGame(id), areSeatsStored()), signal);
  act.savedAs(savedGame(id), areSeatsStored());
  onKeyChange(() => act.keyChanged(heldKey()), signal);
  onArrival((arrival) =>
    actingSeat(view.state)
      ? toast(`${arrival.name} was not opened, since that would take you from your game.`)
      : passOn(arrival, signal),
  );
  wire(view);
}

/** @type {(id: string, query: URLSearchParams) => State} */
function firstState(id, query) {
  /** What this tab held before a reload. @type {Partial<State>} */
  const kept = history.state ?? {};
  if (kept.saved || savedGame(id)) saveGame(id, savedGame(id) ?? kept.saved ?? {});
  const [saved, code, token] = [savedGame(id), query.get("code"), query.get("token")];
  return {
    id,
    readAt: 0,
    isGone: false,
    saved,
    isStored: areSeatsStored(),
    link: code !== null ? { code } : token !== null ? { token } : kept.link,
    claimed: kept.claimed?.length ? kept.claimed : ownSeats(saved),
    key: heldKey(),
    isAdmin: false,
    isFlipped: false,
    hand: {},
    typing: "",
    sent: 0,
    sending: [],
    late: [],
    refusal: "",
    news: "",
    inviting: [],
    renewing: [],
    arbiterFault: "",
  };
}

/** @param {View} view */
function wire(view) {
  const {
    act,
    signal,
    state: { id },
  } = view;
  onClicks(
    {
      "offer-undo": () => act.offered("undo"),
      "offer-redo": () => act.offered("redo"),
      "offer-draw": () => act.offered("draw"),
      resign: act.gaveUp,
      "cancel-game": act.gaveUp,
      "step-first": () => act.visited(0),
      "step-previous": () => act.stepped(-1),
      "step-next": () => act.stepped(1),
      "step-last": () => act.visited(Infinity),
      "leave-past": () => act.visited(Infinity),
      "flip-game": act.flipped,
      "copy-watch": () => copyLink(link(`play/${id}`)),
      "show-invitation": () => {
        act.toggledInvitation();
        reveal(byId("invitation"));
      },
      adjudicate: () => act.asked({ kind: "adjudicate" }),
      abort: () => act.asked({ kind: "abort" }),
      "delete-game": () => act.asked({ kind: "delete" }),
      "reissue-white": () => act.asked({ kind: "reissue", seat: "white" }),
      "reissue-black": () => act.asked({ kind: "reissue", seat: "black" }),
    },
    signal,
  );

  const field = find("move-text", HTMLInputElement);
  field.addEventListener("input", () => act.typed(field.value), { signal });
  /** @param {SubmitEvent} event */
  function submit({ submitter }) {
    act.entered(submitter === byId("claim-move") ? "claim" : "moves");
    reveal(byId("tray"), byId("typed-move"));
  }
  onSubmit("typed-move", submit, signal);

  find("pgn", HTMLAnchorElement).href = `${api.gameAddress(id)}/pgn`;
  downloadOnClick(
    "pgn",
    () => ({ name: `${id}.pgn`, copy: api.pgnCopy(`${api.gameAddress(id)}/pgn`) }),
    signal,
  );
  stepByKeys((key) => {
    const moves = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (moves) act.stepped(moves);
    return moves !== undefined;
  }, signal);
}
