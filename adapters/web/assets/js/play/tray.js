/** The place under the game's status for all that arrives. Its size never changes. */

import { fragment, go, link } from "../address.js";
import { inWords } from "../chess.js";
import { button, byId, html, refill, retell } from "../dom.js";
import { copyLink } from "../notices.js";
import { ownSeats } from "../seats.js";
import { invitationTo } from "./invitation.js";
import { positionAfter } from "./moves.js";
import { offerRows } from "./offers.js";
import { hasMoved, isSamePosition, seatsOf, triedSeat } from "./roles.js";
import { remarksOn } from "./status.js";

/** @import { Game } from "../types.js" */
/** @import { Act, State } from "./types.js" */

/** @type {(state: State, game: Game, act: Act) => void} */
export function showTray(state, game, act) {
  const { past, saved } = state;
  const [rewind, draw] = offerRows(state, game, act);
  refill(byId("offers"), [rewind, draw]);
  byId("tray").dataset.free = rewind ? (draw ? "none" : "second") : draw ? "first" : "both";

  const late = state.late.find(({ seen }) => isSamePosition(seen, game) && !game.result_pending);
  const waiting =
    late && `The server has not confirmed ${late.move ? "your move" : "that"}. Still trying…`;
  retell(byId("refusal"), state.refusal || (state.linkFault ?? ""));
  retell(byId("news"), waiting ?? state.news);
  retell(byId("past"), past ? `You are looking at ${positionAfter(game, past.moves.length)}.` : "");
  const [step, words] = nextStep(state, game);
  const advice = words ? [html("p", {}, words)] : [];
  refill(byId("next-step"), [step]);
  refill(byId("remarks"), [...advice, ...remarksOn(game, saved?.warnings ?? [])]);
}

/** @type {(state: State, game: Game) => [control: HTMLElement | "", words?: string]} */
function nextStep(state, game) {
  const { id, saved, isStored, inviting } = state;
  const [[seat], [own], [guest, other]] = [seatsOf(state), ownSeats(saved), inviting];
  if (game.over)
    return [html("a", { class: "button primary", href: fragment("play") }, "New game")];
  if (seat && !isStored) {
    const address = link(`play/${id}`, { seat, token: saved?.tokens[seat] ?? "" });
    return [
      button({}, () => copyLink(address), "Copy my link"),
      "This browser cannot save your seat, so only this tab holds it. Keep your link, and show it to nobody.",
    ];
  }
  if (seat && own && triedSeat(state)) {
    const back = () => go(fragment(`play/${id}`), {});
    return [
      button({}, back, `Back to ${inWords(own)}`),
      `This is your own invitation, so you are in your friend’s seat.${hasMoved(game, seat) ? "" : " It is still unused."}`,
    ];
  }
  const address = guest && !other && !hasMoved(game, guest) && invitationTo(state, guest);
  if (!address) return [""];
  return [
    button({ class: "primary" }, () => copyLink(address), "Copy invitation"),
    `Send it to whoever is to play ${inWords(guest)}.`,
  ];
}
