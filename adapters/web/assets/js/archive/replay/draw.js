/** Drawing one game of a PGN from its state. */

import { fragment } from "../../address.js";
import { showAnalysis } from "../../analysis/panel.js";
import { inWords, kingSquares, turnOf } from "../../chess.js";
import { enable, pointLink } from "../../controls.js";
import { byId, isOutdated, retell } from "../../dom.js";
import { Problem } from "../../http.js";
import { announce } from "../../notices.js";
import { headline, note } from "../../parts.js";
import { resultInWords } from "../../summary.js";
import { piecesIn, variantOf } from "../../variants.js";
import { explorerAddress } from "../explorer/address.js";
import { arrowsOf, factsOf, moveInWords, prose } from "./annotations.js";
import { markMove, showMovetext } from "./movetext.js";
import { besideBoard, boardsOf, lineOf, nodesOf, variantIn } from "./position.js";
import { showRepairs } from "./repairs.js";
import { alternatives, KEYS } from "./tree.js";

/** @import { Board } from "../../board/board.js" */
/** @import { MoveNode } from "../types.js" */
/** @import { State } from "./actions.js" */
/** @import { View } from "./view.js" */

/** The key that each button stands for. */
export const STEP_BUTTONS = {
  "replay-first": "Home",
  "replay-previous": "ArrowLeft",
  "replay-next": "ArrowRight",
  "replay-last": "End",
};

/** @type {(state: State, act: View["act"], board: Board) => void} */
export function draw(state, act, board) {
  const { game, place, bottom, search, claim, repairs } = state;
  const nodes = nodesOf(state);
  const [node, { judged, solved }] = [nodes[place], boardsOf(state)];
  const { fen = "", move } = node ?? {};
  const pieces = piecesIn(fen);
  const check = /[+#]$/.test(move?.san ?? "") ? kingSquares(pieces, turnOf(fen)) : [];
  const scene = showAnalysis(
    // A verdict is kept so that it counts once, but is shown only when it is asked for.
    state.latest ? state : { verdicts: new Map() },
    act,
    {
      verdict: byId("replay-verdict"),
      solution: byId("replay-solution"),
      idle: claim ? [presentClaim(claim)] : [],
    },
    JSON.stringify(judged),
    {
      pieces,
      bottom,
      highlights: { last: move ? [move.from, move.to] : [], check },
      marks: node ? arrowsOf(node) : [],
    },
  );
  board.show(scene);
  byId("replay-board").classList.toggle("aside", search?.step !== undefined);
  byId("findings").hidden = !state.latest && !claim;

  const result = game && "result" in game && game.result !== "*" ? resultInWords(game.result) : "";
  if (isOutdated(byId("movetext"), [nodes])) showMovetext(nodes, result);
  if (isOutdated(byId("score"), [nodes, place]) && node) {
    markMove(place);
    announce(spoken(node, alternatives(nodes, place).length - 1));
  }
  retell(byId("move-facts"), node ? [...besideBoard(fen), ...factsOf(node)].join(" · ") : "");
  retell(byId("replay-fault"), game instanceof Problem ? game.message : "");
  byId("retry-game").hidden = !(game instanceof Problem);
  byId("retry-repairs").hidden = !(repairs instanceof Problem);
  showRepairs(state, act.choseRepair);

  for (const [id, key] of Object.entries(STEP_BUTTONS))
    enable(byId(id), node && KEYS[key]?.(nodes, place) !== place);
  enable(byId("judge-move"), judged);
  enable(byId("solve-move"), solved);
  enable(byId("claim-here"), node);
  enable(byId("stop-analysis"), search?.stage === "running");
  byId("solve-move").ariaBusy = search?.stage === "running" ? "true" : null;
  const shown = search?.step?.position.fen ?? judged?.fen;
  pointLink("edit-move", shown && fragment("judge", { fen: shown }));
  pointLink("explore-here", node && explorerAddress(state.selection, lineOf(state)));
  retell(byId("analysis-note"), limitsOf(variantIn(state)));
}

/** @type {(claim: NonNullable<State["claim"]>) => HTMLElement} */
function presentClaim(claim) {
  if (claim === "asked") return note("Looking at the moves…");
  if (claim instanceof Problem) return headline("No answer", claim.message);
  if (claim.drawn_already) return headline("The game is drawn already", claim.reasons);
  const side = inWords(claim.turn);
  const otherwise =
    claim.good_moves.length > 0 ? `${side} may claim with a move` : "No draw can be claimed here";
  return headline(claim.valid ? `${side} may claim a draw` : otherwise, claim.reasons);
}

/** @type {(variant: string) => string} */
function limitsOf(variant) {
  if (variant === "standard") return "";
  return variant === "chess960"
    ? "The solver takes a position of Chess960 once neither side may castle."
    : `Judge and the solver know standard chess, and this is ${variantOf({ variant }).title}.`;
}

/** @type {(node: MoveNode, others: number) => string} with how many moves are offered in its stead */
function spoken(node, others) {
  const move = node.parent === null ? "Starting position" : moveInWords(node, true);
  const choice = others > 0 ? `One of ${others + 1} moves here.` : "";
  return [prose(node.comments_before), `${move}.`, choice, prose(node.comments)].join(" ").trim();
}
