/** The part of a view's state that asks the detector and the solver about a position. */

import type { Problem } from "../http.js";
import type { Position, Question, Reachability, Solution, Verdict } from "../types.js";

export type Inquiry = {
  board: { fen: string; variant?: string };
  question: Question;
  /** Whether either side may begin. */
  isOpen: boolean;
  /** Whether the problem's own text gave the stipulation, so that its flaws matter. */
  isStated: boolean;
};

/** What is known with one side to begin. A later request may have failed. */
export type Finding = { solution?: Solution; fault?: Problem };

/** A place in a solution: `moves` from `fen`, on the way along `line`. All are in UCI. */
export type Place = { fen: string; moves: string[]; line: string[] };

export type Search = {
  /** Nothing if the position could not be read, so that there is only a fault to show. */
  inquiry?: Inquiry;
  /** In place of an inquiry: whether a game could reach the board. */
  reachability?: { board: Inquiry["board"]; answer?: Reachability | Problem };
  findings: Finding[];
  stage: "running" | "stopped" | "done";
  /** The moves of a link, until there is a solution to play them in. */
  linked?: string[];
  wanted?: Place;
  step?: Place & { position: Position };
  stepFault?: string;
  /** The branches of the tree that are open, each as its moves. */
  opened: string[];
};

export type Analysis = {
  /** By the document that was judged. */
  verdicts: ReadonlyMap<string, Verdict | Problem>;
  judging?: string;
  search?: Search;
  /** Whose marks the board has, where both have some. */
  latest?: "verdict" | "search";
  /** The sentence of the verdict that is pointed at. */
  stressed?: number;
};
