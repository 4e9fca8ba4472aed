/** The explorer of a PGN: its first state, its requests, and the controls that act on it. */

import { rewriteAddress } from "../../address.js";
import * as api from "../../api.js";
import { Board } from "../../board/board.js";
import { pointLink, showSection, stepByKeys } from "../../controls.js";
import { byId, onClicks } from "../../dom.js";
import { askPromotion } from "../../mover/promotion.js";
import { BOARD_LABEL } from "../../mover/scene.js";
import { tellIfSlow } from "../../notices.js";
import { runView } from "../../state.js";
import { explore, fieldsOf } from "../archive.js";
import { addressOf, readSelection, stampOf } from "../selection.js";
import { actions, current, wantedMoves } from "./actions.js";
import { explorerAddress, readLine } from "./address.js";
import { draw } from "./draw.js";

/** @import { Archive } from "../types.js" */
/** @import { State } from "./actions.js" */
/** @typedef {import("../../state.types.js").View<State, typeof actions>} View */

/** @type {(archive: Archive, query: URLSearchParams, signal: AbortSignal) => void} */
export function openExplorer(archive, query, signal) {
  const [selection, line] = [readSelection(query), readLine(query)];
  showSection("explorer");
  pointLink("explorer-list", addressOf(selection));
  rewriteAddress(location.hash, stampOf(archive));
  const board = new Board(byId("explorer-board"), BOARD_LABEL, (gesture) =>
    view.act.touched(gesture),
  );
  const bottom = query.has("black") && !query.has("white") ? "black" : "white";
  /** @type {State} */
  const state = { archive, selection, line, ply: line.moves.length, hand: {}, bottom };
  /** @type {View} */
  const view = runView(
    state,
    { actions, tasks, draw: (now, { act }) => draw(now, act, board) },
    signal,
  );
  const { act } = view;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => act.stepped(0),
    ArrowLeft: () => act.stepped(view.state.ply - 1),
    ArrowRight: () => act.advanced(),
  };
  stepByKeys((key) => {
    keys[key]?.();
    return key in keys;
  }, signal);
  onClicks(
    {
      "explorer-first": () => keys.Home?.(),
      "explorer-previous": () => keys.ArrowLeft?.(),
      "explorer-next": () => keys.ArrowRight?.(),
      "flip-explorer": act.flipped,
      "retry-explorer": () => act.failed(undefined),
    },
    signal,
  );
}

/** @type {(state: State) => import("../../state.types.js").Tasks<State, typeof actions>} */
function tasks(state) {
  const { archive, selection, line, ply, fault, hand } = state;
  const now = current(state);
  const address = explorerAddress(selection, { ...line, moves: line.moves.slice(0, ply) });
  return {
    ask: !now && !fault && [wantedMoves(state), ask],
    address: now && [address, () => rewriteAddress(address, stampOf(archive))],
    promotion: now &&
      hand.promotions && [
        hand.promotions,
        ({ act, signal }) =>
          askPromotion(hand.promotions ?? [], now.position.turn, signal).then(act.played),
      ],
  };
}

/** @param {View} view */
async function ask({ state, act, signal }) {
  const { archive, selection, line, ply } = state;
  const { variant, fen } = line;
  const query = {
    ...fieldsOf(selection.filter),
    variant,
    fen: fen ?? "",
    after: wantedMoves(state),
  };
  const both = Promise.all([
    api.position({ variant, fen, moves: line.moves.slice(0, ply) }, signal),
    explore(archive.source, query, signal),
  ]);
  const answers = await tellIfSlow(both).catch(api.asProblem);
  if (answers instanceof api.Problem) act.failed(answers);
  else act.answered(...answers);
}
