/** Asking the arbiter to confirm a step, and then taking it. */

import { fragment } from "../../address.js";
import * as api from "../../api.js";
import { inWords } from "../../chess.js";
import { reveal } from "../../controls.js";
import { ask, confirm } from "../../dialogs.js";
import { byId, find } from "../../dom.js";
import { tellIfSlow, toast } from "../../notices.js";
import { forgetGame, replaceToken } from "../../seats.js";
import { sideAndName } from "../../summary.js";
import { readGame } from "../watch.js";

/** @import { Game } from "../../types.js" */
/** @import { Intervention, Question, View } from "../types.js" */

/** @type {(view: View, question: Question, game: Game) => Promise<void>} */
export async function askArbiter({ act, signal }, question, game) {
  const answer =
    question.kind === "adjudicate"
      ? ask("adjudication", signal)
      : confirm(wordsOf(question, game), signal);
  if (!(await answer)) return act.asked(undefined);
  const fields = new FormData(find("ruling", HTMLFormElement));
  const ruling = {
    result: `${fields.get("result")}`,
    note: `${fields.get("note")}`.trim() || undefined,
  };
  act.intervened({ ...question, ruling });
  if (question.seat) reveal(byId("invitation"));
}

/** @type {(question: Question, game: Game) => { title: string, words: string, yes: string }} */
function wordsOf({ kind, seat }, game) {
  if (seat)
    return {
      title: `A new link for ${sideAndName(game, seat)}?`,
      words: `The old link stops working. Whoever plays ${inWords(seat)} with it can then only watch.`,
      yes: "Replace the link",
    };
  if (kind === "abort")
    return {
      title: "Abort this game?",
      words: "It ends at once with no result. Its moves are kept.",
      yes: "Abort the game",
    };
  return {
    title: "Delete this game?",
    words: "The game and its moves are removed for everybody. This cannot be undone.",
    yes: "Delete the game",
  };
}

/**
 * None is sent twice unasked, as a second link would void the first.
 * @type {(view: View, intervention: Intervention) => Promise<void>}
 */
export async function intervene(view, intervention) {
  const problem = await tellIfSlow(carryOut(view, intervention)).catch(api.asProblem);
  if (!problem) return view.act.carriedOut();
  // The answer may be all that was lost.
  await readGame(view);
  const doubt = problem.isPassing ? " That may not have got through, so please do it again." : "";
  view.act.notCarriedOut(problem.message + doubt);
}

/** @type {(view: View, intervention: Intervention) => Promise<undefined>} */
async function carryOut({ act, state, signal }, { kind, seat, ruling }) {
  const [{ id, game }, token] = [state, state.saved?.tokens.arbiter ?? undefined];
  if (seat) replaceToken(id, seat, (await api.reissue(id, token, seat)).token);
  else if (kind === "abort") act.read(await api.abort(id, token), game);
  else if (kind === "adjudicate" && ruling) act.read(await api.adjudicate(id, token, ruling), game);
  else if (kind === "delete") {
    const answer = await api.deleteGame(id, token).catch(api.asProblem);
    if (answer instanceof api.Problem && answer.status !== 404) throw answer;
    if (!signal.aborted) location.replace(fragment("play"));
    forgetGame(id);
    toast("Game deleted");
  }
}
