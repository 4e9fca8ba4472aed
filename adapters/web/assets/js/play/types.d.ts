/** The state of the Play view of one game. */

import type { Hand } from "../mover/hand.js";
import type { SavedGame } from "../seats.js";
import type { View as AnyView } from "../state.types.js";
import type { Color, Game, Position } from "../types.js";
import type * as actions from "./actions.js";

/** What an invitation or a program's link gives a seat by. */
export type Link = { code: string } | { token: string };

/** A player's action on its way to the server. */
export type Sending = {
  number: number;
  seat: Color;
  /** Such as `moves` or `offers/draw/accept`. */
  action: string;
  move?: string;
  /** The game as the player saw it. */
  seen: Game;
};

/** Something that needs a yes first. */
export type Question = {
  kind: "resign" | "cancel" | "adjudicate" | "abort" | "reissue" | "delete";
  seat?: Color;
};
export type Intervention = Question & { ruling?: { result: string; note?: string } };

export type State = {
  id: string;
  game?: Game;
  /** When `game` came, by `performance.now()`. */
  readAt: number;
  isGone: boolean;
  /** A change that does not follow on from `game`, which must therefore be read. */
  gap?: object;

  saved?: SavedGame;
  isStored: boolean;
  /** Until the server has said which seat it is for. */
  link?: Link;
  /** The seats that this tab plays while their tokens are held. */
  claimed: Color[];
  linkFault?: string;
  /** Set anew whenever a token may have been replaced. */
  tokenCheck?: object;
  key?: string;
  isAdmin: boolean;

  isFlipped: boolean;
  hand: Hand;
  /** The text in the move box. */
  typing: string;
  /** After how many moves the visitor wants to see the board, unless it is the latest. */
  wanted?: number;
  past?: Position;

  /** How many actions have been sent. */
  sent: number;
  sending: Sending[];
  late: Sending[];
  /** One that got no answer, until a reading shows what became of it. */
  doubt?: Sending;
  refusal: string;
  news: string;

  /** The seats whose invitations are on show. */
  inviting: Color[];
  /** Those whose codes are being asked for. */
  renewing: Color[];
  reissued?: Color;

  question?: Question;
  intervention?: Intervention;
  arbiterFault: string;
};

export type View = AnyView<State, typeof actions>;
export type Act = View["act"];
